"""How well the formula's own lists agree with decisions and right answers, and the search for better."""

from __future__ import annotations

import streamlit as st

from wordheft.figures import markup
from wordheft.figures.keyword_quality import quality_line
from wordheft.progress import Progress
from wordheft.project.deciding import without_decisions
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.tuning.climbing import Setting
from wordheft.tuning.cross_validation import Tuned
from wordheft.tuning.keyword_tuner import FEWEST_DOCUMENTS, tune_for_keywords
from wordheft.tuning.matching import matches_of
from wordheft.ui.controls import tuning_button
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.controls.widgets import row, say
from wordheft.wording import plural


def show(session: Session, page: LivePanels) -> None:
    """It draws nothing until there is something to judge by."""
    project, counts, marks, top = session.project, session.counts, session.marks, session.view.top
    if not (project.marks or project.done or marks.gold.keywords):
        return
    n_judged, n_needed = (
        len(matches_of(counts, marks).documents),
        min(FEWEST_DOCUMENTS, len(counts.documents)),
    )
    can_judge = n_judged >= (1 if marks.gold.keywords else n_needed)

    def tune(progress: Progress) -> Tuned:
        start = Setting(session.weighting, session.listing)
        return tune_for_keywords(session.counts, start, session.marks, top, progress=progress)

    search = f"keywords at {top}"
    with st.container(key="quality", gap="xsmall"):
        if answers := marks.gold.keywords.get(session.document):
            words = "; ".join(markup.isolated(forms[0]) for forms in answers)
            page.panel("answers", lambda _: f'<p class="wh-text"><b>Right answers:</b> {words}</p>')
        if can_judge:
            page.panel(
                "quality",
                lambda now: quality_line(counts, marks, top, now.listing, now.weighting, now.baseline),
            )
        elif session.decisions:
            say(
                f"Keep good keywords in {plural(n_needed, 'document')} ({n_judged} so far), and wordheft can "
                "judge the formula and find the best setting.",
                "muted",
            )
        with row():
            if can_judge:
                tuning_button.show(session, search, tune)
            has_phrases = marks.gold.has_phrases or any(
                mark.is_good and " " in mark.word for mark in marks.decided
            )
            if can_judge and has_phrases and session.words.phrases == 1:
                st.button(
                    "Count phrases and merge word forms",
                    type="tertiary",
                    help="Some good keywords are phrases, and only single words are being counted.",
                    on_click=lambda: session.change_words(phrases=4, stem=True),
                )
            if session.decisions:
                _take_back_button(session, "Take back all decisions", here=True)
        tuning_button.verdict(session, page, search)
        if aside := len(without_decisions(project, counts, here=True).marks):
            with row(vertical_alignment="center"):
                say(f"Set aside for documents that are not here now: {plural(aside, 'decision')}.", "muted")
                _take_back_button(session, "Take those back", here=False)


def _take_back_button(session: Session, label: str, here: bool) -> None:
    def update(project: Project) -> Project:
        return without_decisions(project, session.counts, here=here)

    st.button(label, type="tertiary", on_click=session.change, args=("take back the decisions", update))
