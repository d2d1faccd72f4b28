from xml.etree import ElementTree

import pandas as pd
import pytest
from scoring.makers import counted

import wordheft
from wordheft.figures import chart as charts
from wordheft.figures.dispersion_plots import spread_plot
from wordheft.figures.keyword_list import keyword_plot
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import rank_corpus


def keyword_bars(name, text):
    counts = counted({name: text, "other": "tide"})
    return keyword_plot(KeywordLists(rank_corpus(counts, wordheft.preset(), 5, ListOptions()))).chart()


def labels(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_control_characters_and_javascript_names_are_drawn():
    drawn = labels(keyword_bars("a\x0bb\x00", "constructor constructor ferry tide").svg())
    assert {"Keywords of a b", "constructor", "ferry"} <= set(drawn)
    bars = pd.DataFrame({"label": ["toString", "b"], "count": [1, 2], "score": [1.0, 2.0]})
    assert "toString" in labels(spread_plot("ferry", bars, "count", False).chart().svg())


def test_a_painter_that_aborts_takes_nothing_with_it(monkeypatch, tmp_path):
    # With an empty home, Python dies as it starts.
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    with pytest.raises(wordheft.WordheftError, match="could not be drawn"):
        keyword_bars("a", "ferry").png()


@pytest.mark.parametrize(("name", "says_so"), [("Fähre", False), ("\U0010fffd", True)], ids=["latin", "none"])
def test_a_png_says_when_a_font_is_missing(monkeypatch, name, says_so):
    subtitles, really_paint = [], charts.paint

    def paint(spec, format):
        subtitles[:] = spec["title"]["subtitle"]
        return really_paint(spec, format)

    monkeypatch.setattr(charts, "paint", paint)
    assert keyword_bars(name, "ferry").png().startswith(b"\x89PNG")
    assert (charts.NO_FONT in " ".join(subtitles)) == says_so
