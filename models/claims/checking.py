"""The check that a generated clause passes before it is shown.

The clause is laid word for word beside the claim that it was written from. It may leave out praise, asides
and an ending that the rest does not depend on. It may add nothing, and move nothing.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Literal

from models.claims.restating import speaks_as_author
from models.claims.shortening import PLAINER, PRAISE, cuts, is_balanced
from models.claims.verbs import word_set
from models.text.words import WORD, content_stems, word_spans

Fault = Literal["first_person", "incomplete", "unknown_term", "changed_claim", "repeat"]

_FREE = word_set("a an the , also")
_JOINERS = word_set("yet but and very")
_LIMITING = word_set("not no only if unless except without but up most least assuming")
_COPIED_RUN = 20
_REPEATED = 0.5


def find_fault(clause: str, claim: str, *, own: bool = False, whole: bool = False) -> Fault | None:
    """`own` allows "we" and "our". With `whole`, the clause must reach the end of the claim."""
    if not own and speaks_as_author(clause):
        return "first_person"
    said, meant = _words(clause), _words(claim)
    if not said or not is_balanced(clause):
        return "incomplete"
    if set(said) - set(meant) - _FREE:
        return "unknown_term"
    spans = word_spans(claim)
    endings = [] if whole else [sum(end <= at for _, end in spans) for at in cuts(claim)]
    if any(_is_trimmed(said, meant[:end]) for end in [len(meant), *endings]):
        return None
    stops_short = any(_is_trimmed(said, meant[:end]) for end in range(len(said) - 2, len(meant)))
    return "incomplete" if stops_short else "changed_claim"


def repeats(clause: str, earlier: Sequence[str]) -> bool:
    """Whether most of what it says is in one of the earlier clauses."""
    words = set(content_stems(clause))
    return any(len(words & set(content_stems(other))) >= _REPEATED * len(words) for other in earlier)


def copies(text: str, source: str) -> bool:
    """Whether it takes twenty words in a row from the source."""
    words, whole = re.findall(r"\w+", text.lower()), " ".join(re.findall(r"\w+", source.lower()))
    runs = (words[start : start + _COPIED_RUN] for start in range(len(words) - _COPIED_RUN + 1))
    return any(" ".join(run) in whole for run in runs)


def support(clause: str, evidence: str) -> float:
    """The share of a clause's content words that the evidence holds, averaged with that of their pairs."""
    said, known = content_stems(clause), content_stems(evidence)
    words = sum(word in known for word in said) / max(1, len(said))
    pairs = [pair in set(pairwise(known)) for pair in pairwise(said)]
    return (words + sum(pairs) / len(pairs)) / 2 if pairs else words


def _words(text: str) -> list[str]:
    """Letter case counts: a name must be spelled as its paper has it."""
    return [PLAINER.get(word, word) for word in WORD.findall(text)]


def _is_trimmed(said: list[str], meant: list[str]) -> bool:
    if not meant or (said[-1] != meant[-1] and meant[-1] != ")"):
        return False
    for change, start, end, first, last in SequenceMatcher(None, meant, said, autojunk=False).get_opcodes():
        if change != "equal" and not _is_harmless(meant[start:end], said[first:last], meant[:start]):
            return False
    return True


def _is_harmless(dropped: list[str], added: list[str], before: list[str]) -> bool:
    if dropped[:1] == ["("] and dropped[-1] == ")" and dropped.count("(") == 1:
        return not added and not _LIMITING & set(dropped)
    if added and not (added in (["a"], ["an"]) and dropped[:1] in (["a"], ["an"]) and len(dropped) > 1):
        return False
    rest = [word for word in dropped[len(added) :] if word != ","]
    if rest == ["also"]:
        return True
    praise = bool(rest) and rest[-1] in PRAISE and rest[0] != "and" and set(rest) <= PRAISE | _JOINERS
    # Elsewhere than before what is put forward, "new" is no praise: "adapt to new domains".
    return praise and (len(before) <= 2 or bool({",", ":"} & set(before[-2:])))
