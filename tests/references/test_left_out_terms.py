"""What is left out, in a saved reference and in a fitted `Vectorizer`."""

import pandas as pd
import pyarrow.parquet as pq
import pytest
from scoring.makers import counted

import wordheft

BOT = "Welcome newcomer and kindly read the pinned rules before posting"
EARLIER = ["ferry (loud applause)", "quay (loud applause) (laughter)", "laughter at the ferry"]


def test_a_reference_knows_the_words_that_it_left_out(tmp_path):
    options = {"leave_out": "brackets", "language": "en", "phrases": 2}
    wordheft.save_reference(counted(EARLIER, **options), tmp_path / "r")
    counts = counted(["loud applause, laughter, gulls"], reference=tmp_path / "r", **options)
    assert dict(zip(counts.terms, counts.statistics.df().tolist(), strict=True)) == {
        **dict.fromkeys(["applause", "laughter", "loud", "loud applause"], 2),
        "gulls": 1,
    }
    table = wordheft.contrast(counts, top=None).set_index("term")
    assert table.loc[["laughter", "applause"], ["other_count", "other_documents"]].values.tolist() == [
        [1, 1],
        [0, 0],
    ]


def test_a_reference_names_no_handle_that_is_left_out(tmp_path):
    texts = ["@annlind ferry (applause)", "RT @annlind: quay (applause)"]
    wordheft.save_reference(counted(texts, leave_out="handles,brackets", language="en"), tmp_path / "r")
    assert sorted(pq.read_table(tmp_path / "r")["term"].to_pylist()) == ["applause", "ferry", "quay"]


def test_a_reference_counts_a_copy_once(tmp_path):
    options = {"leave_out": "copies", "language": "en"}
    wordheft.save_reference(counted([BOT, "ferry", BOT], **options), tmp_path / "r")
    statistics = counted([BOT], reference=tmp_path / "r", **options).statistics
    assert (statistics.n_docs, statistics.df().max()) == (2, 1)


def test_against_all_documents_the_pivot_is_without_the_copies():
    scheme = wordheft.preset("classic", norm="pivoted")
    ours = counted([BOT, "ferry", BOT], leave_out="copies", reference="all", language="en")
    theirs = counted([BOT, "ferry"], language="en")
    pd.testing.assert_frame_equal(wordheft.keywords(ours, scheme), wordheft.keywords(theirs, scheme))


def test_a_vectorizer_fits_a_copy_once_and_gives_it_a_row():
    texts, vectorizer = [BOT, "ferry", BOT], wordheft.Vectorizer(leave_out=["copies"], language="en")
    expected = wordheft.Vectorizer(language="en").fit(texts[:2]).transform(texts).toarray()
    assert vectorizer.fit_transform(texts).toarray() == pytest.approx(expected)
    assert vectorizer.transform(texts).toarray() == pytest.approx(expected)
