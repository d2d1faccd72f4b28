"""The saved charts of groups' words, and the page's list of all groups."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from groups.labelled import labelled, random_rows

import wordheft
from wordheft.figures import colours
from wordheft.figures.chart import caption_of, captioned
from wordheft.figures.group_charts import AllGroupsChart, two_sided_plot
from wordheft.figures.group_overview import group_overview
from wordheft.figures.matrices import measure_grid
from wordheft.figures.plotting.shapes import Dots, Rectangles
from wordheft.figures.rate_scatter import rate_scatter
from wordheft.groups.comparison import Comparison, contrast_of
from wordheft.groups.contrast_sentences import contrast_method
from wordheft.groups.group_choices import GroupChoices, GroupStyle
from wordheft.project.publishing import Caption, Titles
from wordheft.ranking.ranking import EVERYTHING
from wordheft.scoring.keyness import Measure

PAIR = ("#112233", "#aabbcc")
# Only “solar” and “order” are beyond chance, and two documents hold all of “grain”.
TEXTS = [
    *["solar solar solar tax the", "solar tax tax the the"] * 9,
    *["solar grain grain grain tax"] * 2,
    *["order order tax the the", "order tax tax the the"] * 10,
    *["order tax the the the", "solar tax the the the"],
]
PARTIES = ["Green"] * 20 + ["Blue"] * 20 + ["Grey"] * 2
COUNTS = labelled(TEXTS, party=PARTIES)
CONTRAST = contrast_of(COUNTS, Comparison("party", None, "Green", "Blue"), EVERYTHING)


def bars_of(subplot):
    """For each word, its bars from the top: the length, the colour, and whether it is pale."""
    bars = sorted(
        (float(top), round(float(end), 6), shape.colour, shape.opacity < 1)
        for shape in subplot.shapes
        if isinstance(shape, Rectangles)
        for top, end in zip(shape.y, shape.x2, strict=True)
    )
    words = subplot.y.ticks.items()
    return {word: [bar[1:] for bar in bars if round(bar[0]) == row] for row, word in words}


def all_groups(counts=COUNTS, **choices):
    return AllGroupsChart(counts, Comparison("party"), EVERYTHING, GroupChoices(**choices), 5)


def test_each_word_has_both_rates_on_one_scale_and_a_group_keeps_its_colour_and_place():
    green, blue = two_sided_plot(CONTRAST, Measure(), 5, PAIR).subplots
    assert green.x is blue.x and green.x.title == "uses per 10,000 words"
    # Each side has 100 words.
    assert bars_of(green)["solar"] == [(3800, PAIR[0], False), (0, PAIR[1], False)]
    assert bars_of(blue)["order"] == [(0, PAIR[0], False), (3000, PAIR[1], False)]


def test_shares_are_of_documents_and_scores_name_their_measure():
    green = two_sided_plot(CONTRAST, Measure(), 5, PAIR, "share").subplots[0]
    assert [[bar[0] for bar in bars] for bars in bars_of(green).values()] == [[1, 0], [0.1, 0]]
    assert list(green.x.ticks.values())[-1] == "100%"
    measure = Measure("log-ratio")
    green = two_sided_plot(CONTRAST, measure, 5, PAIR, "score").subplots[0]
    assert green.x.title == "log-ratio score"
    assert [bar[0] for (bar,) in bars_of(green).values()] == pytest.approx(
        CONTRAST.ranking(measure, 5).scores
    )


def test_many_short_rows_get_shares_and_a_reference_never_does():
    many = labelled(TEXTS * 5, party=PARTIES * 5)
    assert all_groups(many).plot().subplots[0].x.title == "share of documents with the word"
    everyday = labelled(TEXTS * 5, {"reference": "everyday", "language": "en"}, party=PARTIES * 5)
    plot = all_groups(everyday, bars="share").plot()
    assert plot.subplots[0].x.title == "uses per 10,000 words"
    assert "chance" not in plot.html()


def test_what_may_be_chance_is_paler_and_what_two_documents_hold_is_marked_each_with_a_key():
    plot = two_sided_plot(CONTRAST, Measure(), 5, PAIR)
    assert [pale for *_, pale in bars_of(plot.subplots[0])["grain †"]] == [True, True]
    keys = ["paler: the difference may be chance", "† mostly in one or two documents"]
    assert [entry.name for entry in plot.legend] == ["Green", "Blue", *keys] and not plot.finding
    assert [entry.name for entry in two_sided_plot(CONTRAST, Measure(), 1).legend] == ["Green", "Blue"]

    (dots,) = (
        each
        for each in rate_scatter(CONTRAST, Measure(), 5, None, PAIR).subplots[0].shapes
        if isinstance(each, Dots)
    )
    drawn = {dot.word: (dot.colour, dot.look) for dot in dots.dots}
    assert (drawn["order"], drawn["grain"]) == ((PAIR[1], "plain"), (PAIR[0], "hollow"))


def test_a_chart_of_chance_says_so_even_without_its_method():
    texts, parties = random_rows(1, 60)
    counts = labelled(texts, party=parties)
    contrast = contrast_of(counts, Comparison("party", target="x"), EVERYTHING)
    for figure in (
        two_sided_plot(contrast, Measure(), 5),
        rate_scatter(contrast, Measure(), 5),
        all_groups(counts),
    ):
        chart = captioned(figure.chart(), Caption(figure.title, has_method=False), ("Source: talks.",))
        assert re.match("No word (here )?is beyond chance", chart.subtitle[0]) and not chart.footnote


def test_a_typical_word_with_the_shorter_bar_is_explained():
    counts = labelled(
        ["good", "fine"] * 10 + ["good bad late rude slow dear"] * 20, stars=[5] * 20 + [1] * 20
    )
    contrast = contrast_of(counts, Comparison("stars", None, "5", "1"), EVERYTHING)
    assert "in fewer of its documents" in two_sided_plot(contrast, Measure(), 9, bars="share").remark
    assert not two_sided_plot(contrast, Measure(), 9, bars="rate").remark


def test_the_method_and_the_source_stand_once_under_the_picture():
    counts = wordheft.select(COUNTS, where="party!=Grey")
    contrast = contrast_of(counts, Comparison("party", None, "Green", "Blue"), EVERYTHING)
    plot = two_sided_plot(contrast, Measure(), 5)
    svg = captioned(plot.chart(), Caption(plot.title), Titles("Talks").source(counts)).svg()
    said = " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())
    assert [said.count(each) for each in (contrast_method(contrast, Measure()), "Source:", "Filtered")] == [
        1
    ] * 3

    def top_of(words, element, above=0.0):
        shift = re.match(r"translate\([^,]+,([^)]+)\)", element.get("transform", ""))
        top = above + (float(shift[1]) if shift else 0)
        found = [top] * (words in (element.text or ""))
        return max([*found, *(top_of(words, child, top) for child in element)], default=-np.inf)

    picture = ElementTree.fromstring(svg)
    assert top_of("The words of", picture) > top_of("uses per 10,000 words", picture) > 0


def test_all_groups_stand_on_one_scale_in_the_users_order_and_colours():
    chart = all_groups(styles=(GroupStyle("party", None, (("Blue", PAIR[0]),), ("Grey", "Blue")),))
    grey, blue, green = chart.plot().subplots
    assert [each.heading for each in (grey, blue, green)] == ["Grey", "Blue", "Green"]
    assert grey.x is blue.x is green.x
    assert bars_of(blue)["order"] == [
        (3000, PAIR[0], False),
        (round(10_000 / 110, 6), colours.BASELINE, False),
    ]
    assert ["beyond chance" in each.subheading for each in (grey, blue, green)] == [True, False, False]

    html = group_overview((each.ranking(Measure(), 5) for each in chart.contrasts()), chart.styles)
    grey, blue, green = html.split("<tr>")[2:]
    assert "none of these is beyond chance" in grey and "beyond chance" not in blue + green
    assert PAIR[0] in blue and "&quot;group&quot;: &quot;Blue&quot;" in blue
    assert re.findall(r'wh-chip wh-chance.*?data-value="(\w+)"', green) == ["grain"]
    assert 'aria-label="Make a theme of solar"' in green


def test_a_chart_says_how_many_groups_it_leaves_out():
    chart = all_groups(labelled(["ferry tide"] * 61, party=[f"club {number}" for number in range(61)]))
    plot = chart.plot()
    assert chart.title.endswith("the first 60 of 61 groups") and len(plot.subplots) == 60
    assert plot.subplots[0].subheading.endswith("no typical word") and not plot.finding


@pytest.mark.parametrize(
    ("comparison", "title", "stored"),
    [
        (Comparison("stars", None, "1", "5"), "1 star against 5 stars", "stars 1 against stars 5"),
        (Comparison("year", "10", "2020"), "2020–2026 against the rest", "2020–2029 against the rest"),
    ],
)
def test_a_typed_title_stays_with_its_chart_however_the_groups_are_worded(comparison, title, stored):
    counts = labelled(TEXTS, stars=[1] * 21 + [5] * 21, year=[2011] * 21 + [2020, 2026, 2026] * 7)
    contrast = contrast_of(counts, comparison, EVERYTHING)
    figures = {
        "": two_sided_plot(contrast, Measure(), 5),
        ", rates": rate_scatter(contrast, Measure(), 5, None),
        ", by measure": measure_grid(contrast, Measure(), Measure(), 5),
    }
    for ending, figure in figures.items():
        titles = Titles(captions=(Caption(stored + ending, "Mine"),))
        assert (figure.title, caption_of(figure, titles).title) == (title + ending, "Mine")
