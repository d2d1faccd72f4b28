"""What holds for every figure: the page and the saved picture show the same."""

import re
from functools import cache
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import vl_convert
from groups.labelled import labelled, random_rows

import wordheft
from wordheft.figures import colours
from wordheft.figures.burst_plot import burst_plot
from wordheft.figures.curve_plots import CURRENT, histogram_plot, idf_against_baseline, variant_curves
from wordheft.figures.dispersion_plots import position_plot, spread_plot
from wordheft.figures.group_charts import AllGroupsChart, two_sided_plot
from wordheft.figures.keyword_list import keyword_list, keyword_plot
from wordheft.figures.map_plot import NARROW, map_plot
from wordheft.figures.matrices import measure_grid, rank_grid, what_if_grid
from wordheft.figures.rate_scatter import rate_scatter
from wordheft.figures.set_list import set_list, set_plot
from wordheft.figures.slope_plot import slope_plot, slopes_between_lists
from wordheft.figures.small_multiples import of_documents
from wordheft.figures.trend_lines import TrendLines
from wordheft.figures.two_sides import two_sides
from wordheft.groups.comparison import Comparison, contrast_of
from wordheft.groups.group_choices import GroupChoices
from wordheft.groups.trends import Trends, time_axis
from wordheft.groups.whole_set import top_words
from wordheft.ranking.bursts import burst_against_score
from wordheft.ranking.curves import Curve, df_histogram
from wordheft.ranking.decisions import Mark, decisions_in
from wordheft.ranking.dispersion import across_documents, as_bars
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.shifts import rank_matrix
from wordheft.ranking.what_if import ImaginaryCorpus, imaginary_like
from wordheft.scoring.keyness import Measure

CLASSIC, MOVED = wordheft.preset(), wordheft.preset(idf_weight=0.2)
# Words and names that mean something to Vega or to a browser.
AWKWARD = ("constructor", "if", "سلام")
PARTIES = {"x": "<b>&'\"", "y": "toString", "z": "datum.value", "": ""}
TEXTS, _parties = random_rows(0, 70)
TEXTS[0] = f"{'constructor ' * 9}{TEXTS[1]} {'if ' * 6}{TEXTS[2]} {'سلام ' * 5}{TEXTS[3]} {TEXTS[4]}"
COUNTS = labelled(
    TEXTS,
    party=[PARTIES[party] for party in _parties],
    year=range(1900, 1970),
    day=np.datetime_as_string(np.datetime64("2021-01-01") + np.arange(70) * 3),
)
VIEW = DocumentView(COUNTS, 0, 8, ListOptions())
RANKING, IMAGINARY = VIEW.ranking(MOVED), imaginary_like(COUNTS, 0, 1)
TIED = VIEW.ranking(wordheft.preset(formula="max(count, 5)"))
MARKS = (Mark(COUNTS.corpus.key(0), "if", False), Mark(COUNTS.corpus.key(0), "سلام", True, "<b>&'\""))
DECIDED = DocumentView(COUNTS, 0, 20, ListOptions(hidden=("constructor",)), decisions_in(COUNTS, MARKS))
CONTRAST = contrast_of(COUNTS, Comparison("party", target=PARTIES["x"]), ListOptions())
WHOLE_SET = top_words(COUNTS, ListOptions(), 8)


def trend_plot(label, bin, split):
    words = {word: (word,) for word in (*AWKWARD[:2], RANKING.words[-1])}
    trends = Trends(time_axis(COUNTS, label, bin), words, are_shares=bool(split), split=split)
    return TrendLines(trends).plot(2)


def curves(axis, imaginary, is_scaled):
    weightings = {"textbook": wordheft.preset("textbook"), "classic": CLASSIC, CURRENT: MOVED}
    return {name: Curve(weighting, imaginary, axis, is_scaled) for name, weighting in weightings.items()}


PLOTS = {
    "idf curves": lambda: variant_curves(curves("df", IMAGINARY, True)),
    "tf curves": lambda: variant_curves(curves("count", ImaginaryCorpus(), False)),
    "small idf curve": lambda: idf_against_baseline(RANKING, CLASSIC, IMAGINARY),
    "map": lambda: map_plot(VIEW, MOVED, CLASSIC),
    "narrow map with decisions": lambda: map_plot(DECIDED, CLASSIC, MOVED, NARROW),
    "map without a line": lambda: map_plot(VIEW, wordheft.preset(early_words=1), CLASSIC),
    "histogram": lambda: histogram_plot("df", 1, df_histogram(COUNTS, 1)),
    "slopes": lambda: slope_plot(rank_matrix(VIEW, CLASSIC, MOVED, {"now": MOVED}), [None, TIED.tie], {"if"}),
    "short slopes": lambda: slopes_between_lists("if", VIEW.ranking(CLASSIC), RANKING),
    "short slopes into a tie": lambda: slopes_between_lists("if", RANKING, TIED),
    "bursts": lambda: burst_plot(burst_against_score(VIEW, MOVED)),
    "spread": lambda: spread_plot(
        "if", as_bars(across_documents(COUNTS, MOVED, RANKING.cells.terms[-1], "party")), "score", False
    ),
    "positions": lambda: position_plot(COUNTS, 0, AWKWARD),
    "rates": lambda: rate_scatter(CONTRAST, Measure(), 8, int(RANKING.cells.terms[0])),
    "trends": lambda: trend_plot("year", "decade", None),
    "trends by group": lambda: trend_plot("day", "month", "party"),
    "keywords": lambda: keyword_plot(KeywordLists(RANKING)),
    "keywords with a tie": lambda: keyword_plot(KeywordLists(TIED)),
    "one tie": lambda: keyword_plot(VIEW.keywords(wordheft.preset(formula="1"))),
    "whole set": lambda: set_plot(WHOLE_SET, "word"),
    "two sides": lambda: two_sided_plot(CONTRAST, Measure(), 8, bars="score"),
    "two sides' rates": lambda: two_sided_plot(CONTRAST, Measure(), 8),
    "all groups' shares": lambda: AllGroupsChart(
        COUNTS, Comparison("party"), ListOptions(), GroupChoices(bars="share"), 4
    ).plot(),
}
FIGURES = PLOTS | {
    "what if": lambda: what_if_grid("What if", IMAGINARY, MOVED),
    "decided ranks": lambda: rank_grid("Ranks", rank_matrix(DECIDED, CLASSIC, MOVED, {"now": MOVED}), "now"),
    "measures": lambda: measure_grid(CONTRAST, Measure(), Measure(), 5),
    "small multiples": lambda: of_documents("Many", VIEW, range(7), MOVED),
}
INKS = {colours.CURRENT, colours.BASELINE, colours.RISE, colours.FALL, *colours.OTHERS, *colours.GROUPS}


@cache
def painted(name):
    """The HTML, and the SVG that is saved."""
    figure = FIGURES[name]()
    return figure.html(), vl_convert.vegalite_to_svg(figure.chart().standalone(), allowed_base_urls=[])


def words(lines):
    return sorted(" ".join(lines).split())


@pytest.mark.parametrize("name", FIGURES)
def test_the_page_and_the_picture_have_the_same_words(name):
    html, svg = painted(name)
    on_the_page = unescape(re.sub(r"<title>.*?</title>|(?<=</summary>).*?</details>|<[^>]*>", " ", html))
    only_saved = PLOTS[name]().method if name in PLOTS else ()
    assert words(ElementTree.fromstring(svg).itertext()) == words([on_the_page, *only_saved])


@pytest.mark.parametrize("name", [name for name in FIGURES if name != "small multiples"])
def test_the_page_and_the_picture_have_the_same_colours(name):
    on_the_page, saved = ({ink for ink in INKS if ink in each} for each in painted(name))
    assert on_the_page == saved != set()


def in_order(direction, labels, places):
    order = np.argsort(places)
    return direction, [labels[place] for place in order], places[order]


def ticks_on_the_page(html):
    """Each labelled axis: its direction, its labels, and how far right or down each stands."""
    for run, edge in re.findall(r'((?:<small style="(left|bottom):[^>]*>[^<]+</small>)+)', html):
        places, labels = zip(*re.findall(r'([\d.]+)%"[^>]*>([^<]+)', run), strict=True)
        sign = 1 if edge == "left" else -1
        yield "X" if edge == "left" else "Y", list(map(unescape, labels)), sign * np.array(places, float)


def ticks_in_the_picture(svg):
    for axis in ElementTree.fromstring(svg).iterfind(".//*[@aria-roledescription='axis']"):
        direction = axis.get("aria-label")[0]
        labels = [label.text for label in axis.find(".//*[@class='mark-text role-axis-label']")]
        ticks = axis.find(".//*[@class='mark-rule role-axis-tick']")
        places = np.array([re.findall(r"[\d.]+", tick.get("transform")) for tick in ticks], float)
        if any(labels):
            yield direction, labels, places[:, "XY".index(direction)]


@pytest.mark.parametrize("name", [name for name in PLOTS if "slopes" not in name and name != "one tie"])
def test_the_page_and_the_picture_have_the_same_ticks_at_the_same_distances(name):
    html, svg = painted(name)
    on_the_page, saved = (
        sorted((in_order(*axis) for axis in axes), key=lambda axis: axis[:2])
        for axes in (ticks_on_the_page(html), ticks_in_the_picture(svg))
    )
    assert [axis[:2] for axis in on_the_page] == [axis[:2] for axis in saved] != []
    for (*_, shares), (*_, pixels) in zip(on_the_page, saved, strict=True):
        expected = (shares - shares.min()) / np.ptp(shares) * np.ptp(pixels)
        assert pixels - pixels.min() == pytest.approx(expected, abs=2)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("keywords", lambda: keyword_list(KeywordLists(RANKING), {})),
        ("whole set", lambda: set_list(WHOLE_SET, "word")),
        ("two sides", lambda: two_sides(CONTRAST, Measure(), Measure(), 8)),
    ],
)
def test_a_table_with_bars_is_saved_with_bars_of_the_same_lengths(name, table):
    in_the_table = re.findall(r"background-size:([\d.]+)%", table())
    bars = ElementTree.fromstring(painted(name)[1]).iterfind(".//*[@aria-roledescription='rect mark']")
    widths = np.array([re.search(r"h([\d.]+)", bar.get("d"))[1] for bar in bars], float)
    assert 100 * widths / widths.max() == pytest.approx(np.array(in_the_table, float), abs=0.1)


def test_only_plots_and_grids_are_painted_by_altair():
    sources = Path(wordheft.__file__).parent.rglob("*.py")
    painters = {
        path.name for path in sources if re.search("import altair|vega_lite_chart", path.read_text("utf-8"))
    }
    assert painters == {"plot_altair.py", "grid.py"}
