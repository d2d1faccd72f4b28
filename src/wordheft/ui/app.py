"""One run of the app: settle what was asked for, draw the sidebar, draw the page."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from importlib.resources import files
from time import perf_counter
from typing import Any

import streamlit as st
from streamlit import net_util

from wordheft.charts import markup
from wordheft.ui import links
from wordheft.ui.bench import Bench
from wordheft.ui.live import begin_run, live_page
from wordheft.ui.navigation import MAIN_PAGES, PAGES
from wordheft.ui.sidebar import corpus, weighting, words
from wordheft.ui.widgets import folded, row, say

_STYLE = f"<style>{markup.STYLE}{files(__package__).joinpath('app.css').read_text(encoding='utf-8')}</style>"
_PROGRESS_EVERY_SECONDS = 0.15

# To judge a connection from an unknown site, Streamlit would ask a web service for this machine's address.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def run() -> None:
    st.set_page_config(page_title="wordheft", page_icon="⚖️", layout="wide")
    st.html(_STYLE)
    if is_new := "bench" not in st.session_state:
        st.session_state["bench"] = Bench.fresh()
    bench: Bench = st.session_state["bench"]
    begin_run()
    # A page is drawn below, in a fragment of its own, so Streamlit's pages are only names and addresses.
    pages = {
        name: st.Page(lambda: None, title=title, url_path=name, default=name == "keywords")
        for name, title in PAGES.items()
    }
    sections = {
        "": [pages[name] for name in MAIN_PAGES],
        "More": [pages[name] for name in PAGES if name not in MAIN_PAGES],
    }
    current = st.navigation(sections, position="top")
    name = current.url_path or "keywords"
    if is_new:
        links.open_link(bench, name)
    going_to, bench.going_to = bench.going_to, None
    if going_to and going_to != name:
        st.switch_page(pages[going_to])
    if st.session_state.setdefault("page", name) != name and not bench.awaited:
        bench.notice = None
    st.session_state["page"] = name
    if name != "share":
        bench.last_page = name

    slot = st.container(key="notice").empty()
    if bench.pending:
        _settle(bench, slot)
    _notice(bench, slot)
    with st.sidebar:
        corpus.show(bench)
        if name == "learn":
            say(
                "The story has its own three documents and its own sliders. "
                "Yours are waiting on the other pages.",
                "muted",
            )
        else:
            weighting.show(bench)
            folded("Word options", lambda: words.show(bench))
    current.run()
    with st.container(key=f"page-{name}"):
        live_page(bench, partial(import_module(f"wordheft.ui.pages.{name}").show, bench))


def _settle(bench: Bench, slot: Any) -> None:
    shown_at = perf_counter()

    def progress(share: float, step: str) -> None:
        nonlocal shown_at
        if perf_counter() - shown_at > _PROGRESS_EVERY_SECONDS:
            shown_at = perf_counter()
            _progress_bar(slot, f' value="{share:.3f}"', step)

    _progress_bar(slot, "", "Working")
    bench.settle(progress)


def _progress_bar(slot: Any, value: str, step: str) -> None:
    # Not st.progress, which would read a file's name as Markdown.
    slot.html(
        f'<label class="wh wh-progress" role="status">{markup.text(step)} …<progress{value}>'
        "</progress></label>"
    )


def _notice(bench: Bench, slot: Any) -> None:
    notice = bench.notice
    if not notice:
        slot.empty()
        return

    def close(then: Any = None) -> None:
        bench.notice = None
        if then:
            then()

    with slot, row(vertical_alignment="center"):
        say(notice.text, "problem" if notice.is_problem else "note")
        if notice.offer:
            st.button(notice.offer[0], on_click=close, args=(notice.offer[1],))
        st.button("Dismiss", on_click=close, type="tertiary")
