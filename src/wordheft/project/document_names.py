"""Jobs that give documents other names. Marks and the open document go with them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from wordheft.errors import WordheftError
from wordheft.progress import Progress
from wordheft.project.derived import corpus_of
from wordheft.project.project import Project
from wordheft.project.session import Session


def name_documents(session: Session, labels: Sequence[str], progress: Progress) -> None:
    """Documents that were renamed one by one keep those names."""
    project = session.project
    by_labels = project.with_reading(name_from=tuple(labels), renamed=())
    renamed = {}
    if project.reading.renamed:
        before, after = corpus_of(project.with_reading(renamed=())).documents, corpus_of(by_labels).documents
        moved = dict(zip(before, after, strict=True))
        renamed = {moved[old]: new for old, new in project.reading.renamed if old in moved}
    _apply(session, "name the documents", by_labels.with_reading(renamed=renamed), progress)


def rename_document(session: Session, name: str, new: str, progress: Progress) -> None:
    """An empty name brings back the one that the document was read with."""
    renamed, new = dict(session.project.reading.renamed), " ".join(new.split())
    if new != name and new in session.derived.corpus.documents:
        raise WordheftError(f"Another document is called “{new}”; choose a different name.")
    as_read = next((old for old, given in renamed.items() if given == name), name)
    _apply(
        session, f"rename {name}", session.project.with_reading(renamed=renamed | {as_read: new}), progress
    )


def _apply(session: Session, label: str, project: Project, progress: Progress) -> None:
    names = dict(zip(session.derived.corpus.documents, corpus_of(project).documents, strict=True))
    marks = tuple(mark._replace(document=names.get(mark.document, mark.document)) for mark in project.marks)
    shown = names[session.document_name]
    session.apply(label, replace(project, marks=marks), progress)
    session.look(document=shown)
