"""What follows from a project and takes time to work out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from wordheft.corpus.assembling import assemble
from wordheft.corpus.corpus import Corpus
from wordheft.corpus.labels.conditions import Where
from wordheft.corpus.labels.corpus_labels import is_label_of_turns
from wordheft.corpus.read_options import ReadOptions
from wordheft.counts.counting import NothingLeftError, compared_with, count_with
from wordheft.counts.counts import Counts, Reference
from wordheft.counts.filtering import filtered
from wordheft.errors import WordheftError
from wordheft.progress import Progress, silent
from wordheft.project.project import Project
from wordheft.project.project_files import Files
from wordheft.project.reference_choice import named_reference
from wordheft.references.everyday import EVERYDAY
from wordheft.text.word_options import WordOptions

Result = TypeVar("Result")
# A function and its inputs.
Step = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Derived:
    corpus: Corpus
    # The same before any texts are joined, which still has all the labels.
    ungrouped: Corpus
    # Of the documents that the filter keeps.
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

    project = as_derived(project)
    reading, where = project.reading, project.where
    corpus = ungrouped = step(_assembled, project.files, reading)
    if reading.group_by:
        unjoined = replace(project.reading, group_by=None, split=None, where=())
        ungrouped = step(_assembled, project.files, unjoined)
        if is_label_of_turns(ungrouped, reading.group_by):
            ungrouped = step(_assembled, project.files, replace(unjoined, turns=True))

    def compared_with(reference: Reference | None) -> Counts:
        try:
            return step(_against, step(count_with, corpus, project.words), reference)
        except NothingLeftError:
            # By a reference's df and language, the word options may yet leave something.
            return step(_counted_against, corpus, project.words, reference)

    def derived_with(choose_reference: Callable[[], Reference | None]) -> Derived:
        try:
            counts, problem = compared_with(choose_reference()), None
        except NothingLeftError:
            raise
        except WordheftError as error:
            counts, problem = compared_with(None), str(error)
        return Derived(corpus, ungrouped, step(_filtered, counts, where), steps, problem)

    is_automatic = chooses_reference and project.recipe.reference is None
    if not (is_automatic and len(corpus) == 1):
        derived = derived_with(lambda: named_reference(project))
        if not (is_automatic and len(derived.counts.corpus) == 1):
            return derived
    return derived_with(lambda: EVERYDAY)


def corpus_of(project: Project) -> Corpus:
    """The corpus that `derive` would count."""
    return assemble(project.files.loaded, as_derived(project).reading)


def as_derived(project: Project) -> Project:
    """The filter applies to the counts, except that texts must be chosen before they are joined."""
    return filtering_first(project) if project.reading.group_by else project


def filtering_first(project: Project) -> Project:
    """With the conditions on labels met as the files are read. Those on words wait for the counts."""
    on_labels = (each for each in project.where if not each.is_on_words)
    on_words = tuple(each for each in project.where if each.is_on_words)
    return replace(project.with_reading(where=(*project.reading.where, *on_labels)), where=on_words)


def _filtered(counts: Counts, where: Where, _: Progress) -> Counts:
    return filtered(counts, where)


def _against(counts: Counts, reference: Reference | None, _: Progress) -> Counts:
    return compared_with(counts, reference)


def _counted_against(
    corpus: Corpus, words: WordOptions, reference: Reference | None, progress: Progress
) -> Counts:
    return count_with(corpus, words, progress, reference)


def _assembled(files: Files, reading: ReadOptions, _: Progress) -> Corpus:
    return assemble(files.loaded, reading)
