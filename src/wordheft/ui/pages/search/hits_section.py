"""One query, and its hits to mark."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import streamlit as st

from wordheft.counts.counts import Counts
from wordheft.figures import markup
from wordheft.figures.hit_list import judged_hit_list
from wordheft.memo import memoised
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.word_status import left_out_sentence
from wordheft.retrieval.hits import Query, cut_query, hit_shifts
from wordheft.retrieval.judged import Judged, toggled_hit
from wordheft.scoring.presets import preset
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.controls.widgets import chosen, row

_TOP = 10
# Of the relevant documents, this many of the highest graded are shown wherever they rank.
_MOST_RELEVANT = 10


def ask(session: Session, text: str) -> None:
    session.choose("search", query=text)


def show(session: Session, page: LivePanels, judged: Judged) -> None:
    usual = (judged.measured or judged.queries)[0].text if judged.queries else _example(session)
    with row(wrap=False):
        typed = chosen(session, st.text_input, "Search for", "query", "", placeholder=usual, max_chars=2000)
        text = typed.strip() or usual
        known = judged.with_text(text)
        if judged.queries and judged.queries != (known,):
            following = judged.queries[
                (judged.queries.index(known) + 1) % len(judged.queries) if known else 0
            ]
            st.button("Next query", on_click=ask, args=(session, following.text))

    def mark(name: str, good: bool) -> None:
        key = counts.corpus.key(counts.corpus.index(name))

        def update(project: Project) -> Project:
            marked = toggled_hit(project.marked_queries, text, session.counts.corpus, key, good)
            return replace(project, marked_queries=marked)

        session.change(f"mark the hit “{name}”", update)

    counts, grades = session.counts, dict(known.grades) if known else {}
    page.panel(
        "hits",
        lambda project: _hits(counts, project, text, grades) if text else "",
        good=lambda click: mark(click["value"], True),
        bad=lambda click: mark(click["value"], False),
    )


def _example(session: Session) -> str:
    """Two keywords that other documents have too. From a fixed weighting, so that it holds still."""
    ranking = session.document_view.ranking(preset())
    # A query is cut into words, so a phrase would bring an unwanted one back.
    units = session.counts.term_index.units
    unwanted = np.setdiff1d(units[_unwanted_terms(session)], [0])
    is_fit = ~np.isin(units[ranking.cells.terms], unwanted).any(axis=1)
    is_shared = is_fit & (ranking.scored["df"] > 2)
    return " ".join(
        ranking.words[row] for row in np.flatnonzero(is_shared if is_shared.any() else is_fit)[:2]
    )


def _unwanted_terms(session: Session) -> np.ndarray:
    """Those that are hidden, or rejected in any document."""
    decided = (each for own in session.decisions.by_document.values() for each in own)
    rejected = [each.cell for each in decided if each.cell is not None and not each.mark.is_good]
    hidden = np.flatnonzero(is_hidden(session.counts, session.listing))
    return np.union1d(hidden, session.counts.matrix.indices[rejected])


@memoised(2)
def _cut(counts: Counts, text: str) -> tuple[Query, str]:
    """The query, and what it leaves out. Stop words are too usual to mention while others stay."""
    query = cut_query(counts, text)
    unsaid = counts.vocabulary.stop_list if len(query.terms) else ()
    return query, left_out_sentence(
        counts, [word for word in query.left_out if word.typed.lower() not in unsaid]
    )


def _hits(counts: Counts, project: Project, text: str, grades: dict[int, float]) -> str:
    query, left_out = _cut(counts, text)
    if not len(query.terms):
        return markup.paragraph(f"{left_out} No word is left to search for. Try others.".strip(), "problem")
    relevant = sorted((at for at in grades if grades[at] > 0), key=grades.__getitem__, reverse=True)
    shifts = hit_shifts(query, project.weighting, project.baseline, _TOP, relevant[:_MOST_RELEVANT])
    return (
        markup.heading(text)
        + markup.paragraph(f"Mark each hit good ✓ or bad ✗. {left_out}", "muted")
        + judged_hit_list(query, shifts, grades, _TOP)
    )
