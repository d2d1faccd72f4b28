"""HTML that is repainted in place, with rows that glide and buttons that reach the server."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import streamlit as st

from wordheft.ui.bench import Bench
from wordheft.ui.live.component import component

Click = Mapping[str, str]
_panel = component("panel")


def _choose_document(bench: Bench, index: str) -> None:
    # The click may come from a list that was drawn for an earlier corpus.
    bench.document = min(abs(int(index)), len(bench.counts.documents) - 1)


def open_word(bench: Bench, click: Click) -> None:
    bench.word = click["value"]
    if "document" in click:
        _choose_document(bench, click["document"])
    bench.go("word")


def _open_document(bench: Bench, click: Click) -> None:
    _choose_document(bench, click["value"])
    bench.go("keywords", part=0)


_ACTIONS: dict[str, Callable[[Bench, Click], None]] = {
    "word": open_word,
    "document": _open_document,
    "hide": lambda bench, click: bench.hide(click["value"]),
    "restore": lambda bench, click: bench.restore(click["value"]),
}


def panel(bench: Bench, name: str, html: str, **actions: Callable[[Click], None]) -> None:
    """`actions` add to, or stand in for, what a click does on every page."""
    key = f"panel-{name}"

    def clicked() -> None:
        click = st.session_state[key].click
        if click and click["action"] in actions:
            actions[click["action"]](click)
        elif click:
            _ACTIONS[click["action"]](bench, click)

    _panel(key=key, data={"name": name, "html": html}, on_click_change=clicked)
