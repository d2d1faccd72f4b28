"""Which keywords are good and which are bad, document by document."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from wordheft.counting import Counts
from wordheft.tuning.matching import Gold, match
from wordheft.tuning.stems import keyword_stems


@dataclass(frozen=True, eq=False)
class Marks:
    """Marks are text, so that they outlive a change of the word options."""

    # A document's gold is all of its good keywords, so any other word there is a miss.
    gold: Mapping[int, Gold] = field(default_factory=dict, repr=False)
    # In the order of the clicks. None is a cleared mark, which also clears earlier spellings of its term.
    clicks: Mapping[int, Mapping[str, bool | None]] = field(default_factory=dict, repr=False)
    language: str | None = None

    @cached_property
    def documents(self) -> tuple[int, ...]:
        clicked = {at for at, words in self.clicks.items() if set(words.values()) - {None}}
        return tuple(sorted(clicked.union(self.gold)))

    @cached_property
    def n_good(self) -> int:
        return sum(map(len, self.gold.values())) + self._n_clicks(True)

    @cached_property
    def n_bad(self) -> int:
        return self._n_clicks(False)

    def _n_clicks(self, good: bool) -> int:
        return sum(verdict is good for words in self.clicks.values() for verdict in words.values())

    def toggled(self, document: int, word: str, good: bool) -> Marks:
        """With this word marked, or with its mark cleared if it has that mark already."""
        document, good = int(document), bool(good)
        clicks, gold = dict(self.clicks.get(document, {})), dict(self.gold)
        same = next((each for each in clicks if each.casefold() == word.casefold()), word)
        was = clicks.pop(same, None)
        if keywords := gold.pop(document, ()):
            stems = keyword_stems([word, *(form for forms in keywords for form in forms)], self.language)
            others = tuple(forms for forms in keywords if stems[word] not in map(stems.get, forms))
            was = True if others != keywords else was
            gold |= {document: others} if others else {}
        clicks[word] = None if was is good else good
        return replace(self, gold=gold, clicks={**self.clicks, document: clicks})

    def verdicts(self, counts: Counts, document: int, terms: np.ndarray) -> list[bool | None]:
        """For each of a document's terms: True if it is good, False if bad and None if unmarked."""
        found = match(counts, np.array([document]), self.gold, self.clicks)
        marked = counts.matrix.indices[found.places].tolist()
        verdict_of = dict(zip(marked, found.is_good[found.marks].tolist(), strict=True))
        return [verdict_of.get(term) for term in np.asarray(terms).tolist()]
