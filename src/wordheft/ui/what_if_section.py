"""What-if matrices side by side, their imaginary corpus, and the full table."""

from __future__ import annotations

from itertools import product

import pandas as pd
import streamlit as st

from wordheft.analysis.what_if import RANK_TABLE, ImaginaryCorpus
from wordheft.charts import markup
from wordheft.charts.matrices import what_if_grid
from wordheft.project.session import Session
from wordheft.sharing.downloads import spreadsheet
from wordheft.ui import imaginary_editor, widgets
from wordheft.ui.downloads import download
from wordheft.ui.figures import draw_in_place
from wordheft.ui.widgets import chosen, folded, say
from wordheft.weighting.presets import PRESETS
from wordheft.weighting.settings import Weighting
from wordheft.wording import figure

_MEASURES = {"score": "Score change", "rank": "Rank change"}


def show(session: Session) -> None:
    imaginary = imaginary_editor.imaginary_of(session)
    choices = {name: entry.weighting for name, entry in PRESETS.items()} | {
        "current setting": session.weighting
    }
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
        options=list(choices),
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
    weightings = {name: choices[name] for name in names}
    against = weightings[names[0]] if measure == "rank" else None
    # The usual matrix is small; ranks are taken among more words than it has.
    ranked = imaginary_editor.imaginary_of(session, RANK_TABLE)
    shown = ranked if against else imaginary
    abreast = 2 if len(shown.counts) <= 4 else 1
    for start in range(0, len(names), abreast):
        for column, name in zip(st.columns(abreast), names[start : start + abreast], strict=False):
            with column:
                draw_in_place(
                    f"what-if-{names.index(name)}",
                    what_if_grid(name, shown, weightings[name], against),
                    is_imaginary=True,
                )
    if against:
        say(f"▲ and ▼ are places gained and lost against {names[0]}, the first weighting.", "muted")
    folded(session, "Change the imaginary corpus", lambda: imaginary_editor.show(session))
    _full_table(ranked, weightings)


def _full_table(imaginary: ImaginaryCorpus, weightings: dict[str, Weighting]) -> None:
    table = pd.DataFrame(
        [(count, df) for df, count in product(imaginary.dfs, imaginary.counts)], columns=["count", "df"]
    )
    cells = [[f"{value:,}" for value in table[name]] for name in ("count", "df")]
    for name, weighting in weightings.items():
        scores, ranks = (
            imaginary.scores(weighting).ravel().tolist(),
            imaginary.ranks(weighting).ravel().tolist(),
        )
        table[f"{name} score"], table[f"{name} rank"] = scores, ranks
        cells.append(
            [
                f"{figure(score, 6)} <b>#{rank}{'=' * (ranks.count(rank) > 1)}</b>"
                for score, rank in zip(scores, ranks, strict=True)
            ]
        )
    columns = ["count", "df", *weightings]
    html = markup.table("Scores and ranks", columns, zip(*cells, strict=True), numeric=range(len(columns)))
    widgets.show(
        f'{markup.heading("Every score, with its rank (= is a tie)")}<div class="limited">{html}</div>'
    )
    download("Download CSV", lambda: spreadsheet(table), "what-if.csv", "what-if-csv", type="tertiary")
