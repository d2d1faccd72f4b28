"""The heat maps: what-if, rank shifts, measures, overlap, similarity and scores."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import copysign, log2

import numpy as np

from wordheft.counts.lookup.term_names import term_names
from wordheft.figures import markup
from wordheft.figures.grid import Cell, Grid
from wordheft.groups.contrast import Contrast
from wordheft.progress import report_progress
from wordheft.ranking.shifts import RankMatrix
from wordheft.ranking.ties import Standing
from wordheft.ranking.what_if import ImaginaryCorpus
from wordheft.scoring.keyness import MEASURES, Measure
from wordheft.scoring.weighting import Weighting
from wordheft.wording import plural, readable

_LEADERS = 3
MEASURES_NOTE = (
    "Each cell is a rank, with its rise ▲ or fall ▼ from the baseline. The rows are the current and the "
    f"baseline’s top words, and every measure’s first {_LEADERS}. ★ stays on top under every measure."
)
BEFORE_DECISIONS = "These are the formula's own ranks, before what you have kept, rejected or marked as done."
_SHARED = "= marks a rank that several words share."


def _change_cell(change: float) -> Cell:
    if round(change * 100) == 0:
        label = "≈0%" if change else "0%"
    else:
        label = f"{change:+.0%}" if abs(change) < 10 else f"×{readable(change + 1, 2)}"
    return Cell(label.replace("-", "−"), log2(max(change + 1, 0.01)) / 2)


@lru_cache(maxsize=4096)
def _rank_cell(rank: int, baseline_rank: int, label: str = "") -> Cell:
    if rank and baseline_rank:
        tone = log2(baseline_rank / rank)
        tone = copysign(0.12 + abs(tone) / 4, tone) if tone else 0
    else:
        tone = bool(rank) - bool(baseline_rank)
    return Cell(label or str(rank or "–"), tone, markup.shift_text(rank, baseline_rank))


def _rank_rows(standings: Sequence[Standing], baseline: Standing) -> list[list[Cell]]:
    """A column for each standing."""
    columns = [
        list(map(_rank_cell, each.rank.tolist(), each.compared_with(baseline).tolist(), each.labels()))
        for each in standings
    ]
    return list(map(list, zip(*columns, strict=True)))


def _has_shared_ranks(standings: Sequence[Standing]) -> bool:
    return any((each.last > each.rank).any() for each in standings)


def what_if_grid(
    title: str, imaginary: ImaginaryCorpus, weighting: Weighting, ranks_against: Weighting | None = None
) -> Grid:
    """Score changes against the reference word or, with `ranks_against`, rank changes against that."""
    count, df = imaginary.reference
    changes = imaginary.changes(weighting)
    if changes is not None and ranks_against is None:
        cells = [[_change_cell(change) for change in row] for row in changes.tolist()]
        note = f"Against the word with count {count:,}, df {df:,}."
    else:
        before = imaginary.ranks(ranks_against or weighting).tolist()
        after = imaginary.ranks(weighting).tolist()
        cells = [list(map(_rank_cell, *rows)) for rows in zip(after, before, strict=True)]
        note = "Ranks among these imaginary words; tied words share a rank."
        if ranks_against is None:
            note = "Ranks are shown, since the reference word scores 0."
    if count in imaginary.counts and df in imaginary.dfs:
        row, column = imaginary.dfs.index(df), imaginary.counts.index(count)
        cells[row][column] = cells[row][column]._replace(outlined=True)
    rows, columns = [f"df {df:,}" for df in imaginary.dfs], [f"{count:,}" for count in imaginary.counts]
    return Grid(title, "count →", rows, columns, cells, note=note, is_imaginary=True)


def rank_grid(title: str, matrix: RankMatrix, current: str, column_action: str = "") -> Grid:
    """The column named `current` is outlined, and stays in sight."""
    cells = _rank_rows(matrix.standings, matrix.baseline)
    rows = [
        f"{mark.label} ({mark.kind})" if mark else word
        for word, mark in zip(matrix.words, matrix.marks, strict=True)
    ]
    word_of = dict(zip(rows, matrix.words, strict=True))
    starred = frozenset(row for row, stays in zip(rows, matrix.always_top, strict=True) if stays)
    notes = [
        "Each cell is a rank, with its rise ▲ or fall ▼ from the baseline. ★ stays on top in every column."
    ]
    if matrix.is_decided:
        notes.insert(0, BEFORE_DECISIONS)
    if _has_shared_ranks(matrix.standings):
        notes.append(_SHARED)
    if matrix.cut:
        notes.append(f"Not shown: {plural(matrix.cut, 'more word')} on top in some other column.")
    if matrix.n_hidden:
        notes.append(f"Hidden, and so not ranked: {plural(matrix.n_hidden, 'word')}.")
    return Grid(
        title,
        "word",
        rows,
        matrix.columns,
        cells,
        True,
        lambda row: markup.button(row, "word", word_of[row]),
        starred,
        note=" ".join(notes),
        column_action=column_action,
        pinned=current,
    )


def measure_grid(contrast: Contrast, measure: Measure, baseline: Measure, top: int) -> Grid:
    """One side's words by all the measures, which share the current positions of the sliders."""
    measures = [measure.changed(name=name).in_effect for name in MEASURES]
    lists = [(baseline, top), (measure, top), *((each, _LEADERS) for each in measures)]
    found = np.concatenate([contrast.ranking(each, length).above_tie.terms for each, length in lists])
    terms = np.array(list(dict.fromkeys(found.tolist())), np.intp)
    before = contrast.standing(baseline, terms, top).rank
    terms = terms[np.argsort(np.where(before > 0, before, np.inf), kind="stable")]
    words = term_names(contrast.counts).shown(terms)
    standings: list[Standing] = []
    for each in measures:
        report_progress(len(standings) / len(measures), "Ranking by each measure")
        standings.append(contrast.standing(each, terms, top))
    stays = np.logical_and.reduce([each.is_top for each in standings])
    return Grid(
        f"{contrast.title}, by measure",
        "word",
        words,
        list(MEASURES),
        _rank_rows(standings, contrast.standing(baseline, terms, top)),
        row_html=lambda word: markup.button(word, "hits", word, scope=contrast.own.scope),
        starred=frozenset(word for word, is_starred in zip(words, stays, strict=True) if is_starred),
        note=_SHARED * _has_shared_ranks(standings),
        known_as=f"{contrast.known_as}, by measure",
    )


def overlap_grid(title: str, names: Sequence[str], shares: np.ndarray, note: str) -> Grid:
    cells = [[Cell(f"{share:.0%}", share**2) for share in row] for row in shares.tolist()]
    return Grid(title, "weighting", names, names, cells, signed=False, note=note)


def similarity_grid(names: Sequence[str], cosines: np.ndarray) -> Grid:
    strongest = float(np.abs(cosines - np.diag(np.diag(cosines))).max()) or 1
    cells = [
        [
            Cell(f"{cosine:z.2f}", 0 if row == column else cosine / strongest)
            for column, cosine in enumerate(cosines[row])
        ]
        for row in range(len(names))
    ]
    note = "Cosine similarity: 1 is the same mix of keywords, and 0 is no keyword in common."
    title = "How alike each pair of documents is"
    return Grid(title, "document", names, names, cells, signed=False, slanted=len(names) > 5, note=note)


def score_grid(
    title: str, words: Sequence[str], documents: Sequence[str], scores: np.ndarray, note: str
) -> Grid:
    highest = float(np.abs(scores).max(initial=0)) or 1
    cells = [
        [Cell(readable(score, 2), copysign(abs(score / highest) ** 0.5, score)) for score in row]
        for row in scores.tolist()
    ]
    return Grid(
        title, "term", words, documents, cells, False, markup.word, slanted=len(documents) > 5, note=note
    )
