import numpy as np
import pytest
from groups.labelled import labelled

from wordheft.groups.far_ranks import FarRanks
from wordheft.ranking.listing import Candidates, ListOptions

COUNTS = labelled([" ".join(f"w{a}{b}" for a in "abcdef" for b in "abcdefghij")])


@pytest.mark.parametrize("n_candidates", [0, 1, 12, 50])
@pytest.mark.parametrize("top", [0, 3, 20])
def test_terms_stand_where_the_whole_list_has_them(n_candidates, top):
    random = np.random.default_rng(n_candidates)
    terms = np.sort(random.choice(COUNTS.n_terms, n_candidates, replace=False))
    # With exact ties, ties but for rounding, and terms that are struck off.
    scores = random.choice([-np.inf, *range(1, 15)], n_candidates) * random.choice(
        [1, 1 + 1e-14], n_candidates
    )
    candidates = Candidates(
        COUNTS, terms, scores, random.integers(1, 4, n_candidates), np.array([0, len(terms)])
    )
    every = candidates.ranked(None, ListOptions())
    expected = every.standing(terms[every.places], COUNTS.n_terms, top)
    found = FarRanks(candidates, candidates.ranked(20, ListOptions())).standing(
        np.arange(COUNTS.n_terms), top
    )
    assert (found.rank.tolist(), found.last.tolist()) == (expected.rank.tolist(), expected.last.tolist())
