"""Jobs that bring something into a session: files, a saved project, a link or the browser's copy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import combinations

from wordheft.corpus.assembling import assemble
from wordheft.corpus.read_options import ReadOptions
from wordheft.errors import WordheftError
from wordheft.files.sources import Upload
from wordheft.progress import Progress
from wordheft.project.corrected_labels import with_corrected_labels
from wordheft.project.outline import Outline, PendingOutline
from wordheft.project.project import Project
from wordheft.project.project_files import STARTED, UPLOAD, Files, ReferenceFile
from wordheft.project.reference_choice import with_reference_file
from wordheft.project.saving import read_project
from wordheft.project.session import Session
from wordheft.project.start import start
from wordheft.project.view import HOME
from wordheft.ranking.recipe import read_recipe
from wordheft.wording import listed, plural


def add_files(
    session: Session, uploads: Sequence[Upload], progress: Progress, is_pasted: bool = False
) -> None:
    before = session.project
    files = before.files.added(uploads, progress, is_pasted)
    label = "paste a text" if is_pasted else "add files"
    if session.awaited:
        _add_awaited(session, session.awaited, label, files, progress)
        return
    if before.files.kind != UPLOAD:
        session.apply(label, before.with_other_corpus(files), progress)
    elif (corrected := with_corrected_labels(files, session.derived.corpus, before.reading)) is not files:
        change_files(session, label, corrected, progress)
    else:
        session.apply(label, replace(before, files=files), progress)
    judgements = session.derived.corpus.query_set.judgements_file
    if judgements and not judgements.startswith(tuple(file.name for file in before.files.items)):
        session.go("tune", tab="search")


def _add_awaited(
    session: Session, awaited: PendingOutline, label: str, files: Files, progress: Progress
) -> None:
    outline = awaited.outline_after(session.project)
    files = outline.files.arranged(files)
    is_whole = not outline.files.difference(files)
    project = replace(outline.project, files=files)
    if is_whole:
        _apply_what_fits(session, label, project, progress)
    else:
        try:
            session.apply(label, project, progress)
        except WordheftError:
            # The options may name a column of a file that is still to come.
            session.apply(label, session.project.with_other_corpus(files), progress)
    session.view = replace(
        outline.view, page=session.view.page, choices=session.view.choices | outline.view.choices
    )
    session.awaited = None if is_whole else PendingOutline(outline, awaited.is_link, session.project)


def remove_file(session: Session, name: str, progress: Progress) -> None:
    files = session.project.files.without([name])
    if all(file.reason for file in files.loaded):
        session.apply(f"remove {name}", session.project.with_other_corpus(start().project.files), progress)
    else:
        change_files(session, f"remove {name}", files, progress)


def change_files(session: Session, label: str, files: Files, progress: Progress) -> None:
    _apply_what_fits(session, label, replace(session.project, files=files), progress)


def _apply_what_fits(
    session: Session, label: str, project: Project, progress: Progress, news: str = ""
) -> None:
    """Choices that the files no longer allow are dropped, as few as can be, and that is said."""
    try:
        _apply_or_drop_filter(session, label, project, progress, news)
    except WordheftError:
        if not (unfit := _unfit_options(project.files, project.reading)):
            raise
        fitting = replace(project, reading=_without(project.reading, unfit))
        _apply_or_drop_filter(session, label, fitting, progress, f"{news} {_dropped(project.reading, unfit)}")


def _apply_or_drop_filter(
    session: Session, label: str, project: Project, progress: Progress, news: str = ""
) -> None:
    """A filter may need a file that is gone, or a label that a later release reads otherwise."""
    problem = ""
    try:
        session.apply(label, project, progress)
    except WordheftError as error:
        if not project.where:
            raise
        session.apply(label, replace(project, where=()), progress)
        problem = f"Since it no longer fits these files, the filter is off. {error}"
    if news or problem:
        session.tell(f"{news} {problem}".strip(), is_problem=bool(problem))


def _dropped(reading: ReadOptions, unfit: Sequence[str]) -> str:
    chosen = [getattr(reading, name) for name in unfit]
    values = [each for value in chosen for each in (value if isinstance(value, tuple) else [value])]
    names = [f"“{each[0] if isinstance(each, tuple) else each}”" for each in values]
    return f"These files have no {listed(names, 'or')}, so that choice is off now."


def _unfit_options(files: Files, reading: ReadOptions) -> tuple[str, ...]:
    chosen = [each.name for each in fields(reading) if _without(reading, [each.name]) != reading]
    for size in range(len(chosen) + 1):
        for names in combinations(chosen, size):
            try:
                assemble(files.loaded, _without(reading, names))
            except WordheftError:
                continue
            return names
    return ()


def _without(reading: ReadOptions, names: Sequence[str]) -> ReadOptions:
    return replace(reading, **{name: getattr(ReadOptions(), name) for name in names})


def open_project(session: Session, saved: Upload, progress: Progress) -> None:
    project, view = read_project(saved, progress)
    news = f"The project “{saved.name}” is open."
    _apply_what_fits(session, f"open {saved.name}", project, progress, news)
    session.view, session.awaited = view, None


def open_recipe_file(session: Session, upload: Upload, progress: Progress) -> None:
    session.apply(f"load {upload.name}", session.project.with_recipe(read_recipe(upload.data)), progress)
    offer = None if session.view.page == HOME else ("See the keywords", lambda: session.go(HOME))
    session.tell(f"The recipe {upload.name} is applied.", offer=offer)


def open_reference_file(session: Session, upload: Upload, progress: Progress) -> None:
    before = session.project
    project = with_reference_file(before, ReferenceFile(upload.name, upload.data))
    session.apply(f"compare with {upload.name}", project, progress)
    if reference := session.counts.reference:
        documents = plural(session.counts.statistics.n_docs, "document")
        taken = " The word options are now those that it was counted with." * (project.words != before.words)
        session.tell(f"Rarity now comes from {reference.label(session.counts)}, of {documents}.{taken}")


def open_outline(session: Session, outline: Outline, is_link: bool, progress: Progress) -> None:
    """Whole if its files are at hand. Otherwise its settings apply now, and the rest when the files come."""
    label, now = "open a link" if is_link else "bring back the settings", session.project
    project = replace(outline.project, reference_file=now.reference_file or start().project.reference_file)
    if is_link:
        by_word = {(mark.document, mark.word): mark for mark in (*now.marks, *project.marks)}
        by_text = {query.text: query for query in (*now.marked_queries, *project.marked_queries)}
        project = replace(project, marks=tuple(by_word.values()), marked_queries=tuple(by_text.values()))
        titles = replace(project.titles, captions=project.titles.captions or now.titles.captions)
        project = replace(project, titles=titles)
    outline = replace(outline, project=project)
    if files := outline.found_among(now.files, start().project.files):
        _apply_what_fits(session, label, replace(project, files=files), progress)
        session.awaited = None
    else:
        stand_in = project.with_other_corpus(start().project.files)
        try:
            session.apply(label, stand_in, progress)
        except WordheftError:
            # Its word options leave nothing of this corpus, so they wait too.
            session.apply(label, start().project.with_weighting(project.weighting), progress)
        session.awaited = PendingOutline(outline, is_link, session.project)
    session.view = replace(outline.view, choices=session.view.choices | outline.view.choices)
    if files and files.kind == STARTED and (difference := outline.files.difference(files)):
        session.tell(f"The files of this server are not what they were, so the results differ. {difference}")
    elif files and outline.view.document not in ("", session.document_name):
        session.tell(f"The document “{outline.view.document}” is not in this corpus, so another is shown.")
    elif now.files.kind == UPLOAD and session.project.files.kind != UPLOAD:
        offer = ("Back to my files", lambda: _undo_link(session))
        session.tell(f"The link has taken the place of your work on “{now.files.label}”.", offer=offer)


def _undo_link(session: Session) -> None:
    session.awaited = None
    session.undo()
