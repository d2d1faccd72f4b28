import json
import shutil

import wordheft

COUNCIL = "sample_corpus/council"


def rows(outcome, document="meeting-03.txt"):
    assert outcome.status == 0, outcome.err
    return [(row["score"], row["df"]) for row in json.loads(outcome.out) if row["document"] == document]


def test_one_file_against_a_saved_reference_scores_as_in_its_corpus(cli, tmp_path):
    words, file = "--stem --phrases 2 --preset bm25", tmp_path / "minutes.reference"
    assert "18 documents" in cli(f"reference {COUNCIL} {words} --out", file).err
    alone = cli(f"keywords {COUNCIL}/meeting-03.txt {words} --format json --reference", file)
    assert rows(alone) == rows(cli(f"keywords {COUNCIL} {words} --format json")) != []
    refused = cli(f"keywords {COUNCIL} --reference", file)
    assert refused.status == 1
    assert "stem on and phrases 2" in refused.err


def test_one_file_is_compared_with_everyday_language(cli, tmp_path):
    one = f"{COUNCIL}/meeting-03.txt"
    asked, alone = (cli(f"keywords {one} --format json {more}") for more in ("--reference Everyday", ""))
    assert len(rows(asked)) == 20 and rows(alone) == rows(asked)
    assert "everyday language" in alone.err
    for command, name in (("tag", "tagged.csv"), ("report", "report.html")):
        assert cli(f"{command} {one} --out", tmp_path / name).status == 0
        assert json.loads(asked.out)[0]["term"] in (tmp_path / name).read_text(encoding="utf-8")


def test_one_file_keeps_the_numbers_of_a_weighting_that_needs_no_others(cli):
    one = f"keywords {COUNCIL}/meeting-03.txt --format json --preset sklearn"
    assert rows(cli(one)) == rows(cli(f"{one} --reference these")) != []


def test_one_file_in_a_language_without_everyday_frequencies_is_no_mistake(cli):
    outcome = cli(f"keywords {COUNCIL}/meeting-03.txt --format json --language la")
    assert rows(outcome) == [] and "With one document" in outcome.err


def test_a_recipe_finds_its_reference_beside_it_and_a_flag_overrides_it(cli, tmp_path):
    recipe, one = tmp_path / "r.toml", f"keywords {COUNCIL}/meeting-03.txt --format json --recipe"
    recipe.write_text('version = 2\nreference = "minutes.reference"\n')
    missing = cli(one, recipe)
    assert missing.status == 1
    assert "“minutes.reference” cannot be opened" in missing.err
    cli(f"reference {COUNCIL} --recipe", recipe, "--out", tmp_path / "minutes.reference")
    assert rows(cli(one, recipe)) == rows(cli(f"keywords {COUNCIL} --format json")) != []
    assert rows(cli(one, recipe, "--reference", "these")) == []


def test_a_tuned_recipe_names_its_reference_and_moves_with_it(cli, tmp_path):
    (folder := tmp_path / "here").mkdir()
    (folder / "gold.csv").write_text(
        "text,gold\nThe ferry was late again,ferry\nThe budget rose by far,budget\n"
    )
    cli(f"reference {COUNCIL} --out", folder / "m.reference")
    more = ("--reference", folder / "m.reference", "--out", folder / "r.toml")
    assert cli("tune --gold-column gold", folder / "gold.csv", *more).status == 0
    moved = shutil.move(folder, tmp_path / "there")
    recipe = wordheft.load_recipe(moved / "r.toml")
    assert recipe.count(wordheft.Corpus.from_texts(["ferry"])).statistics.n_docs == 18
