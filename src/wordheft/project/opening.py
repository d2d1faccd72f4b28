"""Jobs that bring something into a session: files, a project, a recipe, a reference or a link."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from wordheft.errors import WordheftError
from wordheft.files.names import unique
from wordheft.files.sources import Upload
from wordheft.progress import Progress
from wordheft.project.corrected_labels import with_corrected_labels
from wordheft.project.derived import corpus_of
from wordheft.project.document_keys import for_present_documents
from wordheft.project.file_list import AwaitedFiles
from wordheft.project.jobs import Notice
from wordheft.project.kept_project import LINK, KeptProject, name_of
from wordheft.project.outline import Outline
from wordheft.project.project import Project
from wordheft.project.project_files import SAMPLES, STARTED, UPLOAD, File, Files, ReferenceFile
from wordheft.project.reference_choice import held_file, holding_if_named, with_reference_file
from wordheft.project.saving import read_project
from wordheft.project.session import Session
from wordheft.project.start import start
from wordheft.project.unfit_choices import apply_what_fits
from wordheft.project.view import HOME
from wordheft.ranking.recipe import in_place_of, read_recipe
from wordheft.wording import plural


def add_files(
    session: Session, uploads: Sequence[Upload], progress: Progress, is_pasted: bool = False
) -> None:
    files = session.project.files.added(uploads, progress, is_pasted)
    take_files(session, "paste a text" if is_pasted else "add files", files, progress)


def take_files(session: Session, label: str, files: Files, progress: Progress) -> None:
    """`files` are the user's own, with some more."""
    before = session.project
    if before.awaited:
        change_files(session, label, before.awaited.files.arranged(files), progress)
        return
    if before.files.kind != UPLOAD:
        session.apply(label, _moved(before, files), progress)
    else:
        _add_to_own(session, label, files, progress)
    judgements = session.derived.corpus.query_set.judgements_file
    if judgements and not judgements.startswith(tuple(file.name for file in before.files.items)):
        session.go("search")


def _add_to_own(session: Session, label: str, files: Files, progress: Progress) -> None:
    """The first new document is then the open one, and no filter hides it."""
    before = session.project
    is_unfiltered = bool(before.where) and brings_other_documents(session, files)
    project = replace(before, where=()) if is_unfiltered else before
    if (corrected := with_corrected_labels(files, session.derived.corpus, before.reading)) is not files:
        apply_what_fits(session, label, project.with_files(corrected), progress)
    else:
        session.apply(label, replace(project, files=files), progress)
    corpus, old = session.counts.corpus, {file.name for file in before.files.items}
    is_new = np.array([report.name not in old for report in corpus.files])[corpus.file_places]
    if is_new.any():
        session.look_at(int(is_new.argmax()))
    if is_unfiltered:
        session.tell("The filter is off, so that it hides none of the new documents.")


def joined(own: Files, new: Iterable[File]) -> Files:
    """As if the new ones had been read after these."""
    new = list(new)
    names = unique((file.loaded.entry.path for file in new), taken=(file.name for file in own.items))
    named = (
        replace(file, loaded=replace(file.loaded, name=name)) for file, name in zip(new, names, strict=True)
    )
    return replace(own, items=(*own.items, *named))


def brings_other_documents(session: Session, files: Files) -> bool:
    """Labels, queries and judgements are none. Nor are the texts that a table of labels was waiting for."""
    had = {report.name: report.documents for report in session.derived.corpus.files}
    try:
        reports = corpus_of(replace(session.project, files=files, where=())).files
    except WordheftError:
        return True
    if any(report.is_labels and had.get(report.name) for report in reports):
        return False
    return any(report.documents and report.name not in had for report in reports)


def start_project_on(session: Session, files: Files, progress: Progress) -> None:
    project = _without_left_documents(_as_brought(session.project).with_other_corpus(files))
    session.apply("start a new project", project, progress)
    session.view = session.view.for_another_project().looking(document="").choosing(HOME, tab=None)
    session.go("search" if session.derived.corpus.query_set.judgements_file else HOME)


def _as_brought(project: Project) -> Project:
    """With the server's settings, or those of a recipe, a link or a reference, and nothing tried since."""
    first = start().project
    settings = replace(
        project.brought or first,
        reference_file=project.reference_file or first.reference_file,
        brought=project.brought,
    )
    return with_reference_file(settings, file) if (file := held_file(project)) else settings


def _moved(project: Project, files: Files) -> Project:
    """On another corpus. What is tried on a sample stays there; the settings of real work go along."""
    if project.files.kind in SAMPLES:
        # Decisions are tied to their documents, which may be the ones that come now.
        tied = {name: getattr(project, name) for name in ("reading", "marks", "done", "marked_queries")}
        project = replace(_as_brought(project), **tied)
    elif files.kind in SAMPLES:
        project = project.bringing(project)
    return project.with_other_corpus(files)


def _without_left_documents(project: Project) -> Project:
    return holding_if_named(for_present_documents(project, corpus_of(project)), project.reference_file)


def remove_file(session: Session, name: str, progress: Progress) -> None:
    files = session.project.files.without([name])
    if all(file.reason for file in files.loaded) and not session.project.awaited:
        # With its decisions, since a corrected copy of the file may be next.
        _open(session, f"remove {name}", _moved(session.project, start().project.files), progress)
    else:
        change_files(session, f"remove {name}", files, progress)


def change_files(session: Session, label: str, files: Files, progress: Progress) -> None:
    apply_what_fits(session, label, session.project.with_files(files), progress)


def stop_waiting(session: Session, progress: Progress) -> None:
    """The settings apply to the files that have come, or else to the first corpus, as far as they can."""
    label, project = "go on without the files", session.project
    if not project.awaited:
        return
    if not all(file.reason for file in project.files.loaded):
        apply_what_fits(session, label, replace(project, awaited=None), progress)
        return
    try:
        switch_corpus(session, label, start().project.files, progress)
    except WordheftError:
        first = start().project.in_mode(project.lists_keyphrases)
        _open(session, label, first.with_weighting(project.weighting).as_new(), progress)


def switch_corpus(session: Session, label: str, files: Files, progress: Progress) -> None:
    """The settings go along, but nothing that tells of the documents that are left behind."""
    _open(session, label, _without_left_documents(_moved(session.project, files)), progress)


def start_new_project(session: Session, progress: Progress) -> None:
    _open(session, "start a new project", start().project.as_new(), progress)
    session.view = replace(start().view, page=HOME)


def _open(session: Session, label: str, project: Project, progress: Progress, news: str = "") -> None:
    """Another project. The user's own files seem to vanish, so this says where they are."""
    now = session.project
    if now.files.kind == UPLOAD and now.files.items and not session.is_outdated:
        news += f" Your work on “{name_of(now)}” is kept among the recent projects, on the Share page."
    apply_what_fits(session, label, project, progress, news)
    session.view = session.view.for_another_project()


def open_project(session: Session, saved: Upload, progress: Progress) -> None:
    project, view = read_project(saved, progress)
    awaited = session.project.awaited
    if awaited and awaited.files.has_any_of(project.files):
        _take_files_from(session, project, saved.name, awaited, progress)
        return
    _open(
        session, f"open {saved.name}", _as_opened(project), progress, f"The project “{saved.name}” is open."
    )
    session.view = view


def _as_opened(project: Project) -> Project:
    """Settings that come on a sample are meant for the user's own texts too."""
    return project.bringing(project) if project.files.kind in SAMPLES else project


def _take_files_from(
    session: Session, saved: Project, name: str, awaited: AwaitedFiles, progress: Progress
) -> None:
    """The settings that await its files may be later than those that it holds."""
    now, names = session.project, {file.name for file in saved.files.items}
    items = (*saved.files.items, *(file for file in now.files.items if file.name not in names))
    files = awaited.files.arranged(replace(saved.files, kind=UPLOAD, items=items))
    project = replace(now, reference_file=now.reference_file or saved.reference_file)
    whose = "those of the link" if awaited.is_link else "those that you had last"
    news = f"The files come from “{name}”, and the settings are {whose}."
    apply_what_fits(session, f"add the files of {name}", project.with_files(files), progress, news)


def open_kept(session: Session, kept: KeptProject, progress: Progress) -> None:
    # One session may hold a project and its copy, which began with one identity.
    project, view = kept.project.as_new(), kept.view
    session.kept[project.identity] = kept
    apply_what_fits(session, f"open “{name_of(project)}”", project, progress)
    if session.project != project:
        # What no longer fits was left out, and that is no change by another tab.
        session.kept[project.identity] = kept.changed(project, session.project, view)
    # It is often left from the list of projects, which is not what one comes back for.
    session.view = replace(view, page=HOME) if view.page == "share" else view
    _offer_current_files(session)


def _offer_current_files(session: Session) -> None:
    """The project has its own copy of the files that the server was started on."""
    own, current = session.project.files, start().project.files
    if current.kind == STARTED and own.label == current.label and own.fingerprint != current.fingerprint:
        use = partial(change_files, session, "use the current files", current)
        session.tell(
            f"This project has its own copy of “{own.label}”, and those files have changed since.",
            offer=("Use the current files", lambda: session.jobs.add(use)),
        )


def open_recipe_file(session: Session, upload: Upload, progress: Progress) -> None:
    before, counts = session.project, session.counts
    recipe = read_recipe(upload.data)
    project, brought = (
        each.with_recipe(in_place_of(each.recipe, recipe)) for each in (before, _as_brought(before))
    )
    session.apply(f"load {upload.name}", project.bringing(brought), progress)
    news, now = f"The recipe {upload.name} is applied.", session.counts.reference
    if reference := counts.reference:
        is_kept = now and now.name == reference.name
        news += f" Words are {'still' if is_kept else 'no longer'} compared with {reference.label(counts)}."
    session.jobs.notice = Notice(news, page=HOME)


def open_reference_file(session: Session, upload: Upload, progress: Progress) -> None:
    before = session.project
    project = with_reference_file(before, ReferenceFile(upload.name, upload.data))
    session.apply(f"compare with {upload.name}", project, progress)
    if reference := session.counts.reference:
        documents = plural(session.counts.statistics.n_docs, "document")
        taken = " The word options are now those that it was counted with." * (project.words != before.words)
        session.tell(f"Rarity now comes from {reference.label(session.counts)}, of {documents}.{taken}")


def open_link(session: Session, outline: Outline, progress: Progress, *at_hand: Files) -> None:
    now, first = session.project, start().project
    project = outline.project_on(now.files, first.files, *at_hand, is_link=True)
    project = holding_if_named(project, now.reference_file or first.reference_file).as_new()
    _open(session, "open a link", _as_opened(project), progress)
    if kept := session.kept_project:
        kept.origin = LINK
    session.view = replace(outline.view, choices=session.view.choices | outline.view.choices)
    if project.files.kind == STARTED and (difference := outline.files.difference(project.files)):
        session.tell(f"The files of this server are not what they were, so the results differ. {difference}")
    elif not project.awaited and outline.view.document not in ("", session.document_name):
        session.tell(f"The document “{outline.view.document}” is not in this corpus, so another is shown.")
