"""What follows from a project and takes time to work out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from wordheft.counting import Counts, count_with
from wordheft.progress import Progress, silent
from wordheft.project.files import Files
from wordheft.project.project import Project
from wordheft.reading import Corpus, ReadOptions, assemble

Result = TypeVar("Result")
# A function and its inputs.
Step = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Derived:
    corpus: Corpus
    counts: Counts
    steps: dict[Step, Any] = field(repr=False)


def derive(project: Project, known: Iterable[Derived] = (), progress: Progress = silent) -> Derived:
    """A step whose inputs are those of a step in `known` is not taken again."""
    earlier = {step: result for derived in known for step, result in derived.steps.items()}
    steps: dict[Step, Any] = {}

    def step(function: Callable[..., Result], *inputs: Any) -> Result:
        key = (function, *inputs)
        steps[key] = earlier[key] if key in earlier else function(*inputs, progress)
        return steps[key]

    corpus = step(_assembled, project.files, project.reading)
    counts = step(count_with, corpus, project.words)
    return Derived(corpus, counts, steps)


def _assembled(files: Files, reading: ReadOptions, _: Progress) -> Corpus:
    return assemble(files.loaded, reading)
