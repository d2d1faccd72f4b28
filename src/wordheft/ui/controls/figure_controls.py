"""Figures on a page, each with buttons to word it and to save it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import streamlit as st

from wordheft.figures.chart import Chart, Figure, caption_of, captioned, worded_html
from wordheft.project.project import titles_of
from wordheft.project.publishing import Caption, edits_by_hand
from wordheft.project.session import Session
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.own_results import note_saved
from wordheft.ui.controls.widgets import controlled, row, say
from wordheft.ui.live.exchange import Click
from wordheft.ui.live.panels import panel
from wordheft.ui.resuming import this_tab

_LONGEST_TITLE, _LONGEST_NOTE = 200, 1000


def _session() -> Session:
    session = this_tab().session
    assert session
    return session


def corpus_name_box(session: Session, key: str) -> None:
    project = session.project
    controlled(
        st.text_input,
        "Name of the corpus",
        f"{key}-corpus-name",
        project.titles.corpus,
        lambda name: session.change("name the corpus", lambda project: project.named(name)),
        placeholder=titles_of(project).corpus or "such as Council minutes, 2024",
        max_chars=_LONGEST_TITLE,
    )


def _caption_editor(session: Session, key: str, caption: Caption, figure: Figure) -> None:
    def edit(widget: Callable[..., Any], label: str, part: str, **options: Any) -> None:
        def apply(value: str | bool) -> None:
            change = {part: value.strip() if isinstance(value, str) else value}
            session.change(
                "word a chart",
                lambda project: replace(project, titles=project.titles.with_caption(caption.chart, **change)),
            )

        controlled(widget, label, f"{key}-{part}", getattr(caption, part), apply, **options)

    editor = st.popover("Title and note", type="tertiary", key=f"{key}-editor", on_change="rerun")
    # Its size is fixed while it is still empty, since that is when the browser decides where it fits.
    box = editor.container(width=340, height=250 if figure.is_imaginary else 330, border=False)
    if not editor.open:
        return
    with box:
        edit(st.text_input, "Title", "title", placeholder=figure.title, max_chars=_LONGEST_TITLE)
        edit(st.text_area, "Note under the title", "note", height=70, max_chars=_LONGEST_NOTE)
        edit(st.checkbox, "Add the source and the method", "has_method")
        if not figure.is_imaginary:
            corpus_name_box(session, key)


def save_buttons(key: str, figure: Figure, **layout: Any) -> None:
    session = _session()
    caption = caption_of(figure, session.project.titles)

    def picture() -> Chart:
        note_saved(session)
        if figure.is_imaginary:
            return captioned(figure.chart(), caption, ())
        source = titles_of(session.project).source(session.counts)
        edits = edits_by_hand(session.counts.options, session.listing)
        return captioned(figure.chart(), caption, source + edits)

    name = file_name(caption.title) or file_name(figure.title)
    with row(f"save-{key}", horizontal_alignment="right", vertical_alignment="center", **layout):
        _caption_editor(session, key, caption, figure)
        download("PNG", lambda: picture().png(), f"{name}.png", f"{key}-png", type="tertiary")
        download("SVG", lambda: picture().svg(), f"{name}.svg", f"{key}-svg", type="tertiary")


def save_menu(
    key: str,
    figures: Callable[[], Iterable[Figure]],
    other_forms: Callable[[], None] | None = None,
    **look: Any,
) -> None:
    """For several figures at once."""
    menu = st.popover("Save", key=f"{key}-menu", on_change="rerun", **{"type": "tertiary", **look})
    # Its width is fixed while it is still empty, since that is when the browser decides where it fits.
    box = menu.container(width=300, gap="xsmall")
    if not menu.open:
        return
    with box:
        for place, figure in enumerate(figures()):
            with st.container(gap=None):
                say(caption_of(figure, _session().project.titles).title or figure.title)
                save_buttons(f"{key}-{place}", figure)
        if other_forms:
            other_forms()


def draw(key: str, figure: Figure, **actions: Callable[[Click], None]) -> None:
    with st.container(gap=None):
        panel(key, worded_html(figure, _session().project.titles), **actions)
        save_buttons(key, figure)
