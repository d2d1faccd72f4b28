"""Files, saved projects and pasted text, from the browser into the session."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from wordheft.files.sources import Upload
from wordheft.progress import Progress
from wordheft.project import adding_files, opening
from wordheft.project.jobs import Arrival, Job
from wordheft.project.project import Project
from wordheft.project.project_files import NO_FILES, UPLOAD, Files
from wordheft.project.saving import saved_project_among
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ranking.recipe import read_recipe
from wordheft.references.reference_format import is_saved_reference
from wordheft.ui.controls.upload_account import tell_of_upload
from wordheft.ui.controls.widgets import row, say
from wordheft.ui.streamlit_internals import forget_uploads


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
    def take(progress: Progress) -> None:
        if starts_project:
            adding_files.start_project_on(session, NO_FILES.added([text], progress, is_pasted=True), progress)
        else:
            adding_files.add_files(session, [text], progress, is_pasted=True)
        if len(session.derived.corpus) == 1:
            session.go(HOME)

    _take(session, Arrival(), take, progress)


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
        _take(session, arrival, partial(adding_files.add_files, session, texts), progress)


def _add_or_ask(session: Session, texts: Sequence[Upload], arrival: Arrival, progress: Progress) -> None:
    """What comes before the answer waits with what came first."""
    first = session.jobs.arrival or Arrival()
    files = first.files.added(texts, progress)
    with_own = adding_files.joined(session.project.files, files.items[len(first.files.items) :])
    if adding_files.brings_other_documents(session, with_own):
        session.jobs.arrival = Arrival(
            files, arrival.recipe or first.recipe, arrival.reference or first.reference
        )
    else:
        _take(session, arrival, partial(adding_files.take_files, session, "add files", with_own), progress)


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
            adding_files.start_project_on(session, files, progress)
        else:
            adding_files.take_files(
                session, "add files", adding_files.joined(session.project.files, files.items), progress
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
        tell_of_upload(session, before.files, notes if is_same_project else ())
    if arrival.reference:
        opening.open_reference_file(session, arrival.reference, progress)
