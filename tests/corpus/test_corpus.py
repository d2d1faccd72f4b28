import weakref

import pandas as pd
import pytest
from files.builders import corpus_of, texts
from hypothesis import given
from hypothesis import strategies as st

from wordheft.corpus.corpus import Corpus
from wordheft.corpus.reading import read
from wordheft.errors import WordheftError


def test_blank_texts_are_skipped_and_counted_and_the_rest_keep_their_numbers():
    corpus = Corpus.from_texts(["ferry", None, float("nan"), " \n", pd.NA, "harbour\r\nwall\rgate"])
    assert corpus.documents == ("1", "6")
    assert texts(corpus) == ["ferry", "harbour\nwall\ngate"]
    assert corpus.notes == ("Skipped 4 blank texts.",)
    assert corpus.metadata.index.equals(pd.RangeIndex(2))


def test_a_series_is_named_by_its_index_and_repeats_are_told_apart():
    series = pd.Series(["ferry", "wall", "gate"], index=["a", "a", "a (2)"])
    assert Corpus.from_texts(series).documents == ("a", "a (3)", "a (2)")
    assert read(series).documents == ("a", "a (3)", "a (2)")


def test_a_lone_surrogate_does_not_crash():
    corpus = Corpus.from_texts({"n\ud800": "ferry \ud83d wall"})
    assert (corpus.documents, texts(corpus)) == (("n?",), ["ferry ? wall"])


@pytest.mark.parametrize(
    ("given_texts", "message"),
    [("ferry", "not a str"), ([], "no text"), ([""], "no text"), ([b"x"], "is bytes")],
)
def test_what_is_not_a_collection_of_texts_is_refused(given_texts, message):
    with pytest.raises(WordheftError, match=message):
        Corpus.from_texts(given_texts)


def test_a_dataframe_is_read_as_a_table():
    frame = pd.DataFrame(
        {
            "year": [2023, None, 2024],
            "answer": ["The ferry is late", "The wall leaks", None],
            "tags": [["a", "b"], [], []],
        }
    )
    corpus = read(frame)
    assert dict(zip(corpus.documents, texts(corpus), strict=True)) == {
        "0": "The ferry is late",
        "1": "The wall leaks",
    }
    assert corpus.metadata.to_dict("list") == {"year": ["2023", ""], "tags": ["a; b", ""]}
    assert read(frame, group_by="year").documents == ("2023", "(no year)")


def test_index_finds_a_name_or_suggests_near_ones():
    corpus = Corpus.from_texts({"minutes.txt": "ferry", "agenda.txt": "wall"})
    assert corpus.index("agenda.txt") == 1
    for wrong in ("Agenda", "agnda.txt"):
        with pytest.raises(WordheftError, match=r"did you mean “agenda\.txt”"):
            corpus.index(wrong)


def test_the_digest_follows_content_and_not_chunking():
    packed = corpus_of({"a.txt": "ferry", "b.txt": "wall"})
    assert packed.digest == Corpus.from_texts({"a.txt": "ferry", "b.txt": "wall"}).digest
    assert packed.digest != Corpus.from_texts({"a.txt": "ferr", "b.txt": "ywall"}).digest
    assert packed.digest != Corpus.from_texts({"a.txt": "ferry", "c.txt": "wall"}).digest
    labelled = [corpus_of({"t.csv": f"party,text\n{party},the ferry"}).digest for party in ("red", "tan")]
    assert labelled[0] != labelled[1]


def test_a_corpus_can_key_a_weak_cache():
    first, second = Corpus.from_texts(["ferry"]), Corpus.from_texts(["ferry"])
    assert second not in weakref.WeakKeyDictionary({first: 1})


@given(st.lists(st.text(st.characters(exclude_categories=()))))
def test_any_texts_become_valid_utf8(extra):
    corpus = Corpus.from_texts(["ferry", *extra])
    corpus.texts.validate(full=True)
    assert len(corpus) == 1 + sum(bool(text.strip()) for text in extra)
    assert not any("\r" in text for text in texts(corpus))
