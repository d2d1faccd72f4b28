"""What the user has chosen on the Groups page, and what stands in where they have chosen nothing."""

from __future__ import annotations

from dataclasses import dataclass, field

from wordheft.analysis.groups.comparison import Comparison
from wordheft.analysis.groups.suggestions import (
    first_axis,
    first_label,
    usual_bin,
    usual_comparison,
    usual_time_bin,
)
from wordheft.analysis.groups.trends import Timeline
from wordheft.reading import Corpus
from wordheft.weighting.measures import Measure


@dataclass(frozen=True)
class GroupChoices:
    comparison: Comparison | None = None
    timeline: Timeline | None = None
    measure: Measure = field(default_factory=Measure)
    baseline: Measure = field(default_factory=Measure)

    def comparison_in(self, corpus: Corpus) -> Comparison:
        if self.comparison:
            return self.comparison
        label = first_label(corpus)
        return usual_comparison(label, usual_bin(label))

    def timeline_in(self, corpus: Corpus) -> Timeline:
        if self.timeline:
            return self.timeline
        label = first_axis(corpus)
        return Timeline(label.name, usual_time_bin(label))
