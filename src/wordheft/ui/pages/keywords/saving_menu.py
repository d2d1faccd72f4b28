"""The one menu that saves the open view, in every form."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pandas as pd
import streamlit as st

from wordheft.figures.chart import Figure
from wordheft.progress import Progress
from wordheft.project.session import Session
from wordheft.ui.controls.downloads import file_name, table_download
from wordheft.ui.controls.figure_controls import save_menu
from wordheft.ui.controls.widgets import row


class ViewToSave(NamedTuple):
    name: str
    table: Callable[[Progress], pd.DataFrame]
    figures: Callable[[], Sequence[Figure]]


def show(session: Session, view: ViewToSave) -> None:
    def other_forms() -> None:
        with row(gap="xsmall"):
            table_download(session, "Download CSV", view.table, f"{file_name(view.name)}.csv", "csv")
            st.button("Report or link", on_click=lambda: session.go("share", tab=None))

    save_menu("view", view.figures, other_forms, icon=":material/download:", type="secondary")
