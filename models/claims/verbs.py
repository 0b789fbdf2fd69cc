"""The verbs with which papers say what they do, and their agreement with a subject."""

import re
from collections.abc import Callable


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PRESENTING = word_set("propose present introduce develop describe design devise construct build create offer")
STUDYING = word_set(
    """study investigate consider explore examine analyze analyse address tackle revisit formulate formalize
    extend generalize focus deal survey review characterize provide derive give define model use apply
    adapt"""
)
FINDING = word_set("show demonstrate find prove establish observe reveal discover argue report suggest note")
ASIDE = word_set(
    """hope believe call refer term name dub release publish conclude discuss can could will would may might
    expect anticipate envision thank start begin summarize outline denote evaluate conduct validate verify
    test perform experiment illustrate showcase highlight do make need want wish see know open-source are"""
)
"""What follows these is seldom what a paper is cited for."""
# None of these is also a common noun, so after "and" each is a verb.
JOINING = word_set(
    """propose present introduce develop describe devise construct create investigate consider explore examine
    analyze analyse formulate formalize extend generalize characterize provide derive give define apply show
    demonstrate find prove establish observe reveal argue suggest discuss evaluate validate verify compare
    identify obtain achieve illustrate explain conduct perform implement"""
)
OTHERS = word_set(
    """train learn employ leverage utilize exploit combine incorporate integrate adopt improve reduce solve
    generate extract estimate predict compute encode optimize replace cast treat represent add take enable
    allow outperform require yield produce lead capture make select bridge overcome fill answer achieve
    assess measure collect quantify relate decompose augment modify impose"""
)
KNOWN = PRESENTING | STUDYING | FINDING | JOINING | OTHERS
MODALS = word_set("can could will would may might must should shall cannot")

_IRREGULAR = {"are": "is", "have": "has", "do": "does", "go": "goes", "were": "was", "focus": "focuses"}
_PAST = {"found": "find", "built": "build", "gave": "give", "took": "take", "made": "make", "led": "lead"}
_OTHER_PAST = word_set("ran drew began had did chose saw sought got brought went wrote thought kept held")
_COORDINATED = re.compile(r"(?:\band|,) (?:(?:then|also|further|finally|thus|\w+ly) )?([a-z]+)\b(?!-)")
_WITH_OBJECT = re.compile(r"(?!(?:towards|besides|sometimes|perhaps|always) )[a-z]+[^asu ]s (?:the|an?) ")
"""A singular verb that is not listed here, as in "and shifts the focus"."""
_GOVERNED = re.compile(r"\b(?:to|can|could|may|will|that|which|who|they|we)\b")


def singular(verb: str) -> str:
    """ "propose" gives "proposes". A modal or a past form stays as it is."""
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    past = verb.endswith("ed") and not verb.endswith(("eed", "embed", "shed"))
    if past or verb in MODALS or verb in _PAST or verb in _OTHER_PAST:
        return verb
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z")) else "s")


def _forms(verb: str) -> list[str]:
    root = verb.removesuffix("e")
    return [verb, singular(verb), re.sub(r"(?<=[^aeiou])y$", "i", root) + "ed", root + "ing"]


_BASES = {form: verb for verb in sorted(KNOWN | ASIDE - MODALS) for form in _forms(verb)}
_BASES |= _PAST | {form: verb for verb, form in _IRREGULAR.items()}


def base_form(word: str) -> str | None:
    """The plain form of a known verb in any tense."""
    return _BASES.get(word)


def plural(verb: str) -> str:
    """ "proposes" gives "propose"."""
    base = base_form(verb)
    if base and singular(base) == verb:
        return base
    return re.sub(r"(?<=[^aeiou])ies$", "y", verb) if verb.endswith("ies") else verb.removesuffix("s")


def present(predicate: str) -> str:
    """ "have built X and showed Y" gives "build X and show Y", where the verbs are known ones."""
    simple = re.sub(r"^have (?:also )?(?=\w+ed |built |found )", "", predicate)
    first = simple.split()[0]
    if not (first.endswith("ed") or first in _PAST) or not (verb := base_form(first)):
        return predicate

    def joined(match: re.Match[str]) -> str:
        past = match[1].endswith("ed") or match[1] in _PAST
        theirs = past and not _GOVERNED.search(simple[: match.start()]) and base_form(match[1])
        return f"and {base_form(match[1])}" if theirs else match[0]

    return verb + re.sub(r"\band ([a-z]+)(?= (?:that|an?|the|its|their|our) )", joined, simple)[len(first) :]


def agree(predicate: str, inflect: Callable[[str], str]) -> str:
    """Inflect a predicate's first verb, and those that are joined to it: "propose X and show that Y"."""
    adverb, first, rest = re.split(r"^((?:[a-z]+(?<!pp)(?<!re)ly )?)(\S+?)\b(?!-)", predicate, maxsplit=1)[1:]

    def joined(match: re.Match[str]) -> str:
        verb, before = match[1], rest[: match.start(1)]
        # After "to" or "that" a verb may have another subject, unless it is plainly the authors' own.
        theirs = not _GOVERNED.search(before) or plural(verb) in FINDING | PRESENTING
        known = plural(verb) in JOINING or (before.strip() == "and" and plural(verb) in KNOWN)
        known |= inflect is plural and bool(_WITH_OBJECT.match(rest, match.start(1)))
        changes = known and theirs and (verb == plural(verb)) == (first == plural(first))
        return match[0].removesuffix(verb) + inflect(verb) if changes else match[0]

    return adverb + inflect(first) + _COORDINATED.sub(joined, rest)
