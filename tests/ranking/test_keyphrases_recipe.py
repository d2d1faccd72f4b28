from dataclasses import replace

import wordheft
from wordheft.ranking.recipe import KEYPHRASES, Recipe, read_recipe, write_recipe

TEXTS = [
    "The night ferry is late. We discuss the night ferry with the harbour master.",
    "The public library is open. We discuss the public library with the town clerk.",
    "An apple orchard is sold. We discuss the apple orchard with the farmer.",
]


def test_the_built_in_recipe_lists_phrases():
    table = wordheft.load_recipe("keyphrases").keywords(wordheft.Corpus.from_texts(TEXTS), top=1)
    assert list(table.term) == ["night ferry", "public library", "apple orchard"]


def test_a_file_wins_over_the_name_and_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "keyphrases").mkdir()
    assert wordheft.load_recipe("keyphrases") == KEYPHRASES
    (tmp_path / "keyphrases").rmdir()
    (tmp_path / "keyphrases").write_text("version = 1")
    assert wordheft.load_recipe("keyphrases") == Recipe()


def test_it_survives_saving_with_its_opening_fixed():
    saved = read_recipe(write_recipe(KEYPHRASES).encode())
    assert saved == replace(KEYPHRASES, weighting=KEYPHRASES.weighting.fixed())
