"""The forms that a sentence about one paper can take. Each says what the clause says, and no more."""

import re

from models.claims.verbs import JOINING, agree, singular
from models.documents import Document
from models.results import Marker

Parts = list[str | Marker]
_PARTICIPLES = {
    verb: verb.removesuffix("e") + "ed"
    for verb in ("propose", "present", "introduce", "develop", "describe", "design", "derive", "explore")
} | {"study": "studied", "consider": "considered", "investigate": "investigated", "address": "addressed"}
_NAMED = re.compile(
    r"(?:propose|present|introduce|develop|describe|design) "
    r"(?P<name>(?:the )?[A-Z][\w+-]*(?: [A-Z\d][\w+-]*){0,5}(?: \([A-Z][\w+-]*\))?), (?P<what>an? .*)"
)
_OBJECT = re.compile(r"(?P<verb>\w+) (?P<what>(?:an? |the (?:problem|task|use) of )[^,;:]+)")
_NEEDS_AUTHORS = re.compile(
    rf"\b(?:they|their|them)\b|[;:]|(?:,|\band) (?:\w+ )?(?:{'|'.join(sorted(JOINING))}) "
)
_NO_SIMPLE_SUBJECT = re.compile(r"\b(?:and|or|that|which|where|when|how|is|are|by|while|as)\b")
_SUBJECT_WORDS = 16


def _has_one_author(paper: Document) -> bool:
    return len(paper.paper.authors) == 1


def agreeing(paper: Document, clause: str) -> str:
    return agree(clause, singular) if _has_one_author(paper) else clause


def active(paper: Document, clause: str) -> Parts:
    """[1] propose a parser."""
    return [Marker(papers=[paper.id]), f" {agreeing(paper, clause)}"]


def located(paper: Document, clause: str) -> Parts:
    """In [1], the authors propose a parser."""
    authors = "author" if _has_one_author(paper) else "authors"
    return ["In ", Marker(papers=[paper.id]), f", the {authors} {agreeing(paper, clause)}"]


def named(paper: Document, clause: str) -> Parts | None:
    """Quill [1] is a parser."""
    match = _NAMED.fullmatch(clause)
    if not match or _NEEDS_AUTHORS.search(clause) or re.search(r"[a-z]s\b[^ ]*$|[a-z]s \(", match["name"]):
        return None
    if re.search(r", (?:to|for|as|in|on|with|and) ", match["what"]):  # The description ended at that comma.
        return None
    return [
        f"{capitalized(match['name'])} ",
        Marker(papers=[paper.id], subject=False),
        f" is {match['what']}",
    ]


def passive(paper: Document, clause: str) -> Parts | None:
    """A parser is proposed by [1]."""
    match = _OBJECT.fullmatch(clause)
    if not match or match["verb"] not in _PARTICIPLES or len(match["what"].split()) > _SUBJECT_WORDS:
        return None
    if _NEEDS_AUTHORS.search(clause) or _NO_SIMPLE_SUBJECT.search(clause):
        return None
    return [
        f"{capitalized(match['what'])} is {_PARTICIPLES[match['verb']]} by ",
        Marker(papers=[paper.id]),
        "",
    ]


def capitalized(text: str) -> str:
    return text[0].upper() + text[1:]
