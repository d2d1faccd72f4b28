"""What follows from a project and takes time to work out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from wordheft.counting import Counts, WordOptions, count_with
from wordheft.counting.counts import NothingLeftError
from wordheft.counting.references.everyday import EVERYDAY
from wordheft.counting.references.reference import Reference
from wordheft.errors import WordheftError
from wordheft.progress import Progress, silent
from wordheft.project.files import Files
from wordheft.project.project import Project
from wordheft.project.references import named_reference
from wordheft.reading import Corpus, ReadOptions, assemble

Result = TypeVar("Result")
# A function and its inputs.
Step = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Derived:
    corpus: Corpus
    counts: Counts
    steps: dict[Step, Any] = field(repr=False)
    # Why the chosen reference cannot be used, so that rarity is judged among the documents for now.
    reference_problem: str | None = None


def derive(
    project: Project,
    known: Iterable[Derived] = (),
    progress: Progress = silent,
    chooses_reference: bool = True,
) -> Derived:
    """A step whose inputs are those of a step in `known` is not taken again.

    With `chooses_reference`, a single text is compared with everyday language unless a reference is chosen.
    """
    earlier = {step: result for derived in known for step, result in derived.steps.items()}
    steps: dict[Step, Any] = {}

    def step(function: Callable[..., Result], *inputs: Any) -> Result:
        key = (function, *inputs)
        steps[key] = earlier[key] if key in earlier else function(*inputs, progress)
        return steps[key]

    corpus = step(_assembled, project.files, project.reading)

    def compared_with(reference: Reference | None) -> Counts:
        try:
            return step(_against, step(count_with, corpus, project.words), reference)
        except NothingLeftError:
            # By a reference's df and language, the word options may yet leave something.
            return step(_counted_against, corpus, project.words, reference)

    is_automatic = chooses_reference and project.recipe.reference is None and len(corpus) == 1
    try:
        counts, problem = compared_with(EVERYDAY if is_automatic else named_reference(project)), None
    except NothingLeftError:
        raise
    except WordheftError as error:
        counts, problem = compared_with(None), str(error)
    return Derived(corpus, counts, steps, problem)


def _against(counts: Counts, reference: Reference | None, _: Progress) -> Counts:
    return counts.against(reference)


def _counted_against(
    corpus: Corpus, words: WordOptions, reference: Reference | None, progress: Progress
) -> Counts:
    return count_with(corpus, words, progress, reference)


def _assembled(files: Files, reading: ReadOptions, _: Progress) -> Corpus:
    return assemble(files.loaded, reading)
