"""A word in the text around it."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np

from wordheft.counting import Counts, positions, spans
from wordheft.counting.finding.places import places_of
from wordheft.memo import remembered

_REACH = 110
_SNIPPET_WORDS = 25


@dataclass(frozen=True)
class Passage:
    # Text and highlighted text by turns, starting and ending with plain text.
    pieces: list[str]
    page: int | None


def occurrences(counts: Counts, document: int, word: str, chosen: slice) -> list[Passage]:
    marks = _marks(counts, document, word, positions(counts, document, word)[chosen])
    text = counts.corpus.text(document)
    return [Passage(_pieces(text, [mark]), counts.corpus.page_at(document, mark[0])) for mark in marks]


@remembered(64)
def snippet(counts: Counts, document: int, words: tuple[str, ...]) -> Passage:
    """The short stretch that holds the most of these words, among them the first one that occurs at all."""
    text = counts.corpus.text(document)
    found = {word: places for word in words if len(places := positions(counts, document, word))}
    if not found:
        return Passage(_pieces(text, [(0, 0)])[2:], counts.corpus.page_at(document, 0))
    anchors = next(iter(found.values()))
    windows = [
        np.searchsorted(places, [anchors - _SNIPPET_WORDS, anchors + _SNIPPET_WORDS])
        for places in found.values()
    ]
    best = int(np.sum([end > start for start, end in windows], axis=0).argmax())
    marks = [
        mark
        for (word, places), (start, end) in zip(found.items(), windows, strict=True)
        for mark in _marks(counts, document, word, places[start[best] : end[best]])
    ]
    # A phrase goes before the word that it starts with.
    marks.sort(key=lambda mark: (mark[0], -mark[1]))
    return Passage(_pieces(text, marks, _REACH // 2), counts.corpus.page_at(document, marks[0][0]))


def _marks(counts: Counts, document: int, word: str, places: np.ndarray) -> list[tuple[int, int]]:
    if not len(places):
        return []
    starts, sizes = places_of(counts, document, word)
    return spans(counts, document, places, sizes[np.searchsorted(starts, places)])


def _pieces(text: str, marks: list[tuple[int, int]], reach: int = _REACH) -> list[str]:
    start = max(marks[0][0] - reach, 0)
    pieces, at = [], start
    for begin, end in marks:
        if begin >= at:
            pieces += [text[at:begin], text[begin:end]]
            at = end
    pieces.append(text[at : at + reach])
    # Drop the words that the reach cut through.
    if start:
        pieces[0] = "… " + re.sub(r"^\S{0,30}\s", "", pieces[0])
    if at + reach < len(text):
        pieces[-1] = re.sub(r"\s\S{0,30}$", "", pieces[-1]) + " …"
    return pieces
