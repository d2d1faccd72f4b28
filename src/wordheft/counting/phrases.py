"""Count words and phrases by sorting each position by the words that follow it.

Equal phrases of any length then lie side by side, in the order of their text. Positions are taken a range
of first words at a time, which bounds the memory and leaves nothing to merge.
"""

from dataclasses import replace
from itertools import repeat

import numpy as np
from scipy import sparse

from wordheft.counting.arrays import (
    batches,
    changes,
    count_cells,
    in_threads,
    offsets_of,
    runs,
)
from wordheft.counting.cutting.rules import BREAK, TOUCHING
from wordheft.counting.cutting.stream import Passage
from wordheft.counting.tally import Tally
from wordheft.counting.terms import UNIT, Rivals, Terms
from wordheft.counting.units.vocabulary import Vocabulary
from wordheft.progress import Progress

POSITIONS_AT_ONCE = 200_000
# Each range costs a scan of the corpus, so their number must not grow with it.
_MOST_RANGES = 100


def windows(passage: Passage, units: np.ndarray, starts: np.ndarray, width: int) -> np.ndarray:
    """For each start a row of the units from there on, with 0 from the point where a phrase must end."""
    rows = np.empty((len(starts), width), np.int32, order="F")
    rows[:, 0] = units[starts]
    for n in range(1, width):
        goes_on = (rows[:, n - 1] != 0) & (passage.gaps.take(starts + n, mode="clip") != BREAK)
        rows[:, n] = units.take(starts + n, mode="clip") * goes_on
    return rows


def count_phrases(vocabulary: Vocabulary, progress: Progress) -> Tally:
    passage, units = _whole_corpus(vocabulary, progress)
    unit_of = vocabulary.unit_of[: len(vocabulary.stream.frequency)]
    frequency = (
        np.bincount(unit_of, vocabulary.stream.frequency, len(vocabulary.units)) * vocabulary.is_content
    )
    jobs = batches(offsets_of(frequency.astype(np.int64)), max(POSITIONS_AT_ONCE, len(units) // _MOST_RANGES))

    def count_range(firsts: range) -> tuple[sparse.csr_matrix, Terms, Rivals]:
        starts = np.flatnonzero((units >= firsts.start) & (units < firsts.stop))
        return _count_from(vocabulary, passage, units, starts[vocabulary.is_content[units[starts]]])

    matrices, tables, rivals = [], [], []
    for matrix, table, spellings in in_threads(count_range, jobs):
        matrices.append(matrix)
        tables.append(table)
        rivals.append(spellings)
        progress(0.2 + 0.75 * len(tables) / len(jobs), "Counting phrases")
    terms = Terms(
        np.concatenate([table.units for table in tables], dtype=UNIT),
        np.concatenate([table.spelled for table in tables]),
    )
    all_rivals = Rivals.joined(rivals, offsets_of(np.array([len(table) for table in tables])))
    tables.clear()
    rivals.clear()
    by_term = sparse.vstack(matrices, format="csr")
    return Tally(vocabulary, by_term.T.tocsr(), terms, np.diff(by_term.indptr).astype(np.int64), all_rivals)


def _whole_corpus(vocabulary: Vocabulary, progress: Progress) -> tuple[Passage, np.ndarray]:
    stream = vocabulary.stream
    starts = offsets_of(vocabulary.n_words)
    words, units = np.empty((2, starts[-1]), np.int32)
    gaps = np.full(starts[-1] + 1, BREAK, np.uint8)

    def fill(documents: range) -> None:
        part, place = vocabulary.passage(documents), slice(starts[documents.start], starts[documents.stop])
        words[place], gaps[place], units[place] = part.words, part.gaps[:-1], vocabulary.usable_units(part)

    for done, _ in enumerate(in_threads(fill, stream.batches), 1):
        progress(0.2 * done / len(stream.batches), "Finding where phrases end")
    return Passage(words, gaps, starts), units


def _count_from(
    vocabulary: Vocabulary, passage: Passage, units: np.ndarray, starts: np.ndarray
) -> tuple[sparse.csr_matrix, Terms, Rivals]:
    """The terms that begin at these positions, their counts as term × document, and their spellings."""
    width = vocabulary.spelling.options.phrases
    rows = windows(passage, units, starts, width)
    documents = passage.documents_at(starts)
    order = _order_of_rows(rows, len(vocabulary.units))
    rows, starts, documents = rows[order], starts[order], documents[order]

    is_term = vocabulary.is_content[rows]
    is_new = is_term & np.logical_or.accumulate(np.column_stack([changes(each) for each in rows.T]), axis=1)
    numbers = np.cumsum(is_new).reshape(rows.shape) - 1
    n_terms, n_documents = int(is_new.sum()), len(passage.starts) - 1
    terms = Terms(np.zeros((n_terms, width), UNIT), np.zeros((n_terms, width), np.int32))
    cells, parts = [], []
    for n in range(width):
        found, new = np.flatnonzero(is_term[:, n]), np.flatnonzero(is_new[:, n])
        groups, columns = np.cumsum(is_new[found, n]) - 1, numbers[new, n]
        terms.units[columns, : n + 1] = rows[new, : n + 1]
        terms.spelled[columns], part = _spellings(vocabulary, passage, starts[found], n + 1, groups)
        parts.append(replace(part, terms=columns[part.terms]))
        cells.append((columns[groups], documents[found]))
    term_ids, in_documents = np.concatenate(cells, axis=1)
    rivals = Rivals.joined(parts, repeat(0))
    contested, winners = rivals.winners()
    terms.spelled[contested] = winners
    return count_cells(term_ids, in_documents, (n_terms, n_documents)), terms, rivals


def _order_of_rows(rows: np.ndarray, n_units: int) -> np.ndarray:
    """Sorting by one number is several times quicker than by two, and a row mostly fits into one."""
    firsts, *others = rows.T
    keys = [(firsts - firsts.min(initial=n_units)).astype(np.int64)]
    for column in others:
        if (int(keys[-1].max(initial=0)) + 1) * n_units < 2**63:
            keys[-1] = keys[-1] * n_units + column
        else:
            keys.append(column.astype(np.int64))
    return np.argsort(keys[0]) if len(keys) == 1 else np.lexsort(keys[::-1])


def _spellings(
    vocabulary: Vocabulary, passage: Passage, starts: np.ndarray, n_words: int, groups: np.ndarray
) -> tuple[np.ndarray, Rivals]:
    """For each group of occurrences one way in which it is written, and all the ways where it has several."""
    places = np.arange(n_words)[:, None] + starts
    words = passage.words[places]
    for outer, without_clitic in vocabulary.outer_spellings:
        words[outer] = without_clitic[words[outer]]
    words[1:][passage.gaps[places[1:]] == TOUCHING] *= -1

    # Should two spellings of one term ever share a hash, the one shown is still one that occurs.
    hashes = np.zeros(len(starts), np.uint32)
    for column in words:
        hashes = hashes * np.uint32(2654435761) + column.view(np.uint32)
    keys = groups << 32 | hashes
    order = np.argsort(keys, kind="stable")
    firsts, votes = runs(keys[order])
    samples = order[firsts]
    spelled = np.zeros((len(samples), vocabulary.spelling.options.phrases), np.int32)
    spelled[:, :n_words] = words[:, samples].T
    group_firsts, n_spellings = runs(groups[samples])
    is_rival = np.repeat(n_spellings > 1, n_spellings)
    rivals = Rivals(
        groups[samples[is_rival]],
        spelled[is_rival],
        vocabulary.is_lower[np.abs(spelled[is_rival, :n_words])].sum(axis=1, dtype=np.uint8),
        np.repeat(np.arange(is_rival.sum(), dtype=np.int32), votes[is_rival]),
        starts[order[np.repeat(is_rival, votes)]].astype(np.uint32),
    )
    return spelled[group_firsts], rivals
