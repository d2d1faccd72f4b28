import json

import pytest


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "short.txt").write_text("ferry quay")
    (tmp_path / "long.txt").write_text("ferry ferry " + "road " * 40)
    (tmp_path / "asked.txt").write_text("ferry")
    (tmp_path / "graded.txt").write_text("1 long 1\n1 gone 0\n")
    return tmp_path


def flags(folder):
    return folder, "--queries", folder / "asked.txt", "--judgements", folder / "graded.txt"


def test_evaluate_prints_the_four_measures_and_tune_changes_nothing_on_one_query(
    cli, folder, tmp_path_factory
):
    outcome = cli("evaluate --format json", *flags(folder))
    assert json.loads(outcome.out) == [
        {"measure": "ndcg@10", "value": pytest.approx(0.6309297535714575)},
        {"measure": "map", "value": 0.5},
        {"measure": "mrr", "value": 0.5},
        {"measure": "recall@100", "value": 1},
    ]
    assert "No document matches 1 judged id: “gone”" in outcome.err

    recipe = tmp_path_factory.mktemp("out") / "tuned.toml"
    said = cli("tune --measure MRR --out", recipe, *flags(folder)).err
    assert "Nothing was changed" in said
    assert "unproven, is bm25" in said
    assert "mrr,0.5" in cli("evaluate --format csv --recipe", recipe, *flags(folder)).out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate sample_corpus/tiny", "give --queries and --judgements"),
        ("evaluate sample_corpus/tiny --queries sample_corpus/tiny", "holds 3 files"),
        ("tune sample_corpus/tiny --out x.toml", "give --gold-column, or --queries and --judgements"),
        ("tune sample_corpus/tiny --out x.toml --gold-column a --queries b", "leave one of them out"),
        ("export opensearch --preset classic", "add --nearest to export the nearest that it can"),
    ],
)
def test_a_mistake_names_the_way_out(cli, line, message):
    outcome = cli(line)
    assert (outcome.status, outcome.out) == (1, "")
    assert message in outcome.err.splitlines()[-1]


def test_export_prints_only_json_and_tells_the_differences_aside(cli):
    outcome = cli("export opensearch --set k1=0.9 --stem --language de")
    settings = json.loads(outcome.out)["settings"]
    assert settings["similarity"]["wordheft"] == {"type": "BM25", "k1": 0.9, "b": 0.75}
    assert settings["analysis"]["filter"]["wordheft_stems"] == {"type": "snowball", "language": "German"}
    assert "one byte" in outcome.err
    nearest = cli("export elasticsearch --preset classic --nearest")
    assert "Math.sqrt(length)" in nearest.out
    assert "cannot express this weighting" in nearest.err
