"""What-if matrices side by side, their imaginary corpus, and the full table."""

from __future__ import annotations

from functools import partial
from itertools import product

import pandas as pd
import streamlit as st

from wordheft.export.result_files import spreadsheet
from wordheft.figures import markup
from wordheft.figures.curve_plots import CURRENT
from wordheft.figures.grid import Grid
from wordheft.figures.matrices import what_if_grid
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ranking.what_if import RANK_TABLE, ImaginaryCorpus
from wordheft.scoring.presets import PRESETS
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls import widgets
from wordheft.ui.controls.downloads import download
from wordheft.ui.controls.figure_controls import draw
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.controls.widgets import chosen, expander, row, say
from wordheft.ui.live.exchange import rerun_when_changed
from wordheft.ui.pages.curves import imaginary_editor
from wordheft.wording import readable

_MEASURES = {"score": "Score change", "rank": "Rank change"}
# In pixels: what a matrix needs for its numbers, and for the buttons under it.
_LABEL_WIDTH, _CELL_WIDTH, _LEAST_WIDTH = 60, 56, 236


def show(session: Session, page: LivePanels) -> None:
    imaginary = imaginary_editor.imaginary_of(session)
    widgets.show(
        markup.heading("What if a word had this count and df?")
        + markup.paragraph(
            f"Imaginary words in {imaginary.n_docs:,} documents; "
            f"the commonest word occurs {imaginary.max_count:,} times.",
            "muted",
        )
    )
    names = chosen(
        session,
        st.multiselect,
        "Weightings",
        "weightings",
        ["classic", "rarity-boost"],
        options=[*PRESETS, CURRENT],
        label_visibility="collapsed",
        placeholder="Choose weightings",
    )
    measure = chosen(
        session,
        st.segmented_control,
        "Show",
        "measure",
        "score",
        options=list(_MEASURES),
        format_func=_MEASURES.get,
        required=True,
        label_visibility="collapsed",
    )
    if not names:
        say("Choose one or more weightings above to see their matrices.", "problem")
        return
    # The usual matrix is small; ranks are taken among more words than it has.
    ranked = imaginary_editor.imaginary_of(session, RANK_TABLE)
    shown = ranked if measure == "rank" else imaginary

    def weightings(project: Project) -> dict[str, Weighting]:
        return {name: project.weighting if name == CURRENT else PRESETS[name].weighting for name in names}

    def grid(name: str, project: Project) -> Grid:
        each = weightings(project)
        return what_if_grid(name, shown, each[name], each[names[0]] if measure == "rank" else None)

    # Presets are the same wherever the sliders are.
    follows = CURRENT in names
    width = max(_LEAST_WIDTH, _LABEL_WIDTH + len(shown.counts) * _CELL_WIDTH)
    with row("what-ifs", vertical_alignment="top"):
        for place, name in enumerate(names):
            with st.container(width=width):
                if follows:
                    page.figure(f"what-if-{place}", partial(grid, name))
                else:
                    draw(f"what-if-{place}", grid(name, session.project))
    if measure == "rank":
        say(f"▲ and ▼ are places gained and lost against {names[0]}, the first weighting.", "muted")
    expander(session, "Change the imaginary corpus", lambda: _editor(session))
    if follows:
        page.panel("what-if-table", lambda project: _table_html(ranked, weightings(project)))
    else:
        widgets.show(_table_html(ranked, weightings(session.project)))
    download(
        "Download CSV",
        lambda: spreadsheet(pd.DataFrame(_table(ranked, weightings(session.project)))),
        "what-if.csv",
        "what-if-csv",
        type="tertiary",
    )


def _editor(session: Session) -> None:
    imaginary_editor.show(session)
    # What it would take from the corpus depends on this.
    rerun_when_changed(lambda project: project.weighting.df_threshold, session.weighting.df_threshold)


def _table(imaginary: ImaginaryCorpus, weightings: dict[str, Weighting]) -> dict[str, list[float]]:
    words = list(product(imaginary.dfs, imaginary.counts))
    table: dict[str, list[float]] = {"count": [count for _, count in words], "df": [df for df, _ in words]}
    for name, weighting in weightings.items():
        table[f"{name} score"] = imaginary.scores(weighting).ravel().tolist()
        table[f"{name} rank"] = imaginary.ranks(weighting).ravel().tolist()
    return table


def _table_html(imaginary: ImaginaryCorpus, weightings: dict[str, Weighting]) -> str:
    table = _table(imaginary, weightings)
    cells = [[f"{value:,}" for value in table[name]] for name in ("count", "df")]
    for name in weightings:
        scores, ranks = table[f"{name} score"], table[f"{name} rank"]
        cells.append(
            [
                f"{readable(score, 6)} <b>#{rank}{'=' * (ranks.count(rank) > 1)}</b>"
                for score, rank in zip(scores, ranks, strict=True)
            ]
        )
    columns = ["count", "df", *weightings]
    html = markup.table("Scores and ranks", columns, zip(*cells, strict=True), numeric=range(len(columns)))
    return f'{markup.heading("Every score, with its rank (= is a tie)")}<div class="limited">{html}</div>'
