"""The whole set, suggested labels, and what is said and drawn of a contrast."""

import re

import pytest
from groups.labelled import labelled, random_rows

from wordheft.counts.counting import select_rows
from wordheft.figures.group_charts import two_sided_plot
from wordheft.figures.matrices import measure_grid
from wordheft.figures.rate_scatter import rate_scatter
from wordheft.figures.two_sides import two_sides
from wordheft.groups.comparison import Comparison, contrast_of
from wordheft.groups.contrast_sentences import headline_sentence
from wordheft.groups.group_choices import GroupChoices, suggested_label, suggested_time
from wordheft.groups.trends import Timeline
from wordheft.groups.whole_set import top_phrases, top_words
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.keyness import MEASURES, Measure

REVIEWS = [
    "The battery life indicator is wrong. Poor screen.",
    "Battery life indicator broke, poor screen",
    "battery died. poor screen",
    "refund refund refund refund refund, battery",
]


@pytest.mark.parametrize("phrases", [1, 3])
def test_the_whole_set_lists_what_most_rows_say_with_whole_phrases(phrases):
    counts = labelled(REVIEWS, {"stop_words": "en", "phrases": phrases})
    words = top_words(counts, ListOptions(("Poor",)), 2).table()
    assert words[["term", "count", "documents"]].values.tolist() == [["battery", 4, 4], ["screen", 3, 3]]
    assert [each.lower() for each in top_phrases(counts, ListOptions(), 5).words] == [
        "poor screen",
        "battery life indicator",
    ]
    assert top_phrases(select_rows(counts, [1, 2]), ListOptions(), 5).table()["documents"].tolist() == [2]


def test_a_label_is_suggested_only_if_it_makes_a_few_sizeable_groups():
    texts = random_rows(0, 60)[0]
    unfit = {"user": [f"u{n}" for n in range(60)], "site": ["x"] * 59 + ["y"], "year": range(1900, 2020, 2)}
    assert suggested_label(labelled(texts, **unfit).corpus) is None
    assert suggested_time(labelled(texts, speaker_key=range(1358, 1418)).corpus) is None
    corpus = labelled(texts, **unfit, kind=[*"abc"] * 20, party=["D", "R", ""] * 20).corpus
    assert GroupChoices().comparison_in(corpus) == Comparison("party", None, "D", "R")
    assert GroupChoices().timeline_in(corpus) == Timeline("year", "decade")


def contrast(seed):
    texts, parties = random_rows(seed)
    return contrast_of(labelled(texts, party=parties), Comparison("party", target="x"), ListOptions())


@pytest.mark.parametrize("name", MEASURES)
@pytest.mark.parametrize("seed", range(3))
def test_the_headline_and_the_matrix_agree_with_the_lists(seed, name):
    sides, measure = contrast(seed), Measure(name, repeats=0.5 * seed)
    sentence, html = headline_sentence(sides, measure, Measure(), 5), two_sides(sides, measure, Measure(), 5)
    said = re.search(r"(\d+) of \d+ words", sentence)
    assert html.count(">new<") == (int(said[1]) if said else 0)
    assert all(f'data-key="{word}"' in html for word in re.findall("“(.*?)”", sentence))

    grid, now = measure_grid(sides, measure, Measure(), 5), sides.ranking(measure, 5).above_tie.words
    column = {
        word: row[grid.columns.index(name)].label for word, row in zip(grid.rows, grid.cells, strict=True)
    }
    assert [column[word] for word in now] == [str(rank + 1) for rank in range(len(now))]
    assert set(sides.ranking(Measure(), 5).above_tie.words) <= set(grid.rows)


def test_saved_charts_name_the_groups_the_measure_and_the_words():
    sides, measure = contrast(0), Measure("simple-maths", k=10)
    for plot in (two_sided_plot(sides, measure, 3), rate_scatter(sides, measure, 3)):
        picture = plot.chart().svg()
        assert "x against the rest" in picture and "simple-maths" in picture and "k 10" in picture
        assert sides.ranking(measure, 1).words[0] in picture
