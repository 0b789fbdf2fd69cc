"""Sentence boundaries: those of `sentencex`, corrected for scientific text."""

import re
from itertools import pairwise

import sentencex

from models.text.words import Span

_PARAGRAPH = re.compile(r"[^\n]+")
_ABBREVIATION = re.compile(
    r"\b(?:e\.g|i\.e|cf|vs|viz|resp|approx|w\.r\.t|a\.k\.a|Figs?|Eqs?|Eqn|Secs?|Sect|Tab|Refs?|Alg|Thm|Prof|Dr)\.$"
)
_NUMBERED = re.compile(r"\b(?:No|Nos|no|pp?|Vol|vol|ca|al|Ch|App|Def)\.$")
_ENDING = re.compile(r"[.!?。！？][\"'”’)\]]*(?: ?\[[\d,;–\- ]+\]|[\d,–-]+)?$")
_MISSED = re.compile(
    r"(?:(?<=\betc\.)|(?<= [A-Z]\.)|(?<=\bet al\.)) (?=(?:The|This|These|We|Our|It|In|However|Here) )"
    r"|(?<=\betc\.) (?=[A-Z])"
    # After one of these nouns a capital is a symbol, not someone's initial.
    r"|\b(?:[Mm]atrix|vector|tensor|set|graph|tree|function|variable|parameter|size|length|space|[Vv]itamin"
    r"|hepatitis|type|class|Appendix) [A-Z]\. (?=[A-Z](?!\.))"
    r"|(?<=[a-z)]{2}\.)(?=(?:[A-Z][a-z]+|A),? )"
)
# `sentencex` ends nothing inside what it takes for a list or a bracket, or after a one-letter symbol.
_PLAIN_START = re.compile(r"(?<=[.?] )(?=(?:We|Our|In this|This|These|The|To|However,|Here,?) [a-z(])")


def sentence_spans(text: str) -> list[Span]:
    """Where each sentence of a cleaned text starts and ends. None crosses a line break."""
    spans = []
    for paragraph in _PARAGRAPH.finditer(text):
        line = paragraph[0]
        for start, end in pairwise([0, *_boundaries(line), len(line)]):
            sentence = line[start:end]
            if sentence.strip():
                first = paragraph.start() + end - len(sentence.lstrip())
                spans.append((first, first + len(sentence.strip())))
    return spans


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def _boundaries(line: str) -> list[int]:
    proposed = [found["start_index"] for found in sentencex.get_sentence_boundaries("en", line)]
    proposed += [match.start() for match in _PLAIN_START.finditer(line)]
    kept = {at for at in proposed[1:] if _is_boundary(line[max(0, at - 40) : at], line[at : at + 30])}
    return sorted(kept | {match.end() for match in _MISSED.finditer(line)})


def _is_boundary(before: str, after: str) -> bool:
    spaced = before.endswith(" ") or after.startswith(" ")
    before, after = before.rstrip(), after.lstrip()
    if not after or after[0] in ",;:)]" or not _ENDING.search(before) or _ABBREVIATION.search(before):
        return False
    if re.search(r"\bal\.(?: ?\[[^\]]*\])?$", before) or (_NUMBERED.search(before) and after[0].isdigit()):
        return False
    if not spaced and before[-1] == ".":  # "ASP.NET"; a forgotten space is found by `_MISSED`.
        return False
    # A lower-case word goes on with the sentence ("var. capitata"), unless it is a name ("mRNA", "k-NN").
    return not after.split()[0].islower()
