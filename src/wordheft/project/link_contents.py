"""What a link tells of a project. The project remembers files that were removed, and a link must not."""

from __future__ import annotations

from dataclasses import replace

from wordheft.analysis.groups.comparison import REST
from wordheft.project.derived import Derived
from wordheft.project.project import Project
from wordheft.project.view import View
from wordheft.reading.labels import label_of
from wordheft.reading.names import find

# The label that tells which file a row came from.
_FILE = "file"
# The pages' own controls that hold the name of a file or a document, alone or first in a list.
_NAMING_CHOICES = ("file", "txt-file", "drawn-for")


def for_a_link(project: Project, view: View, derived: Derived) -> tuple[Project, View]:
    documents, files = set(derived.corpus.documents), {file.name for file in project.files.items}

    def present(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(documents.__contains__, names))

    def is_gone(label: str, value: str | None) -> bool:
        if not value or not find(label, [_FILE]):
            return False
        if find(label, derived.ungrouped.label_names):
            return not label_of(derived.ungrouped, label).matching(value).any()
        return value not in files

    # Marks quote the texts, so they go only into a link to the page that shows them.
    marks, queries = (project.marks, project.marked_queries) if view.page == "tune" else ((), ())
    queries = tuple(replace(query, good=present(query.good), bad=present(query.bad)) for query in queries)
    if comparison := project.groups.comparison:
        if is_gone(comparison.label, comparison.target):
            comparison = replace(comparison, target=None)
        if comparison.against != REST and is_gone(comparison.label, comparison.against):
            comparison = replace(comparison, against=None)
    shown = replace(
        project,
        reading=replace(
            project.reading, renamed=tuple(pair for pair in project.reading.renamed if pair[1] in documents)
        ),
        marks=tuple(mark for mark in marks if mark.document in documents),
        marked_queries=tuple(query for query in queries if query.good or query.bad),
        where=tuple(
            each
            for each in project.where
            if not (each.operator in ("=", "!=") and is_gone(each.label, each.value))
        ),
        groups=replace(project.groups, comparison=comparison),
        # A caption is known by its chart's title, which may name anything. No page shows it.
        titles=replace(project.titles, captions=()),
        report=replace(project.report, documents=present(project.report.documents)),
    )
    return shown, _naming_only(documents | files, view)


def _naming_only(names: set[str], view: View) -> View:
    for page, choices in view.choices.items():
        for choice in choices.keys() & _NAMING_CHOICES:
            value = choices[choice]
            if str(value[0] if value and isinstance(value, list) else value) not in names:
                view = view.choosing(page, **{choice: None})
    return view if view.document in names else replace(view, document="")
