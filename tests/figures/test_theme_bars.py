import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import wordheft
from wordheft.counts.lookup.theme import Theme
from wordheft.export.group_results import GroupResults
from wordheft.figures.theme_bars import ThemeBars
from wordheft.groups.group_choices import GroupChoices, GroupStyle
from wordheft.groups.theme_sentences import MOST_DRAWN_GROUPS, themes_headline
from wordheft.groups.theme_shares import shares_of
from wordheft.ranking.ranking import EVERYTHING

THEMES = (Theme("Bags", ("bag",)), Theme("Staff", ("crew",)))


def counted(texts, **labels):
    return wordheft.count(wordheft.read(pd.DataFrame({"text": texts, **labels})), language="en")


def test_the_page_and_the_picture_have_the_same_bars_on_one_scale_in_the_chosen_order_and_colours():
    counts = counted(["a lost bag"] * 7 + ["a kind crew"] * 3, line=["North"] * 4 + ["South"] * 6)
    choices = GroupChoices().with_style(GroupStyle("line", None, (("North", "#123456"),), ("South",)))
    figure = ThemeBars(shares_of(counts, THEMES, "line"), choices)
    on_the_page = re.findall(r"--ink:(#\w+);background-size:([\d.]+)%", figure.html())
    assert [float(size) for _, size in on_the_page] == [50, 100, 50, 0]
    assert [colour == "#123456" for colour, _ in on_the_page] == [False, True, False, True]
    svg = figure.chart().svg()
    bars = list(ElementTree.fromstring(svg).iterfind(".//*[@aria-roledescription='rect mark']"))
    widths = np.array([re.search(r"h([\d.]+)", bar.get("d"))[1] for bar in bars], float)
    assert 100 * widths / widths.max() == pytest.approx([50, 100, 50, 0], abs=0.1)
    assert [bar.get("fill") for bar in bars] == [colour for colour, _ in on_the_page]
    assert "share of documents" in svg and "50% (3 of 6)" in svg


def test_of_too_many_groups_the_largest_are_drawn_and_the_figure_says_so():
    towns = [f"town {n}" for n in range(MOST_DRAWN_GROUPS + 5)] + ["zoo", "zoo"]
    shares = shares_of(counted([f"a lost bag {town}" for town in towns], town=towns), THEMES[:1], "town")
    html = ThemeBars(shares, GroupChoices(), live=False).html()
    assert html.count("wh-track") == MOST_DRAWN_GROUPS and "<bdi>zoo</bdi>" in html
    assert "Only the 60 largest of 66 groups" in html and "<button" not in html


def test_random_groups_seldom_make_the_headline():
    random = np.random.default_rng(0)
    texts = random.choice(["a lost bag", "a kind crew", "a late flight"], 600)
    labels = {f"split{n}": random.integers(20, size=len(texts)) for n in range(40)}
    counts = counted(texts, **labels)
    headlines = [themes_headline(shares_of(counts, THEMES, name)) for name in labels]
    assert sum("No group stands out" in each for each in headlines) >= 36


def test_the_title_names_the_real_bins():
    counts = counted(["a lost bag"] * 3, year=[1901, 1925, 1950])
    assert ThemeBars(shares_of(counts, THEMES, "year", "20"), GroupChoices()).title.endswith(
        "by 20-year period"
    )


def test_stray_rows_set_neither_the_scale_nor_the_colours():
    texts, stars = ["a lost bag", *["a kind crew"] * 49] * 4, ["1"] * 100 + ["5"] * 100
    clean, strayed = (
        ThemeBars(
            shares_of(counted(texts + ["bag"] * len(more), stars=stars + more), THEMES[:1], "stars"),
            GroupChoices(),
        )
        for more in ([], ["n/a", ""])
    )
    bars = [re.findall(r"--ink:#\w+;background-size:[\d.]+%", figure.html()) for figure in (clean, strayed)]
    assert bars[0] == bars[1] and len(bars[0]) == 2
    assert "100% (1 of 1)" in (svg := strayed.chart().svg()) and "have no bar" in svg


def test_the_report_draws_no_run_of_days_with_gaps():
    days = pd.date_range("2025-01-01", periods=MOST_DRAWN_GROUPS + 1).astype(str)
    counts = counted(["a lost bag"] * len(days), date=days)
    results = GroupResults(counts, GroupChoices(themes_by=("date", "day")), EVERYTHING, 5, THEMES)
    assert list(results.methods()) == ["Documents that mention each theme"]
