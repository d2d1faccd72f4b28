"""From a label and the user's choice of groups to the two sides of a contrast."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from wordheft.corpus.labels.bins import Bins, bins_of
from wordheft.counts.counting import check_counts
from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.groups.contrast import Contrast, Side, reference_side
from wordheft.groups.grouping_labels import grouping_label, spoken_name, with_label
from wordheft.groups.hit_scope import HitScope
from wordheft.groups.totals import totals_of, whole_totals
from wordheft.memo import memoised
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import check_top, checked_listing
from wordheft.scoring.keyness import Measure

REST = "the rest"
WHOLE_SET = "these documents"
MOST_GROUPS = 500


@dataclass(frozen=True)
class Comparison:
    """Which documents are set against which.

    `against` is a group or `REST`. Without it, the other side is the counts' reference or else the rest.
    """

    label: str
    bin: str | None = None
    target: str | None = None
    against: str | None = None


@memoised(4)
def groups_of(counts: Counts, label_name: str, bin: str | None) -> Bins:
    """The label's groups, if there is anything to compare."""
    label = grouping_label(counts.corpus, label_name)
    groups = bins_of(label, bin)
    if not groups.values:
        raise WordheftError(f"“{label.name}” is blank for all these documents; choose another label.")
    if groups.sizes[0] == len(counts.documents):
        if (every := _groups_with_copies(counts, groups)) and every.sizes[0] < len(every.codes):
            raise WordheftError(
                f"Every document whose {label.name} is not “{groups.values[0]}” is left out as a copy, so "
                "there is nothing to compare; count copies, or choose another label."
            )
        ways = ["choose narrower bins"] * (len(label.values) > 1) + ["choose another label"]
        ways += ["widen the filter"] * counts.is_filtered
        raise WordheftError(
            f"All these documents have the {label.name} “{groups.values[0]}”, so there is nothing to set "
            f"them against; {' or '.join(ways)}."
        )
    return groups


def _groups_with_copies(counts: Counts, groups: Bins) -> Bins | None:
    """The same groups before the copies were left out, if any were."""
    every = counts.with_copies
    return bins_of(grouping_label(every.corpus, groups.label.name), groups.bin) if every else None


def _code_of(counts: Counts, groups: Bins, typed: str) -> int:
    try:
        return groups.code_of(typed)
    except WordheftError:
        every = _groups_with_copies(counts, groups)
        if every is None:
            raise
    raise WordheftError(
        f"Every document with “{every.values[every.code_of(typed)]}” as its “{groups.label.name}” is left "
        "out as a copy; count copies, or choose another group."
    )


def check_few_groups(counts: Counts, comparison: Comparison) -> None:
    label = grouping_label(counts.corpus, comparison.label)
    n_groups = len(groups_of(counts, comparison.label, comparison.bin).values)
    if n_groups > MOST_GROUPS:
        way_out = "filter the documents" if label.kind == "text" else "put it in wider bins"
        raise WordheftError(
            f"“{label.name}” makes {n_groups:,} groups, and at most {MOST_GROUPS} are listed in turn; "
            f"{way_out}, name one group as the target, or choose a label with fewer values."
        )


def _side(counts: Counts, groups: Bins, code: int) -> Side:
    value, totals = groups.values[code], totals_of(counts, np.flatnonzero(groups.codes == code))
    scope = HitScope(groups.label.name, groups.bin, value)
    name = spoken_name(groups.label, groups.names[code])
    return Side(name, totals, value, scope, with_label(groups.label, value))


def _rest(counts: Counts, own: Side) -> Side:
    scope = own.scope and replace(own.scope, relation="outside")
    return Side(REST, whole_totals(counts).without(own.totals), scope=scope)


def usual_other(counts: Counts) -> str:
    reference = reference_side(counts)
    return reference.name if reference else REST


def _is_against_rest(counts: Counts, groups: Bins, against: str | None) -> bool:
    if against is None:
        return reference_side(counts) is None
    return against.strip().lower() in (REST, "rest") and against not in groups.values


@memoised(3)
def contrast_of(counts: Counts, comparison: Comparison, listing: ListOptions) -> Contrast:
    """For a comparison that names its target."""
    return next(contrasts_of(counts, comparison, listing))


def contrasts_of(
    counts: Counts, comparison: Comparison, listing: ListOptions, first: int = 0
) -> Iterator[Contrast]:
    """One for the target or, without a target, one for every group in turn from the `first` on."""
    groups, against = groups_of(counts, comparison.label, comparison.bin), comparison.against
    if comparison.target is None:
        check_few_groups(counts, comparison)
        targets = list(range(first, len(groups.values)))
    else:
        targets = [_code_of(counts, groups, comparison.target)]
    if _is_against_rest(counts, groups, against):
        other = None
    elif against is None:
        other = reference_side(counts)
    elif targets == [code := _code_of(counts, groups, against)]:
        raise WordheftError(
            f"“{groups.values[code]}” cannot be set against itself; choose another group, or the rest."
        )
    else:
        other, targets = _side(counts, groups, code), [target for target in targets if target != code]
    for target in targets:
        own = _side(counts, groups, target)
        yield Contrast(counts, own, other or _rest(counts, own), listing)


def against_reference(counts: Counts, listing: ListOptions) -> Contrast:
    """All the documents as one group."""
    if reference := reference_side(counts):
        return Contrast(counts, Side(WHOLE_SET, whole_totals(counts)), reference, listing)
    names = counts.corpus.label_names
    by_label = (
        f"name the label to compare by, such as “{names[0]}”" if names else "load documents with labels"
    )
    if counts.reference:
        raise WordheftError(
            f"The reference does not say how often terms occur; give it a count column, or {by_label}."
        )
    raise WordheftError(
        f"There is nothing to set these documents against; {by_label}, or choose a reference."
    )


def blank_note(counts: Counts, comparison: Comparison) -> str:
    """Counts the documents of no group, where they are in the rest or might belong in a bin."""
    groups = groups_of(counts, comparison.label, comparison.bin)
    documents = np.flatnonzero(groups.codes < 0)
    are_in_rest = _is_against_rest(counts, groups, comparison.against)
    if not len(documents) or not (are_in_rest or comparison.bin):
        return ""
    where = "The rest includes" if are_in_rest else "The bins leave out"
    return f"{where} {groups.label.unplaced(documents)}."


def comparison_named(by: object, bin: object, target: object, against: object) -> Comparison | None:
    choices = [None if each is None else str(each) for each in (bin, target, against)]
    if by is None and any(choices):
        raise WordheftError("A group or a bin needs its label; name the label to compare by.")
    return None if by is None else Comparison(str(by), *choices)


def contrast(
    counts: Counts,
    by: str | None = None,
    top: int | None = 20,
    *,
    bin: float | str | None = None,
    target: object = None,
    against: object = None,
    measure: str = "log-likelihood",
    hidden: Iterable[str] = (),
    drop_repeats: bool = False,
    one_entry: bool | None = None,
    hide_names: bool = False,
    kept_names: Iterable[str] = (),
    **sliders: Any,
) -> pd.DataFrame:
    """List the terms that are typical of each group of a label.

    Parameters
    ----------
    counts : Counts
        From `count` or `select`. If they have a reference, it takes the place of the rest.
    by : str, optional
        The label whose values are the groups. Without it, all the documents are set against the reference.
    top : int or None, default 20
        The length of each list. None lists all of a group's terms, those that score below 0 too.
    bin : float or str, optional
        Put numbers or dates into bins of this width, or by a unit such as "decade" or "month". A warning
        counts the documents that fall into none.
    target : optional
        The one group to list.
    against : optional
        The group to compare with, in place of all the rest.
    measure : str, default "log-likelihood"
        The measure of keyness, such as "log-odds" or "simple-maths".
    hidden : list of str
        Terms to leave off the lists. This changes no score.
    drop_repeats : bool, default False
        Leave out a term that only repeats part of a better-ranked phrase.
    one_entry : bool, optional
        List a phrase or a part of it, never both. That is the default, unless `top` is None.
    hide_names : bool, default False
        Leave the names of people, places and firms off the lists. This changes no score.
    kept_names : list of str
        Names to list in spite of `hide_names`.
    **sliders : float
        `prior`, `k`, `long_documents`, `repeats` and `least_documents`.

    Returns
    -------
    DataFrame
        Columns group, rank, term, score, count, rate, documents, other_count, other_rate,
        other_documents and beyond_chance, which is empty against a reference.

    Examples
    --------
    >>> import pandas as pd
    >>> texts = ["The ferry was late.", "The ferry sank.", "The orchard was bare."]
    >>> corpus = wordheft.read(pd.DataFrame({"text": texts, "year": [1990, 1990, 2000]}))
    >>> counts = wordheft.count(corpus, language="en")
    >>> wordheft.contrast(counts, by="year", target=1990, top=1)["term"].tolist()
    ['ferry']
    """
    check_counts(counts)
    check_top(top)
    chosen = Measure(measure).changed(**sliders)
    comparison = comparison_named(by, bin, target, against)
    listing = checked_listing(hidden, drop_repeats, bool(one_entry), hide_names, kept_names)
    contrasts = (
        contrasts_of(counts, comparison, listing) if comparison else [against_reference(counts, listing)]
    )
    if comparison and comparison.bin and (note := blank_note(counts, comparison)):
        warnings.warn(note, stacklevel=2)
    as_asked = (replace(each, lists_parts=one_entry is False) for each in contrasts)
    return pd.concat([each.ranking(chosen, top).table() for each in as_asked], ignore_index=True)
