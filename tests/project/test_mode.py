from pathlib import Path

import pytest

import wordheft
from wordheft.errors import WordheftError
from wordheft.export.reference_file import reference_file
from wordheft.project.derived import derive
from wordheft.project.link import unpack
from wordheft.project.project import Project
from wordheft.project.project_files import ReferenceFile, sample
from wordheft.project.reference_choice import with_reference_file
from wordheft.ranking.recipe import read_recipe

WORDS = Project(sample("tiny")).with_weighting(wordheft.preset("bm25"))


def test_what_is_hidden_or_left_out_holds_for_both_modes():
    project = WORDS.in_mode(True).hiding("ferry").with_words(keep_case=True).with_listing(hide_names=True)
    expected = WORDS.hiding("ferry").with_words(keep_case=True).with_listing(hide_names=True)
    assert project.reset().in_mode(False).recipe == expected.recipe


def test_dictionary_forms_go_along_to_a_mode_that_is_new():
    assert WORDS.with_words(lemmas=True).in_mode(True).words.lemmas


def test_both_modes_go_along_to_another_corpus():
    assert WORDS.in_mode(True).with_other_corpus(sample("council")).in_mode(False).recipe == WORDS.recipe


def test_a_reference_of_single_words_brings_the_mode_for_words():
    file = ReferenceFile("r", reference_file(derive(WORDS.with_words(stem=True)).counts, WORDS.weighting))
    project = with_reference_file(WORDS.in_mode(True), file)
    assert (project.lists_keyphrases, project.weighting) == (False, WORDS.weighting)
    assert derive(project).counts.reference


def test_a_recipe_states_its_mode_as_a_switch():
    with pytest.raises(WordheftError, match="true or false"):
        read_recipe(b"version = 3\nkeyphrases = 'yes'")
    assert not read_recipe(b"version = 3\nkeyphrases = true").keyphrases


@pytest.mark.parametrize(("name", "is_on"), [("link-v2-keyphrases.txt", True), ("link-v2.txt", False)])
def test_work_of_an_earlier_release_opens_in_its_mode(name, is_on):
    project = unpack(Path(__file__).with_name(name).read_text("ascii").strip(), "keywords").project
    assert project.lists_keyphrases is is_on
    assert (project.weighting.opening, project.weighting.measures_opening) == (is_on, False)
