"""A sentence of a paper, said again whole and without its "we": the measure of every generated clause."""

import re
from collections.abc import Set
from dataclasses import dataclass
from enum import Enum

from models.claims.anaphora import self_contained
from models.claims.verbs import FINDING, MODALS, agree, base_form, plural, present, word_set
from models.text.markers import without_markers
from models.text.words import STOP_WORDS

_PAPER = (
    r"(?:paper|work|article|study|survey|report|note|thesis|chapter|letter|manuscript|research|review|poster)"
)
_HERE = (
    rf"in (?:(?:this|the present|the current|our|the(?= paper\b)) (?:\w+ )?{_PAPER}"
    r"|this (?:publication|contribution|dissertation|tutorial|talk|demo|document(?=,? we)))"
)
_LINK = re.compile(
    rf"(?:{_HERE}|here(?:in)?|to (?:this|that) end|to do (?:so|this)"
    r"|in (?:particular|addition|contrast|essence|response|this (?:spirit|vein|context|regard))"
    r"|along (?:this|these) lines?|in (?:light|view) of [^,]+|in (?:the process|doing so)"
    r"|nevertheless|nonetheless|but"
    r"|as a result|for (?:example|instance|this purpose|this reason)|however|moreover|furthermore|therefore"
    r"|thus|hence|then|next|first(?:ly)?|second(?:ly)?|third(?:ly)?|finally|lastly|further|also|instead"
    r"|overall|(?:more |most )?(?:specifically|importantly|precisely|concretely|notably|interestingly"
    r"|surprisingly|additionally|consequently|subsequently|accordingly|empirically|theoretically))"
    r"(?:, | (?=we |an? |the ))",
    re.I,
)
_SUBJECT = re.compile(
    rf"(?:^|(?<= ))(?:(?P<we>[Ww]e|^I|[Tt]he authors)|(?:[Tt]his|[Tt]he present|^The|^Our) {_PAPER}"
    rf"|(?P<aim>[Tt]he (?:main )?(?:aim|goal|purpose|objective) of this {_PAPER} is to))"
    r"(?:,? (?:are able to|also|then|first|further|thus|therefore|instead|now|here|next|finally|additionally"
    r"|shall|will),?)* (?=[a-z])"
)
_CONDITION = re.compile(
    r"(?:under|for|if|when|given|assuming|in|on|within|across|provided)\b(?! order| contrast| \w+ing )"
)
_BACKGROUND = re.compile(
    r"(?:to|in order|in contrast|by|using|through|via|with|based|inspired|motivated|unlike|while|although"
    r"|though|since|as|because|despite|instead|rather|contrary|different|when|towards?|beyond|besides|\w+ing)\b"
)
_UNFINISHED = re.compile(
    r"\b(?:that|which|where|when|if|how|what|as|and|but|whom?|can|do|should|since|because|while|(?:al)?though"
    r"|after|before|once)$"
)
"""After these words, "we" is the subject of a lesser clause."""
_PASSIVE = re.compile(
    r"(?P<what>(?:An?|The|Two|Three|Several|Some|New) [^,;:]{5,160}?(?:, [^,;:]{2,60}(?=,))?),?"
    r" (?:is|are) (?:also |then )?"
    r"(?P<verb>proposed|presented|introduced|described|developed|studied|investigated|analy[sz]ed|derived"
    r"|examined|reported)"
    r"(?P<rest>(?:,? (?:to(?! be)|for|that|which|based|using|in which|by \w+ing)\b.*)?)"
)
_OURS = re.compile(
    r"(?:Our|The (?:proposed|presented|resulting)|(?:The|This)(?: new)?(?= (?:method|approach|model|algorithm"
    r"|system|framework|technique|scheme|protocol|architecture) (?:\w+s|can)\b)) (?=\w)"
    r"|(?:The )?(?=(?:(?:Extensive|Comprehensive|Experimental|Empirical|Numerical|Simulation|experimental) )*"
    r"(?:[Ee]xperiments|[Rr]esults|[Ss]imulations|[Ee]valuations?) (?!of|from)[^.]{0,80}?"
    r"\b(?:show|demonstrate|indicate|suggest|confirm|reveal)s?\b)"
)
_CONTRIBUTION = re.compile(
    rf"(?:Our (?:main|key|primary) contribution|The (?:main|key|primary) contribution of this {_PAPER})"
    r" is (?:to (?P<act>[a-z].*)|(?P<what>an? .*))"
)
_LOST_NAME = re.compile(r",? (?:termed|called|named|dubbed)(?: as)?$")
"""What is left where the name was a LaTeX macro."""
_FOUND = re.compile(r"(?:\w+ )?(?:experiments|results) (?:show|demonstrate) that (.*)")
_SHOWN = re.compile(r"It is (?:also )?(shown|proved|found|demonstrated|argued) (?=that )")
_PERSONS = {"we": "they", "our": "their", "ours": "theirs", "us": "them", "ourselves": "themselves"}
_PERSON = re.compile(r"(?<![\w-])(?:[Ww]e|[Oo]ur|ours|us|ourselves)(?![\w-])")
_NOT_PROSE = re.compile(r"https?:|www\.|github|[\\{}$=]|@\w|\w\.(?:com|org|io)\b", re.I)
_ORDINARY = word_set("two three four five six prior standard modern data deep large low high multi human")
_AUXILIARIES = word_set("are were have had do did") | MODALS


class Kind(Enum):
    ACT = "act"
    """What the authors do: "We propose X"."""
    OUTCOME = "outcome"
    """What their method or their experiments do: "Our parser runs in linear time"."""
    REMARK = "remark"
    """Anything else, which may be about other people's work."""


@dataclass(frozen=True)
class Claim:
    kind: Kind
    predicate: str
    """Without a subject or a full stop, still in the first person: "show that our parser is faster"."""
    conditional: bool = False
    """It ends on a condition, so that no part of it holds alone."""
    statement: str = ""
    """An outcome as a sentence of its own: "Our parser runs in linear time"."""

    @property
    def verb(self) -> str:
        words = self.predicate.split()[:3]
        return next((base for word in words if word != "have" and (base := base_form(word))), words[0])


def restate(sentence: str, ordinary: Set[str] = frozenset()) -> Claim | None:
    """None for a question, a fragment, a link or a formula. `ordinary` words are known to be no names."""
    text = without_markers(sentence)
    if not text.endswith(".") or _NOT_PROSE.search(text):
        return None
    text = text[:-1].rstrip()
    while link := _LINK.match(text):
        text = text[link.end() :]
        text = text[:1].upper() + text[1:] if text.split(" ")[0].islower() else text
    text = re.sub(rf"(?<!ed),? {_HERE}\b,?", "", text)
    text = re.sub(r"(?<=[Ww]e )(\w+) here,? (?=an? |the |that |two |some )", r"\1 ", text)
    text = re.sub(r"\bthe proposed (?=\w)", "our ", text)
    text = _LOST_NAME.sub("", text)
    if " " not in text:
        return None
    if named := _CONTRIBUTION.fullmatch(text):
        return Claim(Kind.ACT, named["act"] or f"present {named['what']}")
    if claim := _active(text) or _passive(text):
        return claim
    if ours := _OURS.match(text):
        rest = text[ours.end() :] if ours[0] else _lowered(text, always=True)
        found = _FOUND.fullmatch(rest)
        predicate = f"show that {found[1]}" if found else f"report that our {rest}"
        return Claim(Kind.OUTCOME, predicate, statement=f"Our {rest}")
    first = re.split(r"\W", text)[0].lower()
    return Claim(Kind.REMARK, f"note that {_lowered(text, always=first in ordinary or first in _ORDINARY)}")


def third_person(text: str) -> str:
    def replace(match: re.Match[str]) -> str:
        word = _PERSONS[match[0].lower()]
        return word.capitalize() if match[0].istitle() else word

    return re.sub(rf"\bthis (?={_PAPER}\b)", "their ", _PERSON.sub(replace, text))


def speaks_as_author(text: str) -> bool:
    return bool(_PERSON.search(text) or re.search(r"\bmy\b|\b(?:that|and|which) I [a-z]", text))


def _active(text: str) -> Claim | None:
    subject = _SUBJECT.search(text)
    if not subject:
        return None
    lead, predicate = _lowered(text[: subject.start()].strip(), always=True), text[subject.end() :]
    predicate = re.sub(r"^(\w+) ?,(?= an? )", r"\1", predicate)  # A name, set by a macro, was lost.
    first = predicate.split()[0]
    if first in STOP_WORDS - _AUXILIARIES - {"is", "has"} or not re.fullmatch(r"[a-z-]+,?", first):
        return None
    if not (subject["we"] or subject["aim"]):
        predicate = re.sub(r"^is concerned with ", "considers ", predicate)
        verb = re.sub(r"^\w+ly ", "", predicate).split()[0]
        if not verb.endswith("s") or verb in _AUXILIARIES | {"is", "has", "was"}:
            return None
        predicate = agree(predicate, plural)
    return _with_lead(self_contained(present(predicate)), lead)


def _with_lead(predicate: str, lead: str) -> Claim | None:
    """What stood before the subject is dropped where it gives a motive, and kept where it is a condition."""
    if _UNFINISHED.search(lead):
        return None
    lead = lead.removesuffix(",")
    if _CONDITION.match(lead):
        verb, _, rest = predicate.partition(" that ")
        if base_form(verb) in FINDING:
            return Claim(Kind.ACT, f"{verb} that, {lead}, {rest}")
        return Claim(Kind.ACT, f"{predicate}, {lead}", conditional=True)
    return Claim(Kind.ACT, predicate) if not lead or _BACKGROUND.match(lead) else None


def _passive(text: str) -> Claim | None:
    if shown := _SHOWN.match(text):
        return Claim(Kind.ACT, f"{base_form(shown[1]) or 'show'} {text[shown.end() :]}")
    match = _PASSIVE.fullmatch(text)
    if not match or re.search(r"\b(?:is|are|has|have|when|if|where|how|no|not)\b", match["what"]):
        return None
    what, rest = _lowered(match["what"], always=True), match["rest"]
    closing = "," if "," in what and rest.startswith(" ") else ""
    return Claim(Kind.ACT, self_contained(f"{base_form(match['verb'])} {what}{closing}{rest}"))


def _lowered(text: str, *, always: bool = False) -> str:
    """Without the capital that only the start of a sentence gave it. A word that may be a name keeps it."""
    first, second, *_ = [*text.replace("-", " ").split(), "", ""]
    plain = first.rstrip(",").lower()
    common = plain in STOP_WORDS or bool(
        re.search(r"(?:ing|ed|al|ion|[^s]s|ly|ent|ive|ic|ty|ous|ce)$", plain)
    )
    ordinary = first.istitle() and (always or plain in STOP_WORDS or (common and second.islower()))
    return text[0].lower() + text[1:] if ordinary else text
