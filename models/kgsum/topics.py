"""What papers share: a term of the graph that each of them names, and is about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from models.claims.restating import Kind
from models.claims.verbs import word_set
from models.documents import Document
from models.graph.names import is_coined, name_key
from models.kgsum.layout import Layout
from models.results import EntityType
from models.text.words import STOP_WORDS

_LONGEST = 5
_VAGUE = word_set(
    """accuracy algorithm analysis application approach architecture art based baseline benchmark case class
    complexity component computation cost data dataset design effective efficiency efficient error estimation
    evaluation existing experiment experimental feature framework function general generation high improvement
    information input large learning level low mechanism method model modeling module network new novel object
    output parameter performance prediction problem process processing property proposed quality real
    representation result scale scenario scheme set setting simple solution standard state strategy structure
    3d 2d ai computer deep downstream layer linear loss machine natural neural nlp optimization
    synthetic system task technique theoretical time tool training world"""
)
_REJECTED = re.compile(
    r"\b(?:than|unlike|without|instead|rather|over|outperform\w*|compar\w+|no|not|beyond|avoid\w*|replac\w+"
    r"|previous|prior|existing|traditional|conventional|such as|including|like|e\.g)\b(?:\W+\w+){0,4}\W*$",
    re.I,
)
_USED = re.compile(r"\b(?:[Ww]e (?:use|employ|apply)|using|based on) (?:an? |the )?$")
_UNCOUNTED = re.compile(
    r"(?:ing|[st]ion|sis|ment|[ae]nce|ity|ness|cy|ry|val|search|control|transfer|data|flow)$"
)
_COUNTED = ("function", "sequence", "sentence", "instance")


@dataclass(frozen=True, eq=False)
class Topic:
    text: str
    """A noun phrase that can follow a verb."""
    type: EntityType
    evidence: dict[Document, int]
    """For each paper, the sentence that shows it."""
    users: frozenset[Document]
    """The papers that say that they use it."""
    interest: dict[Document, int]
    """How many signs each paper gives that it is about the topic, from 1 to 3."""
    weight: float

    def overlaps(self, other: "Topic") -> bool:
        """Whether the two share a word, or one is the other's initials."""
        mine, theirs = (
            {*words, "".join(word[0] for word in words)} - _VAGUE
            for words in (name_key(topic.text).split() for topic in (self, other))
        )
        return any(len(word) > 1 for word in mine & theirs)

    @property
    def is_task(self) -> bool:
        """The extractor also takes "language models" for one, which nobody addresses."""
        return self.type == "Task" and (not self.is_plural or self.text.endswith(("tasks", "problems")))

    @property
    def is_plural(self) -> bool:
        return _is_plural(self.text)


class _Use(NamedTuple):
    document: Document
    sentence: int
    text: str
    before: str
    """The sentence, up to the entity that holds the term."""
    type: EntityType
    whole: bool
    head: bool
    """Whether the term ends the entity, and so is a noun phrase itself."""
    claimed: bool


def find_topics(layout: Layout) -> list[Topic]:
    """The weightiest first. A topic may have a single paper."""
    uses: dict[str, list[_Use]] = defaultdict(list)
    for use in _uses(layout):
        uses[name_key(use.text)].append(use)
    topics = [topic for key, found in uses.items() if _says_something(key) and (topic := _topic(found))]
    return sorted(topics, key=lambda topic: -topic.weight)


def _says_something(key: str) -> bool:
    return bool(set(key.replace("natural language", "").split()) - _VAGUE)


def _uses(layout: Layout) -> Iterator[_Use]:
    """Each run of words in each mention that was read, unless its paper sets itself apart from it."""
    for document, reading in layout.readings.items():
        claims = {source.sentence for source in reading.sources if source.claim.kind is not Kind.REMARK}
        for mention in (m for node in layout.nodes for m in node.mentions.get(document, [])):
            sentence = document.sentences[mention.sentence].text
            before, words = sentence[: mention.start][-120:], sentence[mention.start : mention.end].split()
            unfit = mention.type in ("Generic", "Metric") or _REJECTED.search(before)
            if unfit or mention.sentence not in reading.sentences:
                continue
            for start in range(len(words)):
                for end in range(start + 1, min(start + _LONGEST, len(words)) + 1):
                    if (
                        not re.fullmatch(r"\w[\w+#'-]*", words[end - 1])
                        or words[end - 1].lower() in STOP_WORDS
                    ):
                        break
                    head, claimed = end == len(words), mention.sentence in claims
                    text, whole = " ".join(words[start:end]), head and not start
                    yield _Use(document, mention.sentence, text, before, mention.type, whole, head, claimed)


def _topic(uses: list[_Use]) -> Topic | None:
    named = [use for use in uses if use.whole] or [use for use in uses if use.head and " " in use.text]
    if not named or not (text := _noun_phrase(named)):
        return None
    names = [word for word in re.findall(r"[\w+#]+", text) if not word.islower()]
    by_paper: dict[Document, list[_Use]] = defaultdict(list)
    for use in uses:
        if all(name in use.text for name in names) and (use.head or " " in text or names):
            by_paper[use.document].append(use)
    interest = {document: _interest(found) for document, found in by_paper.items()}
    evidence = {
        document: max(found, key=lambda use: use.claimed).sentence
        for document, found in by_paper.items()
        if interest[document]
    }
    if not evidence:
        return None
    kinds = [use.type for use in named]
    kind = max(kinds, key=kinds.count)
    if text.isalpha() and text.islower() and kind != "Task":  # "images" and "layers" say too little.
        return None
    users = frozenset(use.document for use in uses if use.claimed and use.whole and _USED.search(use.before))
    specific = min(len(name_key(text).split()), 3) + (0.5 if named[0].whole else 0) + (kind == "Task")
    return Topic(text, kind, evidence, users, interest, specific + sum(interest.values()) / len(evidence))


def _interest(uses: Sequence[_Use]) -> int:
    """How many signs there are that a paper is about a term, and does not just mention it."""
    sentences = {use.sentence for use in uses}
    return (0 in sentences) + (len(sentences) > 1) + any(use.claimed for use in uses)


def _noun_phrase(uses: list[_Use]) -> str | None:
    """The term as it can stand without an article."""
    inside = {use.text.split()[0] for use in uses if use.before}
    spellings = (use.text if use.text.split()[0] in inside else _without_initial_capital(use) for use in uses)
    texts = sorted(spellings, key=lambda text: not text.islower())
    plurals, singulars = ([text for text in texts if _is_plural(text) == many] for many in (True, False))
    text = singulars[0] if singulars else ""
    if plurals and not (_is_uncounted(text) and len(singulars) >= len(plurals)):
        return plurals[0]
    counted = any(re.search(r"\b(?:[Aa]n?|[Tt]he) $", use.before) for use in uses)
    if _is_uncounted(text):
        return text
    if counted or text.endswith(_COUNTED):
        return text + "s" if re.search(r"[a-z][^sxyhA-Z\W\d]$", text) else None
    bare = any(use.whole and re.search(r"(?:^|\b(?:of|for|in|on|to|with) )$", use.before) for use in uses)
    return text if bare else None


def _is_uncounted(text: str) -> bool:
    return bool(_UNCOUNTED.search(text.lower())) and not text.endswith(_COUNTED)


def _is_plural(text: str) -> bool:
    last = name_key(text).split()[-1]
    return last in ("corpora", "criteria", "phenomena", "automata") or not text.lower().endswith(last)


def _without_initial_capital(use: _Use) -> str:
    first, *others = use.text.split()
    opens = not use.before and not is_coined(first) and all(word.islower() for word in others)
    return use.text[0].lower() + use.text[1:] if opens else use.text
