"""The projects before and after the current one, for undo and redo."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from wordheft.project.project import Project
from wordheft.project.project_files import bytes_held

MOST_STEPS = 200


class UndoStep(NamedTuple):
    # What the change did, to complete “Undo: …”.
    label: str
    # The project on the far side of the change.
    project: Project
    # Changes of one gesture, such as a drag, are one step.
    gesture: object = None


@dataclass(frozen=True)
class History:
    project: Project
    # In both, the step nearest to the present is the last.
    past: tuple[UndoStep, ...] = ()
    future: tuple[UndoStep, ...] = ()

    def changed(self, label: str, project: Project, gesture: object = None) -> History:
        now = self.project
        if project == now and project.identity is now.identity and project.brought is now.brought:
            return self
        past = self.past
        if gesture is None or not past or past[-1].gesture != gesture:
            past = (*past, UndoStep(label, self.project, gesture))[-MOST_STEPS:]
        elif past[-1].project == project:
            past = past[:-1]
        return History(project, past)

    def undone(self) -> History:
        if not self.past:
            return self
        label, project, _ = self.past[-1]
        return History(project, self.past[:-1], (*self.future, UndoStep(label, self.project)))

    def redone(self) -> History:
        if not self.future:
            return self
        label, project, _ = self.future[-1]
        return History(project, (*self.past, UndoStep(label, self.project)), self.future[:-1])

    def projects(self) -> Iterator[Project]:
        """The current one, then those before it from the latest back, then those after it."""
        yield self.project
        yield from (step.project for step in (*reversed(self.past), *self.future))

    def of_this_project(self) -> History:
        """Without the steps that lead to other projects."""

        def own(steps: tuple[UndoStep, ...]) -> tuple[UndoStep, ...]:
            nearest = takewhile(lambda step: step.project.identity is self.project.identity, reversed(steps))
            return tuple(nearest)[::-1]

        return History(self.project, own(self.past), own(self.future))

    def before_latest_gestures(self) -> Project:
        """The project as the last change that was no gesture left it."""
        gestures = list(takewhile(lambda step: step.gesture is not None, reversed(self.past)))
        return gestures[-1].project if gestures else self.project

    def bytes_held(self) -> int:
        references = {project.reference_file for project in self.projects()}
        of_references = sum(file.bytes_held for file in references if file)
        return bytes_held(project.files for project in self.projects()) + of_references

    def within(self, spare_bytes: int) -> History:
        """Without the oldest steps, if files that only they hold take more than this. The last step stays."""
        history, most = self, bytes_held([self.project.files]) + spare_bytes
        while len(history.past) > 1 and history.bytes_held() > most:
            history = replace(history, past=history.past[1:])
        return history
