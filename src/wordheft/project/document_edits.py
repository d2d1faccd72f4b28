"""Changes that the user makes by hand to the names and labels of documents."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa

from wordheft.corpus.corpus import Corpus
from wordheft.corpus.identity import group_source, with_group_source
from wordheft.corpus.labels.label import folded_values
from wordheft.errors import WordheftError
from wordheft.files.names import find_name
from wordheft.project.document_keys import with_other_keys
from wordheft.project.project import Project


def with_name(project: Project, corpus: Corpus, key: str, name: str) -> Project:
    """An empty name brings back the one that the document was read with."""
    name, renamed = " ".join(name.split()), dict(project.reading.renamed)
    if name in corpus.positions and corpus.positions[name] != corpus.find([key]).get(key):
        raise WordheftError(f"Another document is called “{name}”; choose a different name.")
    keys = corpus.same_as(key, renamed)
    return project.with_reading(
        renamed={old: renamed[old] for old in renamed if old not in keys} | {key: name}
    )


def with_label(project: Project, corpus: Corpus, key: str, label: str, value: str) -> Project:
    edits = project.reading.labels
    keys = corpus.same_as(key, (document for document, _, _ in edits))
    others = (edit for edit in edits if edit[0] not in keys or edit[1] != label)
    return project.with_reading(labels=(*others, (key, label, value)))


def with_values_merged(project: Project, label: str, values: Sequence[str], name: str) -> Project:
    """These values all become `name`, also in earlier changes, in the filter and in the comparison."""
    name, meant = " ".join(name.split()), set(map(_folded, values))

    def now(of_label: str, value: str) -> str:
        return name if find_name(of_label, [label]) and _folded(value) in meant else value

    sources = {group_source(label, old): group_source(label, _folded(name)) for old in meant}
    project = with_other_keys(project, lambda key: with_group_source(key, sources))
    reading, comparison = project.reading, project.groups.comparison
    earlier = [(each, old, now(each, new)) for each, old, new in reading.label_values]
    # A value that was renamed before is there only as the new name of others, which `earlier` covers.
    renamed = {_folded(old) for each, old, _ in earlier if each == label}
    project = project.with_reading(
        label_values=(*earlier, *((label, old, name) for old in values if _folded(old) not in renamed)),
        labels=tuple((key, each, now(each, value)) for key, each, value in reading.labels),
    )
    if comparison and not comparison.bin:
        target, against = (
            side and now(comparison.label, side) for side in (comparison.target, comparison.against)
        )
        comparison = replace(comparison, target=target, against=None if against == target else against)
    where = (
        each._replace(value=now(each.label, each.value)) if each.operator in ("=", "!=") else each
        for each in project.where
    )
    return replace(project.with_groups(comparison=comparison), where=tuple(dict.fromkeys(where)))


def without_label_edits(project: Project, label: str) -> Project:
    """The filter and the comparison let go of the values that the edits gave."""
    reading, comparison = project.reading, project.groups.comparison
    given = {(label, new) for each, _, new in reading.label_values if each == label}
    given |= {(label, value) for _, each, value in reading.labels if each == label}
    if comparison and given & {(comparison.label, comparison.target), (comparison.label, comparison.against)}:
        comparison = replace(comparison, target=None, against=None)
    project = project.with_groups(comparison=comparison).with_reading(
        label_values=tuple(edit for edit in reading.label_values if edit[0] != label),
        labels=tuple(edit for edit in reading.labels if edit[1] != label),
    )
    return replace(
        project, where=tuple(each for each in project.where if (each.label, each.value) not in given)
    )


def _folded(value: str) -> str:
    return folded_values(pa.array([value]))[0].as_py()
