"""Which keywords are good and which are bad, document by document."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.tuning.matching import Gold, keyword_stems, match


@dataclass(frozen=True, eq=False)
class Marks:
    """Marks are text, so that they outlive a change of the word options."""

    # A document's gold is all of its good keywords, so any other word there is a miss.
    gold: Mapping[int, Gold] = field(default_factory=dict, repr=False)
    # In the order of the clicks, so that the later of two spellings of a term decides.
    clicks: Mapping[int, Mapping[str, bool]] = field(default_factory=dict, repr=False)
    language: str | None = None

    @cached_property
    def documents(self) -> tuple[int, ...]:
        clicked = {at for at, words in self.clicks.items() if words}
        return tuple(sorted(clicked.union(self.gold)))

    @cached_property
    def n_good(self) -> int:
        return sum(map(len, self.gold.values())) + self._n_clicks(True)

    @cached_property
    def n_bad(self) -> int:
        return self._n_clicks(False)

    def _n_clicks(self, good: bool) -> int:
        return sum(verdict is good for words in self.clicks.values() for verdict in words.values())

    def with_clicks(self, clicks: Mapping[int, Mapping[str, bool]]) -> Marks:
        """A gold keyword stays good unless it is marked bad, and for only as long as it is."""
        gold, own = dict(self.gold), {}
        for document, verdicts in clicks.items():
            keywords = gold.pop(document, ())
            stems = keyword_stems([*verdicts, *(form for forms in keywords for form in forms)], self.language)
            bad = {stems[word] for word, is_good in verdicts.items() if not is_good}
            left = tuple(forms for forms in keywords if bad.isdisjoint(map(stems.get, forms)))
            in_gold = {stems[form] for forms in left for form in forms}
            gold |= {document: left} if left else {}
            own[document] = {
                word: is_good for word, is_good in verdicts.items() if stems[word] not in in_gold
            }
        return replace(self, gold=gold, clicks=own)

    def verdicts(self, counts: Counts, document: int, terms: np.ndarray) -> list[bool | None]:
        """For each of a document's terms: True if it is good, False if bad and None if unmarked."""
        found = match(counts, np.array([document]), self.gold, self.clicks)
        marked = counts.matrix.indices[found.places].tolist()
        verdict_of = dict(zip(marked, found.is_good[found.marks].tolist(), strict=True))
        return [verdict_of.get(term) for term in np.asarray(terms).tolist()]
