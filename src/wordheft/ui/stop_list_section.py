"""The stop list: see it, add to it, take from it, upload one."""

from __future__ import annotations

from collections.abc import Sequence

import streamlit as st

from wordheft.charts import markup
from wordheft.counting import parse_stop_list
from wordheft.progress import Progress
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.reading import Upload
from wordheft.ui import uploads
from wordheft.ui.downloads import download
from wordheft.ui.live import panel
from wordheft.ui.widgets import controlled, page_of, row, say

_WORDS_A_PAGE = 500


def _without(words: Sequence[str], unwanted: Sequence[str]) -> tuple[str, ...]:
    folded = {word.casefold() for word in unwanted}
    return tuple(word for word in words if word.casefold() not in folded)


def _add(session: Session, typed: str | bytes) -> None:
    def work(progress: Progress) -> None:
        words, new = session.words, parse_stop_list(typed)
        changes = {
            "extra_stop_words": words.extra_stop_words + new,
            "kept_words": _without(words.kept_words, new),
        }
        counted = session.counts.matrix.sum()
        session.apply("add stop words", session.project.with_words(**changes), progress)
        if session.counts.matrix.sum() == counted:
            session.tell(
                "That took no word out of this corpus. Check the spelling, and put commas between "
                "separate words: without them, words form one phrase.",
                is_problem=True,
            )

    session.jobs.add(work)


def show(session: Session) -> None:
    words, entries = session.words, sorted(session.counts.stop_list)

    def add_typed() -> None:
        _add(session, st.session_state["new-stop-words"])
        st.session_state["new-stop-words"] = ""

    def add_file(files: list[Upload]) -> None:
        _add(session, files[0].data)

    def take_off(word: str) -> None:
        def update(project: Project) -> Project:
            own, kept = project.words.extra_stop_words, project.words.kept_words
            return project.with_words(extra_stop_words=_without(own, [word]), kept_words=(*kept, word))

        session.change(f"take “{word}” off the stop list", update)

    left, right = st.columns([2, 3], gap="medium")
    with left:
        say(
            "Stop words are not counted at all, so they change the scores. "
            "Hiding a word with its × changes none.",
            "muted",
        )
        controlled(
            st.toggle,
            "Use the built-in list of the language",
            "built-in-list",
            words.stop_words != "none",
            lambda on: session.change_words(stop_words="auto" if on else "none"),
        )
        st.text_input(
            "Add words or phrases, with commas between them",
            key="new-stop-words",
            on_change=add_typed,
            placeholder="clerk, any other business",
        )
        uploads.uploader("Add a list from a text file", "stop-list", add_file, max_upload_size=2)
        with row():
            download(
                "Download the list", lambda: "\n".join(entries) + "\n", "stop-words.txt", "stop-list-download"
            )
            if words.extra_stop_words or words.kept_words:
                st.button(
                    "Drop my changes",
                    on_click=lambda: session.change_words(extra_stop_words=(), kept_words=()),
                )
    with right:
        own = [word for word in words.extra_stop_words if word not in words.kept_words]
        shown = [*own, *_without(entries, own)]
        listing = st.container()
        chips = " ".join(
            f'<span class="wh-chip" dir="auto">{markup.text(word)}'
            f"{markup.button('', 'take_off', word, spoken=f'Take {word} off the list', kind='hide')}</span>"
            for word in shown[page_of(len(shown), _WORDS_A_PAGE, "stop-page", "Stop words")]
        )
        kept = (
            markup.paragraph(f"Taken off: {', '.join(words.kept_words)}", "muted") if words.kept_words else ""
        )
        title = f"{len(shown):,} on the list{', yours first' * bool(own)}" if shown else "The list is empty"
        with listing:
            html = (
                f'{markup.heading(title)}{kept}<div class="limited">'
                f"{markup.scrolling(chips, 'The stop list')}</div>"
            )
            panel("stop-list", html, take_off=lambda click: take_off(click["value"]))
