"""What the counts alone do not tell about a term in a document: where it stands, and in what company."""

from functools import cached_property
from threading import Lock
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wordheft.counting.arrays import in_threads, runs
from wordheft.counting.nouns import NounPhrases
from wordheft.counting.phrases import windows
from wordheft.counting.rules import BREAK
from wordheft.counting.spelling import Kind
from wordheft.counting.stream import Passage
from wordheft.counting.terms import Terms
from wordheft.counting.vocabulary import Vocabulary
from wordheft.errors import WordheftError

_OF_TERMS = ("words", "stops")
_OF_POSITIONS = ("first", "alone", "burst")
_OF_GRAMMAR = ("noun",)
_NAMES = _OF_TERMS + _OF_POSITIONS + _OF_GRAMMAR
_ARRAYS_KEPT = 120


class _Occurrences(NamedTuple):
    """Those of some documents' terms, as a run for each entry of the matrix."""

    passage: Passage
    units: np.ndarray
    starts: np.ndarray
    sizes: np.ndarray
    # Of each run.
    firsts: np.ndarray
    counts: np.ndarray


class Quantities:
    """Each is worked out when first asked for, and is aligned with the matrix's entries."""

    def __init__(self, vocabulary: Vocabulary, terms: Terms, matrix: sparse.csr_matrix) -> None:
        self._vocabulary, self._terms, self._matrix = vocabulary, terms, matrix
        self._of_corpus: dict[str, np.ndarray] = {}
        self._of_documents: dict[tuple[str, int], np.ndarray] = {}
        self._corpus_lock, self._documents_lock, self._grammar_lock = Lock(), Lock(), Lock()

    def get(self, name: str, document: int | None) -> np.ndarray:
        if name not in _NAMES:
            raise WordheftError(f"There is no quantity “{name}”; choose one of {', '.join(_NAMES)}.")
        if document is None:
            with self._corpus_lock:
                if name not in self._of_corpus:
                    self._of_corpus |= self._measure(name, self._vocabulary.stream.batches)
            return self._of_corpus[name]
        if name in self._of_corpus:
            return self._of_corpus[name][self._entries(range(document, document + 1))]
        with self._documents_lock:
            kept = self._of_documents
            if (name, document) not in kept:
                measured = self._measure(name, [range(document, document + 1)])
                kept.update({(each, document): values for each, values in measured.items()})
            kept[name, document] = values = kept.pop((name, document))
            while len(kept) > _ARRAYS_KEPT:
                del kept[next(iter(kept))]
            return values

    def _entries(self, documents: range) -> slice:
        return slice(self._matrix.indptr[documents.start], self._matrix.indptr[documents.stop])

    def _measure(self, name: str, jobs: list[range]) -> dict[str, np.ndarray]:
        """That quantity, and those that come at no further cost."""
        measures = {
            _OF_TERMS: self._of_terms,
            _OF_POSITIONS: self._of_positions,
            _OF_GRAMMAR: self._of_grammar,
        }
        names, measure = next(group for group in measures.items() if name in group[0])
        table = np.concatenate(list(in_threads(measure, jobs)), axis=1, dtype=float)
        table.flags.writeable = False
        return dict(zip(names, table, strict=True))

    def _of_terms(self, documents: range) -> np.ndarray:
        units = self._terms.units[self._matrix.indices[self._entries(documents)]].T.astype(
            np.int32, order="C"
        )
        is_stop = (units != 0) & (self._vocabulary.kinds[units] == Kind.STOP_WORD)
        return np.array([(units != 0).sum(axis=0), is_stop.sum(axis=0)], np.uint8)

    def _by_entry(self, documents: range) -> _Occurrences:
        passage = self._vocabulary.passage(documents)
        units = self._vocabulary.usable_units(passage)
        terms = self._terms.take(_distinct(self._matrix.indices[self._entries(documents)]))
        starts, sizes, rows = self._occurrences(passage, units, terms)
        cells = passage.documents_at(starts) * len(terms) + rows
        order = np.argsort(cells, kind="stable")
        return _Occurrences(passage, units, starts[order], sizes[order], *runs(cells[order]))

    def _of_grammar(self, documents: range) -> np.ndarray:
        passage, _, starts, sizes, firsts, counts = self._by_entry(documents)
        with self._grammar_lock:
            noun_phrases = self._noun_phrases
        return np.array([np.add.reduceat(noun_phrases.likeness(passage, starts, sizes), firsts) / counts])

    @cached_property
    def _noun_phrases(self) -> NounPhrases:
        return NounPhrases(self._vocabulary)

    def _of_positions(self, documents: range) -> np.ndarray:
        vocabulary = self._vocabulary
        passage, units, starts, sizes, firsts, counts = self._by_entry(documents)
        in_document = passage.documents_at(starts[firsts])

        # An edge is a gap with punctuation in it, or with a word that is not counted on that side.
        is_content = vocabulary.is_content[units]
        opens = (passage.gaps == BREAK) | np.append(True, ~is_content)
        closes = (passage.gaps == BREAK) | np.append(~is_content, True)
        if vocabulary.spelling.elides:
            elided = np.flatnonzero(vocabulary.bare[passage.words] != passage.words)
            opens[elided] = closes[elided] = True
        alone = np.add.reduceat(opens[starts] & closes[starts + sizes], firsts, dtype=np.int64) / counts
        burst = _burst(starts, firsts, counts, np.diff(passage.starts)[in_document])
        return np.array([starts[firsts] - passage.starts[in_document], alone, burst])

    def _occurrences(self, passage: Passage, units: np.ndarray, terms: Terms) -> np.ndarray:
        """The start, number of words and row in `terms` of each occurrence; in text order for each term."""
        is_content = self._vocabulary.is_content
        starts = np.flatnonzero(is_content[units])
        following = windows(passage, units, starts, terms.units.shape[1])
        single = np.flatnonzero(~terms.units[:, 1:].any(axis=1))
        row_of_unit = np.full(len(is_content), -1)
        row_of_unit[terms.units[single, 0]] = single
        found = [(starts, np.ones_like(starts), row_of_unit[following[:, 0]])]
        for size in range(2, following.shape[1] + 1):
            whole = np.flatnonzero(is_content[following[:, size - 1]])
            found.append((starts[whole], np.full_like(whole, size), terms.rows_of(following[whole, :size])))
        table = np.concatenate(found, axis=1)
        return table[:, table[2] >= 0]


def _distinct(values: np.ndarray) -> np.ndarray:
    in_order = np.sort(values)
    return in_order[runs(in_order)[0]]


def _burst(positions: np.ndarray, firsts: np.ndarray, counts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The clustering score C of Carpena et al. 2009, for each run of positions."""
    gaps = np.diff(positions, prepend=0)
    gaps[firsts] = 0
    defined = (counts > 3) & (counts < lengths)
    n = counts[defined].astype(float)
    total, squares = (np.add.reduceat(each, firsts)[defined].astype(float) for each in (gaps, gaps**2))
    variation = np.sqrt(np.maximum(squares * (n - 1) - total**2, 0)) / total
    sigma = variation / np.sqrt(1 - n / lengths[defined])
    burst = np.zeros(len(counts))
    burst[defined] = (sigma - (2 * n - 1) / (2 * n + 2)) * np.sqrt(n) * (1 + 2.8 * n**-0.865)
    return burst
