"""The report's live comparison of groups."""

from __future__ import annotations

from collections.abc import Sequence

from wordheft.export.report.explorer import Explorer, Frame, Subject, steps_within
from wordheft.figures import markup
from wordheft.figures.group_charts import AllGroupsChart
from wordheft.figures.group_styles import GroupStyles
from wordheft.figures.two_sides import contrast_headline, measure_formula, two_sides
from wordheft.groups.comparison import Comparison, contrast_of
from wordheft.groups.contrast import Contrast
from wordheft.groups.contrast_sentences import contrast_method
from wordheft.groups.group_choices import GroupChoices
from wordheft.ranking.document_view import DocumentView
from wordheft.scoring.keyness import MEASURES, Measure
from wordheft.scoring.variants import Slider

# Of a label with more groups, only the author's comparison is live.
MOST_GROUPS = 20
# A group is ranked among all the terms of the corpus, so these frames cost more than a document's.
_MOST_FRAMES, _USUAL_TOP, _TERMS_A_FRAME = 800, 15, 30_000


def group_explorer(
    view: DocumentView, comparison: Comparison, choices: GroupChoices, sliders: Sequence[Slider]
) -> Explorer[Measure]:
    counts, measure = view.counts, choices.measure
    chart = AllGroupsChart(counts, comparison, view.listing, choices, view.top)
    contrasts = [contrast_of(counts, comparison, view.listing)]
    if 2 < len(chart.styles.codes) <= MOST_GROUPS:
        contrasts += chart.contrasts()
    by_name = {each.title: each for each in contrasts}
    subjects = [
        _subject(name, chart.styles, each, choices.baseline, view.top) for name, each in by_name.items()
    ]
    measures = {name: measure.changed(name=name) for name in (measure.name, *MEASURES)}
    effort = len(subjects) * max(counts.n_terms / _TERMS_A_FRAME, view.top / _USUAL_TOP, 1)
    steps = steps_within(_MOST_FRAMES / effort, measures, sliders)
    return Explorer("Group", "Measure", subjects, 0, sliders, steps)


def _subject(
    name: str, styles: GroupStyles, contrast: Contrast, baseline: Measure, top: int
) -> Subject[Measure]:
    heading, colours = markup.heading(f"By {styles.chosen.label}: {name}"), styles.of_sides(contrast)

    def frame(measure: Measure) -> Frame:
        return {
            "title": heading + contrast_headline(contrast, measure, baseline, top),
            "sides": two_sides(contrast, measure, baseline, top, colours=colours),
            "measure": markup.paragraph(contrast_method(contrast, measure)) + measure_formula(measure),
        }

    return Subject(name, frame)
