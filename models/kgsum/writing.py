"""The summary generator: a clause for each slot, checked before it is kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from models.claims.anaphora import points_back
from models.claims.checking import copies, find_fault, repeats
from models.claims.restating import Kind, third_person
from models.claims.shortening import plainer, wordings
from models.documents import Document
from models.kgsum.beam import beam_search
from models.kgsum.contribution import Source
from models.kgsum.decoder import Decoder, Memory
from models.kgsum.layout import Focus, Layout
from models.kgsum.selection import Slot
from models.kgsum.steering import Steering
from models.kgsum.vocabulary import CITE, SUPPORT_LEVELS, Role, Vocabulary

CHECKED = SUPPORT_LEVELS - 1
"""The support level of the training targets that pass the check, and so the one that is asked for."""
_MOST_TOKENS = 90


@dataclass(frozen=True)
class Task:
    source: Source
    role: Role

    @property
    def claim(self) -> str:
        """All that the clause may say."""
        claim = self.source.claim
        text = claim.statement if self.role is Role.FURTHER else claim.predicate
        return text if self.role is Role.OWN else third_person(text)

    def opening(self, vocabulary: Vocabulary) -> int:
        """The token that the decoder is given to go on from."""
        return CITE if self.role is Role.CITED else vocabulary.encode(_SUBJECTS[self.role])[0]

    def focus(self, layout: Layout, vocabulary: Vocabulary) -> Focus:
        words = vocabulary.encode(f"{self.claim}. {plainer(self.claim)}.")
        return layout.focus([self.source], self.role, CHECKED, words)


_SUBJECTS = {Role.OWN: "We", Role.FURTHER: "Their"}


def task_for(source: Source, citing: Document | None, *, first: bool) -> Task:
    if source.document is citing:
        return Task(source, Role.OWN)
    return Task(source, Role.FURTHER if source.claim.kind is Kind.OUTCOME and not first else Role.CITED)


@dataclass(frozen=True, eq=False)
class Draft:
    slot: Slot
    task: Task
    wordings: list[str]
    """All of them passed the check. The preferred one is first."""


def write_clauses(
    memory: Memory,
    slots: Sequence[Slot],
    kgtext: Sequence[int] | None,
    steering: Steering,
    citing: Document | None,
    rejected: Counter[str],
) -> list[Draft]:
    """A slot for which no candidate passes gets no draft. `rejected` counts the faults that were found."""
    drafts: dict[Slot, Draft] = {}
    attempt = 0
    while waiting := [slot for slot in slots if slot not in drafts and attempt < len(slot.sources)]:
        tasks = [task_for(slot.sources[attempt], citing, first=slot.first) for slot in waiting]
        for slot, task, passed in zip(waiting, tasks, _written(memory, tasks, kgtext, rejected), strict=True):
            if passed:
                drafts[slot] = Draft(slot, task, _ranked(list(dict.fromkeys(passed)), task, steering))
        attempt += 1
    return _without_repeats([drafts[slot] for slot in slots if slot in drafts], rejected)


def _written(
    memory: Memory, tasks: Sequence[Task], kgtext: Sequence[int] | None, rejected: Counter[str]
) -> list[list[str]]:
    """For each task, the candidates that pass, each followed by its shorter forms."""
    vocabulary = memory.network.vocabulary

    def accept(number: int, tokens: list[int], leading: bool) -> list[str]:
        task, candidate = tasks[number], vocabulary.decode(tokens)
        clause = f"Their {candidate[:-1]}" if task.role is Role.FURTHER else candidate[:-1]
        if fault := _fault(clause, task) if candidate.endswith(".") else "incomplete":
            rejected.update([fault] if leading else [])
            return []
        return [text for text in reversed(wordings(clause)) if not _fault(text, task)]

    decoder = Decoder(memory, [task.focus(memory.layout, vocabulary) for task in tasks], kgtext)
    limits = [min(len(vocabulary.encode(task.claim)) + 4, _MOST_TOKENS) for task in tasks]
    return beam_search(decoder, [task.opening(vocabulary) for task in tasks], limits, accept)


def _fault(clause: str, task: Task) -> str | None:
    return find_fault(clause, task.claim, own=task.role is Role.OWN, whole=task.source.claim.conditional)


def _ranked(passed: list[str], task: Task, steering: Steering) -> list[str]:
    """The user's edits come first, then standing alone, then not copying, then the generator's order."""

    def demerits(text: str) -> tuple[int, int, bool, bool]:
        edits = steering.count_removed(text), -steering.count_added(text)
        return *edits, points_back(text), copies(text, task.source.text)

    return sorted(passed, key=demerits)


def _without_repeats(drafts: list[Draft], rejected: Counter[str]) -> list[Draft]:
    kept: list[Draft] = []
    for draft in drafts:
        earlier = [other for other in kept if other.slot.document is draft.slot.document]
        same = any(other.task.source is draft.task.source for other in earlier)
        if same or (not draft.slot.asked and repeats(draft.wordings[0], [d.wordings[0] for d in earlier])):
            rejected["repeat"] += 1
        else:
            kept.append(draft)
    return kept
