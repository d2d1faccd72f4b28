"""An earlier release wrote the files in `followed_words`, and drew its `rates.csv`. Never replace them."""

from pathlib import Path

import pandas as pd

from wordheft.figures.trend_lines import TrendLines
from wordheft.groups.trends import trends_of
from wordheft.project.derived import derive
from wordheft.project.link import pack, unpack
from wordheft.project.saving import read_project

STORED = Path(__file__).with_name("followed_words")


def drawn(project):
    counts, groups = derive(project).counts, project.groups
    return trends_of(counts, groups.timeline, project.themes, project.listing, groups.baseline)


def test_each_word_becomes_a_theme_with_the_rates_and_the_cut_that_it_had():
    project, _ = read_project(STORED / "project-v1.wordheft")
    assert [theme.name for theme in project.themes][-3:] == ["US", "us (2)", "whale"]
    trends, before = drawn(project), pd.read_csv(STORED / "rates.csv")
    now = trends.table().head(len(before))
    assert [trends.words[name] for name in now["theme"]] == [(word,) for word in before["term"]]
    same = ["group", "count", "words", "rate"]
    pd.testing.assert_frame_equal(now[same], before[same])
    assert trends.axis.bins.names[trends.axis.cut_named(project.groups.timeline.cut)] == "2000–2002"


def test_a_title_that_was_typed_stays_with_its_chart():
    project, _ = read_project(STORED / "titled-v1.wordheft")
    title = TrendLines(drawn(project)).title
    assert title.endswith("by 5-year period") and project.titles.caption(title).title == "My own title"


def test_a_link_migrates_once_to_the_same_themes():
    project, _ = read_project(STORED / "project-v1.wordheft")
    outline = unpack((STORED / "link-v2.txt").read_text(encoding="ascii").strip(), "groups")
    assert (outline.project.themes, outline.project.groups) == (project.themes, project.groups)
    assert len(project.themes) == 7 and unpack(pack(outline), "groups") == outline
