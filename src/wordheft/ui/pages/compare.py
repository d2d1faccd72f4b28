"""Rank shifts on the real corpus."""

from __future__ import annotations

import streamlit as st

from wordheft.analysis.narration import weighting_name, why_no_keywords
from wordheft.analysis.shifts import OVERLAP_DOCUMENTS, RankMatrix, overlap, rank_matrix, sweep
from wordheft.charts import markup
from wordheft.charts.matrices import overlap_grid, rank_grid
from wordheft.charts.rank_charts import slope_chart
from wordheft.ui.bench import Bench
from wordheft.ui.figures import draw, draw_in_place
from wordheft.ui.live import panel
from wordheft.ui.picker import document_picker
from wordheft.ui.widgets import row, say, tabs
from wordheft.weighting.presets import PRESETS
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import BEYOND
from wordheft.wording import plural

OPENING = ("classic", "rarity-boost", "no-log", "textbook", "bm25")
CURRENT = "current"


def show(bench: Bench) -> None:
    with row():
        document_picker(bench)
        names = st.multiselect(
            "Weightings to compare with the current setting",
            list(PRESETS),
            OPENING,
            key="compared",
            persist_state="session",
        )
    weightings = {name: PRESETS[name].weighting for name in names} | {CURRENT: bench.weighting}
    views = {
        "Across weightings": lambda: _across(bench, weightings),
        "Along a slider": lambda: _along(bench),
        "Agreement": lambda: _agreement(bench, weightings),
    }
    tabs(bench, "compare", views)


def _matrix(bench: Bench, weightings: dict[str, Weighting]) -> RankMatrix | None:
    matrix = rank_matrix(bench.document_view, bench.baseline, weightings, rows=2 * bench.top)
    if not matrix.words:
        say(why_no_keywords(bench.counts, bench.weighting, bench.document, bench.listing), "problem")
    return matrix if matrix.words else None


def _across(bench: Bench, weightings: dict[str, Weighting]) -> None:
    matrix = _matrix(bench, weightings)
    if not matrix:
        return
    grid = rank_grid(f"Each word's rank, against the baseline ({weighting_name(bench.baseline)})", matrix)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        draw_in_place(bench, "across", grid)
    moves = rank_matrix(bench.document_view, bench.baseline, {CURRENT: bench.weighting}, rows=2 * bench.top)
    with right:
        if not moves.words:
            say(why_no_keywords(bench.counts, bench.weighting, bench.document, bench.listing), "problem")
            return
        same = bench.weighting == bench.baseline
        note = (
            "The two are the same for now: move a slider."
            if same
            else f"Below the dashed line is outside the top {bench.top}."
        )
        draw(bench, "slope", slope_chart(moves, bench.top, grid.starred), note)
        before, after = (
            bench.document_view.is_top(moves.baseline),
            bench.document_view.is_top(moves.ranks[:, 0]),
        )
        lines = []
        for label, chosen in (("▲ Entered", after & ~before), ("▼ Left", before & ~after)):
            words = [
                markup.word(word) for word, is_chosen in zip(moves.words, chosen, strict=True) if is_chosen
            ]
            lines.append(
                f'<p class="wh-text"><b>{label} the top {bench.top}:</b> {", ".join(words) or "none"}</p>'
            )
        panel(bench, "entered", "".join(lines))


def _along(bench: Bench) -> None:
    sliders = {slider.label: slider for slider in (*bench.weighting.sliders(), *BEYOND)}
    opening = list(sliders).index("idf weight") if "idf weight" in sliders else 0
    label = st.selectbox("Slider", list(sliders), opening, key="swept", width=210, persist_state="session")
    if matrix := _matrix(bench, sweep(bench.weighting, sliders[label])):
        title = (
            f"Each word's rank as {label} moves (it is now at {bench.weighting.position(sliders[label]):g})"
        )
        draw_in_place(bench, "along", rank_grid(title, matrix))


def _agreement(bench: Bench, weightings: dict[str, Weighting]) -> None:
    if len(weightings) < 2:
        say("Choose at least one weighting above to compare the current setting with.", "problem")
        return
    n_docs = len(bench.counts.documents)
    over = (
        plural(n_docs, "document")
        if n_docs <= OVERLAP_DOCUMENTS
        else f"{OVERLAP_DOCUMENTS:,} documents spread evenly through the corpus"
    )
    with st.spinner("Ranking every document …"):
        shares = overlap(bench.counts, list(weightings.values()), bench.top, bench.listing)
    note = f"Over {over}. At 100%, two weightings choose the same words, though perhaps in another order."
    draw_in_place(
        bench,
        "agreement",
        overlap_grid(f"How much of the top {bench.top} two weightings share", list(weightings), shares, note),
    )
