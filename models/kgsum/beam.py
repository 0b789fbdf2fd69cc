"""Beam search for the summary generator (2.7), for all of a paragraph's clauses at once."""

from collections.abc import Callable, Sequence

import numpy as np

from models.kgsum.decoder import Decoder
from models.kgsum.vocabulary import EOS
from models.runtime.arrays import integers

BEAMS = 5
_LENGTH_PENALTY = 0.8
_MARGIN = 4.0
"""A step takes only as many beams as some group has within this much log p of its best."""


def beam_search(
    decoder: Decoder,
    openings: Sequence[int],
    limits: Sequence[int],
    accept: Callable[[int, list[int], bool], list[str]],
) -> list[list[str]]:
    """For each group, the texts that `accept` made of its ended sequences, those of the likeliest first.

    `accept` gets the group, the tokens, and whether they lead all others. A group goes on, up to its limit
    of tokens, until no open beam is likelier than one that was accepted.
    No n-gram is blocked: that corrupts a name that is used twice. A repeat is rejected whole, later.
    """
    ended: list[list[tuple[float, list[str]]]] = [[] for _ in openings]
    groups = np.arange(len(openings))
    start = integers([token for opening in openings for token in (EOS, opening)]).reshape(-1, 2)
    causal = np.tile(np.tri(2, dtype=bool), (len(groups), 1, 1))
    logp = decoder.step(start, np.tile([0, 1], (len(groups), 1)), causal)[:, 1:]
    seen, scores, written = causal[:, 1:], np.zeros((len(groups), 1)), np.zeros((len(groups), 1, 0), np.int64)
    end = int(np.searchsorted(decoder.words, EOS))
    while True:
        length = written.shape[2] + 1
        totals = scores[..., None] + logp
        endings = totals[..., end].copy()
        totals[..., end] = -np.inf
        flat = totals.reshape(len(groups), -1)
        best = np.argpartition(-flat, range(BEAMS), axis=1)[:, :BEAMS]
        scores = np.take_along_axis(flat, best, 1)
        for row, beam in np.argwhere(endings > np.maximum(scores[:, -1:], scores[:, :1] - _MARGIN)):
            leading = endings[row, beam] > scores[row].max() and not ended[groups[row]]
            if texts := accept(groups[row], written[row, beam].tolist(), leading):
                ended[groups[row]].append((endings[row, beam] / length**_LENGTH_PENALTY, texts))

        hopes = scores.max(1) / length**_LENGTH_PENALTY
        going = np.flatnonzero(
            [
                length < limits[group] and all(hope > score for score, _ in ended[group])
                for group, hope in zip(groups.tolist(), hopes, strict=True)
            ]
        )
        if not going.size:
            return [[text for _, texts in sorted(found, reverse=True) for text in texts] for found in ended]
        if going.size < len(groups):
            decoder.keep(going)
        width = int((scores > scores[:, :1] - _MARGIN)[going].sum(1).max(initial=1))
        parents, words = np.divmod(best[going, :width], len(decoder.words))
        groups, scores, tokens = groups[going], scores[going, :width], decoder.words[words]
        written = np.concatenate([written[going[:, None], parents], tokens[..., None]], 2)
        itself = np.tile(np.eye(width, dtype=bool), (len(groups), 1, 1))
        seen = np.concatenate([seen[going[:, None], parents], itself], 2)
        logp = decoder.step(tokens, np.full_like(tokens, length + 1), seen)
