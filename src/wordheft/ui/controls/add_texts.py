"""The ways to add files, a folder or a pasted text, and to start again on a sample."""

from __future__ import annotations

from functools import partial

import streamlit as st

from wordheft.files.formats import ENDINGS
from wordheft.files.sources import Upload
from wordheft.progress import Progress
from wordheft.project import opening
from wordheft.project.project_files import SAMPLES, STARTED, Files, sample
from wordheft.project.session import Session
from wordheft.project.start import start
from wordheft.ui.controls import uploads
from wordheft.ui.controls.widgets import row, say
from wordheft.ui.keeping import how_work_is_kept


def start_again(session: Session, label: str, files: Files) -> None:
    session.jobs.add(lambda progress: opening.switch_corpus(session, label, files, progress))


def show(session: Session) -> None:
    # A new pair of boxes once a text is taken, so that one which is refused stays to be mended.
    turn = st.session_state.setdefault("paste-turn", 0)

    def paste(starts_project: bool = False) -> None:
        name = st.session_state[f"pasted-name-{turn}"].strip() or "pasted text"
        # The byte order mark leaves no doubt about the encoding.
        upload = Upload(f"{name}.txt", st.session_state[f"pasted-{turn}"].encode("utf-8-sig", "replace"))

        def job(progress: Progress) -> None:
            if st.session_state["paste-turn"] == turn:
                uploads.take_pasted(session, upload, starts_project, progress)
                st.session_state["paste-turn"] = turn + 1

        session.jobs.add(job)

    # The paste box comes first, so that a phone has it in sight.
    pasting, others = st.columns(2, gap="medium")
    with others:
        say(f"{how_work_is_kept()} wordheft reads {', '.join(sorted(ENDINGS))}.", "muted")
        for label, many in (("Add files or a zip", True), ("Add a whole folder", "directory")):
            add = partial(uploads.add, session, asks=False)
            uploads.uploader(label, f"upload-{many}", add, accept_multiple_files=many)
        shared = {f"Sample: {label.lower()}": sample(name) for name, label in SAMPLES.items()}
        if start().project.files.kind == STARTED:
            shared = {"The corpus of this server": start().project.files} | shared
        say("Or start again with:")
        with row():
            for label, files in shared.items():
                st.button(label, on_click=start_again, args=(session, f"switch to “{files.label}”", files))
    with pasting, st.form("paste"):
        st.text_area("Paste a text", key=f"pasted-{turn}", height=220)
        st.text_input("Its name", key=f"pasted-name-{turn}", placeholder="pasted text")
        if not uploads.has_own_documents(session.project):
            st.form_submit_button("Find its keywords", on_click=paste)
            return
        with row():
            st.form_submit_button("Add it to this project", on_click=paste)
            st.form_submit_button("Start a new project with it", on_click=paste, args=(True,))
