"""The typical words of groups as they are saved: a list of bars for each group, all on one scale."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.figures import markup
from wordheft.figures.bar_list import ROW_HEIGHT, for_readers
from wordheft.figures.chart import Chart
from wordheft.figures.colours import BASELINE
from wordheft.figures.group_styles import GroupStyles, group_styles
from wordheft.figures.plotting.axes import PlotAxis, name_axis, percent_tick, range_axis
from wordheft.figures.plotting.plot import Plot, even_columns
from wordheft.figures.plotting.shapes import Annotation, Annotations, LegendEntry, Pen, Rectangles, Subplot
from wordheft.figures.two_sides import SIDE_COLOURS, rate_text
from wordheft.groups.comparison import Comparison, blank_note, contrasts_of
from wordheft.groups.contrast import Contrast, GroupRanking
from wordheft.groups.contrast_sentences import (
    contrast_method,
    none_beyond_chance,
    overview_method,
)
from wordheft.groups.group_choices import Bars, GroupChoices
from wordheft.groups.whole_set import is_many_short_rows
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.keyness import Measure
from wordheft.wording import percent

FEW_DOCUMENTS_MARK = "†"
FEW_DOCUMENTS_KEY = f"{FEW_DOCUMENTS_MARK} mostly in one or two documents"
NONE_BEYOND_CHANCE = "none of these is beyond chance"
_PALE = 0.3
_PAIR_HEIGHT, _KEY_HEIGHT, _NUMBER_WIDTH = 31, 10, 34  # pixels
# As a share of a row: what its bars take up, and what stays free between them.
_FILLED, _BETWEEN = 0.82, 0.03
_MOST_GROUPS = 60
# Up to so many groups: the words of a list, the lists of a row and the width of a list, to fit a page.
_LAYOUTS = ((3, (15, 3, 220)), (6, (10, 3, 190)), (12, (10, 4, 170)), (_MOST_GROUPS, (5, 5, 150)))


class _List(NamedTuple):
    heading: str
    size: str
    ranking: GroupRanking
    # That of the group, and that of what it is set against.
    colours: tuple[str, str]
    # Whether the other side's bar is the upper one, so that a group's bar has one place in every list.
    is_second: bool = False

    @property
    def drawn(self) -> GroupRanking:
        """The words that have a rank of their own or, where the whole list is one tie, some of its words."""
        return self.ranking.above_tie if len(self.ranking.above_tie) else self.ranking


def offered_bars(contrast: Contrast) -> tuple[Bars, ...]:
    """The usual one first. A reference's documents are of another length, or imaginary."""
    if not contrast.can_shuffle:
        return ("rate", "score")
    return (
        ("share", "rate", "score")
        if is_many_short_rows(contrast.counts.whole)
        else ("rate", "share", "score")
    )


def shown_bars(contrast: Contrast, chosen: Bars | None) -> Bars:
    offered = offered_bars(contrast)
    return chosen if chosen in offered else offered[0]


def two_sided_plot(
    contrast: Contrast,
    measure: Measure,
    top: int,
    colours: tuple[str, str] = SIDE_COLOURS,
    bars: Bars | None = None,
    headings: tuple[str, str] | None = None,
) -> Plot:
    own, other = contrast.own.name, contrast.other.name
    first, second = headings or (f"Most typical of {own}", f"Most typical of {other}")
    lists = [
        _List(first, "", contrast.ranking(measure, top), colours),
        _List(second, "", contrast.swapped.ranking(measure, top), (colours[1], colours[0]), is_second=True),
    ]
    plot = _plot(contrast.title, lists, measure, shown_bars(contrast, bars), 2, 300)
    return replace(
        plot,
        legend=[_key(own, colours[0]), _key(other, colours[1]), *plot.legend],
        finding=none_beyond_chance(contrast, measure, top) or plot.finding,
        method=(contrast_method(contrast, measure),),
        known_as=contrast.known_as,
    )


@dataclass(frozen=True)
class AllGroupsChart:
    """Each group against the rest. Its groups are ranked and judged only once it is drawn."""

    counts: Counts
    comparison: Comparison
    listing: ListOptions
    choices: GroupChoices
    top: int
    is_imaginary, known_as = False, ""

    @property
    def styles(self) -> GroupStyles:
        return group_styles(self.counts, self.comparison.label, self.comparison.bin, self.choices)

    @property
    def _in_turn(self) -> Comparison:
        return replace(self.comparison, target=None, against=None)

    def contrasts(self, part: slice = slice(None)) -> Iterator[Contrast]:
        """In the order of the groups."""
        for code in self.styles.codes[part]:
            yield next(contrasts_of(self.counts, self._in_turn, self.listing, code))

    @property
    def title(self) -> str:
        n_groups = len(self.styles.codes)
        cut = f": the first {_MOST_GROUPS} of {n_groups} groups" * (n_groups > _MOST_GROUPS)
        return f"Typical words by {self.comparison.label}{cut}"

    def plot(self) -> Plot:
        contrasts, measure = list(self.contrasts(slice(_MOST_GROUPS))), self.choices.measure
        most_words, most_columns, width = next(each for most, each in _LAYOUTS if len(contrasts) <= most)
        lists = [
            _List(
                each.own.name,
                str(each.own.size),
                each.ranking(measure, min(self.top, most_words)),
                (self.styles.colour(each.own.value), BASELINE),
            )
            for each in contrasts
        ]
        columns = even_columns(len(lists), most_columns)
        bars = shown_bars(contrasts[0], self.choices.bars)
        plot = _plot(self.title, lists, measure, bars, columns, width)
        rest = [_key(f"lower bar: {contrasts[0].other.name}", BASELINE)] * (bars != "score")
        method = overview_method(contrasts[0], self.comparison.label, measure)
        blanks = blank_note(self.counts, self._in_turn)
        return replace(plot, legend=[*rest, *plot.legend], method=(f"{method} {blanks}".strip(),))

    def html(self) -> str:
        return markup.scrolling(self.plot().html(), self.title)

    def chart(self) -> Chart:
        return self.plot().chart()


def _plot(title: str, lists: Sequence[_List], measure: Measure, bars: Bars, columns: int, width: int) -> Plot:
    lengths = [_lengths(each.drawn, bars) for each in lists]
    x = _axis(bars, measure, np.concatenate(lengths, axis=None), width)
    n_rows = max(1, *(len(each.drawn) for each in lists))
    is_all_pale = all(each.drawn.may_be_chance.all() for each in lists)
    subplots = [
        replace(_subplot(each, own, bars, x, n_rows, width), subheading=_subheading(each, not is_all_pale))
        for each, own in zip(lists, lengths, strict=True)
    ]
    keys = []
    if is_any_pale := any(each.drawn.may_be_chance.any() for each in lists):
        keys.append(_key("paler: the difference may be chance", lists[0].colours[0], _PALE))
    if any(any(each.drawn.main_documents) for each in lists):
        keys.append(_key(FEW_DOCUMENTS_KEY, BASELINE, 0))
    is_any_behind = bars != "score" and any((own < other).any() for own, other in lengths)
    remark = _why_behind(bars) * is_any_behind
    finding = "No word here is beyond chance." * (is_all_pale and is_any_pale)
    return Plot(title, subplots, keys, columns=columns, remark=remark, finding=finding)


def _why_behind(bars: Bars) -> str:
    if bars == "share":
        return "A word can be typical of a group and yet in fewer of its documents, if those are shorter."
    return (
        "A word can be typical of a group and yet have the lower rate, since the bars count every use alike."
    )


def _key(name: str, colour: str, opacity: float = 1) -> LegendEntry:
    return LegendEntry(name, Pen(colour, _KEY_HEIGHT, opacity=opacity))


def _lengths(ranking: GroupRanking, bars: Bars) -> np.ndarray:
    """A row for the group, and one for the other side unless they are scores."""
    if bars == "score":
        return ranking.scores[None, :]
    sides = ranking.own.totals, ranking.other.totals
    if bars == "rate":
        return np.array([side.rate(ranking.terms) for side in sides])
    return np.array([side.documents[ranking.terms] / max(side.n_documents, 1) for side in sides])


def _axis(bars: Bars, measure: Measure, lengths: np.ndarray, width: int) -> PlotAxis:
    """With room for the number at the end of the longest bar."""
    titles = {
        "rate": "uses per 10,000 words",
        "share": "share of documents with the word",
        "score": f"{measure.name} score",
    }
    end = float(lengths.max(initial=0)) * width / (width - _NUMBER_WIDTH) or 1
    if bars == "share":
        x = range_axis(titles[bars], 0, end, width // 36, is_whole=False, write=percent_tick)
        return replace(x, ticks={value: label for value, label in x.ticks.items() if value <= 1})
    return range_axis(titles[bars], 0, end, width // 36, is_whole=False)


def _numbers(lengths: np.ndarray, bars: Bars) -> list[str]:
    if bars == "score":
        return for_readers(lengths.tolist())
    return list(map(percent if bars == "share" else rate_text, lengths.tolist()))


def _subplot(one: _List, lengths: np.ndarray, bars: Bars, x: PlotAxis, n_rows: int, width: int) -> Subplot:
    ranking, is_pale = one.drawn, one.drawn.may_be_chance
    rectangles, thickness = [], _FILLED / len(lengths)
    numbers: list[Annotation] = []
    sides = list(zip(lengths, one.colours, strict=False))
    for place, (ends, colour) in enumerate(sides[::-1] if one.is_second else sides):
        middles = np.arange(len(ranking)) + (place + 0.5) * thickness - _FILLED / 2
        half = (thickness - _BETWEEN) / 2
        rectangles += [
            Rectangles(0, middles[rows] - half, ends[rows], middles[rows] + half, colour, opacity)
            for rows, opacity in ((~is_pale, 1), (is_pale, _PALE))
            if rows.any()
        ]
        numbers += map(Annotation, ends.tolist(), middles.tolist(), _numbers(ends, bars))
    words = [
        f"{word} {FEW_DOCUMENTS_MARK}" if main else word
        for word, main in zip(ranking.words, ranking.main_documents, strict=True)
    ]
    y = replace(name_axis("", words, runs_down=True), start=n_rows - 0.5)
    height = n_rows * (ROW_HEIGHT if bars == "score" else _PAIR_HEIGHT)
    return Subplot(x, y, [*rectangles, Annotations(numbers)], width, height, one.heading)


def _subheading(one: _List, tells_chance: bool) -> str:
    ranking, tie, lines = one.ranking, one.ranking.tie, [one.size]
    if not len(ranking):
        lines.append("no typical word")
    elif tells_chance and one.drawn.may_be_chance.all():
        lines.append(NONE_BEYOND_CHANCE)
    if tie and tie.rank == 1:
        lines.append(f"{len(ranking):,} of {len(tie):,} words that share the top score")
    elif tie:
        lines.append(f"{len(tie):,} more words tie")
    return "\n".join(filter(None, lines))
