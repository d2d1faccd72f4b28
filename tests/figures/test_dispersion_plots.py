import re

import pytest

import wordheft
from wordheft.figures.dispersion_plots import position_plot


def figure(text, *words):
    return position_plot(wordheft.count(wordheft.Corpus.from_texts([text]), stop_words="none"), 0, words)


def test_marks_and_peaks_stand_where_the_word_does():
    html = figure("the " * 150 + "whale " + "the " * 49, "whale", "the").html()
    assert re.search(r'<path stroke="#cc79a7"[^>]* d="M750 \d+l0 -\d+"/>', html)
    points = [tuple(map(int, pair.split(","))) for pair in re.search(r'points="([^"]*)"', html)[1].split()]
    assert max(points, key=lambda point: point[1])[0] == pytest.approx(750, abs=1)
    assert "<small>199×</small>" in html


@pytest.mark.parametrize("times", [1, 2, 10_000])
def test_any_number_of_occurrences_is_drawn_small(times):
    html = figure("whale " * times, "whale").html()
    assert f"<small>{times:,}×</small>" in html
    assert "nan" not in html
    assert len(html) < 20_000
