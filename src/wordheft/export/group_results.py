"""A comparison of groups and a timeline, for the methods paragraph and the report."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.figures import markup
from wordheft.figures.group_overview import group_overview
from wordheft.figures.rate_scatter import rate_scatter
from wordheft.figures.trend_lines import TrendLines
from wordheft.figures.two_sides import two_sides
from wordheft.groups.comparison import Comparison, blank_note, contrast_of, contrasts_of, groups_of
from wordheft.groups.contrast import Contrast
from wordheft.groups.contrast_sentences import too_small_note
from wordheft.groups.group_choices import GroupChoices
from wordheft.groups.trends import Timeline, time_axis
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.expression import WorkedStep, walk
from wordheft.scoring.keyness import MEASURE_QUANTITIES, measure_tree
from wordheft.scoring.typeset import as_html, as_text
from wordheft.wording import listed

_MOST_GROUPS_REPORTED = 50


def _in_bins(label: str, bin: str | None) -> str:
    return label if bin is None else f"{label}, in bins of {'a ' * bin.isalpha()}{bin}"


def _sides(contrast: Contrast) -> str:
    return " was set against ".join(f"{side.name} ({side.size})" for side in (contrast.own, contrast.other))


@dataclass(frozen=True, eq=False)
class GroupResults:
    """Only what `choices` names is described, and only if it works on these counts."""

    counts: Counts
    choices: GroupChoices
    listing: ListOptions
    top: int

    def _contrast(self) -> tuple[Comparison, Contrast] | None:
        with suppress(WordheftError):
            if comparison := self.choices.comparison:
                return comparison, contrast_of(self.counts, comparison, self.listing)
        return None

    @property
    def comparison(self) -> Comparison | None:
        found = self._contrast()
        return found[0] if found else None

    def _lines(self) -> tuple[Timeline, TrendLines] | None:
        with suppress(WordheftError):
            if timeline := self.choices.timeline:
                axis = time_axis(self.counts, timeline.label, timeline.bin)
                words = axis.words_to_draw(timeline, self.listing)
                return timeline, TrendLines(axis, axis.trends(words, timeline.split))
        return None

    def methods(self) -> str:
        sentences = []
        if found := self._contrast():
            comparison, contrast = found
            grouping = _in_bins(comparison.label, comparison.bin)
            sentences += [
                f"Documents were grouped by {grouping}, and {_sides(contrast)}.",
                blank_note(self.counts, comparison),
            ]
        if along := self._lines():
            timeline, axis = along[0], along[1].axis
            split = f", for each {timeline.split} apart" if timeline.split else ""
            sentences += [
                f"Rates were followed along {_in_bins(timeline.label, timeline.bin)}{split}.",
                f"For risers and fallers, {_sides(axis.around(axis.cut_named(timeline.cut), self.listing))}.",
                f"That left out {axis.undated}." if axis.undated else "",
            ]
        return " ".join(filter(None, [*sentences, self._measure_sentences()])) if sentences else ""

    def _measure_sentences(self) -> str:
        measure = self.choices.measure
        tree, least = measure_tree(measure), measure.least_documents
        meanings = [f"{name} is {meaning}" for name, meaning in MEASURE_QUANTITIES.items()]
        parts = dict.fromkeys(part for part in walk(tree) if isinstance(part, WorkedStep))
        meanings += [f"{part.name} = {as_text(part.body)}" for part in parts]
        sentences = {
            f"Sides were contrasted by {measure.name} ({measure.variant.source}), "
            f"{as_text(tree, in_steps=True)}, where {listed(meanings)}.": True,
            f"Each document added its count to the power of {measure.repeats:g}.": measure.repeats != 1,
            f"A listed term occurred in {least} or more of its side's documents, or in all of them.": least
            > 1,
            "Rates are per 10,000 words of running text.": True,
        }
        return " ".join(sentence for sentence, applies in sentences.items() if applies)

    def _lists(self, contrast: Contrast, titles: tuple[str, str]) -> str:
        measure, caution = self.choices.measure, too_small_note([contrast.own.size, contrast.other.size])
        return (
            f"<p>{markup.text(measure.title)}: score = {as_html(measure_tree(measure), in_steps=True)}</p>"
            + (caution and markup.paragraph(caution, "problem"))
            + two_sides(contrast, measure, measure, self.top, titles=titles)
        )

    def report_sections(self) -> list[str]:
        """What follows the live comparison, and stays as the author had it."""
        sections, measure = [], self.choices.measure
        if found := self._contrast():
            comparison, contrast = found
            ranked_by = markup.paragraph(f"By {measure.title}.", "muted")
            scatter = rate_scatter(contrast, measure, self.top).html()
            sections.append(f'<div class="narrow">{scatter}{ranked_by}</div>')
            if (
                2
                < len(groups_of(self.counts, comparison.label, comparison.bin).values)
                <= _MOST_GROUPS_REPORTED
            ):
                each = contrasts_of(self.counts, replace(comparison, target=None, against=None), self.listing)
                overview = group_overview((one.ranking(measure, self.top) for one in each), live=False)
                sections.append(
                    markup.heading(f"Typical words of each {comparison.label}") + ranked_by + overview
                )
        if along := self._lines():
            timeline, lines = along
            cut = lines.axis.cut_named(timeline.cut)
            before = lines.axis.around(cut, self.listing).swapped
            titles = (f"Fallers: {before.own.name}", f"Risers: {before.other.name}")
            sections.append(lines.plot(cut, live=False).html() + self._lists(before, titles))
        return sections
