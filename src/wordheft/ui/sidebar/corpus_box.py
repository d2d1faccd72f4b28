"""The corpus in a line, and the place to drop files."""

from __future__ import annotations

from typing import Any

import streamlit as st

from wordheft.figures import markup
from wordheft.project.kept_project import name_of
from wordheft.project.project_files import SAMPLES
from wordheft.project.session import Session
from wordheft.text.languages.catalogue import LANGUAGES
from wordheft.ui.controls import filter_bar, uploads, widgets
from wordheft.ui.live.messages import undo_buttons
from wordheft.wording import listed, plural


def begin(session: Session) -> Any:
    """Draws the uploader, and returns the place above it.

    An uploader is emptied by replacing it, which loses a file on its way there. So it comes before any job.
    """
    undo_buttons()
    above = st.container()
    uploads.uploader(
        "Add your own files",
        "upload",
        lambda dropped: uploads.add(session, dropped),
        accept_multiple_files=True,
        label_visibility="collapsed",
    )
    return above


def finish(session: Session, above: Any) -> None:
    with above:
        widgets.show(_title(session))
    if session.waiting_reason is None:
        _buttons(session)


def _title(session: Session) -> str:
    if session.waiting_reason is not None:
        return markup.heading(name_of(session.project)) + markup.paragraph("Waiting for files", "muted")
    files, counts, skipped = session.project.files, session.counts, session.derived.corpus.skipped
    kept = f"{len(counts.corpus):,} of " * (counts.corpus is not session.derived.corpus)
    languages = [LANGUAGES.get(code or "", "language unknown") for code in counts.languages]
    facts = [
        kept + plural(len(session.derived.corpus), "document"),
        listed(languages) if len(languages) <= 2 else f"{len(languages)} languages",
    ]
    if skipped:
        facts.append(f"{len(skipped):,} skipped")
    about = " · ".join(facts) + ". A sample: fictional and model-written." * (files.kind in SAMPLES)
    return markup.heading(session.project.titles.corpus or files.label) + markup.paragraph(about, "muted")


def _buttons(session: Session) -> None:
    with widgets.row(wrap=False, horizontal_alignment="distribute"):
        st.button(
            "Paste a text",
            type="tertiary",
            icon=":material/content_paste:",
            on_click=lambda: session.go("corpus", tab="add"),
        )
        if len(session.derived.ungrouped) > 1:
            st.button(
                "Filter",
                type="tertiary",
                icon=":material/filter_alt:",
                on_click=filter_bar.set_open,
                args=(session, True),
            )
