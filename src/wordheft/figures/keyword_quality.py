"""The line that says how well the formula's own lists agree with the marks."""

from __future__ import annotations

from wordheft.counts.counts import Counts
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.presets import in_effect
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.marks import Marks
from wordheft.tuning.matching import matches_of
from wordheft.tuning.quick_quality import quick_quality, quick_sample
from wordheft.wording import plural


def quality_line(
    counts: Counts, marks: Marks, top: int, listing: ListOptions, weighting: Weighting, baseline: Weighting
) -> str:
    every = matches_of(counts, marks)
    subject = f"The formula's own top {top}" + ", before your decisions" * bool(marks.decided or marks.done)
    sample = quick_sample(counts, every)
    now = quick_quality(counts, weighting, sample, top, listing)
    figures = ", ".join(
        f'<span title="{meaning}">{name} <b>{value:.1%}</b></span>'
        for name, value, meaning in (
            ("precision", now.precision, "How much of the list is good"),
            ("recall", now.recall, "How many of the good keywords are listed"),
            ("F", now.f, "Precision and recall in one number"),
        )
    )
    if in_effect(weighting) != in_effect(baseline):
        figures += f" (baseline {quick_quality(counts, baseline, sample, top, listing).f:.1%})"
    scope = plural(len(every.documents), "document")
    if sample is not every:
        scope = f"a fixed sample of {len(sample.documents):,} of {scope}"
    return f'<p class="wh-text">{subject}: {figures}, <span class="muted">in {scope}.</span></p>'
