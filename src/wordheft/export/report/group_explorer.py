"""The report's live comparison of groups."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from wordheft.export.report.explorer import Explorer, Frame, Subject, steps_within
from wordheft.figures import markup
from wordheft.figures.two_sides import two_sides
from wordheft.groups.comparison import Comparison, contrast_of, contrasts_of, groups_of
from wordheft.groups.contrast import Contrast
from wordheft.groups.contrast_sentences import chance_sentence, contrast_method, describe_contrast
from wordheft.groups.group_choices import GroupChoices
from wordheft.ranking.document_view import DocumentView
from wordheft.scoring.keyness import MEASURES, Measure, measure_tree
from wordheft.scoring.typeset import as_html
from wordheft.scoring.variants import Slider

# Of a label with more groups, only the author's comparison is live.
MOST_GROUPS = 20
# A group is ranked among all the terms of the corpus, so these frames cost more than a document's.
_MOST_FRAMES, _USUAL_TOP, _TERMS_A_FRAME = 800, 15, 30_000


def group_explorer(
    view: DocumentView, comparison: Comparison, choices: GroupChoices, sliders: Sequence[Slider]
) -> Explorer[Measure]:
    counts, measure = view.counts, choices.measure
    contrasts = [contrast_of(counts, comparison, view.listing)]
    if 2 < len(groups_of(counts, comparison.label, comparison.bin).values) <= MOST_GROUPS:
        contrasts += contrasts_of(counts, replace(comparison, target=None, against=None), view.listing)
    by_name = {f"{each.own.name} against {each.other.name}": each for each in contrasts}
    subjects = [
        _subject(name, comparison.label, each, choices.baseline, view.top) for name, each in by_name.items()
    ]
    measures = {name: measure.changed(name=name) for name in (measure.name, *MEASURES)}
    effort = len(subjects) * max(counts.n_terms / _TERMS_A_FRAME, view.top / _USUAL_TOP, 1)
    steps = steps_within(_MOST_FRAMES / effort, measures, sliders)
    return Explorer("Group", "Measure", subjects, 0, sliders, steps)


def _subject(name: str, label: str, contrast: Contrast, baseline: Measure, top: int) -> Subject[Measure]:
    def frame(measure: Measure) -> Frame:
        shifts = f"Shifts are against {baseline.title}." * (measure.in_effect != baseline.in_effect)
        formula = f'<span class="math">score&nbsp;=</span> {as_html(measure_tree(measure), in_steps=True)}'
        return {
            "title": markup.heading(f"By {label}: {name}")
            + markup.paragraph(f"{chance_sentence(contrast, measure, top)} {shifts}".strip()),
            "sides": two_sides(contrast, measure, baseline, top, buttons=None),
            "measure": markup.paragraph(contrast_method(contrast, measure))
            + f'<div class="wh-formula wh-measure">{formula}</div>'
            + markup.paragraph(describe_contrast(measure), "muted"),
        }

    return Subject(name, frame)
