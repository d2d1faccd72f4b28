"""The stop list: see it, add to it, take from it, upload one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from wordheft.charts import markup
from wordheft.counting import parse_stop_list
from wordheft.progress import Progress
from wordheft.reading import Upload
from wordheft.ui import uploads
from wordheft.ui.bench import Bench, Notice
from wordheft.ui.live import panel
from wordheft.ui.widgets import controlled, download, page_of, row, say

_WORDS_A_PAGE = 500


def _without(words: Sequence[str], unwanted: Sequence[str]) -> tuple[str, ...]:
    folded = {word.casefold() for word in unwanted}
    return tuple(word for word in words if word.casefold() not in folded)


def _add(bench: Bench, typed: str | bytes) -> None:
    def work(progress: Progress) -> None:
        words, new = bench.words, parse_stop_list(typed)
        changed = replace(
            words, extra_stop_words=words.extra_stop_words + new, kept_words=_without(words.kept_words, new)
        )
        counted = bench.counts.matrix.sum()
        bench.use(bench.source, changed, progress)
        if bench.counts.matrix.sum() == counted:
            bench.notice = Notice(
                "That took no word out of this corpus. Check the spelling, and put commas between "
                "separate words: without them, words form one phrase.",
                is_problem=True,
            )

    bench.later(work)


def show(bench: Bench) -> None:
    words, entries = bench.words, sorted(bench.counts.stop_list)

    def add_typed() -> None:
        _add(bench, st.session_state["new-stop-words"])
        st.session_state["new-stop-words"] = ""

    def add_file(files: list[Upload]) -> None:
        _add(bench, files[0].data)

    def take_off(word: str) -> None:
        bench.change_words(
            extra_stop_words=_without(words.extra_stop_words, [word]), kept_words=(*words.kept_words, word)
        )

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
            lambda on: bench.change_words(stop_words="auto" if on else "none"),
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
                    "Undo my changes", on_click=lambda: bench.change_words(extra_stop_words=(), kept_words=())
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
            panel(bench, "stop-list", html, take_off=lambda click: take_off(click["value"]))
