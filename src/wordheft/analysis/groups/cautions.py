"""When a contrast should not be trusted, and why a list is empty."""

from __future__ import annotations

from collections.abc import Iterable

from wordheft.analysis.groups.contrast import Contrast, Size
from wordheft.counting import Counts
from wordheft.weighting.measures import Measure
from wordheft.wording import listed

# Rules of thumb. With fewer documents, a list shows their subjects; with fewer words, it shows chance.
FEWEST_DOCUMENTS = 5
FEWEST_WORDS = 1000
_MOST_NAMED = 4
_FEW_JOINED_DOCUMENTS = 12


def is_too_small(size: Size) -> bool:
    return size.n_documents < FEWEST_DOCUMENTS or size.n_words < FEWEST_WORDS


def too_small(sizes: Iterable[Size]) -> str:
    small = list({size.name: f"“{size.name}” ({size})" for size in sizes if is_too_small(size)}.values())
    if not small:
        return ""
    named = small if len(small) <= _MOST_NAMED else [*small[:3], f"{len(small) - 3:,} more groups"]
    return (
        f"{listed(named)} {'is' if len(small) == 1 else 'are'} too small to tell: below {FEWEST_DOCUMENTS} "
        f"documents or {FEWEST_WORDS:,} words, a list may be chance or the subject of one text."
    )


def why_nothing_is_typical(contrast: Contrast, measure: Measure) -> str:
    own, other = contrast.own, contrast.other
    for side in (own, other):
        if not side.totals.count.any() and not side.totals.count_elsewhere:
            return f"The word options leave no word in “{side.name}”; loosen them, or choose other groups."
    if len(contrast.ranking(measure.changed(least_documents=1), 1)):
        return (
            f"No word that is typical of “{own.name}” occurs in {contrast.least_documents(measure)} of its "
            "documents; lower “least documents”."
        )
    if len(Contrast(contrast.counts, own, other).ranking(measure.changed(least_documents=1), 1)):
        return f"Every word that is typical of “{own.name}” is hidden; bring some back."
    return f"No word is more frequent in “{own.name}” than in “{other.name}”; choose other groups."


def joined_note(counts: Counts, label: str) -> str:
    """For texts that a label joined into so few documents that tf-idf passes over their differences."""
    n_documents = len(counts.whole.documents)
    if not 2 <= n_documents <= _FEW_JOINED_DOCUMENTS:
        return ""
    return (
        f"The texts are joined by “{label}” into {n_documents} documents. Keywords do not show what sets "
        "those apart, as a word that all of them use is never rare."
    )
