"""One query's hits on the left, and the quality over all queries on the right."""

from __future__ import annotations

import streamlit as st

from wordheft.project.session import Session
from wordheft.retrieval.judged import judged_of
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.live.frames import Frames
from wordheft.ui.pages.search import hits_section, measures_section, query_file_picker


def show(session: Session) -> Frames | None:
    page = LivePanels(session)
    judged = judged_of(session.counts.corpus, session.project.marked_queries)
    left, right = st.columns((5, 6), gap="medium")
    with left, st.container(key="hits"):
        hits_section.show(session, page, judged)
    with right, st.container(key="search-quality"):
        measures_section.show(session, page, judged)
        query_file_picker.show(session)
    return page.frame if page.is_complete else None
