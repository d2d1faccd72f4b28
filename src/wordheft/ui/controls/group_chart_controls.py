"""The buttons that save a chart of groups, and the choices of how it is drawn."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from wordheft.corpus.labels.bins import bins_of
from wordheft.export.result_files import spreadsheet
from wordheft.figures.chart import Figure
from wordheft.figures.group_charts import offered_bars, shown_bars, two_sided_plot
from wordheft.figures.group_styles import GroupStyles
from wordheft.figures.two_sides import SIDE_COLOURS, two_sided_table
from wordheft.groups.contrast import Contrast
from wordheft.groups.group_choices import Bars, GroupStyle
from wordheft.groups.grouping_labels import grouping_label
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.figure_controls import save_buttons
from wordheft.ui.controls.group_pickers import change_groups
from wordheft.ui.controls.widgets import controlled, page_of, row, say

_BARS: dict[Bars, str] = {"rate": "Rates", "share": "Shares", "score": "Scores"}
_BARS_HELP = "A rate is the uses per 10,000 words. A share is that of the documents which hold the word."
_GROUPS_A_PAGE, _GROUPS_IN_SIGHT = 50, 8
_WIDTH, _LINE_HEIGHT = 340, 45  # pixels


@contextmanager
def beside_the_tabs() -> Iterator[None]:
    """A row that stands at the end of the row of tabs, or where it is called if the window is narrow."""
    with row("beside-tabs", horizontal_alignment="right", vertical_alignment="center", gap="small"):
        yield


def chart_buttons(key: str, figure: Figure, table: Callable[[], pd.DataFrame] | None = None) -> None:
    """For a row. `table` is what the figure shows, to download."""
    with row(f"save-row-{key}", width="content", vertical_alignment="center"):
        save_buttons(key, figure, width="content")
        if table:
            name = f"{file_name(figure.title)}.csv"
            download("Download CSV", lambda: spreadsheet(table()), name, f"csv-{key}", type="tertiary")


def contrast_buttons(
    session: Session,
    key: str,
    contrast: Contrast,
    styles: GroupStyles | None = None,
    *,
    colours: tuple[str, str] = SIDE_COLOURS,
    headings: tuple[str, str] | None = None,
) -> None:
    """For a row. Sides that are no groups of a label have `colours` in place of `styles`."""
    groups, top = session.project.groups, session.view.top
    colours = styles.of_sides(contrast) if styles else colours
    style_menu(session, key, styles, sides=contrast, bars_of=contrast)
    plot = two_sided_plot(contrast, groups.measure, top, colours, groups.bars, headings)
    chart_buttons(key, plot, lambda: two_sided_table(contrast, groups.measure, top))


def style_menu(
    session: Session,
    key: str,
    styles: GroupStyles | None,
    *,
    sides: Contrast | None = None,
    bars_of: Contrast | None = None,
) -> None:
    """The groups' colours and order, or only the colours of two `sides`. `bars_of` adds what bars show."""
    colours = _colours_shown(styles, sides) if styles else {}
    can_order = bool(styles and not sides and not styles.has_own_order)
    label = "Chart style" if bars_of else "Colours and order" if can_order else "Colours"
    with row(f"save-style-{key}", width="content"):
        menu = st.popover(label, type="tertiary", key=f"{key}-style", on_change="rerun")
    # Its size is fixed while it is still empty, since that is when the browser decides where it fits.
    n_lines = (
        min(len(colours), _GROUPS_IN_SIGHT + 0.5) + 0.8 * (bool(colours) + can_order) + 1.6 * bool(bars_of)
    )
    box = menu.container(width=_WIDTH, height=round(n_lines * _LINE_HEIGHT), border=False, gap="xsmall")
    if not menu.open:
        return
    with box:
        if bars_of:
            _bars_picker(session, key, bars_of)
        if styles:
            _Editor(session, key, styles).show(colours, can_order)


def _colours_shown(styles: GroupStyles, sides: Contrast | None) -> dict[str, str]:
    if not sides:
        return {value: styles.colour(value) for value in styles.values}
    pair = zip((sides.own.value, sides.other.value), styles.of_sides(sides), strict=True)
    return {value: colour for value, colour in pair if value is not None}


def _bars_picker(session: Session, key: str, contrast: Contrast) -> None:
    controlled(
        st.segmented_control,
        "The saved chart shows",
        f"{key}-bars",
        shown_bars(contrast, session.project.groups.bars),
        lambda bars: change_groups(session, "choose what the chart shows", bars=bars),
        options=[bars for bars in _BARS if bars in offered_bars(contrast)],
        format_func=_BARS.get,
        required=True,
        help=_BARS_HELP,
    )


class _Editor:
    """A line for each group, with its colour and the buttons that move it."""

    def __init__(self, session: Session, key: str, styles: GroupStyles) -> None:
        self._session, self._key, self._styles = session, key, styles

    def show(self, colours: Mapping[str, str], can_order: bool) -> None:
        chosen, values = self._styles.chosen, list(colours)
        if can_order:
            with row(f"save-{self._key}-orders"):
                st.button(
                    "Largest first", f"{self._key}-by-size", type="tertiary", on_click=self._largest_first
                )
                st.button("A to Z", f"{self._key}-by-name", type="tertiary", on_click=self._from_a_to_z)
        codes = dict(zip(self._styles.values, self._styles.codes, strict=True))
        for value in values[page_of(len(values), _GROUPS_A_PAGE, f"{self._key}-styled", "Groups")]:
            key = f"{self._key}-group-{codes[value]}"
            with row(key, vertical_alignment="center", gap="xsmall", wrap=False):
                paint = partial(self._paint, value)
                controlled(
                    st.color_picker,
                    "Colour",
                    f"{key}-colour",
                    colours[value],
                    paint,
                    label_visibility="collapsed",
                )
                say(self._styles.names[value])
                for label, steps in (("Up", 1), ("First", len(values))) * can_order:
                    move = partial(self._move_up, value, steps)
                    st.button(
                        label, f"{key}-{label}", type="tertiary", on_click=move, disabled=value == values[0]
                    )
        st.button(
            "Reset",
            f"{self._key}-reset",
            type="tertiary",
            on_click=self._reset,
            args=(can_order,),
            disabled=not (chosen.colours or (can_order and chosen.order)),
        )

    def _change(self, label: str, update: Callable[[GroupStyle], GroupStyle]) -> None:
        def changed(project: Project) -> Project:
            latest = project.groups.style_of(self._styles.chosen.label, self._styles.chosen.bin)
            return replace(project, groups=project.groups.with_style(update(latest)))

        self._session.change(label, changed)

    def _paint(self, value: str, colour: str) -> None:
        self._change(f"colour “{value}”", lambda style: style.with_colour(value, colour))

    def _reset(self, with_order: bool) -> None:
        self._change(
            "reset the groups’ style",
            lambda style: replace(style, colours=(), order=() if with_order else style.order),
        )

    def _order(self, first: Sequence[str]) -> None:
        """Groups that the filter leaves out keep their order, after these."""
        self._change(
            "order the groups",
            lambda style: replace(style, order=tuple(dict.fromkeys((*first, *style.order)))),
        )

    def _move_up(self, value: str, steps: int) -> None:
        values = list(self._styles.values)
        place = values.index(value)
        values.insert(max(place - steps, 0), values.pop(place))
        self._order(values)

    def _from_a_to_z(self) -> None:
        self._order([value for _, value in sorted(zip(self._styles.codes, self._styles.values, strict=True))])

    def _largest_first(self) -> None:
        groups = bins_of(grouping_label(self._session.counts.corpus, self._styles.chosen.label))
        self._order([groups.values[code] for code in (-groups.sizes).argsort(kind="stable")])
