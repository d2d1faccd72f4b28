import pytest
from click.testing import CliRunner

import wordheft
from wordheft.cli.tune_command import tune
from wordheft.errors import WordheftError
from wordheft.ranking.recipe import load_recipe


def run(table, out, *options):
    arguments = [str(table), "--gold-column", "gold_words", "--out", str(out), "--language", "en", *options]
    return CliRunner().invoke(tune, arguments, catch_exceptions=False)


@pytest.fixture
def table(reports, tmp_path):
    reports.head(8).to_csv(tmp_path / "reports.csv", index=False)
    return tmp_path / "reports.csv"


def test_the_recipe_gives_the_gold_of_other_documents(reports, table, tmp_path):
    result = run(table, tmp_path / "r.toml", "--phrases", "2", "--top", "3")
    assert result.stdout == ""
    assert "held out from tuning, F at 3 went from" in result.stderr
    listed = load_recipe(tmp_path / "r.toml").keywords(wordheft.read(reports), top=3, document="r20")
    assert set(listed.term) == set(reports["Gold Words"][20].split("; "))


def test_without_a_gain_on_held_out_documents_the_recipe_holds_the_start(reports, table, tmp_path):
    reports.head(4).to_csv(table, index=False)
    result = run(table, tmp_path / "r.toml", "--phrases", "2", "--top", "3", "--tf-weight", "0.5")
    assert "Nothing was changed" in result.stderr
    assert load_recipe(tmp_path / "r.toml").weighting == wordheft.preset(tf_weight=0.5)


def test_the_gold_is_not_the_text_even_when_it_is_longer(tmp_path):
    table = tmp_path / "titles.csv"
    table.write_text(
        "title,gold words\nLate ferry,ferry; boats and ships; timetables\nHigh tide,tide; floods\n"
    )
    assert "taken from the column “title”" in run(table, tmp_path / "r.toml").stderr
    with pytest.raises(WordheftError, match="read as the text"):
        run(table, tmp_path / "r.toml", "--text-column", "gold words")


@pytest.mark.parametrize(
    ("out", "cause"),
    [("absent/r.toml", "does not exist"), (".", "is a folder"), ("reports.csv", "files to read")],
)
def test_an_unwritable_recipe_is_refused_before_the_work(table, tmp_path, out, cause):
    before = table.read_bytes()
    with pytest.raises(WordheftError, match=cause):
        run(table, tmp_path / out, "--text-column", "no such column")
    assert table.read_bytes() == before


def test_a_failed_run_leaves_an_earlier_recipe_alone(table, tmp_path):
    (tmp_path / "r.toml").write_text("version = 1\n")
    with pytest.raises(WordheftError, match="count phrases"):
        run(table, tmp_path / "r.toml", "--phrases", "1")
    assert (tmp_path / "r.toml").read_text() == "version = 1\n"
