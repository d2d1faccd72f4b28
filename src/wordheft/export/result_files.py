"""Results as files: CSV for spreadsheets, and a sparse matrix for SciPy."""

from __future__ import annotations

import io
import json
import zipfile

import numpy as np
import pandas as pd
from scipy.sparse import save_npz

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.files.names import unique
from wordheft.memory import check_room, load_less
from wordheft.progress import Progress, silent
from wordheft.scoring.scores import score_matrix
from wordheft.scoring.weighting import Weighting

ROWS_AT_ONCE = 20_000
# At the peak, for each row of the long table of scores and for the text of each term.
_BYTES_A_SCORE, _BYTES_A_TERM = 80, 200
WIDE_DOCUMENTS = 200
WIDE_CELLS = 1_000_000
# What makes a spreadsheet run a cell; also after a separator that another country's spreadsheet splits on.
_FORMULA_START = r"(^|[;\t\n])(\s*[=+\-@])"


def _as_text(cells: pd.Series) -> pd.Series:
    # Python's CSV writer leaves a lone carriage return unquoted, where it would end the row.
    lines = cells.astype("str").str.replace(r"\r\n?", "\n", regex=True)
    return lines.str.replace(_FORMULA_START, r"\1'\2", regex=True)


def row_blocks(table: pd.DataFrame) -> list[pd.DataFrame]:
    """As text, a table takes several times its memory, so a long one is written bit by bit."""
    return [table.iloc[start : start + ROWS_AT_ONCE] for start in range(0, len(table) or 1, ROWS_AT_ONCE)]


def to_csv(table: pd.DataFrame, with_header: bool = True) -> str:
    """Numbers in full; text that a spreadsheet would run gets a leading apostrophe."""
    safe = table.copy()
    for place, kind in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(kind):
            safe.isetitem(place, _as_text(table.iloc[:, place]))
    # A label of the user's may have the name of one of our columns.
    header = with_header and unique(_as_text(table.columns.to_series()))
    return safe.to_csv(index=False, header=header, lineterminator="\n")


def spreadsheet(table: pd.DataFrame, progress: Progress = silent) -> bytes:
    first, *others = row_blocks(table)
    file = io.BytesIO()
    # Excel reads a CSV as UTF-8 only when it opens with a byte order mark.
    size = file.write(to_csv(first).encode("utf-8-sig"))
    check_room(size * len(others), "This file", load_less)
    for done, block in enumerate(others, 1):
        file.write(to_csv(block, with_header=False).encode())
        progress(done / len(others), "Writing the table")
    return file.getvalue()


def is_wide(counts: Counts) -> bool:
    return len(counts.documents) <= WIDE_DOCUMENTS and len(counts.documents) * counts.n_terms <= WIDE_CELLS


def matrix_table(counts: Counts, weighting: Weighting) -> pd.DataFrame:
    """A column for each document when that is small; otherwise a row for each score that is not 0."""
    n_bytes = _BYTES_A_SCORE * counts.matrix.nnz + _BYTES_A_TERM * counts.n_terms
    check_room(n_bytes, "The table of all scores", load_less)
    matrix = score_matrix(counts, weighting)
    terms = pd.array(term_names(counts).shown(np.arange(counts.n_terms)), dtype="str")
    if is_wide(counts):
        table = pd.DataFrame(matrix.T.toarray(), columns=list(counts.documents))
        table.insert(0, "term", terms, allow_duplicates=True)
        return table
    cells = matrix.tocoo()
    documents = pd.array(counts.documents, dtype="str")
    return pd.DataFrame({"document": documents[cells.row], "term": terms[cells.col], "score": cells.data})


def matrix_archive(counts: Counts, weighting: Weighting) -> bytes:
    check_room(_BYTES_A_TERM * counts.n_terms, "The list of all terms", load_less)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("matrix.npz", "w", force_zip64=True) as member:
            save_npz(member, score_matrix(counts, weighting), compressed=False)
        archive.writestr("documents.json", json.dumps(list(counts.documents), ensure_ascii=False))
        terms = term_names(counts).shown(np.arange(counts.n_terms))
        archive.writestr("terms.json", json.dumps(terms, ensure_ascii=False))
    return packed.getvalue()
