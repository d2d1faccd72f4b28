"""The names by which terms are shown."""

import numpy as np
from numpy.typing import ArrayLike

from wordheft.counts.capitals.sentence_capitals import SentenceCapitals
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.shown_lemmas import ShownLemmas
from wordheft.counts.lookup.typed import terms_of_words, typed_words
from wordheft.counts.terms import write_out
from wordheft.memo import memoised


class TermNames:
    """A term is shown by its own name, unless the user has given it another."""

    def __init__(self, counts: Counts) -> None:
        def terms(text: str) -> set[int]:
            return set(terms_of_words(counts, typed_words(counts, text)))

        self._counts, self._capitals, self._lemmas = counts, SentenceCapitals(counts), ShownLemmas(counts)
        first_with_name = {new.casefold(): (old, new) for old, new in reversed(counts.options.renames)}
        # Those that apply here. A name that another term goes by is not given.
        self.renames = [(old, new) for old, new in first_with_name.values() if terms(new) <= terms(old)]
        self._given = {term: new for old, new in self.renames for term in terms(old)}

    def shown(self, terms: ArrayLike) -> list[str]:
        written = self.written(terms)
        return list(map(self._given.get, np.asarray(terms).tolist(), written)) if self._given else written

    def written(self, terms: ArrayLike) -> list[str]:
        """Whether renamed or not: the commonest spelling within a sentence, or the dictionary form."""
        options, spelled = self._counts.options, self._counts.term_index.spelled[np.asarray(terms, np.intp)]
        texts = write_out(self._counts.vocabulary.words, spelled)
        if not options.keep_case:
            texts = self._capitals.taken_off(texts, spelled)
        return self._lemmas.put_in(texts, spelled) if options.lemmas else texts

    def original(self, text: str) -> str:
        """What a typed text stands for: itself, unless it is the name that a term was given."""
        typed = " ".join(text.split()).casefold()
        return next((old for old, new in self.renames if new.casefold() == typed), text)


@memoised(1)
def term_names(counts: Counts) -> TermNames:
    return TermNames(counts)
