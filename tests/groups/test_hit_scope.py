import numpy as np
import pytest
from groups.labelled import labelled

from wordheft.groups.hit_scope import HitScope

CORPUS = labelled(
    [f"text {n}" for n in range(5)], year=["1981", "1992", "1995", "2003", ""], party=[*"abab", ""]
).corpus


@pytest.mark.parametrize(
    ("scope", "members", "told"),
    [
        (HitScope("party", None, "a"), [0, 2], "party is a"),
        (HitScope("party", None, "a", "outside"), [1, 3, 4], "party is not a"),
        (HitScope("year", "decade", "1990–1999"), [1, 2], "year is 1990–1999"),
        (HitScope("year", "decade", "1990–1999", "before"), [0], "year is before 1990"),
        (HitScope("year", "decade", "1990–1999", "from"), [1, 2, 3], "year is 1990 or later"),
        (HitScope("party", None, "gone"), [], "party is gone"),
        (HitScope("gone", None, "a"), [], "gone is a"),
        (HitScope("party", None, "a", "before"), [], "party is before a"),
    ],
)
def test_a_scope_keeps_its_documents_under_a_filter(scope, members, told):
    assert np.flatnonzero(scope.members(CORPUS)).tolist() == members
    assert scope.members(CORPUS.take([0, 3])).tolist() == [0 in members, 3 in members]
    assert scope.told(CORPUS) == f"where {told}"


def test_single_documents_are_held_by_their_keys_and_not_their_names():
    scope = HitScope.of_documents(CORPUS.take([1, 3, 4]), [0, 1])
    assert scope.members(CORPUS).tolist() == [False, True, False, True, False]
    assert not set(scope.keys) & set(CORPUS.documents)
