"""The colour and the place of each group of a label: the user's own, or else ones that need no mending."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, cycle
from math import dist

import numpy as np

from wordheft.corpus.labels.bins import Bins, bins_of
from wordheft.corpus.labels.dates import span_of
from wordheft.counts.counts import Counts
from wordheft.figures import colours
from wordheft.figures.party_colours import party_colours
from wordheft.groups.contrast import Contrast
from wordheft.groups.group_choices import GroupChoices, GroupStyle
from wordheft.groups.grouping_labels import grouping_label, spoken_name
from wordheft.memo import memoised

# Between two colours, as points of red, green and blue from 0 to 255.
_LEAST_DISTANCE, _DISTANCE_FROM_A_PARTY = 50, 80
_N_MONTHS = 12


@dataclass(frozen=True, eq=False)
class GroupStyles:
    chosen: GroupStyle
    # The groups that have documents, in the order in which to draw them.
    values: tuple[str, ...]
    # The same, as places among the label's bins.
    codes: tuple[int, ...]
    # Each group as a sentence names it, such as “5 stars”.
    names: Mapping[str, str]
    colours: Mapping[str, str]
    # Numbers and dates do, and cannot be put into another.
    has_own_order: bool

    def colour(self, value: str | None) -> str:
        """Grey for what is no group, such as the rest or a reference."""
        return self.colours.get(value or "", colours.BASELINE)

    def of_sides(self, contrast: Contrast) -> tuple[str, str]:
        """Where the usual colours of the two are too alike, as neighbours on a ramp are, one gives way."""
        sides = [contrast.own.value, contrast.other.value]
        pair = list(map(self.colour, sides))
        usual = [value for value in self.colours if value in sides and value not in dict(self.chosen.colours)]
        if usual and _distance(*pair) < _LEAST_DISTANCE:
            place = sides.index(usual[0])
            pair[place] = max(colours.GROUPS[:2], key=lambda colour: _distance(colour, pair[1 - place]))
        return pair[0], pair[1]


def group_styles(counts: Counts, label: str, bin: str | None, choices: GroupChoices) -> GroupStyles:
    return _styles(counts, choices.style_of(label, bin))


@memoised(4)
def _styles(counts: Counts, chosen: GroupStyle) -> GroupStyles:
    groups, whole = (
        bins_of(grouping_label(each.corpus, chosen.label), chosen.bin) for each in (counts, counts.whole)
    )
    own_order = _own_order(whole)
    usual = own_order or _usual_order(whole)
    codes = {value: code for code, value in enumerate(groups.values)}
    present = [value for value in usual if value in codes]
    # A filter changes no colour, unless there are too few of them for all the groups of the corpus.
    coloured = usual if len(usual) <= len(colours.GROUPS) else present
    if own_order:
        # Among numbers or dates, a value such as “unknown” has no place on the ramp.
        strays = () if whole.starts is None else set(compress(whole.values, np.isnan(whole.starts)))
        usual_colours = _ramp([value for value in coloured if value not in strays])
    else:
        usual_colours = _distinct(coloured, party_colours(whole))
    first = () if own_order else (value for value in chosen.order if value in codes)
    values = tuple(dict.fromkeys([*first, *present]))
    in_order = tuple(codes[value] for value in values)
    names = {value: spoken_name(groups.label, groups.names[code]) for value, code in codes.items()}
    return GroupStyles(chosen, values, in_order, names, usual_colours | dict(chosen.colours), bool(own_order))


def _own_order(groups: Bins) -> Sequence[str]:
    """That of numbers, of dates and of the names of months. Other text has none."""
    if groups.label.kind != "text":
        return groups.values
    if len(groups.values) > _N_MONTHS or not all(value.rstrip(".").isalpha() for value in groups.values):
        return ()
    days = {span[0]: value for value in groups.values if (span := span_of(f"15 {value} 2000", False))}
    return [days[day] for day in sorted(days)] if len(days) == len(groups.values) else ()


def _usual_order(groups: Bins) -> Sequence[str]:
    """As they come, if they come one after another as presidents do, and otherwise from A to Z."""
    codes = groups.codes[groups.codes >= 0]
    runs = codes[np.flatnonzero(np.diff(codes, prepend=-1))]
    if len(runs) > 1.25 * len(groups.values):
        return groups.values
    return [groups.values[code] for code in dict.fromkeys(runs.tolist())]


def _distinct(values: Sequence[str], known: Mapping[str, str]) -> dict[str, str]:
    taken = [known[value] for value in values if value in known]
    free = [
        each
        for each in colours.GROUPS
        if all(_distance(each, one) >= _DISTANCE_FROM_A_PARTY for one in taken)
    ]
    in_turn = cycle(free or colours.GROUPS)
    return {value: known.get(value) or next(in_turn) for value in values}


def _ramp(values: Sequence[str]) -> dict[str, str]:
    stops = np.array(list(map(_channels, colours.RAMP)))
    places = np.linspace(0, len(stops) - 1, len(values))
    mixed = np.array([np.interp(places, range(len(stops)), channel) for channel in stops.T]).T.round()
    return {value: f"#{bytes(map(int, each)).hex()}" for value, each in zip(values, mixed, strict=True)}


def _channels(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))


def _distance(colour: str, other: str) -> float:
    return dist(_channels(colour), _channels(other))
