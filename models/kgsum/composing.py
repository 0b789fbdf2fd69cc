"""From chosen pieces to sentences. Code, and never the model, puts a marker before a clause."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from models.claims.checking import support
from models.kgsum import forms
from models.kgsum.forms import Parts
from models.kgsum.outline import Form, Outline, Piece
from models.kgsum.steering import names
from models.results import Clause, Marker, SummarySentence

Choice = Mapping[Piece, str]
"""The pieces that are to be said, each in one of its wordings."""
_JOINED_WORDS = 38
_COMPOUND = re.compile(r"[;:]|\b(?:and|that|which|where|how|whether|to \w+ .*)\b(?!-)")
"""After such a clause, "and show ..." could be read as going on from its last part."""


def compose(outline: Outline, choice: Choice) -> list[SummarySentence]:
    """The sentences have their parts, and no text until a citation style is known."""
    return list(_Composer(outline, choice, shown(outline, choice)).sentences())


def shown(outline: Outline, choice: Choice) -> list[Piece]:
    """A brief mention gives way to anything fuller, and a second sentence needs a first."""
    chosen = [piece for piece in outline.pieces if piece in choice]
    introduced = {piece.papers[0] for piece in chosen if piece.form in (Form.FIRST, Form.QUOTED)}
    grouped = {paper for piece in chosen if piece.form is Form.SHARED for paper in piece.papers}
    return [
        piece
        for piece in chosen
        if not (piece.form is Form.BRIEF and piece.papers[0] in introduced | grouped)
        and not (piece.form is Form.FURTHER and piece.papers[0] not in introduced)
    ]


@dataclass
class _Composer:
    outline: Outline
    choice: Choice
    waiting: list[Piece]
    said: list[Piece] = field(default_factory=list)
    habits: list[str] = field(default_factory=list)
    """The forms that were used, so that the next one can differ."""

    def sentences(self) -> Iterator[SummarySentence]:
        while self.waiting:
            piece = self.waiting.pop(0)
            pieces, parts = self._joined(piece) or ([piece], self._alone(piece))
            self.said += pieces
            yield _sentence(parts, pieces, self.choice)

    def _joined(self, piece: Piece) -> tuple[list[Piece], Parts] | None:
        if piece.form is not Form.FIRST or not self.waiting:
            return None
        other, paper = self.waiting[0], piece.papers[0]
        first, second = self.choice[piece], self.choice[other]
        if len(f"{first} {second}".split()) > _JOINED_WORDS:
            return None
        if self._contrast(piece, other):
            parts = [*forms.active(paper, first), ", whereas ", *forms.active(other.papers[0], second)]
        elif other.form is Form.FURTHER and second[0].islower() and not _COMPOUND.search(first):
            own = paper is self.outline.citing
            start: Parts = [f"In this work, we {first}"] if own else self._active(piece)
            parts = [*start[:-1], f"{start[-1]}, and {second if own else forms.agreeing(paper, second)}"]
        else:
            return None
        return [piece, self.waiting.pop(0)], parts

    def _contrast(self, piece: Piece, other: Piece) -> bool:
        """Papers are set against each other only where they put forward different methods for one task."""
        if other.form is not Form.FIRST or (self.waiting[1:] and self.waiting[1].form is Form.FURTHER):
            return False
        tasks = [group.papers for group in self.outline.groups if group.topic and group.topic.is_task]
        one_task = any({*piece.papers, *other.papers} <= set(papers) for papers in tasks)
        return one_task and bool(piece.methods and other.methods) and not piece.methods & other.methods

    def _alone(self, piece: Piece) -> Parts:
        text, own = self.choice[piece], piece.papers == [self.outline.citing]
        match piece.form:
            case Form.OPENING:
                return [text]
            case Form.SHARED:
                return self._shared(piece)
            case Form.BRIEF:
                return forms.active(piece.papers[0], text)
            case Form.QUOTED:
                verb = forms.agreeing(piece.papers[0], "write")
                return [text] if own else [_marker(piece), f" {verb}: “{text}”"]
            case Form.FIRST:
                return [f"In this work, we {text}"] if own else self._first(piece)
            case Form.FURTHER if text[0].isupper():
                return [text]
            case Form.FURTHER:
                again = self.habits[-1:] == ["also"] and self.said[-1].form is Form.FURTHER
                self.habits.append("further" if again else "also")
                return [f"{'We' if own else 'They'} {self.habits[-1]} {text}"]

    def _first(self, piece: Piece) -> Parts:
        """A form that leaves the authors out is used only where no "They" follows."""
        if not (self.waiting and self.waiting[0].form is Form.FURTHER):
            for form in (forms.named, forms.passive):
                parts = form(piece.papers[0], self.choice[piece])
                if parts and form.__name__ not in self.habits[-1:]:
                    self.habits.append(form.__name__)
                    return parts
        return self._active(piece)

    def _active(self, piece: Piece) -> Parts:
        paper, text = piece.papers[0], self.choice[piece]
        if link := self._link(piece):
            self.habits.append(link)
            return [f"{link}, ", *forms.active(paper, text)]
        self.habits.append("located" if self.habits[-2:] == ["active"] * 2 else "active")
        return (forms.located if self.habits[-1] == "located" else forms.active)(paper, text)

    def _link(self, piece: Piece) -> str | None:
        """Words that tie a sentence to the one before, where the papers bear them out. Each is used once."""
        last = self.said[-1] if self.said else None
        if not last:
            return None
        if last.topic and names(self.choice[piece], last.topic.text):
            is_example = piece.papers[0] in last.topic.evidence and len(last.papers) not in (1, 2)
            return "For example" if is_example and "For example" not in self.habits else None
        years = [paper.paper.year for paper in (*last.papers, *piece.papers)]
        is_later = len(years) == 2 and years[0] and years[1] and years[1] > years[0] + 1
        return "More recently" if is_later and "More recently" not in self.habits else None

    def _shared(self, piece: Piece) -> Parts:
        """The papers are the subject and an aside by turns."""
        text, topic, marker = self.choice[piece], piece.topic, _marker(piece)
        assert topic
        own = [self.choice[later] for later in self.waiting if later.papers == [self.outline.citing]]
        if self.said and "alike" not in self.habits and any(names(clause, topic.text) for clause in own):
            self.habits.append("alike")
            return ["Like this work, ", marker, f" {text}"]
        turn = sum(earlier.form in (Form.SHARED, Form.OPENING) for earlier in self.said)
        if turn % 2 or topic.type == "Material":
            return [marker, f" {'both' if len(piece.papers) == 2 else 'all'} {text}"]
        subject = forms.capitalized(topic.text) if topic.text.split()[0].islower() else topic.text
        done = (
            f"{'have' if topic.is_plural else 'has'} been {'used' if text.startswith('use ') else 'studied'}"
        )
        if len(piece.papers) == 2:
            return [f"{subject} {done} by ", marker, ""]
        return [f"{subject} {done} in several works ", marker.model_copy(update={"subject": False}), ""]


def _marker(piece: Piece) -> Marker:
    return Marker(papers=[paper.id for paper in piece.papers])


def _sentence(parts: Parts, pieces: list[Piece], choice: Choice) -> SummarySentence:
    quoted = pieces[0].form is Form.QUOTED
    citing = [piece for piece in pieces if piece.papers]
    return SummarySentence(
        text="",
        parts=parts if quoted else [*parts[:-1], f"{parts[-1]}."],
        papers=list(dict.fromkeys(paper.id for piece in pieces for paper in piece.papers)),
        origin="extracted" if quoted else "generated",
        support=round(
            min(support(choice[piece], held.text) for piece in pieces for held in piece.evidence), 2
        ),
        evidence=[passage for piece in pieces for passage in piece.evidence],
        clauses=[Clause(papers=_marker(piece).papers, text=choice[piece]) for piece in citing],
    )
