"""The tab that sets every group against the rest."""

from __future__ import annotations

from dataclasses import replace

import pandas as pd
import streamlit as st

from wordheft.figures import markup
from wordheft.figures.group_charts import AllGroupsChart
from wordheft.figures.group_overview import group_overview
from wordheft.groups.contrast_sentences import overview_method
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.controls.group_chart_controls import beside_the_tabs, chart_buttons, style_menu
from wordheft.ui.controls.group_pickers import change_groups, label_pickers, shown_comparison
from wordheft.ui.controls.widgets import page_of, row
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.groups.sides import note_blanks, show_names

_GROUPS_A_PAGE = 10


def all_groups(session: Session) -> Frames:
    top, groups, comparison = session.view.top, session.project.groups, shown_comparison(session)
    with row(gap="xsmall"):
        label_pickers(session, comparison)
        in_turn = replace(comparison, target=None, against=None)
        note_blanks(session, in_turn)
    chart = AllGroupsChart(session.counts, in_turn, session.listing, groups, top)

    def table() -> pd.DataFrame:
        return pd.concat(each.ranking(groups.measure, top).table() for each in chart.contrasts())

    with beside_the_tabs():
        style_menu(session, "groups", chart.styles, bars_of=next(chart.contrasts()))
        chart_buttons("groups", chart, table)
    listed = st.container(key="keywords")
    contrasts = list(
        chart.contrasts(page_of(len(chart.styles.values), _GROUPS_A_PAGE, "groups-page", "Groups"))
    )

    def frame(project: Project) -> dict[str, str]:
        measure = project.groups.measure
        overview = group_overview((contrast.ranking(measure, top) for contrast in contrasts), chart.styles)
        method = overview_method(contrasts[0], comparison.label, measure)
        return {"all-groups": overview + markup.paragraph(method, "muted")}

    def open_group(name: str) -> None:
        change_groups(session, f"choose “{name}”", comparison=replace(in_turn, target=name))
        session.choose("groups", tab="sides")

    with listed:
        hidden_names = show_names(session, contrasts)
        panel(
            "all-groups", frame(session.project)["all-groups"], group=lambda click: open_group(click["value"])
        )
    return lambda project: frame(project) | hidden_names(project)
