import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from counts.counted import counts_of, terms_of

from wordheft.corpus.corpus import Corpus
from wordheft.counts.counting import count_with
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.term_names import term_names
from wordheft.errors import WordheftError
from wordheft.references.named_references import count
from wordheft.scoring.cells import Cells
from wordheft.text.tokens import stream
from wordheft.text.word_options import WordOptions, parse_stop_list, word_options

TEXTS = ["ferry wall quay", "ferry wall", "ferry gull", "ferry"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ({"stop_words": "DE"}, {"stop_words": "de"}),
        ({"stop_words": "German", "language": "pt_BR"}, {"stop_words": "de", "language": "pt"}),
        ({"stop_words": None}, {"stop_words": "none"}),
        ({"stop_words": {"b", "a"}}, {"stop_words": "none", "extra_stop_words": ("a", "b")}),
        (
            {"extra_stop_words": "a, b c", "kept_words": ["d"]},
            {"extra_stop_words": ("a", "b c"), "kept_words": ("d",)},
        ),
        ({"max_df": 1.0, "min_df": 0, "language": "Auto"}, {}),
    ],
)
def test_options_are_normalised(typed, meant):
    options = word_options(**typed)
    assert {
        name: value for name, value in vars(options).items() if value != getattr(WordOptions, name)
    } == meant
    assert hash(options) == hash(WordOptions(**meant))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"phrases": 5}, "1 to 4"),
        ({"phrases": "2"}, "whole number"),
        ({"tokens": "nltk"}, "sklearn"),
        ({"language": "Klingon"}, "no language “Klingon”"),
        ({"stop_words": "missing.txt"}, "neither a language nor a file"),
        ({"stop_words": [1]}, "list of words"),
        ({"min_df": -1}, "min_df"),
        ({"max_df": 2.5}, "max_df"),
        ({"max_df": float("nan")}, "max_df"),
        ({"stem": "no"}, "true or false"),
        ({"lowercase": True}, "no word option “lowercase”"),
    ],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(WordheftError, match=cause):
        word_options(**options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_stop_list_is_read_as_people_save_it(encoding):
    text = '# Wörter der Sitzung\r\nfür, über; Präsident\r\n\r\n"Frau  Kollegin" # häufig\r\nC#\tfür\r\n'
    assert parse_stop_list(text.encode(encoding)) == ("für", "über", "Präsident", "Frau Kollegin", "C#")


@pytest.mark.parametrize("name", ["en_stop.txt", "en_mine", "mine"])
def test_a_stop_file_goes_into_the_options(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text("ferry\n")
    assert word_options(stop_words=name) == WordOptions(stop_words="none", extra_stop_words=("ferry",))


def test_the_stop_list_can_be_added_to_and_taken_from():
    counts = counts_of(
        "The will of the Ferry etc", extra_stop_words=["FERRY"], kept_words=["Will"], keep_case=True
    )
    assert counts.terms == ["will"]
    assert {"the", "ferry", "will"} & counts.vocabulary.stop_list == {"the", "ferry"}


def test_sklearn_tokens_lose_the_halves_of_contractions():
    assert terms_of("We'll see, it doesn't sail", "en", tokens="sklearn") == {"see": 1, "sail": 1}


@pytest.mark.parametrize(
    ("limits", "terms"),
    [
        ({"min_df": 2}, "ferry wall"),
        ({"min_df": 0.5}, "ferry wall"),
        ({"max_df": 1}, "gull quay"),
        ({"max_df": 1.0}, "ferry gull quay wall"),
        ({"min_df": 2, "max_df": 0.5}, "wall"),
    ],
)
def test_df_limits(limits, terms):
    counts = counts_of(*TEXTS, **limits)
    assert counts.terms == terms.split()
    assert counts.matrix.sum(axis=0).tolist() == [counts.df.tolist()]
    assert Cells.of_document(counts, 0).quantity("first", 1).tolist() == [
        TEXTS[0].split().index(t) for t in counts.terms if t in TEXTS[0]
    ]


@pytest.mark.parametrize("n_words", [1, 2])
@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        (["?!"], {}, "hold no words"),
        (["x y"], {}, "one-letter"),
        (["2014 x"], {}, "numbers"),
        (["the 2014 of"], {"stop_words": "en"}, "stop words"),
        (["old harbour"], {"stop_words": ["old harbour"]}, "stop words"),
        (TEXTS, {"min_df": 5}, "minimum df of 5"),
        (TEXTS, {"min_df": 3, "max_df": 3}, "maximum df of 3"),
    ],
)
def test_the_filter_that_removed_the_last_words_is_named(texts, options, cause, n_words):
    with pytest.raises(WordheftError, match=cause):
        counts_of(*texts, phrases=n_words, **options)


def test_stems_are_shown_by_their_commonest_spelling():
    counts = counts_of("Ferries, Ferries, ferry; being beings", stem=True, language="en")
    assert term_names(counts).shown(range(2)) == ["beings", "Ferries"]
    assert counts.matrix.toarray().tolist() == [[1, 3]]


def test_a_stem_that_is_another_word_does_not_take_its_name():
    counts = counts_of("accidental accidentally accident", stem=True, language="en")
    assert counts.terms == ["accid", "accidental"]
    assert [TermLookup(counts).find(word) for word in ("accident", "accidents", "accidentals")] == [0, 0, 1]


def test_stems_keep_their_case_when_asked():
    terms = terms_of("Häuser Haus hausen", stem=True, keep_case=True, language="de")
    assert terms == {"Haus": 2, "haus": 1}


def test_a_corpus_is_cut_once_whatever_the_options_and_threads(monkeypatch):
    cuts, cut_pieces = [], stream.cut_pieces
    monkeypatch.setattr(stream, "cut_pieces", lambda *arguments: cuts.append(1) or cut_pieces(*arguments))
    corpus = Corpus.from_texts(TEXTS)
    choices = [{}, {"keep_case": True}, {"language": "fr", "stem": True}, {"phrases": 3}, {"min_df": 2}]
    with ThreadPoolExecutor(5) as pool:
        assert all(pool.map(lambda options: count(corpus, **options).n_terms, choices))
    assert len(cuts) == 1


def test_nothing_outlives_its_corpus():
    gc.disable()
    try:
        counts = counts_of(*TEXTS, phrases=2)
        Cells.of_document(counts, 0).quantity("first", 1)
        references = [weakref.ref(each) for each in (counts, counts.corpus, counts.vocabulary.stream)]
        del counts
        assert [reference() for reference in references] == [None] * 3
    finally:
        gc.enable()


@pytest.mark.parametrize("n_words", [1, 4])
def test_progress_rises_to_one(n_words):
    shares = []
    count_with(Corpus.from_texts(TEXTS), WordOptions(phrases=n_words), lambda share, _: shares.append(share))
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


def test_texts_in_place_of_a_corpus_are_a_clear_error():
    with pytest.raises(WordheftError, match="from_texts"):
        count(["a text"])
