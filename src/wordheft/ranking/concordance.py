"""A word in the text around it: in one document, or every hit in the selection, each on a line."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import WordHits, hits_of, places_of, positions, spans
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.memo import memoised
from wordheft.ranking.quotes import QuotedText, Span, marks_in, quoted_text
from wordheft.wording import plural

# The characters on each side of a hit.
_LINE_REACH, _PASSAGE_REACH = 90, 110
_SNIPPET_WORDS = 25


@memoised(12)
def every_hit(counts: Counts, word: str) -> WordHits:
    return hits_of(counts, word)


def hits_sentence(hits: WordHits, word: str, members: np.ndarray | None = None, which: str = "") -> str:
    """About all the documents, or about the `members`, which `which` describes."""
    counts = hits.counts
    documents = hits.documents if members is None else hits.documents[members[hits.documents]]
    n_documents = len(counts.documents) if members is None else int(members.sum())
    among = (
        f"{plural(n_documents, 'selected document' if counts.is_filtered else 'document')} {which}".strip()
    )
    if (sought := TermLookup(counts).without_signs(word)) == "":
        return f"“{word}” is no word, and signs and emoji are not counted."
    word = sought or word
    if not len(documents):
        return f"“{word}” occurs in none of the {among}."
    n_holding = f"{len(np.unique(documents)):,} of{' the' * bool(which)}"
    return f"“{word}” occurs {plural(len(documents), 'time')}, in {n_holding} {among}."


@dataclass(frozen=True)
class ConcordanceLine:
    document: int
    span: Span
    page: int | None
    left: str
    hit: str
    right: str


@memoised(2)
def sorted_hits(hits: WordHits, order: str, label: str | None = None) -> np.ndarray:
    """By a label, or alphabetically by the words on one side, nearest first. Hits without any come last."""
    if order == "label" and label:
        codes = label_of(hits.counts.corpus, label).codes[hits.documents]
        return np.lexsort((codes, codes < 0))
    if order not in ("left", "right"):
        return np.arange(len(hits))
    neighbours = hits.left if order == "left" else hits.right
    words, places = np.unique(neighbours, return_inverse=True)
    keys = [_sort_key(word) for word in hits.written(words)]
    rank_of = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    ranks = np.array([rank_of[key] for key in keys], np.intp)[places.reshape(neighbours.shape)]
    return np.lexsort(ranks.T[::-1])


def _sort_key(word: str) -> tuple[bool, str, str]:
    folded = word.casefold()
    # So that “Änderung” stands among the words with A.
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", folded) if not unicodedata.combining(sign))
    return not word, plain, folded


def lines(hits: WordHits, chosen: np.ndarray) -> list[ConcordanceLine]:
    corpus = hits.counts.corpus
    text_of = lru_cache(maxsize=1)(corpus.text)
    # Document by document, so that each text is decoded once.
    in_text_order = np.sort(chosen)
    found = {}
    for hit, document, (start, end) in zip(
        in_text_order.tolist(), hits.documents[in_text_order].tolist(), hits.spans(in_text_order), strict=True
    ):
        text = text_of(document)
        left, right = text[max(start - _LINE_REACH, 0) : start], text[end : end + _LINE_REACH]
        # Drop the words that the reach cut through.
        if start > _LINE_REACH:
            left = "… " + re.sub(r"^\S{0,30}\s", "", left)
        if end + _LINE_REACH < len(text):
            right = re.sub(r"\s\S{0,30}$", "", right) + " …"
        pieces = (re.sub(r"\s+", " ", piece) for piece in (left, text[start:end], right))
        found[hit] = ConcordanceLine(document, (start, end), corpus.page_at(document, start), *pieces)
    return [found[hit] for hit in chosen.tolist()]


def concordance_table(hits: WordHits, chosen: np.ndarray) -> pd.DataFrame:
    """A row for each of these hits, with all the labels of its document, and last its whole sentence."""
    counts, found = hits.counts, lines(hits, chosen)
    # Document by document, so that each is cut into sentences once.
    sentences = {
        line: str(quoted_text(counts, line.document).around(line.span))
        for line in sorted(found, key=lambda line: line.document)
    }
    columns = {
        "left": [line.left.strip() for line in found],
        "hit": [line.hit for line in found],
        "right": [line.right.strip() for line in found],
    }
    table = _labelled(counts, hits.documents[chosen], [line.page for line in found], columns)
    name = "sentence (text)" if "sentence" in table else "sentence"
    return table.assign(**{name: [sentences[line] for line in found]})


def documents_table(counts: Counts, documents: np.ndarray, words: Sequence[str]) -> pd.DataFrame:
    """A row for each of these documents, with the passage that stands for it, and all its labels."""
    pages, passages = [], []
    for document, marks in zip(documents.tolist(), marks_in(counts, documents, words), strict=True):
        quote = QuotedText(counts, document, counts.corpus.text(document)).excerpt(marks)
        pages.append(quote.page)
        passages.append(str(quote))
    return _labelled(counts, documents, pages, {"passage": passages})


def _labelled(
    counts: Counts, documents: np.ndarray, pages: list[int | None], columns: dict[str, list[str]]
) -> pd.DataFrame:
    names = [counts.documents[document] for document in documents.tolist()]
    table = pd.DataFrame({"document": names, "page": pd.array(pages, dtype="Int64"), **columns})
    if table["page"].isna().all():
        del table["page"]
    labels = counts.corpus.metadata.iloc[documents].reset_index(drop=True)
    return table.join(labels.rename(columns={name: f"{name} (label)" for name in table}))


@dataclass(frozen=True)
class Passage:
    # Text and highlighted text by turns, starting and ending with plain text.
    pieces: list[str]
    page: int | None


def occurrences(counts: Counts, document: int, word: str, chosen: slice) -> list[Passage]:
    marks = _marks(counts, document, word, positions(counts, document, word)[chosen])
    text = counts.corpus.text(document)
    return [Passage(_pieces(text, [mark]), counts.corpus.page_at(document, mark[0])) for mark in marks]


@memoised(64)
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
    return Passage(_pieces(text, marks, _PASSAGE_REACH // 2), counts.corpus.page_at(document, marks[0][0]))


def _marks(counts: Counts, document: int, word: str, places: np.ndarray) -> list[tuple[int, int]]:
    if not len(places):
        return []
    starts, sizes = places_of(counts, document, word)
    return spans(counts, document, places, sizes[np.searchsorted(starts, places)])


def _pieces(text: str, marks: list[tuple[int, int]], reach: int = _PASSAGE_REACH) -> list[str]:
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
