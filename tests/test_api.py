import doctest
import inspect
import re
import subprocess
import sys
from operator import attrgetter

import pandas as pd
import pytest
from scoring.makers import counted

import wordheft
from wordheft.ranking.recipe import Recipe
from wordheft.scoring.variants import IDF, TF

COUNTS = counted({"a": "ferry ferry tide", "b": "tide quay"})
CORPUS, WEIGHTING = COUNTS.corpus, wordheft.preset()


def test_the_public_names():
    names = """Corpus Vectorizer WordheftError bursts contrast count keywords load_recipe preset read
        save_reference search select themes weights what_if"""
    assert wordheft.__all__ == names.split()


@pytest.mark.parametrize("name", [*wordheft.__all__, "Corpus.from_texts"])
def test_a_public_name_explains_itself_with_an_example_that_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    public = attrgetter(name)(wordheft)
    text = inspect.getdoc(public)
    if name not in ("Corpus", "WordheftError"):
        headings = " ".join(re.findall(r"^(\S.*?) :", text, re.M))
        assert set(inspect.signature(public).parameters) <= set(re.findall(r"\w+", headings))
        assert inspect.isclass(public) or "\nReturns\n" in text
    examples = doctest.DocTestParser().get_doctest(text, {"wordheft": wordheft}, name, None, None)
    results = doctest.DocTestRunner().run(examples)
    assert not results.failed and any(example.want for example in examples.examples)


def test_the_help_of_preset_names_every_variant():
    assert [name for name in (*TF, *IDF) if f'"{name}"' not in wordheft.preset.__doc__] == []


def test_the_api_and_the_command_line_import_no_streamlit():
    code = "import sys, wordheft.cli.keywords_command; from wordheft import *; "
    code += "print({'streamlit', 'altair'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_weighting_is_frozen_and_hashable():
    assert len({wordheft.preset("rarity-boost"), wordheft.preset("Classic", rarity_boost=1)}) == 1
    with pytest.raises(AttributeError):
        WEIGHTING.idf_weight = 2


def test_a_presets_name_does_for_its_weighting():
    bm25 = wordheft.preset("bm25")
    assert (wordheft.weights(COUNTS, "bm25") != wordheft.weights(COUNTS, bm25)).nnz == 0
    assert wordheft.keywords(COUNTS, "bm25").equals(wordheft.keywords(COUNTS, bm25))
    assert wordheft.search(COUNTS, "bm25", "tide").equals(wordheft.search(COUNTS, bm25, "tide"))
    assert wordheft.what_if("bm25").equals(wordheft.what_if(bm25))


def test_a_table_can_be_changed_without_changing_the_next_one():
    table = wordheft.keywords(COUNTS, WEIGHTING)
    before = table.copy()
    table.loc[0, ["score", "count", "tf", "idf"]] = 0
    pd.testing.assert_frame_equal(wordheft.keywords(COUNTS, WEIGHTING), before)


@pytest.mark.parametrize(
    ("slip", "way_out"),
    [
        (lambda: wordheft.keywords(CORPUS, WEIGHTING), "wordheft.count"),
        (lambda: wordheft.weights(["a text"], WEIGHTING), "wordheft.count"),
        (lambda: wordheft.bursts(CORPUS), "wordheft.count"),
        (lambda: wordheft.search(CORPUS, WEIGHTING, "tide"), "wordheft.count"),
        (lambda: wordheft.keywords(WEIGHTING, COUNTS), "wordheft.count"),
        (lambda: wordheft.keywords(COUNTS, 10), "wordheft.preset"),
        (lambda: wordheft.keywords(COUNTS, Recipe()), "recipe.scheme"),
        (lambda: wordheft.what_if(COUNTS), "wordheft.preset"),
        (lambda: wordheft.keywords(COUNTS, "clasic"), "“classic”"),
        (lambda: wordheft.keywords(COUNTS, WEIGHTING, top=0), "1 or more"),
        (lambda: wordheft.keywords(COUNTS, WEIGHTING, "a"), "top"),
        (lambda: wordheft.keywords(COUNTS, WEIGHTING, hidden=[1]), "hidden"),
        (lambda: wordheft.keywords(COUNTS, WEIGHTING, document="A"), "did you mean"),
        (lambda: wordheft.search(COUNTS, WEIGHTING, ["tide"]), "one string"),
        (lambda: wordheft.preset(idf_wieght=2), "“idf_weight”"),
        (lambda: Recipe().keywords(COUNTS), "wordheft.read"),
        (lambda: wordheft.load_recipe(None), "path"),
    ],
)
def test_a_likely_slip_names_the_way_out(slip, way_out):
    with pytest.raises(wordheft.WordheftError, match=way_out):
        slip()
