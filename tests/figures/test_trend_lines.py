import numpy as np
import pandas as pd
import pytest

import wordheft
from wordheft.counts.lookup.theme import Theme
from wordheft.figures.plotting.shapes import Area
from wordheft.figures.trend_lines import TrendLines
from wordheft.groups.trends import Timeline, trends_of
from wordheft.ranking.ranking import EVERYTHING
from wordheft.scoring.keyness import Measure


def lines_of(rows, timeline, *words):
    counts = wordheft.count(
        wordheft.read(pd.DataFrame(rows, columns=["text", "date", "line"])), language="en"
    )
    themes = tuple(Theme(word, (word,)) for word in words)
    return TrendLines(trends_of(counts, timeline, themes, EVERYTHING, Measure()))


def test_a_band_that_is_too_high_leaves_the_plot_at_its_true_slope():
    rows = [(text, "2025-01-15", "N") for text in ["a lost bag"] * 20 + ["a kind crew"] * 80]
    lines = lines_of([*rows, ("a kind crew", "2025-02-15", "N")], Timeline("date", "month"), "bag")
    (subplot,), high = lines.alone().subplots, lines.trends.lines[0].interval[1]
    band = next(shape for shape in subplot.shapes if isinstance(shape, Area))
    assert high[0] < subplot.y.end < high[1] and list(band.y[1:]) == pytest.approx([subplot.y.end] * 2)
    assert np.interp(band.x[1], band.x[[0, -1]], high) == pytest.approx(subplot.y.end)


def test_narrow_plots_name_their_first_and_last_bin_and_say_whom_a_split_leaves_out():
    days = pd.date_range("2025-01-15", "2025-06-08").astype(str)
    rows = [("a lost bag", day, "NS"[number % 2] * (number > 1)) for number, day in enumerate(days)]
    plot = lines_of(rows, Timeline("date", "month", "line"), "bag", "lost", "crew").alone()
    ticks = list(plot.subplots[0].x.ticks.values())
    assert (ticks[0], ticks[-1]) == ("15–31 Jan 2025", "1–8 Jun 2025")
    assert plot.note.endswith("Left out: 2 documents with no line.")
