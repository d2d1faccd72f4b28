import json

import pytest

import wordheft
from wordheft.corpus.read_options import ReadOptions
from wordheft.export.methods import methods

MOURNING = (
    "We mourn Nelson Mandela. (Applause) Mandela was free. For Mandela, the prison was long. (Applause)"
)


@pytest.fixture
def terms(cli, tmp_path):
    (tmp_path / "a.txt").write_text(MOURNING)
    return lambda *flags: [
        row["term"] for row in json.loads(cli("keywords --format json", tmp_path / "a.txt", *flags).out)
    ]


def test_the_recipe_lists_a_name_once_and_whole(terms):
    listed = terms("--recipe", "keyphrases")
    assert [term for term in listed if "Mandela" in term or "Nelson" in term] == ["Nelson Mandela"]
    assert {"Mandela", "Nelson Mandela"} <= set(terms("--recipe", "keyphrases", "--no-one-entry"))


def test_a_recipe_leaves_text_out_until_a_flag_says_otherwise(terms, tmp_path):
    recipe = tmp_path / "r.toml"
    recipe.write_text("version = 2\n[words]\nleave_out = ['brackets']\n[weighting]\nidf = 'none'")
    assert "Applause" not in terms("--recipe", recipe)
    assert "Applause" in terms("--recipe", recipe, "--leave-out", "none")
    assert "Applause" not in terms("--idf", "none", "--leave-out", "brackets")


def test_the_methods_paragraph_tells_both():
    recipe = wordheft.load_recipe("keyphrases")
    counts = wordheft.count(wordheft.Corpus.from_texts([MOURNING]), leave_out="brackets", phrases=2)
    paragraph = methods(counts, recipe.scheme, recipe.listing, ReadOptions())
    assert "passages in brackets were left out" in paragraph and "only one was listed" in paragraph
