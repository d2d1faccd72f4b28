"""The one menu that saves the open view, in every form."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pandas as pd
import streamlit as st

from wordheft.export.result_files import spreadsheet
from wordheft.figures.chart import Figure
from wordheft.project.session import Session
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.figure_controls import save_menu
from wordheft.ui.controls.widgets import row


class ViewToSave(NamedTuple):
    name: str
    table: Callable[[], pd.DataFrame]
    figures: Callable[[], Sequence[Figure]]


def show(session: Session, view: ViewToSave) -> None:
    def other_forms() -> None:
        with row(gap="xsmall"):
            download("Download CSV", lambda: spreadsheet(view.table()), f"{file_name(view.name)}.csv", "csv")
            st.button("Report or link", on_click=lambda: session.go("share", tab=None))

    save_menu("view", view.figures, other_forms, icon=":material/download:", type="secondary")
