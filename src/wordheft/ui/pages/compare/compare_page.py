"""Rank shifts on the real corpus."""

from __future__ import annotations

from functools import lru_cache
from itertools import compress

import numpy as np
import streamlit as st

from wordheft.figures import markup
from wordheft.figures.grid import Grid
from wordheft.figures.map_plot import NARROW, map_plot
from wordheft.figures.matrices import BEFORE_DECISIONS, overlap_grid, rank_grid
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.slope_plot import slope_plot
from wordheft.figures.tie_line import tie_line
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.narration import weighting_name, why_no_keywords
from wordheft.ranking.shifts import (
    OVERLAP_DOCUMENTS,
    RankMatrix,
    overlap,
    pair_that_swaps,
    rank_matrix,
    swap_sentence,
    sweep,
)
from wordheft.scoring.cells import Cells
from wordheft.scoring.offered_sliders import sliders_on
from wordheft.scoring.presets import PRESETS, in_effect
from wordheft.scoring.variants import BEYOND, Slider
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.controls.picker import document_picker
from wordheft.ui.controls.widgets import chosen, row, say, tabs
from wordheft.ui.live.exchange import Click, rerun_when_changed
from wordheft.ui.live.frames import Frames
from wordheft.wording import plural

OPENING = ("classic", "rarity-boost", "no-log", "textbook", "bm25")
CURRENT = "current"


def show(session: Session) -> Frames:
    page = LivePanels(session)
    views = {
        "across": ("Across weightings", lambda: _across(session, page)),
        "along": ("Along a slider", lambda: _along(session, page)),
        "agreement": ("Agreement", lambda: _agreement(session, page)),
    }
    tabs(session, views)
    return page.frame


def _chosen_presets(session: Session) -> dict[str, Weighting]:
    label = "Weightings to compare with the current setting"
    names = chosen(session, st.multiselect, label, "weightings", list(OPENING), options=list(PRESETS))
    return {name: session.project.within_mode(PRESETS[name].weighting) for name in names}


def _why_it_is_empty(view: DocumentView, project: Project) -> str:
    if tie := view.ranking(project.weighting).tie:
        return tie_line(tie, action="word")
    why = why_no_keywords(view.counts, project.weighting, view.document, view.listing)
    return markup.paragraph(why, "problem")


def _current_tie(view: DocumentView, project: Project, matrix: RankMatrix) -> str:
    """Its words have no rows. Without any rows, it stands in the matrix's place."""
    tie = view.ranking(project.weighting).tie
    if not tie or not matrix.words:
        return ""
    label = f"Under the current setting, {plural(len(tie), 'word')} share rank {tie.rank}"
    return tie_line(tie, label, action="word")


def _is_baseline(project: Project) -> bool:
    return in_effect(project.weighting) == in_effect(project.baseline)


def _across(session: Session, page: LivePanels) -> None:
    view = session.document_view
    with row():
        document_picker(session)
        presets = _chosen_presets(session)

    @lru_cache(maxsize=2)
    def matrix(project: Project, with_presets: bool) -> RankMatrix:
        columns = (presets if with_presets else {}) | {CURRENT: project.weighting}
        return rank_matrix(view, project.baseline, project.weighting, columns)

    def grid(project: Project) -> Grid | str:
        if not matrix(project, True).words:
            return _why_it_is_empty(view, project)
        title = f"Each word's rank, against the baseline ({weighting_name(project.baseline)})"
        return rank_grid(title, matrix(project, True), CURRENT)

    def slopes(project: Project) -> Plot | str:
        every, moves = matrix(project, True), matrix(project, False)
        if not moves.words or _is_baseline(project):
            return ""
        if moves.baseline.labels() == moves.standings[0].labels():
            same = f"The top {len(moves.words)} are the baseline's, in the same order."
            same = same if len(moves.words) > 1 else "The top word is the baseline's."
            return markup.paragraph(same + f" {BEFORE_DECISIONS}" * moves.is_decided, "note")
        method = (
            f"Words of {session.document_name}. The baseline is {weighting_name(project.baseline)}.",
            f"The current setting is {weighting_name(project.weighting)}.",
        )
        ties = [view.ranking(weighting).tie for weighting in (project.baseline, project.weighting)]
        return slope_plot(moves, ties, set(compress(every.words, every.always_top)), *method)

    with st.container(key="shifts"):
        left, right = st.columns([3, 2], gap="medium")
    with left:
        page.figure("across", grid)
        page.panel("tie", lambda project: _current_tie(view, project, matrix(project, True)))
    with right:
        if len(view.cells):
            page.figure("map", lambda project: map_plot(view, project.weighting, project.baseline, NARROW))
        page.figure("slope", slopes)
        page.panel("entered", lambda project: _entered_and_left(view, matrix(project, False)))


def _entered_and_left(view: DocumentView, moves: RankMatrix) -> str:
    before, now = moves.baseline.is_top, moves.standings[0]
    is_tied = ~now.is_top & (now.rank > 0) & (now.rank <= view.top)
    changes = {
        "▲ Entered": now.is_top & ~before,
        "= Tied for the last places of": before & is_tied,
        "▼ Left": before & ~now.is_top & ~is_tied,
    }
    lines, whose = [], "formula's own " * moves.is_decided
    for label, moved in changes.items():
        if words := ", ".join(map(markup.word, compress(moves.words, moved))):
            lines.append(f'<p class="wh-text"><b>{label} the {whose}top {view.top}:</b> {words}</p>')
    return "".join(lines)


def _along(session: Session, page: LivePanels) -> None:
    view = session.document_view
    sliders = {slider.label: slider for slider in (*sliders_on(session.counts, session.weighting), *BEYOND)}
    opening = "idf weight" if "idf weight" in sliders else next(iter(sliders))
    controls = row()
    with controls:
        document_picker(session)
        slider = sliders[
            chosen(session, st.selectbox, "Slider", "slider", opening, options=list(sliders), width=170)
        ]

    @lru_cache(maxsize=1)
    def matrix(project: Project) -> RankMatrix:
        return rank_matrix(view, project.baseline, project.weighting, sweep(project.weighting, slider))

    def grid(project: Project) -> Grid | str:
        if not matrix(project).words:
            return _why_it_is_empty(view, project)
        here = f"{project.weighting.position(slider):g}"
        title = f"Each word's rank as {slider.label} moves from {here}"
        return rank_grid(title, matrix(project), here, "slide")

    def slide(click: Click) -> None:
        def update(project: Project) -> Project:
            return project.with_weighting(project.weighting.moved(slider, float(click["value"])))

        session.change(f"move {slider.label}", update)

    shown = matrix(session.project)
    rerun_when_changed(lambda project: set(matrix(project).words), set(shown.words))
    if len(shown.words) > 1:
        with controls, row(width="content"):
            pair = _pair(session, shown, slider)
        page.panel(
            "swap", lambda project: markup.paragraph(swap_sentence(pair, project.weighting, slider), "note")
        )
    if shown.words:
        say("Click a column to move the slider there.", "muted")
    page.figure("along", grid, slide=slide)
    page.panel("tie", lambda project: _current_tie(view, project, matrix(project)))


def _pair(session: Session, matrix: RankMatrix, slider: Slider) -> Cells:
    words, baseline = matrix.words, session.project.baseline
    cells = Cells.of_document(session.counts, session.document)
    places = np.searchsorted(cells.terms, matrix.terms)
    # By the baseline, so that the pair holds still while the sliders move.
    steady = baseline if slider.factor or slider in baseline.sliders() else session.weighting
    usual = [words[place] for place in pair_that_swaps(cells.chosen(places), steady, slider)]
    one = chosen(session, st.selectbox, "Where does this word", "one", usual[0], options=words, width=190)
    others = [word for word in words if word != one]
    usual_other = next(word for word in usual[::-1] if word != one)
    other = chosen(
        session, st.selectbox, "swap with this one?", "other", usual_other, options=others, width=190
    )
    # Frames are kept by the view, so it has to name the pair that they speak of.
    session.choose("compare", pair=[one, other])
    return cells.chosen(np.sort(places[[words.index(one), words.index(other)]]))


def _agreement(session: Session, page: LivePanels) -> None:
    presets, view = _chosen_presets(session), session.document_view
    if not presets:
        say("Choose at least one weighting above to compare the current setting with.", "problem")
        return
    n_docs = len(view.counts.documents)
    over = (
        plural(n_docs, "document")
        if n_docs <= OVERLAP_DOCUMENTS
        else f"{OVERLAP_DOCUMENTS:,} documents spread evenly through the corpus"
    )
    title = f"How much of the top {view.top} two weightings share"
    note = f"Over {over}. At 100%, two weightings choose the same words, though perhaps in another order."
    note += " Words in a tie that runs past the end of a list are not counted."
    note += f" {BEFORE_DECISIONS}" * bool(view.decisions)

    def grid(project: Project) -> Grid:
        shares = overlap(view.counts, [*presets.values(), project.weighting], view.top, view.listing)
        return overlap_grid(title, [*presets, CURRENT], shares, note)

    page.figure("agreement", grid)
