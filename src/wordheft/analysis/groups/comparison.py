"""From a label and the user's choice of groups to the two sides of a contrast."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from wordheft.analysis.groups.contrast import Contrast, Side
from wordheft.analysis.groups.totals import totals_of, whole_totals
from wordheft.analysis.ranking import Listing, check_top, checked_listing
from wordheft.counting import Counts
from wordheft.errors import WordheftError
from wordheft.memo import remembered
from wordheft.reading.labels import Bins, bins_of, label_of
from wordheft.weighting.arguments import check_counts
from wordheft.weighting.measures import Measure
from wordheft.wording import plural

REST = "the rest"
MOST_GROUPS = 500


@dataclass(frozen=True)
class Comparison:
    """Which documents are set against which. Without `against`, a group is set against the rest."""

    label: str
    bin: str | None = None
    target: str | None = None
    against: str | None = None


@remembered(4)
def groups_of(counts: Counts, label_name: str, bin: str | None) -> Bins:
    """The label's groups, if there is anything to compare."""
    label = label_of(counts.corpus, label_name)
    groups = bins_of(label, bin)
    if not groups.values:
        raise WordheftError(f"“{label.name}” is blank for all these documents; choose another label.")
    if groups.sizes[0] == len(counts.documents):
        ways = ["choose narrower bins"] * (len(label.values) > 1) + ["choose another label"]
        ways += ["widen the filter"] * (counts.whole is not counts)
        raise WordheftError(
            f"All these documents have the {label.name} “{groups.values[0]}”, so there is nothing to set "
            f"them against; {' or '.join(ways)}."
        )
    return groups


def check_few_groups(counts: Counts, comparison: Comparison) -> None:
    label = label_of(counts.corpus, comparison.label)
    n_groups = len(groups_of(counts, comparison.label, comparison.bin).values)
    if n_groups > MOST_GROUPS:
        way_out = "filter the documents" if label.kind == "text" else "put it in wider bins"
        raise WordheftError(
            f"“{label.name}” makes {n_groups:,} groups, and at most {MOST_GROUPS} are listed in turn; "
            f"{way_out}, name one group as the target, or choose a label with fewer values."
        )


def _side(counts: Counts, groups: Bins, code: int) -> Side:
    return Side(groups.values[code], totals_of(counts, np.flatnonzero(groups.codes == code)))


def _against_rest(counts: Counts, own: Side, listing: Listing) -> Contrast:
    return Contrast(counts, own, Side(REST, whole_totals(counts).without(own.totals)), listing)


@remembered(3)
def contrast_of(counts: Counts, comparison: Comparison, listing: Listing) -> Contrast:
    """For a comparison that names its target."""
    return next(contrasts_of(counts, comparison, listing))


def contrasts_of(counts: Counts, comparison: Comparison, listing: Listing) -> Iterator[Contrast]:
    """One for the target, or without a target one for every group in turn."""
    groups = groups_of(counts, comparison.label, comparison.bin)
    against = None if comparison.against is None else groups.code_of(comparison.against)
    if comparison.target is None:
        check_few_groups(counts, comparison)
        targets = list(range(len(groups.values)))
    else:
        targets = [groups.code_of(comparison.target)]
    if targets == [against]:
        raise WordheftError(
            f"“{groups.values[targets[0]]}” cannot be set against itself; choose another group, or the rest."
        )
    other = None if against is None else _side(counts, groups, against)
    for code in targets:
        if code != against:
            own = _side(counts, groups, code)
            yield Contrast(counts, own, other, listing) if other else _against_rest(counts, own, listing)


def blank_note(counts: Counts, comparison: Comparison) -> str:
    """Says so where the rest holds documents that belong to no group."""
    blanks = int((groups_of(counts, comparison.label, comparison.bin).codes < 0).sum())
    if not blanks or comparison.against is not None:
        return ""
    name = label_of(counts.corpus, comparison.label).name
    return f"The rest includes {plural(blanks, 'document')} with no {name}."


def contrast(
    counts: Counts,
    by: str,
    top: int | None = 20,
    *,
    bin: float | str | None = None,
    target: object = None,
    against: object = None,
    measure: str = "log-likelihood",
    hidden: Iterable[str] = (),
    drop_repeats: bool = False,
    one_entry: bool = False,
    **sliders: Any,
) -> pd.DataFrame:
    """The terms that are typical of each group of a label, against the rest or against one group.

    `top=None` lists all of a group's terms, those that score below 0 too. The sliders are `prior`, `k`,
    `repeats` and `least_documents`.
    """
    check_counts(counts)
    check_top(top)
    chosen = Measure(measure).changed(**sliders)
    comparison = Comparison(
        str(by), *(None if each is None else str(each) for each in (bin, target, against))
    )
    contrasts = contrasts_of(counts, comparison, checked_listing(hidden, drop_repeats, one_entry))
    return pd.concat([each.ranking(chosen, top).table() for each in contrasts], ignore_index=True)
