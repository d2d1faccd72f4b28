"""The results of the Groups page that a project has, each with its method, for Share and the report."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.theme import Theme
from wordheft.errors import WordheftError
from wordheft.export.methods import measure_details
from wordheft.figures import markup
from wordheft.figures.group_charts import AllGroupsChart
from wordheft.figures.group_overview import group_overview
from wordheft.figures.movers import movers
from wordheft.figures.rate_scatter import rate_scatter
from wordheft.figures.theme_bars import ThemeBars
from wordheft.figures.trend_lines import TrendLines
from wordheft.groups.comparison import Comparison, blank_note, contrast_of
from wordheft.groups.contrast import Contrast
from wordheft.groups.contrast_sentences import contrast_method, overview_method
from wordheft.groups.group_choices import GroupChoices
from wordheft.groups.theme_sentences import shown_shares, theme_words, themes_headline, themes_method
from wordheft.groups.theme_shares import shares_of
from wordheft.groups.trends import trends_of
from wordheft.ranking.listing import ListOptions

_MOST_GROUPS_REPORTED = 50


@dataclass(frozen=True, eq=False)
class GroupResults:
    """Only what `choices` names is a result, and only if it works on these counts."""

    counts: Counts
    choices: GroupChoices
    listing: ListOptions
    top: int
    themes: tuple[Theme, ...] = ()

    @cached_property
    def _contrast(self) -> Contrast | None:
        with suppress(WordheftError):
            if comparison := self.choices.comparison:
                return contrast_of(self.counts, comparison, self.listing)
        return None

    @property
    def comparison(self) -> Comparison | None:
        return self.choices.comparison if self._contrast else None

    @cached_property
    def _bars(self) -> ThemeBars | None:
        if not self.themes:
            return None
        try:
            shares = shown_shares(self.counts, self.themes, self.choices)
        except WordheftError:
            shares = shares_of(self.counts, self.themes)
        return ThemeBars(shares, self.choices, live=False)

    @cached_property
    def _lines(self) -> TrendLines | None:
        with suppress(WordheftError):
            if timeline := self.choices.timeline:
                trends = trends_of(self.counts, timeline, self.themes, self.listing, self.choices.baseline)
                return TrendLines(trends, self.choices) if trends.lines else None
        return None

    @cached_property
    def _cut(self) -> int | None:
        """Someone who draws themes and leaves the cut alone has not asked for risers and fallers."""
        timeline = self.choices.timeline
        if self._lines and timeline and (timeline.cut or not self.themes):
            return self._lines.trends.axis.cut_named(timeline.cut)
        return None

    def methods(self) -> dict[str, str]:
        """By the title of each result."""
        methods, measure = {}, self.choices.measure
        if contrast := self._contrast:
            methods[contrast.title] = contrast_method(contrast, measure)
        if bars := self._bars:
            methods[bars.title] = themes_method(bars.shares)
        if lines := self._lines:
            methods[lines.title] = lines.trends.method
            if self._cut:
                before = lines.trends.axis.at_rest(self._cut, self.listing).swapped
                methods["Risers and fallers"] = contrast_method(before, measure)
        return methods

    def details(self) -> str:
        sentences = []
        if comparison := self.comparison:
            bins = f", in bins of {comparison.bin}" * bool(comparison.bin)
            sentences += [
                f"Documents were grouped by {comparison.label}{bins}.",
                blank_note(self.counts, comparison),
            ]
        sentences += [
            f"The theme “{each.name}” had the words {', '.join(each.words)}." for each in self.themes
        ]
        if self._lines and (undated := self._lines.trends.axis.undated):
            sentences.append(f"Over time, {undated} had no place.")
        if comparison or self._cut:
            sentences.append(measure_details(self.choices.measure))
        return " ".join(filter(None, sentences))

    def report_sections(self) -> list[str]:
        """What follows the live comparison, and stays as the author had it."""
        return [*self._of_comparison(), *self._of_themes(), *self._over_time()]

    def _of_comparison(self) -> list[str]:
        comparison, contrast, measure = self.comparison, self._contrast, self.choices.measure
        if not (comparison and contrast):
            return []
        chart = AllGroupsChart(self.counts, comparison, self.listing, self.choices, self.top)
        scatter = rate_scatter(contrast, measure, self.top, colours=chart.styles.of_sides(contrast)).html()
        sections = [f'<div class="narrow">{scatter}{markup.paragraph(f"By {measure.title}.", "muted")}</div>']
        if 2 < len(chart.styles.codes) <= _MOST_GROUPS_REPORTED:
            each = list(chart.contrasts())
            sections.append(
                markup.heading(chart.title)
                + markup.paragraph(overview_method(each[0], comparison.label, measure), "muted")
                + group_overview((one.ranking(measure, self.top) for one in each), chart.styles, live=False)
            )
        return sections

    def _of_themes(self) -> list[str]:
        if not (bars := self._bars):
            return []
        heading = markup.heading(bars.title)
        finding = markup.paragraph(themes_headline(bars.shares), "note")
        words = " ".join(f"{theme.name}: {theme_words(theme)}." for theme in self.themes)
        return [bars.html().replace(heading, heading + finding, 1) + markup.paragraph(words, "muted")]

    def _over_time(self) -> list[str]:
        if not (lines := self._lines):
            return []
        chart = lines.plot(self._cut, live=False).html()
        if not self._cut:
            return [chart]
        after, measure = lines.trends.axis.at_rest(self._cut, self.listing), self.choices.measure
        return [chart + movers(after, measure, measure, self.top)]
