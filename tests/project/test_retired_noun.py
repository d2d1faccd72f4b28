"""Earlier releases wrote the files in `with_noun`. Every later one must open them, so never replace them."""

import subprocess
import sys
from pathlib import Path

import pytest

import wordheft
from wordheft import WordheftError
from wordheft.project.link import pack, unpack
from wordheft.project.saving import read_project
from wordheft.ranking.decisions import Mark
from wordheft.ranking.recipe import read_recipe, write_recipe
from wordheft.ranking.retired_noun import MIGRATION_NOTE

STORED = Path(__file__).with_name("with_noun")
# They hold noun phrases 1.5, and a baseline of tf * idf * noun^a.
WEIGHTING = wordheft.preset(longer_phrases=1, keyphrase_shape=0.5)
BASELINE = wordheft.preset(formula="tf * idf * sqrt(shape)^a", letters={"a": 2})
CHOICES = {
    "compare": {"tab": "along", "slider": "keyphrase shape"},
    "tune": {"down": "keyphrase_shape", "across": "k1", "query": "noun phrases"},
}


def outline_in(name):
    return unpack((STORED / name).read_text(encoding="ascii").strip(), "compare")


def recipe_with(lines, version=2):
    return read_recipe(f"version = {version}\n[weighting]\n{lines}".encode())


@pytest.mark.parametrize("name", ["recipe-v1.toml", "recipe-v2.toml"])
def test_a_recipe_migrates_with_a_warning_until_it_is_saved_again(name):
    with pytest.warns(UserWarning, match="retired"):
        recipe = wordheft.load_recipe(STORED / name)
    assert (recipe.weighting, recipe.words.phrases) == (WEIGHTING, 3)
    again = read_recipe(write_recipe(recipe).encode())
    assert again == recipe and not again.is_migrated


@pytest.mark.parametrize("name", ["link-v1.txt", "link-v2.txt", "link-v3.txt", "browser-copy-v2.txt"])
def test_a_link_migrates_once(name):
    outline = outline_in(name)
    assert (outline.project.weighting, outline.project.baseline) == (WEIGHTING, BASELINE)
    assert (outline.view.document, outline.view.choice("compare", "tab")) == ("meeting-03.txt", "along")
    assert outline.project.recipe.is_migrated
    again = unpack(pack(outline), "compare")
    assert again == outline and not again.project.recipe.is_migrated


def test_choices_of_the_slider_migrate_and_words_that_spell_it_stay():
    copy = outline_in("browser-copy-v2.txt")
    for project, view in (read_project(STORED / "project-v1.wordheft"), (copy.project, copy.view)):
        assert (project.weighting, project.baseline, view.choices) == (WEIGHTING, BASELINE, CHOICES)
        assert project.report.sliders == ("idf_weight", "keyphrase_shape")
        assert project.marks == (Mark("meeting-03.txt", "noun", True),)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("noun_phrases = 3\nkeyphrase_shape = 1", {"keyphrase_shape": 2}),
        ("noun_phrases = 1", {"keyphrase_shape": 0.35}),
        ("noun_phrases = 3\nkeyphrase_shape = 3", {"keyphrase_shape": 3}),
        ("formula = '2^NOUN*(noun+1)'", {"formula": "2^sqrt(shape)*(sqrt(shape)+1)"}),
        (f"formula = 'noun{' + 1' * 124}'", {"formula": "sqrt(shape)" + "+1" * 124}),
    ],
    ids=["both sliders", "nearest step", "highest step", "formula", "longest formula"],
)
def test_what_noun_becomes(lines, expected):
    recipe = recipe_with(lines)
    assert recipe.weighting == wordheft.preset(**expected) and recipe.is_migrated


def test_settings_that_left_noun_off_are_as_they_were_and_nothing_is_said():
    recipe = recipe_with("noun_phrases = 0.0\nkeyphrase_shape = 0.123\nformula = 'tf * idf'")
    assert recipe.weighting == wordheft.preset(keyphrase_shape=0.123, formula="tf * idf")
    assert not recipe.is_migrated
    assert not read_project(STORED.with_name("project-v1.wordheft"))[0].recipe.is_migrated


@pytest.mark.parametrize(
    ("lines", "version", "message"),
    [
        ("noun_phrases = 'high'", 2, "noun phrases to a number from 0 to 3"),
        ("noun_phrases = 1\nkeyphrase_shape = 9", 2, "keyphrase shape to a number"),
        ("noun_phrases = 1", 3, "unknown key “noun_phrases”"),
        ("formula = 'noun'", 3, "“noun” is not a known name"),
    ],
)
def test_a_mistake_is_refused_by_name(lines, version, message):
    with pytest.raises(WordheftError, match=message):
        recipe_with(lines, version)


def test_a_reference_keeps_its_scores_and_asks_anew_only_for_the_mean_l2_of_noun():
    corpus = wordheft.read(Path(__file__).parents[2] / "sample_corpus" / "tiny")
    own, against = (
        wordheft.count(corpus, phrases=3, reference=each) for each in (None, STORED / "tiny-v1.reference")
    )
    pivoted = wordheft.preset(norm="pivoted")
    assert wordheft.weights(against, pivoted).toarray() == pytest.approx(
        wordheft.weights(own, pivoted).toarray()
    )
    with pytest.warns(RuntimeWarning, match="holds no mean L2"):
        wordheft.weights(against, WEIGHTING.changed(norm="pivoted"))


@pytest.mark.parametrize("more", [[], ["--recipe", STORED / "recipe-v2.toml"]], ids=["project", "recipe"])
def test_the_command_line_notes_it_once_on_standard_error(more):
    line = [sys.executable, "-X", "utf8", "-m", "wordheft", "keywords", STORED / "project-v1.wordheft", *more]
    done = subprocess.run(line, capture_output=True, check=True, encoding="utf-8")
    assert done.stderr.count(MIGRATION_NOTE) == 1 and "retired" not in done.stdout
