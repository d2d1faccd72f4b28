"""Every document's list on one page, and what a drag does to them."""

from __future__ import annotations

import numpy as np
import streamlit as st

from wordheft.figures import markup, small_multiples
from wordheft.figures.chart import Figure
from wordheft.figures.home_panels import headline
from wordheft.figures.overview import overview
from wordheft.project.project import Project, titles_of
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ranking.keyword_lists import corpus_lists
from wordheft.ranking.list_changes import ComparedLists, ListChanges, changes_in, list_changes
from wordheft.ranking.narration import how_chosen, weighting_name
from wordheft.ranking.ranking import rank_cells
from wordheft.scoring.cells import Cells
from wordheft.scoring.presets import in_effect
from wordheft.scoring.scores import Scored
from wordheft.ui.controls import left_out_line
from wordheft.ui.controls.widgets import page_of
from wordheft.ui.live.frames import Frame, Frames
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.keywords.saving_menu import ViewToSave

_DOCUMENTS_A_PAGE = 25
# The order is part of the view, and so of links, which must stay short.
_MOST_PUT_FIRST = 200
_PAGE, _FIRST = "overview-page", "overview-first"
_AT_THE_BASELINE = "Move a slider to see which words enter and leave each list."


def _put_first(session: Session) -> list[int]:
    """The documents that were most changed when the user asked. They keep their rows until the next time."""
    kept, n_documents = session.view.choice(HOME, _FIRST), len(session.counts.documents)
    if not isinstance(kept, list) or kept[:1] != [n_documents]:
        return []
    return list(dict.fromkeys(at for at in kept[1:] if type(at) is int and 0 <= at < n_documents))


def _most_changed(changes: ListChanges) -> list[int]:
    return changes.changed[:_MOST_PUT_FIRST].tolist()


def _bar(changes: ListChanges, order: np.ndarray, is_reordered: bool, n_done: int | None) -> str:
    """The buttons that would change the order, and how many documents are done."""
    most_changed = _most_changed(changes)
    parts = [] if n_done is None else [f"<b>{n_done:,} of {len(order):,} done</b>"]
    if most_changed != order[: len(most_changed)].tolist():
        which = " of the sample" * (len(changes.documents) < changes.out_of)
        parts.append(markup.button(f"Most changed{which} first", "most_changed", "", kind="order"))
    if is_reordered:
        parts.append(markup.button("Original order", "original_order", "", kind="order"))
    return f'<div class="wh-overview-bar">{"".join(parts)}</div>'


def show(session: Session) -> tuple[ViewToSave, Frames]:
    counts, top, listing, decisions = session.counts, session.view.top, session.listing, session.decisions
    heading, words = st.container(key="steady", gap=None), st.container(key="keywords")
    first, n_documents = _put_first(session), len(counts.documents)
    order = np.concatenate([first, np.delete(np.arange(n_documents), first)]).astype(int)
    documents = order[page_of(n_documents, _DOCUMENTS_A_PAGE, _PAGE, "Documents")]
    cells, shown = Cells.of_documents(counts, documents), tuple(documents.tolist())

    def everywhere(project: Project) -> ListChanges:
        return list_changes(counts, top, listing, decisions, project.baseline, project.weighting)

    def panels(project: Project) -> Frame:
        weighting, baseline, changes = project.weighting, project.baseline, everywhere(project)
        sentence = _AT_THE_BASELINE if in_effect(weighting) == in_effect(baseline) else changes.sentence()
        here = changes_in(counts, ComparedLists(top, listing, decisions, shown), baseline, weighting)
        reason = how_chosen(counts, weighting, bool(decisions), "their own document")
        faults = Scored(cells, weighting).faults()
        return {
            "overview-headline": headline(reason, weighting, session.shows_maths, sentence, faults)
            + _bar(changes, order, bool(first), len(decisions.done) if decisions else None),
            "overview": overview(here.lists, shown, changes=here, opens_ties=bool(decisions)),
        }

    def reorder(first: list[int] | None) -> None:
        session.choose(HOME, **{_FIRST: [n_documents, *first] if first else None, _PAGE: None})

    frame, weighting = panels(session.project), session.weighting
    with heading:
        panel(
            "overview-headline",
            frame["overview-headline"],
            most_changed=lambda _: reorder(_most_changed(everywhere(session.project))),
            original_order=lambda _: reorder(None),
        )
        with_names = left_out_line.with_names(session)
        names = left_out_line.show_names(
            session, lambda project: [rank_cells(cells, project.weighting, top, with_names)]
        )
    with words:
        panel("overview", frame["overview"])

    def chart() -> list[Figure]:
        title = titles_of(session.project).keywords_of(counts)
        return [small_multiples.of_documents(title, session.document_view, shown, weighting)]

    to_save = ViewToSave(
        f"keywords {session.project.files.label} {weighting_name(weighting)}",
        lambda progress: corpus_lists(counts, weighting, top, listing, decisions, progress=progress).table(),
        chart,
    )
    return to_save, lambda project: panels(project) | names(project)
