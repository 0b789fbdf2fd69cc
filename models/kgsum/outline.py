"""All that a paragraph could say, as pieces that a word limit can choose among."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from models.claims.verbs import PRESENTING
from models.documents import Document
from models.kgsum.layout import Layout
from models.kgsum.planning import Group, Plan
from models.kgsum.reading import Reading
from models.kgsum.topics import Topic
from models.kgsum.writing import Draft
from models.results import Passage
from models.text.markers import without_markers
from models.text.words import content_stems

_QUOTED_WORDS = 60
_APPLYING = PRESENTING | {"use", "apply", "employ", "adopt"}


class Form(Enum):
    OPENING = auto()
    SHARED = auto()
    """What all the papers of a group do."""
    BRIEF = auto()
    """A paper's topic alone, where there is no room for more."""
    FIRST = auto()
    QUOTED = auto()
    """A sentence of the paper, where nothing that was written passed."""
    FURTHER = auto()


@dataclass(frozen=True, eq=False)
class Piece:
    form: Form
    papers: list[Document]
    wordings: list[str]
    """The preferred one first."""
    evidence: list[Passage]
    methods: frozenset[str] = frozenset()
    """The stems of the methods that it puts forward."""
    asked: bool = False
    topic: Topic | None = None


@dataclass(frozen=True)
class Outline:
    pieces: list[Piece]
    """In the order of the text."""
    groups: list[Group]
    citing: Document | None


def outline_of(
    plan: Plan, drafts: Sequence[Draft], topics: Sequence[Topic], layout: Layout, citing: Document | None
) -> Outline:
    pieces = [_opening(topic, citing) for topic in plan.opening]
    for group in [*plan.groups, *([Group([citing])] if citing else [])]:
        if group.topic:
            pieces.append(_about(Form.SHARED, group.papers, group.topic))
        for paper in group.papers:
            own_topics = [topic for topic in topics if paper in topic.evidence and paper is not citing]
            pieces += [_about(Form.BRIEF, [paper], topic) for topic in own_topics[:1]]
            pieces += _clauses(
                [draft for draft in drafts if draft.slot.document is paper], layout.readings[paper], layout
            )
    return Outline(pieces, plan.groups, citing)


def _opening(topic: Topic, citing: Document | None) -> Piece:
    if citing in topic.evidence:
        text = f"Our work is related to research on {topic.text}"
    elif topic.is_task and len(topic.evidence) > 2:
        text = f"Several approaches to {topic.text} have been explored"
    else:
        text = f"Prior work has studied {topic.text}"
    evidence = [paper.passage(sentence) for paper, sentence in topic.evidence.items()]
    return Piece(Form.OPENING, [], [text], evidence, topic=topic)


def _about(form: Form, papers: list[Document], topic: Topic) -> Piece:
    verb = "address" if topic.is_task else "work with" if topic.type == "Material" else "consider"
    if not topic.is_task and topic.users >= set(papers):
        verb = "use"
    evidence = [paper.passage(topic.evidence[paper]) for paper in papers]
    return Piece(form, papers, [f"{verb} {topic.text}"], evidence, topic=topic)


def _clauses(drafts: list[Draft], reading: Reading, layout: Layout) -> list[Piece]:
    paper, pieces = reading.document, []
    if not any(draft.slot.first for draft in drafts):
        pieces.append(_quoted(reading))
    for draft in sorted(drafts, key=lambda draft: (not draft.slot.first, draft.task.source.sentence)):
        source, form = draft.task.source, Form.FIRST if draft.slot.first else Form.FURTHER
        if paper.passage(source.sentence) not in (passage for piece in pieces for passage in piece.evidence):
            evidence = [paper.passage(source.sentence)]
            pieces.append(
                Piece(form, [paper], draft.wordings, evidence, _methods(draft, layout), draft.slot.asked)
            )
    return pieces


def _methods(draft: Draft, layout: Layout) -> frozenset[str]:
    source = draft.task.source
    spans = [
        source.text[mention.start : mention.end]
        for node in layout.nodes
        for mention in node.mentions.get(source.document, [])
        if mention.sentence == source.sentence and mention.type == "Method" and source.claim.verb in _APPLYING
    ]
    return frozenset(stem for name in spans if name in draft.wordings[0] for stem in content_stems(name))


def _quoted(reading: Reading) -> Piece:
    best = max(reading.sources, key=lambda source: source.merit, default=None)
    passage = reading.document.passage(best.sentence if best else min(reading.sentences))
    words = without_markers(passage.text).split()
    text = " ".join(words) if len(words) <= _QUOTED_WORDS else " ".join([*words[: _QUOTED_WORDS // 2], "…"])
    return Piece(Form.QUOTED, [reading.document], [text], [passage])
