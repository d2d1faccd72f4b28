"""Saved references and plain tables, as files."""

import io
import json
import re
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow.parquet as pq
import pytest
from scoring.makers import council, counted

import wordheft
from wordheft.counts.counting import compared_with
from wordheft.counts.lookup.term_names import term_names
from wordheft.export.reference_file import reference_file
from wordheft.references.reference_format import read_reference

HERE = Path(__file__).parent
CLASSIC = wordheft.preset()
SAVED = reference_file(council(), CLASSIC)
NEW = counted(["Ferry ferry tide, null gull"], language="en")
CLEAN = "term,df,N\nferry,1200,20000\ntide,30,20000\nnull,7,20000\n"


def dfs(data, counts=NEW):
    statistics = compared_with(counts, read_reference("table.csv", data)).statistics
    return statistics.n_docs, dict(zip(counts.terms, statistics.df().tolist(), strict=True))


def parquet(**columns):
    return pd.DataFrame(columns).to_parquet()


def test_it_holds_no_text_and_no_names():
    counts = counted({"secret.txt": "Anna Berg owes money", "b": "ferry tide, ferry tide"}, phrases=3)
    table = pq.read_table(io.BytesIO(reference_file(counts, CLASSIC)))
    assert table["term"].to_pylist() == ["anna", "berg", "ferry", "ferry tide", "money", "owes", "tide"]
    assert "secret" not in str(table.schema.metadata)


ROW = "Anna Berg owes her landlord three months of rent money"
OTHERS = ["The ferry terminal is cold", "Our new ferry terminal leaks"]


def listed_phrases(rows, **reading):
    table = pd.DataFrame({"text": rows, "ward": ["a", "a", *"b" * (len(rows) - 2)]})
    counts = wordheft.count(wordheft.read(table, text_column="text", **reading), phrases=4, language="en")
    terms = pq.read_table(io.BytesIO(reference_file(counts, CLASSIC)))["term"].to_pylist()
    return [term for term in terms if " " in term]


@pytest.mark.parametrize("reading", [{}, {"group_by": "ward"}])
@pytest.mark.parametrize(
    "copies",
    [[ROW] * 2, [ROW] * 50, [ROW, f" {ROW.upper()}!"], [ROW, f"RT @bo: {ROW}"], [f"He said: {ROW}", ROW]],
    ids=["twice", "often", "retyped", "passed on", "quoted first"],
)
def test_copies_of_a_row_do_not_spell_it_out(copies, reading):
    assert listed_phrases([*copies, *OTHERS], **reading) == ["ferry terminal"]


def test_a_short_row_is_not_spelled_out_either_but_boilerplate_is_listed():
    assert listed_phrases(["Anna owes rent"] * 2 + OTHERS) == ["ferry terminal"]
    assert "anna berg owes" in listed_phrases([f"{word}. {ROW}" for word in ["ab", "cd", "ef", "gh", "ij"]])


def test_copies_still_count_towards_the_mean_length():
    counts = counted([ROW, ROW, *OTHERS], phrases=4)
    against = compared_with(counts, read_reference("saved", reference_file(counts, CLASSIC)))
    assert against.statistics.avg_length == counts.statistics.avg_length


def test_it_does_not_tell_what_was_renamed():
    counts = counted(["Lindqvist owes rent"], renames={"Lindqvist": "Person A"})
    assert "Person A" not in str(pq.read_table(io.BytesIO(reference_file(counts, CLASSIC))).schema.metadata)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "Counted in May\n\nDF;Word;n_docs\n1.200;Ferry;20.000\n\n30; tide ;\n7;null;\n".encode("utf-8-sig"),
        b'term,doc_freq,N\nferry,"1,200",20000.0\nFerry,9,\ntide,30.0,\nnull,7,\n',
        parquet(term=["tide", "ferry", None, "null"], df=[30.0, 1200, 5, 7], N=20000),
    ],
    ids=["clean", "utf-16 tabs", "titled", "two spellings", "parquet"],
)
def test_a_plain_table_as_people_save_it(data):
    assert dfs(data) == (20000, {"ferry": 1200, "gull": 1, "null": 7, "tide": 30})


def with_facts(**changes):
    table, file = pq.read_table(io.BytesIO(SAVED)), io.BytesIO()
    facts = json.loads(table.schema.metadata[b"wordheft.reference"]) | changes
    pq.write_table(table.replace_schema_metadata({"wordheft.reference": json.dumps(facts)}), file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"term,df\nferry,3\n", "add a column “N”"),
        (b"term,idf,N\nferry,3.2,9\n", "no column “df”"),
        (b"term,df,N\nferry,0.3,9\n", "whole numbers"),
        (b"term,df,N\nferry,-3,9\n", "whole numbers"),
        (b"term,df,N\nferry,30,9\n", "“ferry” has a df of 30, but N is 9"),
        (b"term,df,N\nferry,3,9\ntide,3,8\n", "both 9 and 8"),
        (b"term,df,N\nferry,3,9\nferry,2,9\n", "more than once"),
        (b"term,df,N,avg_length\nferry,3,9,0\n", "mean length"),
        (b"", "is no reference"),
        (bytes(range(256)), "is no reference"),
        (SAVED[:-200], "damaged"),
        (SAVED[:3000] + b"x" + SAVED[3001:], "damaged"),
        (with_facts(N=2), "damaged"),
        (with_facts(options={"phrases": 9}), "damaged"),
        (with_facts(version=99), "version 99.*update wordheft"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name(data, cause):
    with pytest.raises(wordheft.WordheftError, match=cause) as refusal:
        dfs(data)
    assert "table.csv" in str(refusal.value)


@pytest.mark.parametrize(
    ("data", "options", "way_out"),
    [
        (SAVED, {"stem": True, "phrases": 2}, "counted with stem off and phrases 1; use the same"),
        (SAVED, {"language": "de"}, "language en"),
        (CLEAN.encode(), {"phrases": 2}, "no phrases"),
        (CLEAN.encode(), {"keep_case": True}, "lower case"),
        (CLEAN.encode(), {"stem": True, "language": "en"}, "as written"),
    ],
    ids=["options", "language", "phrases", "case", "stems"],
)
def test_other_word_options_are_named(data, options, way_out):
    with pytest.raises(wordheft.WordheftError, match=way_out):
        dfs(data, counted(["ferry tide"], **{"stop_words": "auto"} | options))


@pytest.mark.parametrize(
    ("changes", "lack"),
    [({"tf": "bm25"}, "no mean length"), ({"df_threshold": 2}, "df2"), ({"norm": "pivoted"}, "acts as l2")],
)
def test_what_a_table_lacks_is_said(changes, lack):
    with pytest.warns(RuntimeWarning, match=lack):
        wordheft.keywords(compared_with(NEW, read_reference("t", CLEAN.encode())), wordheft.preset(**changes))


@pytest.mark.parametrize("options", [{}, {"stop_words": "none", "min_df": 2, "max_df": 0.9}])
def test_the_documented_query_gives_the_scores_of_the_whole_corpus(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = [*council().corpus.texts.to_pylist(), "Grüße aus Köln, ΟΔΌ 42 x_y"]
    pd.DataFrame({"text": texts}).to_parquet("articles.parquet")
    page = (HERE.parents[1] / "docs" / "references.md").read_text(encoding="utf-8")
    duckdb.connect().execute(re.search(r"```sql\n(.*?)```", page, re.S)[1])

    options = options | {"tokens": "sklearn", "language": "en"}
    whole = wordheft.count(wordheft.Corpus.from_texts(texts), **options)
    sample = wordheft.count(wordheft.Corpus.from_texts(texts[:2]), reference="articles-df.parquet", **options)
    for weighting in ("bm25", wordheft.preset(idf="max")):
        expected, found = (wordheft.keywords(each, weighting, None, "2") for each in (whole, sample))
        pd.testing.assert_frame_equal(found.drop(columns="term"), expected.drop(columns="term"))


def test_a_reference_of_version_1_still_opens():
    """It was saved from the first three minutes of the sample, and must never be saved again."""
    counts = counted(["The budget and the grit bin, Anna said."], stop_words="auto", stem=True, phrases=2)
    counts = compared_with(counts, read_reference("v1", (HERE / "minutes-v1.reference").read_bytes()))
    df = dict(
        zip(term_names(counts).shown(range(counts.n_terms)), counts.statistics.df().tolist(), strict=True)
    )
    assert (counts.statistics.n_docs, counts.language) == (3, "en")
    assert (df["budget"], df["grit bin"], df["Anna"]) == (2, 1, 1)
    assert counts.statistics.avg_length == pytest.approx(927 / 3)
    assert counts.reference.table.df(1).min() == 1
