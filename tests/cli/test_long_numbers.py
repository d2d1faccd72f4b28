import pytest

import wordheft


@pytest.mark.parametrize("digits", [400, 5000])
@pytest.mark.parametrize("name", ["min_df", "max_df"])
def test_a_df_limit_of_hundreds_of_digits_is_one_sentence(cli, tmp_path, name, digits):
    (tmp_path / "recipe.toml").write_text(f"version = 1\n[words]\n{name} = {'9' * digits}\n")
    for flags in (["--recipe", tmp_path / "recipe.toml"], [f"--{name.replace('_', '-')}", "9" * digits]):
        status, out, err = cli("keywords sample_corpus/tiny", *flags)
        assert status and not out and err.count("\n") == 1
    with pytest.raises(wordheft.WordheftError, match=name):
        wordheft.count(wordheft.Corpus.from_texts(["ferry"]), **{name: 10**400})
