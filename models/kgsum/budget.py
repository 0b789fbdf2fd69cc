"""Keeping a summary within `max_words`, in whole sentences."""

from collections.abc import Iterator, Sequence

from models.kgsum.composing import compose
from models.kgsum.outline import Form, Outline, Piece
from models.results import SummarySentence

FEWEST_WORDS = 20
"""A limit leaves room for as many paragraphs as can each have this many words."""


def count_words(sentences: Sequence[SummarySentence]) -> int:
    """Markers do not count. The "and" and the commas between them do."""
    texts = (
        "".join(
            part if isinstance(part, str) else " and " * (len(part.papers) - 1) for part in sentence.parts
        )
        for sentence in sentences
    )
    return sum(len(text.split()) for text in texts)


def in_full(outline: Outline) -> list[SummarySentence]:
    return compose(outline, {piece: piece.wordings[0] for piece in outline.pieces})


def within(outlines: Sequence[Outline], most_words: int) -> list[list[SummarySentence]]:
    """Each paragraph's sentences. First as many papers as can be are cited; what is left goes to detail."""
    choices: list[dict[Piece, str]] = [{} for _ in outlines]
    lengths = [0] * len(outlines)
    steps = [
        (rank, place, number, piece, wording)
        for number, outline in enumerate(outlines)
        for place, piece in enumerate(outline.pieces)
        for rank, wording in _steps(piece, outline)
    ]
    for _, _, number, piece, wording in sorted(steps, key=lambda step: step[:3]):
        tried = choices[number] | {piece: wording}
        length = count_words(compose(outlines[number], tried))
        if sum(lengths) - lengths[number] + length <= most_words:
            choices[number], lengths[number] = tried, length
    return [compose(outline, choice) for outline, choice in zip(outlines, choices, strict=True)]


def _steps(piece: Piece, outline: Outline) -> Iterator[tuple[int, str]]:
    """The ranks at which a piece is tried: first in its shortest wording, and later in its best."""
    shortest = min(piece.wordings, key=len)
    if piece.form in (Form.SHARED, Form.BRIEF):
        yield 0, shortest
    elif piece.form is Form.OPENING:
        yield 5, shortest
    elif piece.form is Form.FURTHER:
        yield 3 if piece.asked else 7, piece.wordings[0]
    else:
        has_brief = any(other.form is Form.BRIEF and other.papers == piece.papers for other in outline.pieces)
        yield 4 if piece.papers == [outline.citing] else 2 if has_brief else 1, shortest
        yield 6, piece.wordings[0]
