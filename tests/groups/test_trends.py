import pandas as pd
import pytest
from groups.labelled import labelled, random_rows

from wordheft import WordheftError, contrast
from wordheft.counts.lookup.theme import Theme
from wordheft.figures.plotting.shapes import Area, Segments
from wordheft.figures.trend_lines import TrendLines
from wordheft.groups.group_choices import GroupChoices, GroupStyle
from wordheft.groups.trends import TimeAxis, Timeline, Trends, time_axis, trends_of
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.keyness import Measure

TEXTS = ["we sail by steam", "steam steam ferry tide", "we radio ferry tide", "radio radio", "undated radio"]
YEARS = labelled(TEXTS, {"stop_words": "en"}, year=[1901, 1909, 1911, 1995, None], party=[*"ababa"])
DATES = labelled(TEXTS, day=["30.01.2021", "03.02.2021", "04.02.2021", "31.12.2021", ""])


def rates(axis, *words, split=None):
    return Trends(axis, {word: (word,) for word in words}, split=split)


def test_a_rate_is_per_10000_words_of_each_bin_for_stop_words_and_phrases_too():
    axis = time_axis(YEARS, "year", "decade")
    table = rates(axis, "Steam", "we", "ferry tide", "whale").table()
    assert table["period"].tolist()[:3] == ["1901–1909", "1910–1919", "1990–1995"]
    assert table["rate"].tolist() == [3750, 0, 0, 1250, 2500, 0, 1250, 2500, 0, 0, 0, 0]
    assert axis.undated == "1 document with no year"


def test_a_group_has_no_point_where_it_has_no_text():
    axis = time_axis(YEARS, "year", "10")
    table = rates(axis, "radio", split="party").table()
    assert table[["group", "period", "rate"]].values.tolist() == [
        ["a", "1901–1909", 0],
        ["a", "1910–1919", 2500],
        ["b", "1901–1909", 0],
        ["b", "1990–1995", 10_000],
    ]


def test_risers_and_fallers_are_the_contrast_around_the_cut_without_undated_documents():
    axis = time_axis(YEARS, "year", "decade")
    contrast = axis.at_rest(axis.cut_named("a bin that is gone"), ListOptions())
    assert (contrast.own.name, contrast.other.name) == ("1910 and later", "before 1910")
    assert contrast.ranking(Measure(), 5).table()[["term", "count", "other_count"]].values.tolist() == [
        ["radio", 3, 0]
    ]
    assert contrast.swapped.ranking(Measure(), 5).words == ["steam"]


@pytest.mark.parametrize(
    ("counts", "label", "bin", "share"),
    [(YEARS, "year", "decade", 9.5 / 87.5), (DATES, "day", "month", 15 / 319.5)],
)
def test_the_axis_is_true_to_time_however_the_documents_are_spread(counts, label, bin, share):
    axis = time_axis(counts, label, bin)
    lines = TrendLines(rates(axis, "radio"))
    _, dots, cut = lines.plot(1).subplots[0].shapes
    first, second, last = (dot.x for dot in dots.dots)
    assert (second - first) / (last - first) == pytest.approx(share, abs=1e-3)
    assert first < cut.x < second


@pytest.mark.parametrize(
    ("label", "bin", "way_out"),
    [("party", None, "neither numbers nor dates"), ("year", "century", "narrower bins")],
)
def test_a_label_that_makes_no_axis_names_the_way_out(label, bin, way_out):
    with pytest.raises(WordheftError, match=way_out):
        time_axis(YEARS, label, bin)


def test_a_value_that_is_no_date_has_no_place_on_the_axis():
    counts = labelled(["steam"] * 20 + ["radio"], year=[*range(1901, 1921), "unknown"])
    axis = time_axis(counts, "year", None)
    assert (axis.undated, axis.bins.values[-1]) == ("1 document whose year is no number (“unknown”)", "1920")
    assert "nan" not in TrendLines(rates(axis, "steam")).plot(1).html()


@pytest.mark.parametrize("cut", [1, 15, 28])
@pytest.mark.parametrize("around", [TimeAxis.at_rest, TimeAxis.in_passing])
@pytest.mark.parametrize(("repeats", "long_documents"), [(0.5, 0), (0.3, 0.6), (0, 0), (1, 0), (1, 1)])
def test_every_cut_gives_the_contrast_of_a_label_that_says_before_or_after(
    cut, around, repeats, long_documents
):
    texts = random_rows(cut)[0]
    sliders = {"repeats": repeats, "long_documents": long_documents, "least_documents": 1}
    counts = labelled(
        texts, year=[*range(1901, 1930), None], side=["old"] * cut + ["new"] * (29 - cut) + [""]
    )
    after = around(time_axis(counts, "year", None), cut, ListOptions()).ranking(Measure(**sliders), None)
    named = contrast(counts, "side", None, target="new", against="old", **sliders)
    pd.testing.assert_frame_equal(after.table().drop(columns="group"), named.drop(columns="group"))


def of_themes(counts, *themes, **timeline):
    return trends_of(counts, Timeline("year", "decade", **timeline), themes, ListOptions(), Measure())


@pytest.mark.parametrize("seed", range(3))
def test_a_share_and_the_documents_of_its_point_are_those_of_a_plain_search(seed):
    texts, parties = random_rows(seed, 60)
    counts = labelled(texts, year=range(1900, 1960), party=parties)
    words = tuple(texts[0].split()[-1:] + texts[1].split()[-1:])
    trends = of_themes(counts, Theme("Some", words), split="party")
    rows = pd.DataFrame({"party": parties, "has": [bool(set(words) & set(text.split())) for text in texts]})
    points = [(line, bin) for line in trends.lines for bin in line.bins]
    assert len(points) > 12
    for (line, bin), figures in zip(points, trends.table().itertuples(), strict=True):
        among = rows[(rows.party == figures.group) & (rows.index // 10 == bin)]
        assert (figures.documents, figures.of) == (among.has.sum(), len(among))
        assert figures.low <= figures.share == among.has.mean() <= figures.high
        opened = trends.documents_at(*trends.point(trends.key(line, bin)))
        assert opened.nonzero()[0].tolist() == among.index[among.has].tolist()


def test_short_rows_are_drawn_as_shares_and_long_texts_as_rates_unless_the_user_says():
    theme, speeches = Theme("Steam", ("steam",)), labelled(["steam tide " * 400] * 2, year=[1901, 1911])
    assert of_themes(YEARS, theme).lines[0].values.tolist() == [1, 0, 0]
    assert of_themes(YEARS, theme, shown_as="rate").lines[0].values.tolist() == [3750, 0, 0]
    assert of_themes(speeches, theme).lines[0].values.tolist() == [5000, 5000]
    assert of_themes(speeches, theme, shown_as="share").lines[0].values.tolist() == [1, 1]


def test_the_saved_chart_has_intervals_and_the_words_of_its_themes_but_no_cut():
    lines = TrendLines(of_themes(YEARS, Theme("Boats", ("steam", "ferry"))))
    on_page, saved = (
        {type(shape) for shape in plot.subplots[0].shapes} for plot in (lines.plot(1), lines.alone())
    )
    assert Area in saved and on_page - saved == {Segments}
    assert "Boats: steam, ferry." in lines.alone().chart().footnote
    assert all(label.endswith("%") for label in lines.alone().subplots[0].y.ticks.values())


def test_split_lines_take_the_colours_and_the_order_of_their_groups():
    choices = GroupChoices(styles=(GroupStyle("party", None, (("a", "#111111"), ("b", "#222222")), ("b",)),))
    plot = TrendLines(of_themes(YEARS, Theme("Radio", ("radio",)), split="party"), choices).alone()
    assert [(entry.name, entry.pen.colour) for entry in plot.legend] == [
        ("party b", "#222222"),
        ("party a", "#111111"),
    ]


def test_many_themes_each_get_a_plot():
    themes = [Theme(word, (word,)) for word in ("we", "sail", "by", "steam", "ferry", "tide", "radio")]
    plot = TrendLines(of_themes(YEARS, *themes)).alone()
    assert [each.heading for each in plot.subplots] == [theme.name for theme in themes]


def test_without_themes_the_method_says_which_of_the_greatest_movers_may_be_chance():
    texts = [f"{'steam' if row < 20 else 'radio'} {'whim' * (row < 2)}" for row in range(40)]
    trends = of_themes(labelled(texts, year=range(1900, 1940)))
    assert list(trends.words) == ["radio", "steam", "whim"]
    assert trends.method.endswith("around 1920, though for “whim” that may be chance.")
