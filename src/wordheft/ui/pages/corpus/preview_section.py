"""A file's text as it was read, and the choice of its encoding."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from wordheft.figures import markup
from wordheft.files.encoding_choices import COMMON_ENCODINGS, readings
from wordheft.files.loading import LoadedFile
from wordheft.progress import Progress
from wordheft.project import opening
from wordheft.project.session import Session
from wordheft.ui.controls import widgets
from wordheft.ui.controls.picker import document_picker
from wordheft.ui.controls.widgets import controlled, row, say
from wordheft.ui.live.panels import panel

_PREVIEW_CHARACTERS = 3000
_READINGS_SHOWN = 6


def show(session: Session, listed: Sequence[LoadedFile]) -> None:
    """The file is that of the document which is shown, unless one without documents is chosen."""
    corpus, by_name = session.counts.corpus, {file.name: file for file in session.project.files.loaded}
    wanted = str(session.view.choice("corpus", "file"))
    has_none = wanted in by_name and not len(corpus.documents_from(wanted))
    file = by_name[wanted if has_none else corpus.file_of(session.document).name]

    def look_into(name: str) -> None:
        own = session.counts.corpus.documents_from(name)
        session.choose("corpus", file=None if len(own) else name)
        if len(own) and session.document not in own:
            session.look_at(int(own[0]))

    def choose(file: LoadedFile, encoding: str) -> None:
        def job(progress: Progress) -> None:
            again = session.project.files.with_encoding(file.name, encoding)
            opening.change_files(session, f"read {file.name} as {encoding}", again, progress)
            look_into(file.name)

        session.jobs.add(job)

    if unsure := next((each for each in (file, *by_name.values()) if _is_unsure(each)), None):
        _offer_readings(unsure, partial(choose, unsure))
    with row(wrap=False):
        names = [each.name for each in listed]
        options = names if file.name in names else [file.name, *names]
        controlled(st.selectbox, "File", "encoded-file", file.name, look_into, options=options)
        if file.encoding:
            controlled(
                st.selectbox,
                "Its encoding",
                "encoding",
                file.encoding,
                partial(choose, file),
                options=list(dict.fromkeys([file.encoding, *COMMON_ENCODINGS])),
                accept_new_options=True,
                help="How the file stores its letters. Try another if the text below looks garbled.",
            )
    if has_none:
        say("No document that is counted starts in this file, so there is no text to show.", "muted")
        return
    with row():
        document_picker(session)
    text = corpus.text(session.document)
    preview = markup.text(text[:_PREVIEW_CHARACTERS] + " …" * (len(text) > _PREVIEW_CHARACTERS))
    box = markup.scrolling(f'<pre class="wh-text" dir="auto">{preview}</pre>', "The text as it was read")
    widgets.show(f'{markup.heading("The text as it was read")}<div class="limited">{box}</div>')


def _is_unsure(file: LoadedFile) -> bool:
    return bool(file.unsure_line) and not file.reason


def _offer_readings(file: LoadedFile, choose: Callable[[str], None]) -> None:
    found = readings(file.unsure_line, file.encoding or "utf-8")
    rows = [
        (
            markup.button(
                encoding, "read-as", encoding, spoken=f"Read {file.name} as {encoding}", kind="chip"
            ),
            f'<span dir="auto">{markup.text(line)}</span>',
        )
        for encoding, line in list(found.items())[:_READINGS_SHOWN]
    ]
    html = markup.paragraph(
        f"The encoding of {file.name} is only a guess. Click the one that shows the right letters."
    )
    html += markup.table("Encodings", ("encoding", "a line of the file"), rows)
    panel("encodings", html, **{"read-as": lambda click: choose(click["value"])})
