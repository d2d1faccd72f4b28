"""Rank shifts on the real corpus."""

from __future__ import annotations

from itertools import compress

import numpy as np
import streamlit as st

from wordheft.analysis.narration import weighting_name, why_no_keywords
from wordheft.analysis.shifts import OVERLAP_DOCUMENTS, RankMatrix, overlap, rank_matrix, sweep
from wordheft.analysis.swaps import pair_that_swaps, swap_sentence
from wordheft.charts import markup
from wordheft.charts.matrices import overlap_grid, rank_grid
from wordheft.charts.rank_charts import slope_chart
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.figures import draw, draw_in_place
from wordheft.ui.live import panel
from wordheft.ui.live.exchange import Click
from wordheft.ui.picker import document_picker
from wordheft.ui.widgets import chosen, row, say, tabs
from wordheft.weighting.cells import Cells
from wordheft.weighting.presets import PRESETS, in_effect
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import BEYOND, Slider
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


def _matrix(session: Session, weightings: dict[str, Weighting]) -> RankMatrix:
    return rank_matrix(session.document_view, session.project.baseline, session.weighting, weightings)


def _say_why_it_is_empty(session: Session) -> None:
    say(why_no_keywords(session.counts, session.weighting, session.document, session.listing), "problem")


def _across(session: Session, weightings: dict[str, Weighting]) -> None:
    matrix, baseline, top = _matrix(session, weightings), session.project.baseline, session.view.top
    if not matrix.words:
        _say_why_it_is_empty(session)
        return
    grid = rank_grid(f"Each word's rank, against the baseline ({weighting_name(baseline)})", matrix, CURRENT)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        draw_in_place("across", grid)
    moves = _matrix(session, {CURRENT: session.weighting})
    with right:
        if not moves.words:
            _say_why_it_is_empty(session)
            return
        same = in_effect(session.weighting) == in_effect(baseline)
        note = (
            "The two are the same for now: move a slider."
            if same
            else f"Below the dashed line is outside the top {top}."
        )
        draw(session, "slope", slope_chart(moves, top, grid.starred), note)
        before, after = map(session.document_view.is_top, (moves.baseline, moves.ranks[:, 0]))
        lines = []
        for label, moved in (("▲ Entered", after & ~before), ("▼ Left", before & ~after)):
            words = ", ".join(map(markup.word, compress(moves.words, moved)))
            lines.append(f'<p class="wh-text"><b>{label} the top {top}:</b> {words or "none"}</p>')
        panel("entered", "".join(lines))


def _along(session: Session) -> None:
    weighting = session.weighting
    sliders = {slider.label: slider for slider in (*weighting.sliders(), *BEYOND)}
    opening = "idf weight" if "idf weight" in sliders else next(iter(sliders))
    controls = row()
    with controls:
        slider = sliders[
            chosen(session, st.selectbox, "Slider", "slider", opening, options=list(sliders), width=210)
        ]
    columns = sweep(weighting, slider)
    matrix, here = _matrix(session, columns), f"{weighting.position(slider):g}"
    if not matrix.words:
        _say_why_it_is_empty(session)
        return

    def slide(click: Click) -> None:
        def update(project: Project) -> Project:
            return project.with_weighting(project.weighting.moved(slider, float(click["value"])))

        session.change(f"move {slider.label}", update)

    if len(matrix.words) > 1:
        with controls:
            pair = _pair(session, matrix, slider)
        say(swap_sentence(pair, weighting, slider), "note")
    title = f"Each word's rank as {slider.label} moves from {here}"
    say("Click a column to move the slider there.", "muted")
    draw_in_place("along", rank_grid(title, matrix, here, "slide"), slide=slide)


def _pair(session: Session, matrix: RankMatrix, slider: Slider) -> Cells:
    words, baseline = matrix.words, session.project.baseline
    cells = Cells.of_document(session.counts, session.document)
    places = np.searchsorted(cells.terms, matrix.terms)
    # By the baseline, so that the pair holds still while the sliders move.
    steady = baseline if slider.factor or slider in baseline.sliders() else session.weighting
    usual = [words[place] for place in pair_that_swaps(cells.chosen(places), steady, slider)]
    one = chosen(session, st.selectbox, "Where does this word", "one", usual[0], options=words, width=210)
    others = [word for word in words if word != one]
    usual_other = next(word for word in usual[::-1] if word != one)
    other = chosen(
        session, st.selectbox, "swap with this one?", "other", usual_other, options=others, width=210
    )
    return cells.chosen(np.sort(places[[words.index(one), words.index(other)]]))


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
