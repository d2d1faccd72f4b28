"""Jobs that add the user's files to the open project, or start a new one on them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from wordheft.errors import WordheftError
from wordheft.files.names import unique
from wordheft.files.sources import Upload
from wordheft.progress import Progress
from wordheft.project.carried_settings import as_brought, on_other_corpus, without_left_documents
from wordheft.project.corrected_labels import with_corrected_labels
from wordheft.project.derived import corpus_of
from wordheft.project.opening import change_files
from wordheft.project.project_files import UPLOAD, File, Files
from wordheft.project.session import Session
from wordheft.project.unfit_choices import apply_what_fits
from wordheft.project.view import HOME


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
        session.apply(label, on_other_corpus(before, files), progress)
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
    project = without_left_documents(as_brought(session.project).with_other_corpus(files))
    session.apply("start a new project", project, progress)
    session.view = session.view.for_another_project().looking(document="").choosing(HOME, tab=None)
    session.go("search" if session.derived.corpus.query_set.judgements_file else HOME)
