"""Rank shifts on the real corpus."""

from __future__ import annotations

import streamlit as st

from wordheft.analysis.narration import weighting_name, why_no_keywords
from wordheft.analysis.shifts import OVERLAP_DOCUMENTS, RankMatrix, overlap, rank_matrix, sweep
from wordheft.charts import markup
from wordheft.charts.matrices import overlap_grid, rank_grid
from wordheft.charts.rank_charts import slope_chart
from wordheft.project.session import Session
from wordheft.ui.figures import draw, draw_in_place
from wordheft.ui.live import panel
from wordheft.ui.picker import document_picker
from wordheft.ui.widgets import chosen, row, say, tabs
from wordheft.weighting.presets import PRESETS
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import BEYOND
from wordheft.wording import plural

OPENING = ("classic", "rarity-boost", "no-log", "textbook", "bm25")
CURRENT = "current"


def show(session: Session) -> None:
    with row():
        document_picker(session)
        names = chosen(
            session,
            st.multiselect,
            "Weightings to compare with the current setting",
            "weightings",
            list(OPENING),
            options=list(PRESETS),
        )
    weightings = {name: PRESETS[name].weighting for name in names} | {CURRENT: session.weighting}
    views = {
        "across": ("Across weightings", lambda: _across(session, weightings)),
        "along": ("Along a slider", lambda: _along(session)),
        "agreement": ("Agreement", lambda: _agreement(session, weightings)),
    }
    tabs(session, views)


def _matrix(session: Session, weightings: dict[str, Weighting]) -> RankMatrix | None:
    matrix = rank_matrix(
        session.document_view, session.project.baseline, weightings, rows=2 * session.view.top
    )
    if not matrix.words:
        say(why_no_keywords(session.counts, session.weighting, session.document, session.listing), "problem")
    return matrix if matrix.words else None


def _across(session: Session, weightings: dict[str, Weighting]) -> None:
    matrix = _matrix(session, weightings)
    if not matrix:
        return
    grid = rank_grid(
        f"Each word's rank, against the baseline ({weighting_name(session.project.baseline)})", matrix
    )
    left, right = st.columns([3, 2], gap="medium")
    with left:
        draw_in_place("across", grid)
    moves = rank_matrix(
        session.document_view,
        session.project.baseline,
        {CURRENT: session.weighting},
        rows=2 * session.view.top,
    )
    with right:
        if not moves.words:
            say(
                why_no_keywords(session.counts, session.weighting, session.document, session.listing),
                "problem",
            )
            return
        same = session.weighting == session.project.baseline
        note = (
            "The two are the same for now: move a slider."
            if same
            else f"Below the dashed line is outside the top {session.view.top}."
        )
        draw(session, "slope", slope_chart(moves, session.view.top, grid.starred), note)
        before, after = (
            session.document_view.is_top(moves.baseline),
            session.document_view.is_top(moves.ranks[:, 0]),
        )
        lines, top = [], session.view.top
        for label, moved in (("▲ Entered", after & ~before), ("▼ Left", before & ~after)):
            words = [
                markup.word(word) for word, is_chosen in zip(moves.words, moved, strict=True) if is_chosen
            ]
            lines.append(f'<p class="wh-text"><b>{label} the top {top}:</b> {", ".join(words) or "none"}</p>')
        panel("entered", "".join(lines))


def _along(session: Session) -> None:
    sliders = {slider.label: slider for slider in (*session.weighting.sliders(), *BEYOND)}
    opening = "idf weight" if "idf weight" in sliders else next(iter(sliders))
    label = chosen(session, st.selectbox, "Slider", "slider", opening, options=list(sliders), width=210)
    if matrix := _matrix(session, sweep(session.weighting, sliders[label])):
        title = (
            f"Each word's rank as {label} moves (it is now at {session.weighting.position(sliders[label]):g})"
        )
        draw_in_place("along", rank_grid(title, matrix))


def _agreement(session: Session, weightings: dict[str, Weighting]) -> None:
    if len(weightings) < 2:
        say("Choose at least one weighting above to compare the current setting with.", "problem")
        return
    n_docs = len(session.counts.documents)
    over = (
        plural(n_docs, "document")
        if n_docs <= OVERLAP_DOCUMENTS
        else f"{OVERLAP_DOCUMENTS:,} documents spread evenly through the corpus"
    )
    with st.spinner("Ranking every document …"):
        shares = overlap(session.counts, list(weightings.values()), session.view.top, session.listing)
    note = f"Over {over}. At 100%, two weightings choose the same words, though perhaps in another order."
    draw_in_place(
        "agreement",
        overlap_grid(
            f"How much of the top {session.view.top} two weightings share", list(weightings), shares, note
        ),
    )
