import numpy as np
import pytest

import wordheft
from wordheft.progress import silent
from wordheft.ranking.listing import ListOptions
from wordheft.tuning.climbing import Setting
from wordheft.tuning.cross_validation import FOLDS, cross_validate

START = Setting(wordheft.preset(), ListOptions())
ITEMS = list(range(6))


def outcome(gains, n_folds=FOLDS):
    """Each search finds a setting that is perfect on what it saw, and gains this much on the others."""
    scores = {START: np.full(6, 0.5)}

    def search(seen, progress):
        found = Setting(wordheft.preset(tf_weight=1 + len(scores) / 10), START.listing)
        scores[found] = np.where(np.isin(ITEMS, seen), 1, 0.5 + np.array(gains))
        return found

    tested = cross_validate(ITEMS, START, search, lambda some: lambda at: scores[at][some], n_folds, silent)
    return tested.outcome("F", ("text", "texts"), "there are too few")


def test_a_clear_gain_takes_the_setting_that_was_tuned_on_everything():
    tuned = outcome([0.1, 0.2] * 3)
    assert (tuned.setting.weighting.tf_weight, tuned.unproven) == (1.1, None)
    assert "On 6 texts held out from tuning, F went from 50.0% to 65.0%: a gain of 15.0" in tuned.verdict


@pytest.mark.parametrize(
    ("gains", "n_folds", "reason", "is_offered"),
    [
        ([-0.12] * 6, FOLDS, "from 50.0% to 38.0%: a loss of 12.0 points", False),
        ([0.0] * 6, FOLDS, "from 50.0% to 50.0%: no gain", True),
        ([1e-15] * 6, FOLDS, "from 50.0% to 50.0%: no gain", True),
        ([0.4, -0.2] * 3, FOLDS, "which may be chance", True),
        ([0.4] * 6, 0, "there are too few", True),
    ],
)
def test_anything_less_changes_nothing_and_says_why(gains, n_folds, reason, is_offered):
    tuned = outcome(gains, n_folds)
    assert tuned.setting == START
    assert tuned.verdict.startswith("Nothing was changed")
    assert reason in tuned.verdict
    assert (tuned.unproven is not None) == is_offered
