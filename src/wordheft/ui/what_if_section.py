"""What-if matrices side by side, their imaginary corpus, and the full table."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import product

import pandas as pd
import streamlit as st

from wordheft.analysis.what_if import RANK_TABLE, ImaginaryCorpus, imaginary_like
from wordheft.charts import markup
from wordheft.charts.matrices import what_if_grid
from wordheft.errors import WordheftError
from wordheft.project.plain import DAMAGE, from_plain, to_plain
from wordheft.project.session import Session
from wordheft.sharing.downloads import spreadsheet
from wordheft.ui import widgets
from wordheft.ui.downloads import download
from wordheft.ui.figures import draw_in_place
from wordheft.ui.widgets import chosen, controlled, folded, row, say
from wordheft.weighting.presets import PRESETS
from wordheft.weighting.settings import Weighting
from wordheft.wording import figure

_MOST_STEPS = 8
_MEASURES = {"score": "Score change", "rank": "Rank change"}


def _imaginary(session: Session) -> ImaginaryCorpus:
    try:
        return from_plain(ImaginaryCorpus, session.view.choice("curves", "imaginary"))
    except DAMAGE:
        return ImaginaryCorpus()


def _imagine(session: Session, imaginary: ImaginaryCorpus) -> None:
    session.choose("curves", imaginary=to_plain(imaginary))


def show(session: Session) -> None:
    imaginary = _imaginary(session)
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
    ranked = RANK_TABLE if imaginary == ImaginaryCorpus() else imaginary
    shown = ranked if against else imaginary
    abreast = 2 if len(shown.counts) <= 4 else 1
    for start in range(0, len(names), abreast):
        for column, name in zip(st.columns(abreast), names[start : start + abreast], strict=False):
            with column:
                draw_in_place(
                    f"what-if-{names.index(name)}",
                    what_if_grid(name, shown, weightings[name], against),
                )
    if against:
        say(f"▲ and ▼ are places gained and lost against {names[0]}, the first weighting.", "muted")
    folded(session, "Change the imaginary corpus", lambda: _editor(session, imaginary))
    _full_table(ranked, weightings)


def _whole_numbers(typed: str) -> tuple[int, ...]:
    parts = re.findall(r"[^\s,;]+", typed)
    if not all(part.isdecimal() and len(part) < 10 for part in parts) or len(parts) > _MOST_STEPS:
        raise WordheftError(
            f"Give up to {_MOST_STEPS} whole numbers with commas between them, such as 10, 20, 30."
        )
    return tuple(sorted(set(map(int, parts))))


def _editor(session: Session, imaginary: ImaginaryCorpus) -> None:
    def change(**changes: object) -> None:
        try:
            typed = {
                name: _whole_numbers(value) if isinstance(value, str) else value
                for name, value in changes.items()
            }
            _imagine(session, _fitted(_imaginary(session), typed))
        except WordheftError as error:
            st.session_state["imaginary-mistake"] = str(error)

    def number(label: str, key: str, value: int, apply: object) -> None:
        controlled(st.number_input, label, f"imaginary-{key}", value, apply, min_value=1, max_value=10**9)  # type: ignore[arg-type]

    count, df = imaginary.reference
    with row(wrap=False):
        number("Documents (N)", "n", imaginary.n_docs, lambda value: change(n_docs=value))
        number("Largest count", "max", imaginary.max_count, lambda value: change(max_count=value))
    with row(wrap=False):
        controlled(
            st.text_input,
            "Counts",
            "imaginary-counts",
            ", ".join(map(str, imaginary.counts)),
            lambda typed: change(counts=typed),
        )
        controlled(
            st.text_input,
            "dfs",
            "imaginary-dfs",
            ", ".join(map(str, imaginary.dfs)),
            lambda typed: change(dfs=typed),
        )
    with row(wrap=False):
        number("Reference count", "count", count, lambda value: change(reference=(value, df)))
        number("Reference df", "df", df, lambda value: change(reference=(count, value)))
    if mistake := st.session_state.pop("imaginary-mistake", None):
        say(mistake, "problem")
    with row():
        real = imaginary_like(session.counts, session.document, session.weighting.df_threshold)
        st.button("Take them from the corpus", on_click=_imagine, args=(session, real))
        st.button("Start again", on_click=_imagine, args=(session, ImaginaryCorpus()))


def _fitted(imaginary: ImaginaryCorpus, changes: dict) -> ImaginaryCorpus:
    """A lower N or largest count takes the grid down with it, and frees what was taken from the corpus."""
    count, df = imaginary.reference
    if n_docs := changes.get("n_docs"):
        dfs = tuple(sorted({min(step, n_docs) for step in imaginary.dfs}))
        changes |= {"dfs": dfs, "reference": (count, min(df, n_docs)), "max_df": None}
    if max_count := changes.get("max_count"):
        counts = tuple(sorted({min(step, max_count) for step in imaginary.counts}))
        changes |= {
            "counts": counts,
            "reference": (min(count, max_count), df),
            "length": None,
            "avg_length": None,
        }
    return replace(imaginary, **changes)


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
