"""Charts and heat maps on a page, each with buttons to save it."""

from __future__ import annotations

from collections.abc import Callable

import streamlit as st

from wordheft.charts import markup
from wordheft.charts.chart import WORD_CLICK, Chart
from wordheft.charts.grid import Grid
from wordheft.charts.positions import PositionFigure
from wordheft.project.session import Session
from wordheft.ui.downloads import download, file_name
from wordheft.ui.live import open_word, panel
from wordheft.ui.live.exchange import Click
from wordheft.ui.widgets import row, show


def save_buttons(key: str, title: str, make: Callable[[], Chart]) -> None:
    with row(f"save-{key}", horizontal_alignment="right"):
        download("PNG", lambda: make().png(), f"{file_name(title)}.png", f"{key}-png", type="tertiary")
        download("SVG", lambda: make().svg(), f"{file_name(title)}.svg", f"{key}-svg", type="tertiary")


def draw(session: Session, key: str, chart: Chart, note: str = "") -> None:
    def clicked() -> None:
        for point in st.session_state[key]["selection"].get(WORD_CLICK, ()):
            open_word(session, {"value": point["word"]})

    with st.container(gap=None):
        show(markup.heading(chart.title) + (markup.paragraph(note, "muted") if note else ""))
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
        save_buttons(key, chart.title, lambda: chart)


def draw_in_place(key: str, figure: Grid | PositionFigure, **actions: Callable[[Click], None]) -> None:
    """As HTML, which repaints faster than a chart; a chart is made only to be saved."""
    with st.container(gap=None):
        panel(key, figure.html(), **actions)
        save_buttons(key, figure.title, figure.chart)
