import pandas as pd
import pytest

import wordheft

TEXTS = ["The sea wall leaks at high tide.", "The night ferry is late again."]
PHRASES, WORDS = ["sea wall; high tide", "night ferry; late"], ["wall; tide", "night ferry; late"]


@pytest.mark.parametrize(
    ("gold", "flags", "phrases"),
    [(PHRASES, "", 4), (WORDS, "", 1), (PHRASES, "--phrases 1", 1), (PHRASES, "--phrases 2", 2)],
)
def test_phrases_are_counted_for_gold_that_is_mostly_phrases(cli, tmp_path, gold, flags, phrases):
    pd.DataFrame({"text": TEXTS, "gold": gold}).to_csv(table := tmp_path / "marked.csv", index=False)
    outcome = cli(f"tune --gold-column gold {flags}", table, "--out", out := tmp_path / "tuned.toml")
    assert wordheft.load_recipe(out).words.phrases == phrases
    assert ("--phrases 4" in outcome.err) == (phrases == 4)
