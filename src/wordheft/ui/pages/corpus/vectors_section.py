"""Documents as vectors: the matrix, and which are alike."""

from __future__ import annotations

import numpy as np
import streamlit as st

from wordheft.counts.lookup.term_names import term_names
from wordheft.export.result_files import is_wide, matrix_archive, matrix_table, spreadsheet
from wordheft.figures import markup
from wordheft.figures.bar_list import BarList
from wordheft.figures.matrices import score_grid, similarity_grid
from wordheft.project.session import Session
from wordheft.ranking.narration import why_no_keywords
from wordheft.ranking.vectors import neighbours, similarities, window
from wordheft.ui.controls.downloads import download
from wordheft.ui.controls.figure_controls import draw, save_buttons
from wordheft.ui.controls.picker import document_picker
from wordheft.ui.controls.widgets import is_open, page_of, part_switch, row, say
from wordheft.ui.live.panels import panel
from wordheft.wording import plural

_COLUMNS, _ROWS = 20, 60
# Beyond this, a window on the matrix shows little but zeros.
_MOST_DOCUMENTS_SHOWN = 100
_HEAT_MAP_DOCUMENTS = 30
_NEIGHBOURS = 5


def show(session: Session) -> None:
    part_switch(session, st.toggle, "Show the matrix of scores", "matrix", "similar")
    (_matrix if is_open(session, "matrix") else _similar)(session)


def _matrix(session: Session) -> None:
    counts, weighting = session.counts, session.weighting
    with row():
        layout = "a column for each document" if is_wide(counts) else "a row for each score"
        download(
            "Download CSV",
            lambda: spreadsheet(matrix_table(counts, weighting)),
            "matrix.csv",
            "matrix-csv",
            help=f"The whole matrix, with {layout}.",
        )
        download(
            "Download for SciPy",
            lambda: matrix_archive(counts, weighting),
            "matrix.zip",
            "matrix-zip",
            help="A zip of matrix.npz, for scipy.sparse.load_npz, with its terms and documents as JSON.",
        )
    if len(counts.documents) > _MOST_DOCUMENTS_SHOWN:
        filled = counts.matrix.nnz / len(counts.documents) / counts.n_terms
        say(
            f"The matrix has {plural(len(counts.documents), 'document')} by "
            f"{plural(counts.n_terms, 'term')}, and {filled:.1%} of its cells hold a count. "
            "That is too large to read here, but the downloads are whole."
        )
        return
    shown = page_of(len(counts.documents), _COLUMNS, "matrix-page", "Documents")
    terms, scores = window(counts, weighting, np.arange(shown.start, shown.stop), _ROWS, session.listing)
    if not len(terms):
        say(why_no_keywords(counts, weighting, shown.start, session.listing), "problem")
        return
    part = (
        f"All {plural(counts.n_terms, 'term')} are"
        if len(terms) == counts.n_terms
        else f"Of {plural(counts.n_terms, 'term')}, these documents' top {len(terms)} are"
    )
    say(f"Each column is a document written as numbers, its vector. {part} shown.", "muted")
    draw(
        "matrix",
        score_grid(
            "Each term's score in each document",
            term_names(counts).shown(terms),
            counts.documents[shown],
            scores,
            "",
        ),
    )


def _similar(session: Session) -> None:
    counts, weighting = session.counts, session.weighting
    if len(counts.documents) == 1:
        say(
            "One document has none to be compared with. "
            "Add more, or split it under “What a document is”, on the first tab.",
            "problem",
        )
        return
    with row():
        document_picker(session)
    nearest = neighbours(counts, weighting, session.document, _NEIGHBOURS)
    rows = [
        (
            markup.button(counts.documents[near.document], "choose", near.document),
            markup.bar(near.similarity, f"{near.similarity:.3f}"),
            " ".join(f'<span class="wh-chip">{markup.word(word)}</span>' for word in near.words),
        )
        for near in nearest
    ]
    table = markup.table(
        "Nearest documents", ("document", "cosine similarity, 0 to 1", "the words that bind them"), rows
    )
    nothing = markup.paragraph("No other document shares a keyword with this one under this weighting.")
    title = f"Nearest to {session.document_name}"
    panel("neighbours", markup.heading(title) + (table if rows else nothing))
    if rows:
        names = [counts.documents[near.document] for near in nearest]
        bars = BarList(names, [near.similarity for near in nearest])
        save_buttons("neighbours", bars.plot(title, "cosine similarity"))
    if len(counts.documents) <= _HEAT_MAP_DOCUMENTS:
        draw("similarity", similarity_grid(counts.documents, similarities(counts, weighting)))
    else:
        say(
            f"A heat map of every pair is drawn for up to {_HEAT_MAP_DOCUMENTS} documents. "
            "Join them under “What a document is”, on the first tab, to get one.",
            "muted",
        )
