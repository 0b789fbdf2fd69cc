"""Words that refer to an earlier sentence. In a summary they would seem to refer to another paper's."""

import re

from models.claims.verbs import PRESENTING, base_form
from models.text.words import content_stems

_ANAPHOR = re.compile(
    r"\b(?:this|these|both (?:issues|problems|challenges|targets|goals|obstacles|options|steps)"
    r"|those(?! (?:of|that|which|in|with|from)\b)|such(?! (?:as|that)\b)|aforementioned|said"
    r"|that(?= (?:challenge|question|issue|goal) (?:by|with)\b)"
    r"|the(?= (?:method|approach|algorithm)\b(?! of))"
    r"|the (?:former|latter|above|proposed|resulting|same(?! time| .* as\b)|two|second|other"
    r"|(?:problem|task)(?! of)))\b",
    re.I,
)
_PRONOUN = re.compile(
    r"(?:\w+ ){1,3}(?:it(?! is \w+ to\b)|its|they|them|both|each|one)\b"
    # A possessive with no noun before it that it could belong to.
    r"|\w+ (?:the )?(?:[\w-]+ ){1,2}(?:of|for|on|in|to) (?:its|it|them)\b"
)
_TROUBLE = (
    r"(?:both of )?(?:this|these|both|such|the (?:above|aforementioned)|the(?= problem ))"
    r"(?: (?!by\b|and\b|using\b)[\w-]+){0,5}?"
)
_BRIDGE = re.compile(rf"\w+ {_TROUBLE} (?:and |(?=using ))(?P<adverb>\w+ly )?(?P<verb>\w+) (?P<rest>.*)")
_MEANS = re.compile(
    rf"(?:(?!not\b|that\b|no\b|how\b|and\b)\w+ ){{1,7}}{_TROUBLE} by (?P<adverb>\w+ly )?(?P<verb>\w+ing)"
    r" (?P<rest>.*)"
)
_THEN_PRESENTS = re.compile(r",? and (?:we )?(?:then )?(?=(?:propose|introduce) )")
_SUBORDINATE = re.compile(r"\b(?:that|which|who|how|to)\b")
_PURPOSE = re.compile(
    r",? (?:(?:in order )?to|for|that|which) (?:(?:\w+ly )?(?:address|overcom|solv|tackl|alleviat|mitigat"
    r"|bridg|fill|remed|resolv|handl|achiev|deal|cope)\w* (?:with )?|(?<=for ))"
    r"(?:both of |all of |some of )?(?:this|these|both|such|the (?:above|aforementioned))(?: [\w-]+){0,2}? "
    r"(?:problem|challenge|issue|gap|limitation|task|purpose|goal|end|drawback|shortcoming|question|obstacle)s?"
    r"(?=$|[,:]| (?:by|using|based on|through|via) )"
)


def points_back(text: str) -> bool:
    """Whether it refers to what it has not named, as "this problem" does."""
    for match in _ANAPHOR.finditer(text):
        noun = content_stems(" ".join(text[match.end() :].split()[:1]))
        if not noun or noun[0] not in content_stems(text[: match.start()]):
            return True
    return bool(_PRONOUN.match(text))


def self_contained(predicate: str) -> str:
    """Both "close this gap by proposing X" and "propose X to close this gap" give "propose X"."""
    if bridge := _BRIDGE.fullmatch(predicate) or _MEANS.fullmatch(predicate):
        verb = base_form(bridge["verb"])
        if verb and not re.search(r"\band (?:by |then )?\w+ing\b", bridge["rest"]):
            return f"{bridge['adverb'] or ''}{verb} {bridge['rest']}"
    first, *others = _THEN_PRESENTS.split(predicate, maxsplit=1)
    if others and points_back(first) and not _SUBORDINATE.search(first) and not points_back(others[0]):
        return others[0]
    purpose = _PURPOSE.search(predicate)
    if not purpose or predicate.split()[0] not in PRESENTING:
        return predicate
    kept, rest = predicate[: purpose.start()], predicate[purpose.end() :]
    if _SUBORDINATE.search(kept) or re.search(r"\b(?:and|ways?)\b", kept):
        return predicate  # The purpose may belong to another verb, which needs it.
    return kept + rest if rest.startswith((" based on", " using", ", called", ", named", ": a")) else kept
