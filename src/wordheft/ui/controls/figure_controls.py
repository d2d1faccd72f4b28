"""Charts and heat maps on a page, each with buttons to word it and to save it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

import streamlit as st

from wordheft.figures import markup
from wordheft.figures.chart import WORD_CLICK, Chart, captioned
from wordheft.project.project import titles_of
from wordheft.project.publishing import Caption, Titles, edits_by_hand
from wordheft.project.session import Session
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.widgets import controlled, row, show
from wordheft.ui.live.exchange import Click
from wordheft.ui.live.panels import open_word, panel
from wordheft.ui.resuming import this_tab

_LONGEST_TITLE, _LONGEST_NOTE = 200, 1000


class Figure(Protocol):
    """HTML on the page, and a chart when it is saved."""

    @property
    def title(self) -> str: ...

    def html(self) -> str: ...

    def chart(self) -> Chart: ...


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


def _caption_editor(session: Session, key: str, caption: Caption, is_imaginary: bool) -> None:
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
    box = editor.container(width=340, height=250 if is_imaginary else 330, border=False)
    if not editor.open:
        return
    with box:
        edit(st.text_input, "Title", "title", placeholder=caption.chart, max_chars=_LONGEST_TITLE)
        edit(st.text_area, "Note under the title", "note", height=70, max_chars=_LONGEST_NOTE)
        edit(st.checkbox, "Add the source and the method", "has_method")
        if not is_imaginary:
            corpus_name_box(session, key)


def save_buttons(key: str, title: str, make: Callable[[], Chart], is_imaginary: bool = False) -> None:
    """A chart that `is_imaginary` is not of the user's corpus, and so does not name it as its source."""
    session = _session()
    caption = session.project.titles.caption(title)

    def picture() -> Chart:
        if is_imaginary:
            return captioned(make(), caption, ())
        source = titles_of(session.project).source(session.counts)
        return captioned(make(), caption, source + edits_by_hand(session.counts.options, session.listing))

    name = file_name(caption.title) or file_name(title)
    with row(f"save-{key}", horizontal_alignment="right", vertical_alignment="center"):
        _caption_editor(session, key, caption, is_imaginary)
        download("PNG", lambda: picture().png(), f"{name}.png", f"{key}-png", type="tertiary")
        download("SVG", lambda: picture().svg(), f"{name}.svg", f"{key}-svg", type="tertiary")


def save_keywords_chart(session: Session) -> None:
    """For under the open document's list, which is saved as bars."""

    def make() -> Chart:
        from wordheft.figures.rank_charts import bar_chart

        return bar_chart(session.document_view.ranking(session.weighting))

    if len(session.document_view.ranking(session.weighting)):
        save_buttons("list", f"Keywords of {session.document_name}", make)


def draw(session: Session, key: str, chart: Chart, note: str = "", is_imaginary: bool = False) -> None:
    def clicked() -> None:
        for point in st.session_state[key]["selection"].get(WORD_CLICK, ()):
            open_word(session, {"value": point["word"]})

    caption = session.project.titles.caption(chart.title)
    notes = "".join(markup.paragraph(each, "muted") for each in (caption.note, note) if each)
    with st.container(gap=None):
        show(markup.heading(caption.title or chart.title) + notes)
        on_select = clicked if "params" in chart.spec else "ignore"
        # Streamlit writes into the spec, which is shared between visitors.
        st.vega_lite_chart(
            chart.data,
            dict(chart.spec),
            key=key,
            on_select=on_select,
            width="stretch",
            alt=chart.title,
        )  # type: ignore[call-overload]
        save_buttons(key, chart.title, lambda: chart, is_imaginary)


def worded_html(figure: Figure, titles: Titles) -> str:
    """With the user's own title and note."""
    caption = titles.caption(figure.title)
    note = caption.note and markup.paragraph(caption.note, "muted")
    worded = markup.heading(caption.title or figure.title) + note
    return figure.html().replace(markup.heading(figure.title), worded, 1)


def draw_in_place(
    key: str, figure: Figure, is_imaginary: bool = False, **actions: Callable[[Click], None]
) -> None:
    """As HTML, which repaints faster than a chart; a chart is made only to be saved."""
    with st.container(gap=None):
        panel(key, worded_html(figure, _session().project.titles), **actions)
        save_buttons(key, figure.title, figure.chart, is_imaginary)
