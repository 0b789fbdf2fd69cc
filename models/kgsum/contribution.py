"""How well each sentence of a paper states what the paper contributes."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from models.claims.anaphora import points_back
from models.claims.restating import Claim, Kind, restate
from models.claims.shortening import LISTING, plainer, substance, wordings
from models.claims.verbs import ASIDE, FINDING, PRESENTING, STUDYING
from models.documents import ABSTRACT, Document
from models.text.words import content_stems

LONGEST_CLAUSE = 48
"""In words. A claim that cannot be cut to this is not written."""
_OWN_WORK = re.compile(r"introduction|conclu|summary|contribution", re.I)
_OTHERS_WORK = re.compile(r"related|background|previous|prior|literature|acknowledg|reference", re.I)
_SURELY_OWN = re.compile(r"\b(?:[Oo]ur|proposed)\b")
_ANNOUNCED = re.compile(r"\b(?:[Tt]his (?:paper|work|article|study)|Here,? we)\b")
_TESTED = re.compile(
    r"\b(?:effectiveness|efficacy|superiority|validity|usefulness|benefits?|experiments|experimental)\b"
)
"""That a method was tested and did well is true of nearly every paper."""
_DEFINED = re.compile(r"[A-Z][\w-]+(?: [A-Z][\w-]+)*(?: \([^()]+\))? (?:is an? \w+|provides) ")
"""How a paper that never says "we" brings in its system: "Quill is a parser that ..."."""
_ABOUT_THE_TEXT = re.compile(
    r"\b(?:Section|Table|Fig(?:ure|\.)?|Appendix|Eq(?:uation|\.)) ?\(?\w"
    r"|\b(?:code|available|future work|follow(?:s|ing))\b"
)


@dataclass(frozen=True, eq=False)
class Source:
    """A sentence that a clause can be written from."""

    document: Document
    sentence: int
    claim: Claim
    merit: float

    @property
    def text(self) -> str:
        return self.document.sentences[self.sentence].text

    @cached_property
    def wordings(self) -> list[str]:
        """What a clause written from it may come to, for planning before any is written."""
        return claim_wordings(self.claim.predicate, self.claim)


def claim_wordings(text: str, claim: Claim) -> list[str]:
    return [plainer(text)] if claim.conditional else wordings(plainer(text))


def sources_of(document: Document) -> list[Source]:
    """In the paper's order."""
    stems = [set(content_stems(sentence.text)) for sentence in document.sentences]
    spread = Counter(stem for sentence in stems for stem in sentence)
    titled = set(content_stems(document.paper.title or ""))
    ordinary = {word for sentence in document.sentences for word in re.findall(r"\b[a-z]+", sentence.text)}
    sources, acts = [], Counter[str]()
    for number, sentence in enumerate(document.sentences):
        claim = restate(sentence.text, ordinary) if len(sentence.text) < 800 else None
        shortest = claim_wordings(claim.predicate, claim)[0] if claim else ""
        if not claim or (length := len(shortest.split())) > LONGEST_CLAUSE:
            continue
        if (
            claim.kind is Kind.OUTCOME
            and not acts[sentence.section]
            and not _SURELY_OWN.search(sentence.text)
        ):
            continue  # Before the authors have spoken, "this method" is someone else's.
        central = sum(spread[stem] > 1 for stem in stems[number]) + len(titled & stems[number])
        merit = _strength(claim) + _section_merit(sentence.section) + central / (4 + len(stems[number]))
        merit -= 0.06 * max(0, length - 22) + 0.5 * max(0, 5 - substance(claim.predicate))
        merit += 0.5 * (claim.kind is Kind.ACT and bool(_ANNOUNCED.search(sentence.text)))
        merit -= 1.2 * bool(_TESTED.search(shortest))
        merit -= 4.2 * points_back(shortest) + 2.0 * bool(_ABOUT_THE_TEXT.search(sentence.text))
        merit -= 1.0 * bool(LISTING.search(shortest))
        merit -= 0.4 * claim.predicate.split()[0].endswith("ed")  # The rest of a summary is in the present.
        if claim.kind is Kind.ACT:
            merit -= min(0.5 * acts[sentence.section], 1.0)
            acts[sentence.section] += 1
        elif claim.kind is Kind.REMARK:
            merit += 1.5 * bool(_DEFINED.match(sentence.text))
        sources.append(Source(document, number, claim, merit))
    return sources


def _strength(claim: Claim) -> float:
    if claim.kind is not Kind.ACT:
        return 1.6 if claim.kind is Kind.OUTCOME else -2.0
    if claim.verb in PRESENTING:
        return 3.2
    if claim.verb in STUDYING:
        return 2.7
    return 2.3 if claim.verb in FINDING else 0.8 if claim.verb in ASIDE else 2.0


def _section_merit(section: str) -> float:
    if section == ABSTRACT:
        return 0.0
    return -3.0 if _OTHERS_WORK.search(section) else -0.8 if _OWN_WORK.search(section) else -1.2
