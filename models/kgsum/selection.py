"""Which sentence of which paper each clause of a paragraph is to cover."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from models.claims.anaphora import points_back
from models.claims.checking import copies, repeats
from models.claims.restating import Kind
from models.documents import Document
from models.kgsum.contribution import Source
from models.kgsum.layout import Layout
from models.kgsum.steering import Steering, names
from models.text.words import content_stems

# Chosen on the validation set.
PARAGRAPH_WORDS = 95
"""Second sentences are added while a paragraph's clauses are shorter than this."""
CLAUSE_WORDS = 19
_SHARED, _LISTED, _COPIED = 8.0, 0.15, 1.2
_LEAST_FURTHER = 1.2
_TOO_FEW = 0.4
_NO_OPENER = 1.0
"""How a method did is better said after what it is."""
_MOST_CLAUSES = 3
_ATTEMPTS = 3
_REMOVED = 10.0


@dataclass(frozen=True, eq=False)
class Slot:
    document: Document
    sources: list[Source]
    """The best first. The next is tried when nothing written from one passes its check."""
    first: bool
    """Whether it is the paper's first clause, which every paper gets."""
    asked: bool = False
    """Whether it is there for an entity that the user added."""


def usual_wording(wordings: Sequence[str]) -> str:
    """The one nearest to what a reader takes in at once. A word too many is worse than one too few."""

    def distance(text: str) -> float:
        excess = len(text.split()) - CLAUSE_WORDS
        return max(excess, -_TOO_FEW * excess)

    return min(wordings, key=distance)


def choose_slots(layout: Layout, steering: Steering, citing: Document | None) -> list[Slot]:
    scores = _scores(layout, steering)
    ranked = sorted(scores, key=lambda s: _NO_OPENER * (s.claim.kind is not Kind.ACT) - scores[s])
    slots = [
        Slot(document, [source for source in ranked if source.document is document][:_ATTEMPTS], first=True)
        for document in layout.readings
    ]
    for name in steering.added:
        chosen = [slot.sources[0] for slot in slots if slot.sources]
        holding = [source for source in ranked if names(source.wordings[-1], name)]
        if holding and not set(holding) & set(chosen):
            sources = [source for source in holding if source.document is holding[0].document]
            slots.append(Slot(holding[0].document, sources[:_ATTEMPTS], first=False, asked=True))
    while source := _further(slots, scores, citing):
        slots.append(Slot(source.document, [source], first=False))
    return slots


def _scores(layout: Layout, steering: Steering) -> dict[Source, float]:
    """A sentence's merit, and how much of it the other papers and the KGtext also speak of."""
    holders = Counter(
        stem
        for document, reading in layout.readings.items()
        for stem in {
            s for number in reading.sentences for s in content_stems(document.sentences[number].text)
        }
    )
    others = max(1, len(layout.readings) - 1)
    scores = {}
    for reading in layout.readings.values():
        for source in reading.sources:
            wording = usual_wording(source.wordings)
            stems = content_stems(wording)
            shared = sum((holders[stem] - 1) / others for stem in stems if holders[stem]) / (len(stems) + 2)
            scores[source] = (
                source.merit
                + _SHARED * shared
                + _LISTED * min(steering.count_listed(wording), 3)
                - _COPIED * copies(wording, source.text)
                - _REMOVED * steering.count_removed(source.wordings[0])
            )
    return scores


def _further(slots: list[Slot], scores: dict[Source, float], citing: Document | None) -> Source | None:
    """The best sentence that says something new, while there is room. Short papers have none to give."""
    chosen = [slot.sources[0] for slot in slots if slot.sources]
    if sum(len(usual_wording(source.wordings).split()) for source in chosen) >= PARAGRAPH_WORDS:
        return None
    best, best_score = None, _LEAST_FURTHER
    for source, score in scores.items():
        said = [other for other in chosen if other.document is source.document]
        kinds = (Kind.ACT,) if source.document is citing else (Kind.ACT, Kind.OUTCOME)
        if not 0 < len(said) < _MOST_CLAUSES or source in said or source.claim.kind not in kinds:
            continue
        score -= 0.5 * (len(said) - 1)
        fresh = not repeats(usual_wording(source.wordings), [other.wordings[-1] for other in said])
        if score > best_score and fresh and not points_back(source.wordings[0]):
            best, best_score = source, score
    return best
