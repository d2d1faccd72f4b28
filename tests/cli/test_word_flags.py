import pytest

from wordheft.cli.flags import recipe_of
from wordheft.errors import WordheftError
from wordheft.ranking.recipe import Recipe


def test_merges_and_names_are_added_to_those_of_the_recipe(tmp_path):
    (tmp_path / "r.toml").write_text('version = 2\n[words]\nmerges = [["ferry", "boat"]]')
    given = {"recipe": tmp_path / "r.toml", "merge": ["United States = U.S.=USA"], "rename": ["Rd=Road"]}
    words = recipe_of(given, Recipe()).words
    assert words.merges == (("ferry", "boat"), ("United States", "U.S.", "USA"))
    assert words.renames == (("Rd", "Road"),)


@pytest.mark.parametrize("given", [{"merge": ["ferry"]}, {"merge": ["ferry="]}, {"rename": ["a=b=c"]}])
def test_a_flag_without_its_parts_is_refused_with_an_example(given):
    with pytest.raises(WordheftError, match="as in"):
        recipe_of(given, Recipe())


def test_names_are_hidden_by_a_flag_which_overrides_the_recipe(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Then Harriet came. " * 5 + "It was the ferry. " * 2)
    (tmp_path / "b.txt").write_text("Then she came to the orchard.")
    (tmp_path / "r.toml").write_text("version = 3\n[list]\nhide_names = true")
    files = (tmp_path / "a.txt", tmp_path / "b.txt")
    hidden = cli("keywords --top 1 --hide-names", *files).out
    assert "ferry" in hidden and "Harriet" not in hidden
    assert cli("keywords --top 1 --recipe", tmp_path / "r.toml", *files).out == hidden
    assert "Harriet" in cli("keywords --top 1 --no-hide-names --recipe", tmp_path / "r.toml", *files).out
