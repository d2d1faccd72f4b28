"""Each theme's share of documents with its interval, in all or in each group, on one scale."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordheft.figures import colours, markup
from wordheft.figures.chart import Chart
from wordheft.figures.group_styles import GroupStyles, group_styles
from wordheft.figures.plotting.axes import PlotAxis
from wordheft.figures.plotting.plot import Plot, even_columns
from wordheft.figures.plotting.shapes import Subplot
from wordheft.figures.share_bars import ShareBar, axis_head, share_axis, share_subplot
from wordheft.groups.group_choices import GroupChoices
from wordheft.groups.grouping_labels import is_time
from wordheft.groups.theme_sentences import (
    FEW_GROUPS,
    MOST_DRAWN_GROUPS,
    group_name,
    share_sentence,
    theme_words,
    themes_headline,
    themes_method,
)
from wordheft.groups.theme_shares import ThemeShares, shares_of
from wordheft.groups.trends import bins_in_words
from wordheft.wording import percent

_MOST_COLUMNS, _MOST_GROUPS_IN_A_LINE = 3, 8
# A stray row or two, beside groups that are far larger, would set the scale for all.
_TINY_GROUP, _FAR_LARGER = 10, 50
# Without a mark after it, an Arabic or Hebrew name drags the number that follows to its left.
_RIGHT_TO_LEFT_END = re.compile("[\u0590-\u08ff][^“”]*”")


@dataclass(frozen=True, kw_only=True)
class _Share(ShareBar):
    # Places in the shares. Without a group, it is of all documents.
    row: int
    group: int | None


class _Block(NamedTuple):
    """The groups under their theme, or else all the themes."""

    head: _Share | None
    bars: list[_Share]


@dataclass(frozen=True, eq=False)
class ThemeBars:
    shares: ThemeShares
    choices: GroupChoices
    # Whether each figure is a button that leads to its documents.
    live: bool = True
    is_imaginary, known_as = False, ""

    @property
    def title(self) -> str:
        themes, bins = self.shares.themes, self.shares.bins
        what = f"Documents that mention {f'“{themes[0].name}”' if len(themes) == 1 else 'each theme'}"
        if bins is None:
            return what
        return f"{what}, by {bins_in_words(bins.label.name, bins.bin, is_time(bins.label))}"

    @cached_property
    def styles(self) -> GroupStyles | None:
        """Among many groups a colour tells nothing, so only those that the user chose stand out."""
        if not (bins := self.shares.bins):
            return None
        styles = group_styles(self.shares.counts, bins.label.name, bins.bin, self.choices)
        plain = dict.fromkeys(styles.values, colours.CURRENT) | dict(styles.chosen.colours)
        return styles if len(styles.values) <= FEW_GROUPS else replace(styles, colours=plain)

    @cached_property
    def _groups(self) -> dict[int, str]:
        """Those that are drawn, in order, with their colours."""
        if not (styles := self.styles):
            return {}
        sizes = self.shares.of
        largest = set(np.argsort(-sizes, kind="stable")[:MOST_DRAWN_GROUPS].tolist())
        order = [*styles.codes, *range(len(styles.codes), len(sizes))]
        return {code: styles.colour(self.shares.groups[code]) for code in order if code in largest}

    def _share(self, row: int, group: int | None = None) -> _Share:
        if group is None:
            shares, column = shares_of(self.shares.counts, self.shares.themes), 0
            name, colour = "No theme" if row == -1 else shares.themes[row].name, colours.CURRENT
        else:
            shares, column = self.shares, group
            name, colour = group_name(shares, group), self._groups[group]
        low, high = (float(ends[row, column]) for ends in shares.interval)
        some, every = int(shares.documents[row, column]), int(shares.of[column])
        return _Share(name, some, every, colour, (low, high), not self._is_tiny(every), row=row, group=group)

    def _is_tiny(self, n_documents: int) -> bool:
        return n_documents < min(_TINY_GROUP, int(self.shares.of.max()) / _FAR_LARGER)

    def _by_group(self, row: int) -> _Block:
        return _Block(self._share(row), [self._share(row, group) for group in self._groups])

    @cached_property
    def _blocks(self) -> list[_Block]:
        rows = range(len(self.shares.themes))
        if self._groups:
            return list(map(self._by_group, rows))
        return [_Block(None, sorted(map(self._share, rows), key=lambda bar: -bar.documents))]

    @cached_property
    def _axis(self) -> PlotAxis:
        return share_axis([bar for block in self._blocks for bar in block.bars], 6)

    @property
    def _method(self) -> str:
        n_groups = len(self.shares.of)
        cut = f" Only the {MOST_DRAWN_GROUPS} largest of {n_groups:,} groups are drawn."
        tiny = " The smallest groups have no bar." * any(
            map(self._is_tiny, self.shares.of[list(self._groups)])
        )
        return themes_method(self.shares) + cut * (n_groups > MOST_DRAWN_GROUPS) + tiny

    def _opens(self, bar: _Share) -> str:
        """The attributes that make an element lead to the documents."""
        theme = "" if bar.row == -1 else self.shares.themes[bar.row].name
        group = "" if bar.group is None else self.shares.groups[bar.group]
        about = f'data-value="{markup.text(theme)}" data-group="{markup.text(group)}"'
        return f' data-action="theme_documents" {about}' * self.live

    def _button(self, bar: _Share, name: str = "") -> str:
        shown = (name and f"{markup.isolated(name)}: ") + markup.text(percent(bar.share))
        spoken = markup.text(share_sentence(self.shares, bar.row, bar.group))
        return f'<button aria-label="{spoken}" title="{spoken}">{shown}</button>' if self.live else shown

    def _row(self, bar: _Share, is_head: bool = False) -> str:
        low, high = (markup.text(percent(end)) for end in bar.interval or ())
        name = markup.isolated(bar.name)
        interval = high if high.startswith("&lt;") else f"{low.removesuffix('%')}–{high}"
        start = (
            f'<th scope="rowgroup" colspan="2">{name} <small>in all</small></th>'
            if is_head
            else f'<th scope="row">{name}</th>{bar.cell(self._axis)}'
        )
        return (
            f'<tr{self._opens(bar)}>{start}<td class="share">{self._button(bar)}</td>'
            f'<td class="interval">{interval}</td><td class="of">{bar.out_of}</td></tr>'
        )

    def _body(self, block: _Block) -> str:
        head = self._row(block.head, is_head=True) if block.head else ""
        return f"<tbody>{head}{''.join(map(self._row, block.bars))}</tbody>"

    def no_theme_html(self) -> str:
        """Apart from the bars, whose scale it would swamp."""
        whole, groups = self._share(-1), self._by_group(-1).bars
        each = " ".join(f"<span{self._opens(bar)}>{self._button(bar, bar.name)}</span>" for bar in groups)
        if len(groups) > _MOST_GROUPS_IN_A_LINE:
            each = f"<details><summary>in each group</summary>{each}</details>"
        return (
            f'<div class="wh-unthemed"><p class="wh-text"><b{self._opens(whole)}>{self._button(whole)}</b> '
            f'have no theme: {whole.out_of}.</p><div class="muted">{each}</div></div>'
        )

    def html(self) -> str:
        head = (
            f'<td></td>{axis_head(self._axis)}<td></td><th scope="col" class="interval">interval</th>'
            '<th scope="col">documents</th>'
        )
        return (
            f'{markup.heading(self.title)}<table class="wh-shares"><thead><tr>{head}</tr></thead>'
            f"{''.join(map(self._body, self._blocks))}</table>"
            f"{'' if self.live else self.no_theme_html()}{markup.paragraph(self._method, 'muted')}"
        )

    def _subplot(self, block: _Block) -> Subplot:
        head, width = block.head, 600 if len(self._blocks) == 1 else 220
        headings = (head.name, f"{percent(head.share)} in all ({head.out_of})") if head else ()
        return share_subplot(block.bars, self._axis, width, *headings)

    def chart(self) -> Chart:
        columns = even_columns(len(self._blocks), _MOST_COLUMNS)
        named = (theme for theme in self.shares.themes if theme.words != (theme.name,))
        words = "; ".join(f"“{theme.name}”: {theme_words(theme)}" for theme in named)
        return Plot(
            self.title,
            list(map(self._subplot, self._blocks)),
            finding=_RIGHT_TO_LEFT_END.sub("\\g<0>\u200e", themes_headline(self.shares)),
            note=share_sentence(self.shares, -1),
            method=(self._method, words and f"The words of {words}."),
            columns=columns,
        ).chart()
