import pytest
from scoring.makers import counted

import wordheft


@pytest.mark.parametrize("norm", ["l1", "l2", "pivoted"])
@pytest.mark.parametrize("document", [None, "a"])
def test_a_norm_too_large_for_a_float_still_divides(norm, document):
    counts = counted({"a": "ferry ferry tide tide quay gull", "b": "oak elm"})
    huge, plain = (
        wordheft.keywords(counts, wordheft.preset(formula=formula, norm=norm), document=document)
        for formula in ("exp(709) * count", "count")
    )
    assert list(huge.term) == list(plain.term)
    assert list(huge.score) == pytest.approx(list(plain.score), rel=1e-12)
