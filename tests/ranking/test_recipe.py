from math import log2
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scoring.makers import any_weighting

import wordheft
from wordheft import WordheftError
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.recipe import Recipe, read_recipe, write_recipe
from wordheft.text.word_options import WordOptions

RECIPE_V1 = Path(__file__).with_name("recipe-v1.toml")

word_lists = st.lists(st.text(min_size=1, max_size=8), max_size=3).map(tuple)
recipes = st.builds(
    Recipe,
    st.builds(
        WordOptions,
        keep_case=st.booleans(),
        stop_words=st.sampled_from(["auto", "none", "de"]),
        extra_stop_words=word_lists,
        language=st.sampled_from([None, "fr"]),
        phrases=st.integers(1, 4),
        min_df=st.sampled_from([1, 2, 0.1]),
        max_df=st.sampled_from([None, 1, 1.0, 0.5]),
    ),
    any_weighting,
    st.builds(ListOptions, word_lists, st.booleans()),
)


@given(recipes)
def test_a_recipe_comes_back_the_same_from_a_file(recipe):
    assert read_recipe(write_recipe(recipe).encode()) == recipe


def test_a_recipe_of_version_1_still_gives_its_ranking():
    texts = ["The night ferry. Night ferries of the gull. Tide. Quay.", "tide, tide, quay", "quay, oak, oak"]
    table = wordheft.load_recipe(RECIPE_V1).keywords(wordheft.Corpus.from_texts(texts), document="1")
    idf = (log2(4 / 2) + 1) ** 1.5
    phrase, word, once = idf * 2**0.5, idf, 0.625**2 * idf
    total = phrase + 2 * word + 2 * once
    assert list(table.term.str.lower().str[:10]) == ["night ferr", "tide"]
    assert list(table.score) == pytest.approx([phrase / total, once / total])


def test_what_a_recipe_leaves_out_takes_its_default():
    assert read_recipe(b"\xef\xbb\xbfversion = 1\r\n[weighting]\r\nbase = 2\r\n") == Recipe(
        weighting=wordheft.preset(base="2")
    )


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "no version"),
        ("version = '1'", "whole number"),
        ("version = 99\n[future]", "version 99"),
        ("version = 1\ncolour = 1", "“colour”"),
        ("version = 1\ntf = 'raw'", r"“tf”.*\[weighting\]"),
        ("version = 1\n[words]\ndrop_repeats = true", r"“drop_repeats”.*\[list\]"),
        ("version = 1\n[weighting]\nidf_wieght = 1", "“idf_wieght”.*“idf_weight”"),
        ("version = 1\nwords = 3", r"\[words\]"),
        ("version = 1\n[words]\nstem = 'yes'", "stem"),
        ("version = 1\n[words]\nphrases = '2'", "phrases"),
        ("version = 1\n[words]\nphrases = true", "phrases"),
        ("version = 1\n[words]\nmin_df = [1]", "min_df"),
        ("version = 1\n[words]\nstop_words = ['the', 'of']", "extra_stop_words"),
        ("version = 1\n[list]\nhidden = 'ferry'", "hidden"),
        ("version = 1\n[weighting]\ntf_weight = nan", "tf weight"),
        ("version = 1\n[weighting]\ntf_weight = '1,5'", "tf weight"),
        ("version = 1\n[weighting]\ntf_weight = 1,5", "line 3"),
        ("version = 1\n[weighting]\nformula = 3", "formula"),
        ("version = 1\n[weighting]\nformula = 'a'\nletters = [1]", "letters"),
        ("version = 1\n[weighting.letters]\nq = 1", "“q”"),
        pytest.param("version = " + "9" * 5000, "TOML", id="a huge number"),
        pytest.param("version = " + "[" * 5000, "TOML", id="deep"),
        pytest.param("#" * 2_000_001, "2 MB", id="long"),
    ],
)
def test_a_wrong_recipe_is_refused_by_name(text, named):
    with pytest.raises(WordheftError, match=named):
        read_recipe(text.encode())


def test_a_recipe_that_cannot_be_read_says_why(tmp_path):
    (tmp_path / "wide.toml").write_text("version = 1", encoding="utf-16")
    for name, said in {"wide.toml": "UTF-8", "absent.toml": "absent.toml", ".": "cannot be opened"}.items():
        with pytest.raises(WordheftError, match=said):
            wordheft.load_recipe(tmp_path / name)
