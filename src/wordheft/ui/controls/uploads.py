"""Files, saved projects and pasted text, from the browser into the session."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from wordheft.files.sources import Upload
from wordheft.progress import Progress
from wordheft.project import opening
from wordheft.project.jobs import Arrival, Job, Notice
from wordheft.project.project import Project
from wordheft.project.project_files import NO_FILES, STARTED, UPLOAD, Files
from wordheft.project.saving import saved_project_among
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ranking.recipe import read_recipe
from wordheft.references.reference_format import is_saved_reference
from wordheft.ui.controls.widgets import row, say
from wordheft.ui.streamlit_internals import forget_uploads
from wordheft.wording import plural, quoted

_SKIPS_NAMED = 3


def _upload(path: str, data: bytes) -> Upload:
    """A browser names each file of a chosen folder by its path from that folder on."""
    folder, _, inside = path.partition("/")
    return Upload(inside, data, folder) if inside else Upload(path, data)


def uploader(label: str, name: str, receive: Callable[[list[Upload]], None], **options: Any) -> None:
    """Hands over what is dropped on it and empties itself, so that Streamlit keeps no copy."""
    turn = st.session_state.setdefault(f"{name}-turn", 0)
    key = f"{name}-{turn}"

    def hand_over() -> None:
        dropped = st.session_state[key]
        named = dropped if isinstance(dropped, list) else [dropped]
        # Until the browser has the emptied uploader, it also names the files that are taken and forgotten.
        if files := [file for file in named if isinstance(file, st.typing.UploadedFile)]:
            receive([_upload(file.name, file.getvalue()) for file in files])
            forget_uploads(file.file_id for file in files)
        if any(named):
            st.session_state[f"{name}-turn"] = max(st.session_state[f"{name}-turn"], turn + 1)

    st.file_uploader(label, key=key, on_change=hand_over, **options)


def add(session: Session, uploads: Sequence[Upload], asks: bool = True) -> None:
    session.jobs.add(lambda progress: take_in(session, uploads, progress, asks=asks))


def has_own_documents(project: Project) -> bool:
    return project.files.kind == UPLOAD and not project.awaited


def take_pasted(session: Session, text: Upload, starts_project: bool, progress: Progress) -> None:
    if starts_project:
        take = partial(opening.start_project_on, session, NO_FILES.added([text], progress, is_pasted=True))
    else:
        take = partial(opening.add_files, session, [text], is_pasted=True)
    _take(session, Arrival(), take, progress)
    if len(session.derived.corpus) == 1:
        session.go(HOME)


def take_in(session: Session, uploads: Sequence[Upload], progress: Progress, asks: bool) -> None:
    """With `asks`, documents that would join the user's own wait for the answer to `question`."""
    if saved := saved_project_among(uploads):
        opening.open_project(session, saved, progress)
        return
    # A folder may hold a recipe among its texts, and only one that is dropped by itself is meant to apply.
    recipes = [upload for upload in uploads if upload.name.lower().endswith(".toml") and not upload.folder]
    for recipe in recipes:
        read_recipe(recipe.data)  # a faulty one is refused before anything changes
    references = [upload for upload in uploads if is_saved_reference(upload.data)]
    others = set(map(id, (*recipes, *references)))
    texts = [upload for upload in uploads if id(upload) not in others]
    arrival = Arrival(NO_FILES, next(reversed(recipes), None), next(reversed(references), None))
    if uploads and not texts:
        _take(session, arrival, None, progress)
    elif asks and has_own_documents(session.project):
        _add_or_ask(session, texts, arrival, progress)
    else:
        _take(session, arrival, partial(opening.add_files, session, texts), progress)


def _add_or_ask(session: Session, texts: Sequence[Upload], arrival: Arrival, progress: Progress) -> None:
    """What comes before the answer waits with what came first."""
    first = session.jobs.arrival or Arrival()
    files = first.files.added(texts, progress)
    with_own = opening.joined(session.project.files, files.items[len(first.files.items) :])
    if opening.brings_other_documents(session, with_own):
        session.jobs.arrival = Arrival(
            files, arrival.recipe or first.recipe, arrival.reference or first.reference
        )
    else:
        _take(session, arrival, partial(opening.take_files, session, "add files", with_own), progress)


def question(session: Session) -> None:
    if not (arrival := session.jobs.arrival):
        return
    can_add = has_own_documents(session.project)
    asked = (
        f"Add “{arrival.files.label}” to this project, or start a new one? "
        "Your present work stays among the recent projects, on the Share page."
    )
    with row("arrival", vertical_alignment="center"):
        say(asked if can_add else f"“{arrival.files.label}” has not been opened yet.", "note")
        if can_add:
            st.button("Add to this project", on_click=_answer, args=(session, False))
        st.button("Start a new project", key="arrival-new", on_click=_answer, args=(session, True))
        st.button("Cancel", on_click=setattr, args=(session.jobs, "arrival", None), type="tertiary")


def _answer(session: Session, is_new_project: bool) -> None:
    def take_files(files: Files, progress: Progress) -> None:
        if is_new_project or not has_own_documents(session.project):
            opening.start_project_on(session, files, progress)
        else:
            opening.take_files(
                session, "add files", opening.joined(session.project.files, files.items), progress
            )
        # Not before, so that the other answer is still open if this one fails.
        session.jobs.arrival = None

    def job(progress: Progress) -> None:
        if arrival := session.jobs.arrival:
            _take(session, arrival, partial(take_files, arrival.files), progress)

    session.jobs.add(job)


def _take(session: Session, arrival: Arrival, take_files: Job | None, progress: Progress) -> None:
    before, notes = session.project, session.derived.corpus.notes
    session.jobs.notice = None  # the account repeats only what this upload has said
    if take_files:
        take_files(progress)
    if arrival.recipe:
        opening.open_recipe_file(session, arrival.recipe, progress)
    if take_files and session.waiting_reason is None:
        is_same_project = session.project.identity is before.identity
        _account(session, before.files, notes if is_same_project else ())
    if arrival.reference:
        opening.open_reference_file(session, arrival.reference, progress)


def _without(project: Project, names: Iterable[str]) -> Project:
    return replace(project, files=project.files.without(names))


def _account(session: Session, before: Files, known_notes: Sequence[str]) -> None:
    """Tells what became of an upload, where that is not plain to see."""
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
