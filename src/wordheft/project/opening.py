"""Jobs that bring something into a session: another corpus, a project, a recipe, a reference or a link."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from wordheft.errors import WordheftError
from wordheft.files.sources import Upload
from wordheft.progress import Progress
from wordheft.project.carried_settings import as_brought, as_opened, on_other_corpus, without_left_documents
from wordheft.project.file_list import AwaitedFiles
from wordheft.project.jobs import Notice
from wordheft.project.kept_project import LINK, KeptProject, name_of
from wordheft.project.outline import Outline
from wordheft.project.project import Project
from wordheft.project.project_files import STARTED, UPLOAD, Files, ReferenceFile
from wordheft.project.reference_choice import holding_if_named, with_reference_file
from wordheft.project.saving import read_project
from wordheft.project.session import Session
from wordheft.project.start import start
from wordheft.project.unfit_choices import apply_what_fits
from wordheft.project.view import HOME
from wordheft.ranking.recipe import in_place_of, read_recipe
from wordheft.wording import plural


def remove_file(session: Session, name: str, progress: Progress) -> None:
    files = session.project.files.without([name])
    if all(file.reason for file in files.loaded) and not session.project.awaited:
        # With its decisions, since a corrected copy of the file may be next.
        _open(session, f"remove {name}", on_other_corpus(session.project, start().project.files), progress)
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
    _open(session, label, without_left_documents(on_other_corpus(session.project, files)), progress)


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
    _open(session, f"open {saved.name}", as_opened(project), progress, f"The project “{saved.name}” is open.")
    session.view = view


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
        each.with_recipe(in_place_of(each.recipe, recipe)) for each in (before, as_brought(before))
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
    _open(session, "open a link", as_opened(project), progress)
    if kept := session.kept_project:
        kept.origin = LINK
    session.view = replace(outline.view, choices=session.view.choices | outline.view.choices)
    if project.files.kind == STARTED and (difference := outline.files.difference(project.files)):
        session.tell(f"The files of this server are not what they were, so the results differ. {difference}")
    elif not project.awaited and outline.view.document not in ("", session.document_name):
        session.tell(f"The document “{outline.view.document}” is not in this corpus, so another is shown.")
