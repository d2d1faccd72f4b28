import csv
import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import load_npz
from scoring.makers import COUNCIL, council, counted, zipf

import wordheft
from wordheft.corpus.read_options import ReadOptions
from wordheft.export.methods import counting_details, keyword_details
from wordheft.export.python_code import sklearn_code, wordheft_code
from wordheft.export.result_files import WIDE_DOCUMENTS, matrix_archive, matrix_table, spreadsheet, to_csv
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import EVERYTHING
from wordheft.ranking.recipe import Recipe
from wordheft.text.word_options import WordOptions

CLASSIC = wordheft.preset()
PATHS = [str(COUNCIL / f"meeting-0{number}.txt") for number in (1, 2, 3)]
ODD_NAMES = {"=1+1": "ferry ferry tide", "<b>x</b>": "quay tide", "![x](x.png)": "gull", "term": "oak"}


def run(code):
    names = {}
    exec(code, names)
    return names


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(),
        Recipe(reference="everyday"),
        Recipe(WordOptions(keep_case=True, stop_words="none", max_df=1), wordheft.preset("bm25", k1=2)),
        Recipe(
            WordOptions(
                stem=True, phrases=3, extra_stop_words=("we'll", 'a"\\'), kept_words=("the",), min_df=2
            ),
            wordheft.preset("gensim", formula="tf^a *\n idf * words", letters={"a": -0.5}, early_words=1),
            ListOptions(("budget",), drop_repeats=True),
        ),
    ],
)
def test_the_wordheft_code_gives_the_same_table(recipe):
    table = run(wordheft_code(recipe, PATHS, ReadOptions(split=300), 7))["table"]
    pd.testing.assert_frame_equal(table, recipe.keywords(wordheft.read(PATHS, split=300), 7))


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(),
        Recipe(WordOptions(stem=True, phrases=2, min_df=2), wordheft.preset("bm25", k1=2)),
        Recipe(weighting=wordheft.preset(formula="tf^a * idf", letters={"a": 2}), reference="everyday"),
    ],
)
def test_the_scikit_learn_code_gives_the_same_matrix_and_scores_unseen_text(recipe, capsys):
    made = run(sklearn_code(recipe, PATHS, ReadOptions()))
    counts = recipe.count(made["corpus"])
    assert list(made["terms"]) == counts.terms
    assert abs(made["matrix"] - wordheft.weights(counts, recipe.scheme)).max() < 1e-9
    assert capsys.readouterr().out.startswith("{")
    assert made["vectorizer"].transform([made["corpus"].text(0)]).nnz == made["matrix"][0].nnz


def rows_of(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        *((cell, f"'{cell}") for cell in ("=1+1", "+1", "-x", "@SUM(A1)", " =1")),
        ("a;=1", "a;'=1"),
        *((cell, cell) for cell in ("<b>x</b>", "eye-opening", "007", "NA", 'a,"b"\nc')),
        ("a\r=b", "a\n'=b"),
    ],
)
def test_a_spreadsheet_finds_no_formula_and_other_text_is_as_typed(cell, written):
    table = pd.DataFrame({cell: [cell], "score": [-1 / 3]})
    assert rows_of(to_csv(table)) == [[written, "score"], [written, repr(-1 / 3)]]
    assert spreadsheet(table) == b"\xef\xbb\xbf" + to_csv(table).encode()


def test_a_small_matrix_is_wide_with_its_zeros():
    counts = counted(ODD_NAMES)
    header, *rows = rows_of(to_csv(matrix_table(counts, CLASSIC)))
    assert header == ["term", "'=1+1", "<b>x</b>", "![x](x.png)", "term (2)"]
    assert [row[0] for row in rows] == counts.terms
    assert (np.array([row[1:] for row in rows], float) == wordheft.weights(counts, CLASSIC).toarray().T).all()


def test_a_large_matrix_is_long_without_its_zeros():
    counts = zipf(1, (5,) * (WIDE_DOCUMENTS + 1))
    table, expected = matrix_table(counts, CLASSIC), wordheft.keywords(counts, CLASSIC, None)
    assert list(table) == ["document", "term", "score"]
    assert sorted(table.values.tolist()) == sorted(expected[list(table)].values.tolist())


def test_scipy_opens_the_sparse_archive(tmp_path):
    counts = counted(ODD_NAMES | {"学习": "Bürger"})
    zipfile.ZipFile(io.BytesIO(matrix_archive(counts, CLASSIC))).extractall(tmp_path)
    assert (load_npz(tmp_path / "matrix.npz") != wordheft.weights(counts, CLASSIC)).nnz == 0
    assert json.loads((tmp_path / "terms.json").read_bytes()) == ["Bürger", *counts.terms[1:]]
    assert json.loads((tmp_path / "documents.json").read_bytes()) == list(counts.documents)


def test_the_details_say_what_was_done():
    counts = council(stem=True, min_df=2, max_df=0.5)
    weighting = wordheft.preset(tf="log", rarity_boost=1, df_threshold=2)
    paragraph = counting_details(counts, ListOptions(("budget",)), ReadOptions()) + keyword_details(
        counts, weighting
    )
    for fact in (
        "18 documents",
        "English stop words",
        "Snowball stems",
        "fewer than 2 documents",
        "more than 50%",
        "(1 + ln(count) + 1 / N × peak) × ln(N / df)",
        "peak = 1 + ln(max_count)",
        "at least 2 times",
        "1 term was hidden",
    ):
        assert fact in paragraph
    assert "stems" not in counting_details(
        counted(["学习中文"], stem=True, language="zh"), EVERYTHING, ReadOptions()
    )
