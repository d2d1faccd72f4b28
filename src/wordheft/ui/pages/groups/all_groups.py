"""The tab that sets every group against the rest."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

import pandas as pd
import streamlit as st

from wordheft.export.result_files import spreadsheet
from wordheft.figures import markup
from wordheft.figures.group_overview import group_overview
from wordheft.groups.comparison import contrasts_of, groups_of
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.group_pickers import change_groups, label_pickers, shown_comparison
from wordheft.ui.controls.widgets import page_of, row
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.groups.sides import note_blanks, show_names

_GROUPS_A_PAGE = 10


def all_groups(session: Session) -> Frames:
    counts, listing, top, comparison = (
        session.counts,
        session.listing,
        session.view.top,
        shown_comparison(session),
    )
    with row(gap="xsmall"):
        label_pickers(session, comparison)
        in_turn = replace(comparison, target=None, against=None)
        note_blanks(session, in_turn)
    names = groups_of(counts, comparison.label, comparison.bin).values
    listed = st.container(key="keywords")
    shown = page_of(len(names), _GROUPS_A_PAGE, "groups-page", "Groups")
    contrasts = list(islice(contrasts_of(counts, in_turn, listing, shown.start), _GROUPS_A_PAGE))
    how = f"Each group against {contrasts[0].other.name}. Click a group to open it, or a word for every hit."

    def frame(project: Project) -> dict[str, str]:
        rankings = (contrast.ranking(project.groups.measure, top) for contrast in contrasts)
        return {"all-groups": markup.paragraph(how, "muted") + group_overview(rankings)}

    def open_group(name: str) -> None:
        change_groups(session, f"choose “{name}”", comparison=replace(in_turn, target=name))
        session.choose("groups", tab="sides")

    def table() -> pd.DataFrame:
        measure = session.project.groups.measure
        return pd.concat(
            each.ranking(measure, top).table() for each in contrasts_of(counts, in_turn, listing)
        )

    with listed:
        hidden_names = show_names(session, contrasts)
        panel(
            "all-groups", frame(session.project)["all-groups"], group=lambda click: open_group(click["value"])
        )
    download(
        "Download CSV",
        lambda: spreadsheet(table()),
        f"{file_name('groups by', comparison.label)}.csv",
        "csv-groups",
    )
    return lambda project: frame(project) | hidden_names(project)
