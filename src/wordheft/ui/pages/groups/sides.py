"""The tabs that set one group against another."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import streamlit as st

from wordheft.corpus.labels.conditions import Condition
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.figures import markup
from wordheft.figures.decision_buttons import theme_and_hide_buttons
from wordheft.figures.grid import Grid
from wordheft.figures.group_styles import GroupStyles, group_styles
from wordheft.figures.matrices import MEASURES_NOTE, measure_grid
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.rate_scatter import rate_scatter
from wordheft.figures.tie_line import tie_line
from wordheft.figures.two_sides import (
    contrast_headline,
    measure_formula,
    two_sides,
    worked_contrast,
)
from wordheft.groups.comparison import Comparison, blank_note, contrast_of
from wordheft.groups.contrast import Contrast
from wordheft.groups.contrast_sentences import contrast_method
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.controls import left_out_line
from wordheft.ui.controls.figure_controls import save_menu
from wordheft.ui.controls.group_chart_controls import (
    beside_the_tabs,
    chart_buttons,
    contrast_buttons,
    style_menu,
)
from wordheft.ui.controls.group_pickers import label_pickers, shown_comparison, side_pickers
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.controls.widgets import controlled, row, say, show
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.panels import panel


def _chosen_contrast(session: Session) -> Contrast:
    comparison = shown_comparison(session)
    with row(gap="xsmall"):
        label_pickers(session, comparison)
        side_pickers(session, comparison)
        note_blanks(session, comparison)
    return contrast_of(session.counts, comparison, session.listing)


def _styles(session: Session) -> GroupStyles:
    comparison = shown_comparison(session)
    return group_styles(session.counts, comparison.label, comparison.bin, session.project.groups)


def note_blanks(session: Session, comparison: Comparison) -> None:
    def leave_out() -> None:
        has_label = Condition(comparison.label, "!=", "")
        session.change(
            "change the filter", lambda project: replace(project, where=(*project.where, has_label))
        )

    if note := blank_note(session.counts, comparison):
        show(markup.paragraph(note, "muted"), width=190)
        st.button("Leave them out", on_click=leave_out)


def show_names(session: Session, contrasts: Iterable[Contrast]) -> Frames:
    listing, top = left_out_line.with_names(session), session.view.top
    with_names = [replace(contrast, listing=listing) for contrast in contrasts]
    return left_out_line.show_names(
        session, lambda project: [each.ranking(project.groups.measure, top) for each in with_names]
    )


def side_by_side(session: Session) -> Frames:
    contrast, top, styles = _chosen_contrast(session), session.view.top, _styles(session)
    colours = styles.of_sides(contrast)
    with beside_the_tabs():
        contrast_buttons(session, "sides", contrast, styles)

    def frame(project: Project) -> dict[str, str]:
        parts = (contrast, project.groups.measure, project.groups.baseline, top)
        return {
            "finding": contrast_headline(*parts),
            "sides": two_sides(*parts, buttons=theme_and_hide_buttons, scores_open=True, colours=colours),
            "method": markup.paragraph(contrast_method(contrast, project.groups.measure), "muted")
            + measure_formula(project.groups.measure),
        }

    panels = frame(session.project)
    panel("finding", panels["finding"])
    names = show_names(session, (contrast, contrast.swapped))
    with st.container(key="keywords"):
        panel(
            "sides",
            panels["sides"],
            working=lambda click: session.choose("groups", tab="rates", word=click["value"]),
        )
    panel("method", panels["method"])
    return lambda project: frame(project) | names(project)


def rates(session: Session) -> Frames:
    contrast, top, groups = _chosen_contrast(session), session.view.top, session.project.groups
    # The baseline's best word, so that the arithmetic keeps its subject while sliders move.
    leading = [
        word for side in (contrast, contrast.swapped) for word in side.ranking(groups.baseline, 1).words
    ]
    word = str(session.view.choice("groups", "word") or next(iter(leading), "")).strip()
    term, styles = TermLookup(session.counts).find(word), _styles(session)

    def work_through(typed: str) -> None:
        session.choose("groups", word=typed)

    def scatter(project: Project) -> Plot:
        return rate_scatter(contrast, project.groups.measure, top, term, styles.of_sides(contrast))

    with beside_the_tabs():
        style_menu(session, "scatter", styles, sides=contrast)
        chart_buttons("scatter", scatter(session.project))
    names = show_names(session, (contrast, contrast.swapped))
    page = LivePanels(session)
    left, right = st.columns(2, gap="medium")
    with left:
        page.figure("scatter", scatter, has_buttons=False, working=lambda click: work_through(click["value"]))
    with right:
        label = "Click a coloured dot, or type a word"
        controlled(st.text_input, label, "groups-word", word, work_through, width=300, max_chars=200)
        page.panel("worked", lambda project: worked_contrast(contrast, project.groups.measure, word, top))
    return lambda project: page.frame(project) | names(project)


def measures(session: Session) -> Frames:
    contrast, top, groups = _chosen_contrast(session), session.view.top, session.project.groups
    sides = {"own-ranks": contrast, "other-ranks": contrast.swapped}

    def grid(side: Contrast, project: Project) -> Grid | str:
        ranks = measure_grid(side, project.groups.measure, project.groups.baseline, top)
        tie = side.ranking(project.groups.measure, top).tie
        return ranks if ranks.rows else ranks.html() + tie_line(tie, action="hits")

    grids = (grid(side, session.project) for side in sides.values())
    with beside_the_tabs():
        save_menu("measures", lambda: (each for each in grids if isinstance(each, Grid)))
    page = LivePanels(session)
    say(f"{MEASURES_NOTE} The baseline is {groups.baseline.title}.", "muted")
    names = show_names(session, sides.values())
    for column, (name, side) in zip(st.columns(2, gap="medium"), sides.items(), strict=True):
        with column:
            page.figure(name, partial(grid, side), has_buttons=False)
    return lambda project: page.frame(project) | names(project)
