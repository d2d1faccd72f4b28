"""Streamlit's elements as the pages use them.

Streamlit reads labels and messages as Markdown, so users' text goes through `say` or `show` instead.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from wordheft.charts import markup
from wordheft.ui.bench import Bench

_KEYS_IN_TURN = 8


def show(html: str, **options: Any) -> None:
    st.html(f'<div class="wh">{html}</div>', **options)


def say(sentence: str, kind: str = "") -> None:
    show(markup.paragraph(sentence, kind))


def row(key: str | None = None, **options: Any) -> Any:
    return st.container(key=key, **{"horizontal": True, "vertical_alignment": "bottom", **options})


def controlled(
    widget: Callable[..., Any], label: Any, key: str, value: Any, apply: Callable[[Any], None], **options: Any
) -> Any:
    """A widget that shows `value` and reports changes. The bench stays the one place where settings live."""
    state = st.session_state
    turn, was_used = state.get(f"{key}-turn", 0), state.pop(f"{key}-used", False)
    # Every message from the browser repeats all its widgets' values, and one sent before a new value arrived
    # would pass for a choice of the old one. So a widget that is changed from elsewhere gets a new key.
    if not was_used and state.get(f"{key}-{turn}", value) != value:
        turn = state[f"{key}-turn"] = (turn + 1) % _KEYS_IN_TURN
    current = f"{key}-{turn}"

    def changed() -> None:
        # Such a late message also calls back a widget that is gone, with the value that it last showed.
        if state[current] != value or f"{key}-used" in state:
            state[f"{key}-used"] = True
            state[f"{key}-apply"](state[current])

    # Streamlit keeps the callbacks of widgets that are gone, so `changed` must not hold what `apply` does.
    state[current], state[f"{key}-apply"] = value, apply
    return widget(label, key=current, on_change=changed, **options)


def tabs(bench: Bench, page: str, views: dict[str, Callable[[], None]]) -> None:
    """Only the open tab is computed, and it is still the open one after a visit to another page."""
    labels, part = list(views), bench.part(page, len(views))
    shown = controlled(
        st.tabs, labels, f"{page}-tab", labels[part], lambda label: bench.go(page, labels.index(label))
    )
    with shown[part]:
        views[labels[part]]()


def folded(label: str, view: Callable[[], None], **options: Any) -> None:
    expander = st.expander(label, key=f"fold-{label}", on_change="rerun", **options)
    if expander.open:
        with expander:
            view()


def file_name(*parts: str) -> str:
    return re.sub(r"\W+", "-", " ".join(parts).lower()).strip("-")[:80]


def download(label: str, make: Callable[[], str | bytes], name: str, key: str, **options: Any) -> None:
    """The file is made only when asked for."""
    st.download_button(
        label, make, name, key=key, on_click="ignore", **{"icon": ":material/download:", **options}
    )


def page_of(total: int, size: int, key: str, what: str) -> slice:
    """Back and forward buttons for a list that is too long to show at once."""
    last = max(total - 1, 0) // size
    total_before, page = st.session_state.get(key, (total, 0))
    page = page if total_before == total else 0
    if last:
        with row(vertical_alignment="center"):
            for label, to in (("Previous", page - 1), ("Next", page + 1)):
                st.button(
                    label,
                    key=f"{key}-{label}",
                    disabled=not 0 <= to <= last,
                    on_click=st.session_state.__setitem__,
                    args=(key, (total, to)),
                )
            say(f"{what} {page * size + 1:,} to {min((page + 1) * size, total):,} of {total:,}", "muted")
    return slice(page * size, min((page + 1) * size, total))
