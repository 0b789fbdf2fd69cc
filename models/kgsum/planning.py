"""Which papers go together: into paragraphs, and within one into groups that share a topic."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from models.documents import Document
from models.graph.fusion import Graph
from models.kgsum.topics import Topic
from models.text.words import content_stems

PARAGRAPH_PAPERS = 10
_GROUP_PAPERS = 4


@dataclass(frozen=True, eq=False)
class Group:
    papers: list[Document]
    """From the oldest on."""
    topic: Topic | None = None


@dataclass(frozen=True)
class Plan:
    opening: list[Topic]
    groups: list[Group]


def split_paragraphs(papers: Sequence[Document], graph: Graph) -> list[list[Document]]:
    """As few paragraphs as can be. Each grows from the closest pair that is left, by its entities' words."""
    count = -(-len(papers) // PARAGRAPH_PAPERS)
    if count == 1:
        return [list(papers)]
    likeness, left, paragraphs = _likeness(papers, graph), list(range(len(papers))), []
    for remaining in range(count, 0, -1):
        size = -(-len(left) // remaining)
        members = [left.pop(int(likeness[np.ix_(left, left)].max(1).argmax()))]
        while len(members) < size:
            members.append(left.pop(int(likeness[np.ix_(left, members)].sum(1).argmax())))
        paragraphs.append([papers[member] for member in sorted(members)])
    return paragraphs


def _likeness(papers: Sequence[Document], graph: Graph) -> np.ndarray:
    """The cosine between papers, over the words of their entities. Rarer words count for more."""
    rows = {paper: row for row, paper in enumerate(papers)}
    holders: dict[str, set[int]] = {}
    for node in graph.nodes:
        for stem in content_stems(node.name):
            holders.setdefault(stem, set()).update(rows[paper] for paper in node.mentions if paper in rows)
    products = np.eye(len(papers))
    for members in map(list, holders.values()):
        products[np.ix_(members, members)] += np.log(len(papers) / max(1, len(members))) ** 2
    lengths = np.sqrt(products.diagonal())
    return np.asarray(products / lengths / lengths[:, None] - np.eye(len(papers)))


def plan_paragraph(papers: Sequence[Document], topics: Sequence[Topic]) -> Plan:
    """The opening takes a topic of half the papers or more. The others make the groups."""

    def holders(topic: Topic, among: Sequence[Document]) -> list[Document]:
        return [paper for paper in among if paper in topic.evidence]

    def worth(topic: Topic, among: Sequence[Document]) -> float:
        return topic.weight * math.pow(len(holders(topic, among)), 0.7)

    def binds(topic: Topic, among: Sequence[Document]) -> bool:
        """Papers that all name a term only in passing are no group."""
        signs = [topic.interest[paper] for paper in holders(topic, among)]
        return len(signs) > 1 and max(signs) > 1

    wide = [
        topic for topic in topics if binds(topic, papers) and 2 * len(holders(topic, papers)) >= len(papers)
    ]
    opening = sorted(wide, key=lambda topic: -worth(topic, papers))[:1]
    groups: list[Group] = []
    left, taken = by_year(papers), list(opening)
    while free := [t for t in topics if binds(t, left) and not any(map(t.overlaps, taken))]:
        taken.append(max(free, key=lambda topic: worth(topic, left)))
        groups.append(Group(holders(taken[-1], left)[:_GROUP_PAPERS], taken[-1]))
        left = [paper for paper in left if paper not in groups[-1].papers]
    if opening and not groups:  # Better to say which papers share it.
        groups.append(Group(holders(opening[0], left), opening.pop()))
        left = [paper for paper in left if paper not in groups[-1].papers]
    return Plan(opening, [*groups, *([Group(left)] if left else [])])


def by_year(papers: Sequence[Document]) -> list[Document]:
    """Undated papers come last, in the order that they were given."""
    return sorted(papers, key=lambda paper: (paper.paper.year is None, paper.paper.year))
