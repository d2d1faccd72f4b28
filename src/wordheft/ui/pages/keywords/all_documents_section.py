"""Every document's list on one page."""

from __future__ import annotations

import numpy as np
import streamlit as st

from wordheft.export.result_files import spreadsheet
from wordheft.figures.home_panels import headline
from wordheft.figures.overview import overview
from wordheft.project.session import Session
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ranking.narration import weighting_name
from wordheft.ranking.ranking import rank_cells, rank_corpus
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored
from wordheft.ui.controls import left_out_line
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.widgets import page_of
from wordheft.ui.live.panels import panel

_DOCUMENTS_A_PAGE = 25


def show(session: Session) -> None:
    counts, weighting, top, listing = session.counts, session.weighting, session.view.top, session.listing
    heading, words = st.container(), st.container(key="keywords")
    shown = page_of(len(counts.documents), _DOCUMENTS_A_PAGE, "overview-page", "Documents")
    documents = np.arange(shown.start, shown.stop)
    cells = Cells.of_documents(counts, documents)
    with heading:
        sentence = "Click a document to open it, a word to have it explained, or × to hide a word everywhere."
        panel("overview-headline", headline(weighting, sentence, Scored(cells, weighting).faults()))
        with_names = left_out_line.with_names(session)
        left_out_line.show_names(session, lambda _: [rank_cells(cells, weighting, top, with_names)])
    with words:
        panel(
            "overview", overview(KeywordLists(rank_cells(cells, weighting, top, listing)), documents.tolist())
        )
    download(
        "Download CSV",
        lambda: spreadsheet(rank_corpus(counts, weighting, top, listing).table()),
        f"{file_name('keywords', session.project.files.label, weighting_name(weighting))}.csv",
        "csv-all",
    )
