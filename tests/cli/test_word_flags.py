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
