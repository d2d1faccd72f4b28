"""What became of an upload, where that is not plain to see."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from wordheft.project.jobs import Notice
from wordheft.project.project import Project
from wordheft.project.project_files import STARTED, UPLOAD, Files
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.wording import plural, quoted

_SKIPS_NAMED = 3


def _without(project: Project, names: Iterable[str]) -> Project:
    return replace(project, files=project.files.without(names))


def tell_of_upload(session: Session, before: Files, known_notes: Sequence[str]) -> None:
    corpus, files = session.derived.corpus, session.project.files
    own = {id(file.entry): file.name for file in before.loaded if before.kind == UPLOAD}
    old = {file.name for file in files.loaded if id(file.entry) in own}
    new = {file.name: file for file in files.loaded if file.name not in old}
    skipped = [file for file in corpus.skipped if file.name in new]
    sentences = []
    offer, page = None, "corpus" if skipped else ""
    kept = {id(file.entry) for file in files.loaded}
    if old and (corrected := [name for entry, name in own.items() if entry not in kept]):
        sentences.append(f"The new labels take the place of those from {quoted(corrected)}.")
    if said := session.jobs.notice:
        sentences.append(said.text)
    if before.kind == STARTED:
        sentences.append(f"This takes the place of “{before.label}”; the Corpus page can bring that back.")
    sentences += [f"{file.name} was skipped: {file.reason}." for file in skipped[:_SKIPS_NAMED]]
    if len(skipped) > _SKIPS_NAMED:
        sentences.append(f"The Corpus page lists {len(skipped) - _SKIPS_NAMED:,} more skipped files.")
    is_guessed = any(file.tables for file in new.values()) or session.project.reading.group_by
    guesses = [note for note in corpus.notes if note not in known_notes]
    # On the Keywords page, a line under the cards tells of them.
    if is_guessed and guesses and session.view.page != HOME:
        sentences, page = sentences + guesses[:_SKIPS_NAMED], "corpus"
    if copies := {name: first for name, first in files.copies().items() if name in new}:
        (name, first), more = next(iter(copies.items())), len(copies) - 1
        also = f", and {plural(more, 'more file')} repeat{'s' * (more == 1)} another" * bool(more)
        sentences.append(f"{name} is the same as {first}{also}. A repeated text has no words of its own.")
        label = "remove the copies" if more else "remove the copy"
        offer = (label.capitalize(), lambda: session.change(label, partial(_without, names=copies)))
    elif session.view.page in ("corpus", "learn"):
        sentences.insert(0, f"This project now has {plural(len(corpus), 'document')}.")
        page = HOME
    if sentences:
        is_problem = bool(skipped or (said and said.is_problem))
        session.jobs.notice = Notice(" ".join(sentences), is_problem, offer, page)
