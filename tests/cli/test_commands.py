import csv
import io
import json
import subprocess
import sys

import pytest
from scoring.makers import COUNCIL, council

import wordheft
from wordheft.cli.commands import SUMMARIES
from wordheft.project import start
from wordheft.project.project import Project
from wordheft.project.project_files import sample
from wordheft.project.saving import write_project
from wordheft.project.view import View

KEYWORDS = "keywords sample_corpus/council"
TINY = "keywords sample_corpus/tiny"
COLUMNS = "document rank term score count df tf idf"


@pytest.mark.parametrize(
    ("line", "columns", "call"),
    [
        (KEYWORDS, COLUMNS, lambda counts: wordheft.keywords(counts, wordheft.preset())),
        ("bursts sample_corpus/council", "document rank term score count", wordheft.bursts),
        (
            "search 'ferry budget' sample_corpus/council",
            "rank document score",
            lambda counts: wordheft.search(counts, wordheft.preset("bm25"), "ferry budget"),
        ),
    ],
    ids=["keywords", "bursts", "search"],
)
def test_every_format_has_the_fixed_columns_and_the_cores_numbers(cli, line, columns, call):
    expected = call(council()).to_dict("records")
    assert expected and list(expected[0]) == columns.split()
    assert json.loads(cli(f"{line} --format json").out) == expected
    from_csv = list(csv.DictReader(io.StringIO(cli(f"{line} --format CSV").out)))
    assert from_csv == [{name: str(value) for name, value in row.items()} for row in expected]
    status, out, _ = cli(line)
    assert (status, out.split("\n")[0].split(), out.count("\n")) == (0, columns.split(), len(expected) + 1)


@pytest.mark.parametrize(
    ("flags", "words", "weighting"),
    [
        (
            "--keep-case --stop-words none --keep-numbers",
            {"keep_case": True, "stop_words": "none", "keep_numbers": True},
            {},
        ),
        ("--stem --language en --phrases 2 --min-df 2", {"stem": True, "phrases": 2, "min_df": 2}, {}),
        ("--tokens sklearn --max-df 1", {"tokens": "sklearn", "max_df": 1}, {}),
        ("--max-df 1.0 --preset smart:Lfc", {}, {"name": "smart:Lfc"}),
        ("--tf log --idf bm25 --norm l1", {}, {"tf": "log", "idf": "bm25", "norm": "l1"}),
        (
            "--tf-weight 2 --idf-weight .5 --rarity-boost 1 --df-threshold 2",
            {},
            {"tf_weight": 2, "idf_weight": 0.5, "rarity_boost": 1, "df_threshold": 2},
        ),
        ("--preset bm25 --set k1=2 --set base=2", {}, {"name": "bm25", "k1": 2, "base": 2}),
        ("--formula 'count^b * idf' --set b=-1", {}, {"formula": "count^b * idf", "letters": {"b": -1}}),
    ],
)
def test_flags_mean_what_the_python_options_mean(cli, flags, words, weighting):
    expected = wordheft.keywords(council(**words), wordheft.preset(**weighting), 3)
    assert json.loads(cli(f"{KEYWORDS} {flags} --top 3 --format json").out) == expected.to_dict("records")


def test_a_flag_overrides_the_recipe_and_the_rest_of_it_holds(cli, tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(
        "version = 1\n[words]\nstem = true\nphrases = 2\nstop_words = 'none'\nextra_stop_words = ['the']\n"
        "[weighting]\ntf = 'log'\nidf = 'smooth'\n[list]\ndrop_repeats = true"
    )
    same = f"{TINY} --phrases 2 --tf log --stop-words none"
    overridden = cli(f"{TINY} --no-stem --idf none --stop-words none --recipe", recipe)
    assert overridden == cli(f"{same} --idf none --drop-repeats") != cli(f"{TINY} --recipe", recipe)
    assert cli(f"{same} --preset bm25 --no-drop-repeats --recipe", recipe) == cli(
        f"{same} --preset bm25 --stem"
    )


def test_notes_go_to_standard_error_and_names_stay_text(cli, tmp_path):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "rows.csv").write_text("id,body\n=1+1,ferry ferry tide\n007,tide Bürger\n", encoding="utf-8")
    status, out, err = cli("keywords --text-column body --format csv", tmp_path)
    assert status == 0 and "Skipped empty.txt" in err
    assert [line.split(",")[:3] for line in out.splitlines()[1:]] == [
        ["'=1+1", "1", "ferry"],
        ["007", "1", "Bürger"],
    ]
    assert json.loads(cli("keywords --text-column body --format json", tmp_path).out)[0]["document"] == "=1+1"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("keywords sample_corpus/tiny/ferry.txt --reference these", "With one document"),
        ("bursts sample_corpus/tiny", "No word clusters"),
        ("search zeppelin sample_corpus/tiny", "“zeppelin” never occurs"),
        (f"{TINY} --formula 1/0", "division by zero"),
    ],
)
def test_an_empty_result_is_explained_and_still_parses(cli, line, said):
    status, out, err = cli(f"{line} --format json")
    assert (status, json.loads(out)) == (0, []) and said in err


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("keyword sample_corpus/tiny", "“keywords”"),
        ("keywords", "PATH"),
        ("keywords no/such/folder", "no/such/folder"),
        ("search '' sample_corpus/tiny", "query is empty"),
        ("search ferry", "PATH"),
        ("--port 0", "--port"),
        ("bursts sample_corpus/tiny --tf raw", "--tf"),
        *(
            (f"{TINY} {flags}", named)
            for flags, named in {
                "--top 0": "--top",
                "--top": "--top",
                "--format xml": "csv",
                "--presett bm25": "--preset",
                "--preset clasic": "“classic”",
                "--preset smart:xyz": "SMART",
                "--tf logg": "“log”",
                "--idf-weight 4": "0 to 3",
                "--idf-weight 1,5": "1,5",
                "--tf-weight nan": "0 to 3",
                "--df-threshold 1.5": "whole number",
                "--formula 'cuont * 2'": "“count”",
                "--set k1": "NAME=X",
                "--set k2=1": "k2",
                "--set self=1": "self",
                "--recipe absent.toml": "absent.toml",
                "--recipe pyproject.toml": "version",
                "--stop-words absent.txt": "absent.txt",
                "--language klingon": "klingon",
                "--phrases 9": "1 to 4",
                "--min-df 9": "minimum df",
                "--max-df half": "half",
                "--tokens spacy": "sklearn",
                "--encoding utf-99": "utf-99",
                "--split never": "never",
                "--group-by ward": "ward",
            }.items()
        ),
    ],
    ids=ascii,
)
def test_a_mistake_is_one_sentence_that_names_it(cli, line, named):
    status, out, err = cli(line)
    assert status and not out
    assert named in err and err.count("\n") == 1


@pytest.mark.parametrize("command", ["", *SUMMARIES])
def test_help(cli, command):
    status, out, _ = cli(f"{command} --help")
    assert status == 0 and out.startswith(f"Usage: wordheft {command}")


@pytest.mark.parametrize(
    ("line", "documents", "served"),
    [
        ("", 18, ("localhost", None, True)),
        ("sample_corpus/tiny --no-browser", 3, ("localhost", None, False)),
        ("app sample_corpus/council --port 9000 --host 127.0.0.1", 18, ("127.0.0.1", 9000, True)),
    ],
)
def test_the_app_is_the_default_command_and_listens_on_localhost(
    cli, monkeypatch, request, line, documents, served
):
    calls, usual = [], start.start()
    request.addfinalizer(lambda: start.start_with(usual.project, usual.view))
    monkeypatch.setattr(
        "wordheft.ui.server.serve", lambda *place, open_browser, **_: calls.append((*place, open_browser))
    )
    assert cli(line).status == 0 and calls == [served]
    assert len(start.start().derived.corpus) == documents


def test_a_reader_that_stops_early_causes_no_traceback():
    line = [sys.executable, "-m", "wordheft", "keywords", COUNCIL, "--top", "9999", "--format", "csv"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().decode().strip() == COLUMNS.replace(" ", ",")
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_recipe_without_a_reference_leaves_that_of_a_saved_project(cli, tmp_path):
    saved, recipe = tmp_path / "saved.wordheft", tmp_path / "plain.toml"
    saved.write_bytes(write_project(Project(sample("tiny")).with_reference("everyday"), View()))
    recipe.write_text("version = 3")
    with_recipe = cli("keywords", saved, "--recipe", recipe)
    assert with_recipe == cli("keywords", saved) != cli("keywords --reference these", saved)
