import json

import pandas as pd
import pytest
from speeches import SPEECHES, SUBJECTS

import wordheft
from wordheft.cli.flags import recipe_of
from wordheft.corpus.read_options import ReadOptions
from wordheft.export.methods import counting_details, keyword_details
from wordheft.ranking.recipe import KEYPHRASES, Recipe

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
    assert "applause" not in terms("--recipe", recipe)
    assert "applause" in terms("--recipe", recipe, "--leave-out", "none")
    assert "applause" not in terms("--idf", "none", "--leave-out", "brackets")


def test_the_methods_paragraph_tells_both():
    recipe = wordheft.load_recipe("keyphrases")
    counts = wordheft.count(wordheft.Corpus.from_texts([MOURNING]), leave_out="brackets", phrases=2)
    paragraph = counting_details(counts, recipe.listing, ReadOptions()) + keyword_details(
        counts, recipe.scheme
    )
    assert "passages in brackets were left out" in paragraph and "only one was listed" in paragraph


def test_commands_take_the_opening_from_the_documents_unless_it_is_set(cli, tmp_path):
    rows = pd.DataFrame({"text": SPEECHES.values(), "gold": SUBJECTS.values()})
    rows.to_csv(table := tmp_path / "speeches.csv", index=False)

    def leader(*flags):
        return json.loads(cli("keywords --format json --recipe keyphrases", table, *flags).out)[0]["term"]

    assert (leader(), leader("--set", "opening=1")) == ("night ferry", "Bishop Okoro")
    for command in ("report", "tune --gold-column gold"):
        cli(f"{command} --recipe keyphrases", table, "--out", out := tmp_path / "out.html")
        written = out.read_text("utf-8")
        assert "opening = 0.0" in written and "measures_opening" not in written


@pytest.mark.parametrize(("keyphrases", "shape"), [(True, 0), (False, 1)])
def test_saved_work_keeps_its_mode_on_the_command_line(keyphrases, shape):
    saved = Recipe(KEYPHRASES.words, wordheft.preset(keyphrase_shape=shape), keyphrases=keyphrases)
    assert recipe_of({}, saved) == saved
