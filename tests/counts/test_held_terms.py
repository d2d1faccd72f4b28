"""Leaving something out never makes a word rare."""

import pytest

import wordheft
from wordheft.counts.counting import compared_with, select_rows
from wordheft.references.before_filter import BEFORE_FILTER
from wordheft.text.leave_out.kinds import KINDS

SITTING = "Ann Lee, President:\nOrder. (Loud applause)\nBo Marsh:\nPresident! {} @harbour.\nKind regards"
TEXTS = [
    *(SITTING.format(subject) for subject in ("The ferry", "The quay", "The orchard")),
    "The President met the President at the harbour wall, with kind regards and to loud applause. Order.",
]


def counted(**options):
    return wordheft.count(wordheft.Corpus.from_texts(TEXTS), language="en", **options)


def df(counts, threshold=1):
    return dict(zip(counts.terms, counts.statistics.df(threshold).tolist(), strict=True))


@pytest.mark.parametrize("options", [{}, {"phrases": 3}, {"stem": True, "phrases": 2}, {"keep_case": True}])
@pytest.mark.parametrize("kinds", [*KINDS, ",".join(KINDS)])
def test_every_term_keeps_its_df(kinds, options):
    before, after = counted(**options), counted(leave_out=kinds, **options)
    for threshold in (1, 2):
        assert df(after, threshold).items() <= df(before, threshold).items()
        assert (
            df(select_rows(after, [1, 3]), threshold).items()
            <= df(select_rows(before, [1, 3]), threshold).items()
        )


def test_a_title_that_goes_from_most_documents_does_not_lead_the_other():
    counts = counted(leave_out=list(KINDS))
    assert counts.df[counts.terms.index("president")] == 1
    assert wordheft.keywords(counts, "classic").query("document == '4'")["term"].tolist() == ["met", "wall"]


def test_the_df_limits_and_the_documents_before_a_filter_go_by_the_same_df():
    counts = counted(leave_out="speaker-names,speaker-labels", max_df=3)
    assert "president" not in counts.terms
    assert "president" not in select_rows(compared_with(counts, BEFORE_FILTER), [3]).terms
    assert df(select_rows(counted(leave_out="brackets", reference="all"), [3]))["applause"] == 4
