"""Themes in recipes, projects and links."""

import pytest

import wordheft
from wordheft.counts.lookup.theme import Theme
from wordheft.export.python_code import wordheft_code
from wordheft.files.sources import Upload
from wordheft.project.derived import derive
from wordheft.project.link import link_text, unpack
from wordheft.project.project import Project
from wordheft.project.project_files import sample
from wordheft.project.saving import read_project, write_project
from wordheft.project.view import View
from wordheft.ranking.recipe import (
    KEYPHRASES,
    Recipe,
    in_place_of,
    read_recipe,
    without_own_words,
    write_recipe,
)

THEMES = (Theme('Zoo "a.b" [ü]', ("cat*", "the dog")), Theme("Ann's", ("bird",)))


@pytest.fixture
def project():
    return Project(sample("tiny")).with_themes(THEMES)


def test_themes_are_stored_in_their_order(project):
    assert read_recipe(write_recipe(project.recipe).encode()).themes == THEMES
    assert read_project(Upload("p.wordheft", write_project(project, View())))[0].themes == THEMES
    assert unpack(link_text(project, View(), derive(project)), "keywords").project.themes == THEMES


def test_themes_outlast_other_changes(project):
    changed = project.in_mode(keyphrases=True).with_words(stem=False).reset().in_mode(keyphrases=False)
    changed = changed.with_recipe(in_place_of(changed.recipe, KEYPHRASES))
    assert changed.with_other_corpus(sample("tiny")).themes == THEMES
    assert in_place_of(project.recipe, Recipe(themes=THEMES[1:])).themes == THEMES[1:]


def test_a_page_that_is_handed_on_holds_none(project):
    assert "bird" not in write_recipe(without_own_words(project.recipe))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('themes = ["bag"]', "under \\[themes\\]"),
        ('[themes]\nBags = "bag"', "as a list"),
        ("[themes.a]", "a list"),
    ],
)
def test_a_recipe_names_its_mistake(lines, message):
    with pytest.raises(wordheft.WordheftError, match=message):
        read_recipe(f"version = 3\n{lines}".encode())


def test_the_python_code_counts_them(project, tmp_path, capsys):
    (tmp_path / "t.csv").write_text("text\nThe cats saw the dog.\nA bird sang.\nA cat slept.\n")
    exec(wordheft_code(project.recipe, [str(tmp_path / "t.csv")], project.reading, 5), {})
    rows = [line.split()[-6:-3] for line in capsys.readouterr().out.splitlines()[-2:]]
    assert rows == [["all", "2", "3"], ["all", "1", "3"]]
