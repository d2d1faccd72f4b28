"""Documents as vectors: a window on the matrix, and which documents are alike."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.memo import memoised
from wordheft.memory import check_room, load_less
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.order import in_order
from wordheft.ranking.ranking import rank_cells
from wordheft.scoring.cells import Cells, in_blocks
from wordheft.scoring.scores import Scored, finite, vector_sizes
from wordheft.scoring.weighting import Weighting

_BINDING_WORDS = 5
_BYTES_A_CELL = 8


@dataclass(frozen=True)
class Neighbour:
    document: int
    similarity: float
    words: list[str]


def window(
    counts: Counts, weighting: Weighting, documents: np.ndarray, rows: int, listing: ListOptions
) -> tuple[np.ndarray, np.ndarray]:
    """Terms, and their scores in these documents: every term if they fit, or else each document's best."""
    cells = Cells.of_documents(counts, documents)
    if counts.n_terms <= rows:
        terms = np.arange(counts.n_terms)
    else:
        best = rank_cells(cells, weighting, max(rows // len(documents), 1), listing).cells.terms
        terms = np.array(list(dict.fromkeys(best.tolist())), dtype=np.int64)
    shown = cells.chosen(np.flatnonzero(np.isin(cells.terms, terms)))
    table = np.zeros((len(terms), len(documents)))
    table[_places(shown.terms, terms), _places(shown.documents, documents)] = Scored(shown, weighting).scores
    return terms, table


def _places(values: np.ndarray, among: np.ndarray) -> np.ndarray:
    sorter = np.argsort(among)
    return sorter[np.searchsorted(among, values, sorter=sorter)]


@memoised(1)
def _unit_vectors(counts: Counts, weighting: Weighting) -> csr_matrix:
    counted = counts.matrix
    check_room(_BYTES_A_CELL * counted.nnz, "Comparing all these documents", load_less)
    units = np.empty(counted.nnz)

    def fill(cells: Cells) -> None:
        scores, bounds = Scored(cells, weighting).before_norm, cells.bounds()
        lengths = vector_sizes("L2", scores, bounds)
        with np.errstate(all="ignore"):
            units[cells.where] = scores * np.repeat(finite(1 / lengths, len(lengths)), np.diff(bounds))

    in_blocks(counts, fill)
    return csr_matrix((units, counted.indices, counted.indptr), shape=counted.shape)


def similarities(counts: Counts, weighting: Weighting) -> np.ndarray:
    """The cosine of every pair of documents. Dense, so only for a small corpus."""
    vectors = _unit_vectors(counts, weighting)
    return (vectors @ vectors.T).toarray()


def neighbours(counts: Counts, weighting: Weighting, document: int, top: int) -> list[Neighbour]:
    vectors = _unit_vectors(counts, weighting)
    own = vectors[document].toarray().ravel()
    cosines = vectors @ own
    cosines[document] = 0
    alike = np.flatnonzero(cosines > 0)
    same = np.zeros(len(alike), dtype=int)
    found = []
    for other in alike[in_order(cosines[alike], same, same)[0][:top]]:
        cells = Cells.of_document(counts, int(other))
        shares = vectors.data[cells.where] * own[cells.terms]
        shared = np.flatnonzero(shares > 0)
        binding = cells.terms[shared[np.argsort(-shares[shared], kind="stable")[:_BINDING_WORDS]]]
        found.append(Neighbour(int(other), float(cosines[other]), term_names(counts).shown(binding)))
    return found
