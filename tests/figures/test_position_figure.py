import re

import pytest

import wordheft
from wordheft.figures.position_figure import PositionFigure


def figure(text, *words):
    return PositionFigure(wordheft.count(wordheft.Corpus.from_texts([text]), stop_words="none"), 0, words)


def test_marks_and_peaks_stand_where_the_word_does():
    drawn = figure("the " * 150 + "whale " + "the " * 49, "whale", "the")
    html = drawn.html()
    assert 'aria-label="Occurrences of whale"><path stroke="#cc79a7" d="M750 0V1000"/>' in html
    points = [tuple(map(int, pair.split(","))) for pair in re.search(r'points="([^"]*)"', html)[1].split()]
    assert min(points, key=lambda point: point[1])[0] == pytest.approx(750, abs=1)
    assert "<small>199×</small>" in html
    assert drawn.chart().svg().count(">whale</text>") == 2, "once in the legend, and once beside its marks"


@pytest.mark.parametrize("times", [1, 2, 10_000])
def test_any_number_of_occurrences_is_drawn_small(times):
    html = figure("whale " * times, "whale").html()
    assert f"<small>{times:,}×</small>" in html
    assert "nan" not in html
    assert len(html) < 20_000
