"""The document and the words by which the lesson on tf-idf makes its points, found in any corpus."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import NamedTuple

import numpy as np

from wordheft.counts.counting import compared_with, count_with, select_rows
from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.memo import memoised
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import rank_document
from wordheft.references.everyday import EVERYDAY
from wordheft.references.keys import keys_of_words
from wordheft.scoring.weighting import Weighting
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.word_options import WordOptions

BY_COUNT, TF_IDF = Weighting("raw", "none"), Weighting("raw", "log")
# As many words as can be read from the back of a room, as bars and on the map.
SHOWN, MAPPED = 8, 5
# A document of fewer words may give way to one of the longest few.
_SHORT, _TRIED = 100, 60
_SEARCHED_FOR_FORMS = 300


class Example(NamedTuple):
    word: str
    times: int
    df: int
    idf: float
    # Whether it is on its language's stop list.
    is_filler: bool

    @property
    def score(self) -> float:
        return self.times * self.idf


@dataclass(frozen=True, eq=False)
class Examples:
    view: DocumentView

    @cached_property
    def by_count(self) -> list[Example]:
        view, counts = self.view, self.view.counts
        ranking = rank_document(counts, BY_COUNT, view.document, None, view.listing)
        is_filler = counts.vocabulary.is_function_word[counts.term_index.spelled[ranking.cells.terms, 0]]
        columns = (ranking.cells.count.tolist(), ranking.scored["df"].tolist(), is_filler.tolist())
        return [
            Example(word, int(times), int(df), log(counts.statistics.n_docs / df), filler)
            for word, times, df, filler in zip(ranking.words, *columns, strict=True)
        ]

    @cached_property
    def by_score(self) -> list[Example]:
        return sorted(self.by_count, key=lambda each: -each.score)

    @cached_property
    def common(self) -> Example:
        """Its most frequent word, unless one of the next is far more widespread."""
        frequent = self.by_count[: SHOWN // 2]
        return next(each for each in frequent if 2 * each.df > max(other.df for other in frequent))

    @cached_property
    def rare(self) -> Example | None:
        """The best of those that fewer documents hold."""
        rarer = [each for each in self.by_score if each.df < self.common.df]
        return min(rarer, key=lambda each: each.is_filler, default=None)

    @cached_property
    def contrasted(self) -> list[Example]:
        """Frequent words, keywords and one in between, the most widespread first."""
        rare = [self.rare] if self.rare else []
        halfway = min(self.by_count, key=lambda each: abs(each.df - self.common.df / 2))
        words = dict.fromkeys([*self.by_count[: SHOWN // 2], *rare, halfway, *self.by_score[:SHOWN]])
        return sorted(list(words)[:SHOWN], key=lambda each: -each.df)

    @property
    def shows_the_point(self) -> bool:
        """Whether a filler leads by count and loses by score, to a word that is said more than once."""
        if len(self.by_count) < 2:
            return False
        (first, second), best = self.by_count[:2], self.by_score[0]
        loses = first.score < best.score / 2 and first not in self.by_score[:MAPPED]
        return (
            first.times > second.times and first.is_filler and loses and best.times > 1 and not best.is_filler
        )

    def upset(self) -> tuple[Example, Example] | None:
        """A frequent word that is no filler, and a word that is said once and yet scores more."""
        words = [each for each in self.by_count if not each.is_filler]
        # An abbreviation or a code makes a poor example.
        words = [each for each in words if each.word.isalpha() and len(each.word) > 2] or words
        once = max((each for each in words if each.times == 1), key=lambda each: each.idf, default=None)
        return next(
            ((each, once) for each in words if once and each.times > 1 and each.score < once.score), None
        )

    def two_forms(self) -> tuple[Example, Example] | None:
        """The best pair of words with one stem."""
        language = self.view.counts.language
        words = [each for each in self.by_score[:_SEARCHED_FOR_FORMS] if not each.is_filler]
        with suppress(WordheftError):
            stems = keys_of_words(Normaliser(WordOptions(stem=True), language), [each.word for each in words])
            first: dict[str, Example] = {}
            for stem, each in zip(stems, words, strict=True):
                if stem and first.setdefault(stem, each) != each:
                    return first[stem], each
        return None


@memoised(1)
def _with_stop_words(whole: Counts) -> Counts:
    """The user's own stop words stay out, as they may be names that nobody is to read."""
    plain = {"phrases": 1, "min_df": 1, "max_df": None, "keep_numbers": False, "tokens": "words"}
    return count_with(whole.corpus, replace(whole.options, stop_words="none", **plain)).whole  # type: ignore[arg-type]


@memoised(1)
def _lesson_counts(counts: Counts) -> Counts:
    """Rarity is judged among the documents themselves, which a class can check, unless there is only one."""
    own = select_rows(_with_stop_words(counts.whole), counts.rows)
    if len(counts.documents) == 1:
        with suppress(WordheftError):
            own = compared_with(own, EVERYDAY)
    return replace(own, corpus=counts.corpus)


def examples_for(view: DocumentView, among: Sequence[int] = ()) -> Examples:
    """From the open document if it serves. With `among`, from one of those documents."""
    return _examples(view.counts, view.document, view.listing, tuple(among))


@memoised(2)
def _examples(loaded: Counts, document: int, listing: ListOptions, among: tuple[int, ...]) -> Examples:
    counts, allowed = _lesson_counts(loaded), np.array(among or range(len(loaded.documents)))
    places = [document if document in allowed else among[0]]
    if counts.n_words[places[0]] < _SHORT:
        places += allowed[
            np.argsort(-np.diff(counts.matrix.indptr)[allowed], kind="stable")[:_TRIED]
        ].tolist()
    tried = [Examples(DocumentView(counts, place, SHOWN, listing)) for place in places]
    fit = [each for each in tried if each.shows_the_point]
    found = max(
        fit, key=lambda each: (each is tried[0], bool(each.upset()), each.by_score[0].times), default=None
    )
    found = found or next((each for each in tried if each.by_count), None)
    if not found:
        raise WordheftError("The open document has no words to learn from; open another.")
    return found
