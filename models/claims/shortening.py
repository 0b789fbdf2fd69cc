"""The ways in which a claim can be made shorter and plainer without making it say more."""

import re

from models.claims.verbs import FINDING, JOINING, KNOWN, MODALS, base_form, singular, word_set
from models.text.words import STOP_WORDS, content_stems

PRAISE = word_set(
    """novel new simple effective powerful innovative comprehensive extensive principled elegant promising
    surprisingly remarkably conceptually"""
)
PLAINER = {
    form(fancy): form(plain)
    for plain, fancies in {"use": "utilize utilise employ leverage", "study": "investigate"}.items()
    for fancy in fancies.split()
    for form in (str, singular, lambda verb: verb.removesuffix("e") + "ing")
} | {"demonstrate": "show", "demonstrates": "shows"}
SHORTEST = 7
"""The fewest words that a cut may leave."""

LISTING = re.compile(r"(?<=[:;,a-z]) \(?(?:[1-9]|[a-d]|i{1,3}|iv)\) (?![^(]*\w\w\w\))")
_PRAISED = re.compile(
    r"^(\w+ (?:[^ ,:]+(?: [^ ,:]+){0,5}[,:] )??)(an?|two|three|several) "
    r"(?:(?:conceptually |surprisingly |very )?simple,? (?:yet|but|and) "
    r"(?:effective|powerful),? |(?:novel|new|innovative),? )"
    r"(?!(?:and|yet|but|or|one|way|class|type|kind)\b)(?=(\w+))"
)
_ASIDE = re.compile(r" \((?:e\.g|i\.e|see|such as|like|cf|[^()]*? [^()]*? )[^()]*\)")
_WARY = re.compile(r"\b(?:not|no|only|if|unless|except|without|but|up to|at most|at least|assum\w+)\b")
_JOINING = "|".join(sorted(JOINING))
_DASH = re.compile(r" ?(?:—|---| --? | – )")
_LOOSE = re.compile(
    rf"; |: |{_DASH.pattern}|,? (?=(?:that|which) (?:contains |consists of )?\(?[1ai]\) )"
    r"|, (?=(?:which|where|whereby|wherein|while|whose|thereby|thus|so that|such as|including|e\.g|i\.e"
    r"|namely|especially|particularly|as well as|and (?:we|they|it|thus|hence|then)"
    r"|then (?:we|they)"
    r"|\w+ing (?:an?|the|it|its|to|in|for|that|on|both|us|them)"
    r"|allowing|enabling|achieving|making|outperforming|using)\b)"
    rf"|,? and (?=(?:then |also |further |\w+ly )?(?:{_JOINING}) )"
)
_TIGHT = re.compile(
    r"(?<!,) (?=(?:by \w+ing|while \w+ing|in order to|so that|based on)\b)"
    r"|(?<![,s]) (?=(?:such as|in which|where|that|which)\b)"  # "find samples that ..." needs its end.
)
_COMPLEMENT = re.compile(r"^(?:\S+ ){1,3}(?:that|how|whether|why|when|if)\b|\b(?:how|whether|why)\b")
_CLAUSE_START = re.compile(r"\b(?:that|how|whether|why|when|if|which|where|while|although)\b")
_RELATIVE_VERB = re.compile(
    r"^.{0,2}(?:that|which) (?:\w+ly )?[a-z]+(?:[iy]zes|ates|ces|ves|ns|cts|rms|ts) \w"
)
_EMPTY = set(
    content_stems(
        """propose present introduce novel new simple general framework method approach model algorithm show
        demonstrate effectiveness efficacy effective experiments experimental results extensive report"""
    )
)
_BARE_NOUN = re.compile(
    r"\ban? \S+$|(?:^\w+|,|\band \w+) (?:an?|two|three) (?:(?!of |for |to |on |in )[^ ,(]+ ){1,3}[a-z]+$"
)
"""An ending such as "a generation paradigm", which says little without what follows."""
_FINITE = word_set("is are was were has have does do") | MODALS
_OPEN = re.compile(
    r"\b(?:(?:rather than|instead of)(?!.*,)|not only|so"
    r"|such(?! as)|either(?!.* or )|(?:both|between)(?!.* and )|the (?:following|same))\b"
    r"|\b(?:fact|idea|observation|assumption|hypothesis|insight|sense|property|way|case|setting|manner|problem"
    r"|question|extent|conditions?|evidence|proof|result|approach|method|one)$"
)


def plainer(text: str) -> str:
    """Without praise, long asides in brackets, and grand words for "use" and "show"."""

    def unpraised(match: re.Match[str]) -> str:
        start, article, following = match.groups()
        if article not in ("a", "an"):
            return f"{start}{article} "
        if not following.islower() or following.startswith(("u", "eu", "h", "one")):
            return match[0]  # Its article cannot be told from its spelling.
        return start + ("an " if following[0] in "aeio" else "a ")

    text = _ASIDE.sub(lambda aside: aside[0] if _WARY.search(aside[0]) else "", _PRAISED.sub(unpraised, text))
    text = re.sub(r"^demonstrate(?= that| how)", "show", text)
    grand = (
        r"(?<![\w-])(?:(?:utili[sz]|leverag)(?:e|es|ing)|employ(?:s|ing)?)(?= (?:an?|the|\w+ \w+)\b)(?! of)"
    )
    return re.sub(grand, lambda verb: PLAINER[verb[0]], text)


def cuts(text: str) -> list[int]:
    """Where a claim may end early, and still be a whole sentence that its paper would stand by."""
    reports = bool(_COMPLEMENT.search(text)) or text[:1].isupper()
    found = [*_LOOSE.finditer(text), *([] if reports else _TIGHT.finditer(text))]
    return sorted({at for match in found if _can_end(text[: (at := match.start())], text[at:], reports)})


def wordings(text: str) -> list[str]:
    """The claim cut at each place where it may end, and whole."""
    return [*(text[:at] for at in cuts(text)), text]


def substance(text: str) -> int:
    """How many different words it has that say something of this paper and not of every paper."""
    return len(set(content_stems(text)) - _EMPTY)


def _can_end(kept: str, dropped: str, reports: bool) -> bool:
    words = kept.split()
    if len(words) < SHORTEST or not is_balanced(kept) or _OPEN.search(kept) or LISTING.search(kept):
        return False
    if len(_DASH.findall(kept)) == 1 and _DASH.match(dropped):  # The sentence goes on after an aside.
        return False
    if re.match(r",? and ", dropped) and re.search(rf", (?:{_JOINING}) ", kept):  # A series needs its "and".
        return False
    if _BARE_NOUN.search(kept) and not dropped.startswith((", and ", " and ", ";")):
        return False
    last = words[-1].lower()
    if last in STOP_WORDS or last.endswith((",", "ed", "ly")) or last in JOINING:
        return False
    if substance(kept) < 4 or (last.endswith("ing") and (words[-2] == "by" or base_form(last) in JOINING)):
        return False
    if reports and re.search(
        r"\b(?:but|however|although|only|unless|if|when|provided|assuming|except)\b", dropped
    ):
        return False
    # In "show that X, which is new, beats Y" the verb is still to come.
    resumed = [
        word for word in re.findall(r"(?:,|—|--) ?(?:\w+ly )?([a-z]+)", dropped[2:]) if _is_finite(word)
    ]
    *opened, tail = _CLAUSE_START.split(kept)
    needs_verb = opened or reports or base_form(words[0]) in FINDING
    relative = not reports and bool(_RELATIVE_VERB.search(kept.removesuffix(tail)[-6:] + tail[:40]))
    return not needs_verb or (not resumed and (relative or any(map(_is_finite, tail.split()))))


def _is_finite(word: str) -> bool:
    verb = base_form(word)
    nouns = ("model", "design", "study", "use", "focus", "survey", "review", "report", "note", "estimate")
    return word in _FINITE or (verb in KNOWN and verb not in nouns and not word.endswith(("ing", "ed")))


def is_balanced(text: str) -> bool:
    text = LISTING.sub(" ", text)
    pairs = all(text.count(opening) == text.count(closing) for opening, closing in ("()", "[]", "“”"))
    return pairs and text.count('"') % 2 == 0
