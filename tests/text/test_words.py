import unicodedata
from collections import Counter
from unittest.mock import patch

import pytest
import regex
from counts.counted import any_text, any_texts, counts_of, row, terms_of
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from wordheft.arrays import strings
from wordheft.counts import features, raw_counts, term_starts
from wordheft.counts.lookup.places import spans
from wordheft.scoring.cells import Cells
from wordheft.text.tokens import lexicon, pieces
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.word_options import WordOptions
from wordheft.text.word_rules import cut, cut_words, locate


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("தமிழ் மொழி", "தமிழ் மொழி"),
        ("İstanbul istanbul", "istanbul istanbul"),
        ("ΟΔΟΣ οδος", "οδος οδος"),
        ("我们学习中文", "我们 学习 中文"),
        ("猫、犬。물", "猫 犬 물"),
        ("ภาษาไทย", "ภาษา ไทย"),
        ("Bürger Bu\u0308rger", "bürger bürger"),
        ("ﬁnden finden", "finden finden"),
        ("ＡＢＣ abc CO₂ Acme™ note²", "abc abc co2 acme note"),
        ("Hafen\xadmeister Hafen\x1fmeister Hafen\xad\nmeister Hafen\ufffemeister", "hafenmeister " * 4),
        ("Tier-\nhaltung Tier- \r\n  haltung Tier\u2010\rhaltung", "tierhaltung " * 3),
        ("Tier-\n\nhaltung", "tier haltung"),
        ("Hafen-\nund Fährbetrieb", "hafen und fährbetrieb"),
        ("pre-\nor postwar", "pre or postwar"),
        ("Hafen- und Fährbetrieb", "hafen und fährbetrieb"),
        ("EU-\nBürger EU-\nweit COVID-\n19", "eu-bürger eu-weit covid-19"),
        ("eye-opening EU\x1eBürger EU\u2011Bürger", "eye-opening eu-bürger eu-bürger"),
        ("ferry—late ferry--late ferry–late ferry/late", "ferry late " * 4),
        ("we'll we’ll weʼll", "we'll " * 3),
        ("‘quoted’ 'quoted' _quoted_", "quoted " * 3),
        ("the harbour's wall", "the harbour wall"),
        ("l'état d’urgence", "état urgence"),
        ("Kund:innen Bürger*innen Bürger_innen Lehrer:in", "kund:innen bürger*innen bürger_innen lehrer:in"),
        ("note:inside", "note inside"),
        ("COVID-19 CO2 2014 3.5 x 1,000 2014-15 ٢٠١٤ R&D", "covid-19 co2 r&d"),
        ("see https://example.org/a_b or desk@example.org", "see or"),
        ("see (www.example.org), mailto:first.last+x@example.co.uk", "see mailto"),
        ("U.S. (U.S) U.S.A. U.S.'s U.S.-led anti-U.S.", "u.s. u.s. u.s.a. u.s. u.s.-led anti-u.s."),
        ("Ph.D., PhD, B.Sc. LL.M. z.B. т.е. U.S.Senate", "ph.d. phd b.sc. ll.m. z.b. т.е. u.s. senate"),
        ("vitamin D.The end.It is Mr.Li, No.5 fig.2a", "vitamin the end it is mr li no fig 2a"),
        ("C++, C/C++ (c++17) C++-Kurs g++ Notepad++ a++b", "c++ c++ c++ c++-kurs g++ notepad++"),
        ("C#, F#. (C#) C#/Java #tag issue#3 issue# C#-based", "c# f# c# c# java tag issue issue c#-based"),
        (".NET (.Net) C#/.NET ASP.NET asp.net/x net ...net", ".net .net c# .net asp.net asp.net net net"),
        ("Node.js, Vue.js/React D3.js Amazon.com", "node.js vue.js react d3.js amazon.com"),
        ("see pic.twitter.com/Qx7LmA2bZ bit.ly/3kPzWq, (t.co/a) Youtu.be/x_y doi.org/10.1/abc", "see"),
        ("see example.org, news.bbc.co.uk or spiegel.de. example.com?q=ferry", "see or"),
        ("late.it was km/h and/or", "late it was km and or"),
        ("请看https://example.org/a中文", "请看 中文"),
    ],
)
def test_a_text_gives_these_terms(text, terms):
    assert terms_of(text) == Counter(terms.split())


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("en", "the harbour’s wall, O'Brien", "the harbour wall o'brien"),
        ("fr", "L'état qu’il aujourd'hui", "état il aujourd'hui"),
        ("it", "dell'acqua l'acqua", "acqua acqua"),
        ("tr", "IRMAK ırmak İstanbul'da", "ırmak ırmak istanbul"),
        ("de", "geht's d'accord", "geht's d'accord"),
    ],
)
def test_clitics_and_case_follow_the_language(language, text, terms):
    assert terms_of(text, language=language) == Counter(terms.split())


@pytest.mark.parametrize("entry", ["we'll", "we’ll", "WE'LL"])
def test_a_stop_word_matches_either_apostrophe(entry):
    assert terms_of("we'll we’ll sail", stop_words=[entry]) == {"sail": 1}


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0301\u200d\u0316", "\u0f73", "\uff9e\u0301"])
def test_a_letter_keeps_no_more_marks_than_any_script_uses(marks):
    words = cut_words(f"ferry za{marks * 50_000}lgo quay")
    assert (words[0], words[-1]) == ("ferry", "quay")
    assert len("".join(words)) < 100


def test_numbers_can_be_kept():
    assert set(terms_of("2014 3.5 7 x", keep_numbers=True)) == {"2014", "3.5", "7"}


@given(st.text(st.characters(exclude_categories=())) | any_text)
def test_cutting_never_fails_and_gives_no_blank_word(text):
    assert all(word.split() == [word] for word in cut_words(text))


@settings(max_examples=300)
@given(any_text)
def test_composed_and_decomposed_text_give_the_same_words(text):
    assert cut_words(unicodedata.normalize("NFD", text)) == cut_words(unicodedata.normalize("NFC", text))


@settings(max_examples=200)
@given(any_texts, st.sampled_from(["words", "sklearn"]))
@example(["「我们学习,中文」：猫。 (a/b) ภาษาไทย! カタカナ・がっこう 3个"], "words")
def test_the_fast_route_equals_the_plain_rules(texts, tokens):
    with patch.object(lexicon, "FEW_PIECES", 0):
        counts = counts_of(*texts, tokens=tokens, keep_case=True, stop_words="none")
    vocabulary = counts.vocabulary
    for document in range(len(counts.documents)):
        text = counts.corpus.text(document)
        passage = vocabulary.tokens(range(document, document + 1))
        words, gaps = cut(text, tokens)
        assert vocabulary.words.take(passage.words).to_pylist() == words
        # Line breaks, tabs and the last stop of "U.S." are judged by their surroundings, unlike in the rules.
        if not regex.search("[\t-\r]", text) and not any(word.endswith(".") for word in words):
            assert passage.gaps[1:-1].tolist() == gaps[1:-1]
        assert spans(counts, document, range(len(words))) == locate(text, tokens)


def test_the_rules_leave_every_plain_letter_alone():
    everything = "".join(map(chr, range(0xD800)))
    letters = regex.findall(f"[{lexicon.PLAIN_LETTERS}]", everything)
    words = [letter * 2 for letter in letters]
    assert cut_words(" ".join(words)) == cut_words(" ".join(words), "sklearn") == words
    marked = [f"न{mark}न" for mark in regex.findall(f"[{lexicon.PLAIN_MARKS}]", everything)]
    assert cut_words(" ".join(marked)) == marked


@settings(max_examples=200)
@given(any_texts, st.booleans())
@example(["İstanbul ΟΔΟΣ.Α ΟΔΟΣ 2014 a_b ﬁn"], False)
def test_sklearn_tokens_give_scikit_learns_counts(texts, keep_case):
    counts = counts_of(*texts, tokens="sklearn", stop_words="none", keep_case=keep_case)
    oracle = CountVectorizer(lowercase=not keep_case)
    expected = oracle.fit_transform(counts.corpus.texts.to_pylist())
    assert counts.terms == oracle.get_feature_names_out().tolist()
    assert (counts.matrix != expected).nnz == 0


@pytest.mark.parametrize("n_words", [1, 3])
def test_the_size_of_batches_changes_nothing(monkeypatch, n_words):
    long = "Harbour Report\nThe Tier-\nhaltung of the ferry/late 中文。学习 rose. " * 30
    texts = ["ferry fares", long, "?", "The wall of the harbour", long[:200], "-"]
    whole = counts_of(*texts, phrases=n_words)
    for module, name, size in [
        (pieces, "BLOCK_BYTES", 40),
        (pieces, "BATCH_BYTES", 300),
        (pieces, "IDS_AT_ONCE", 7),
        (lexicon, "PIECES_AT_ONCE", 3),
        (pieces, "BATCH_PIECES", 5),
        (raw_counts, "BATCH_PIECES", 5),
        (features, "BATCH_PIECES", 5),
        (term_starts, "POSITIONS_AT_ONCE", 4),
    ]:
        monkeypatch.setattr(module, name, size)
    batched = counts_of(*texts, phrases=n_words)
    assert [row(batched, n) for n in range(6)] == [row(whole, n) for n in range(6)]
    assert batched.terms == whole.terms
    assert (
        Cells.everywhere(batched).quantity("alone", 1).tolist()
        == Cells.everywhere(whole).quantity("alone", 1).tolist()
    )


@pytest.mark.parametrize("language", [None, "tr"])
def test_lowering_all_words_at_once_equals_lowering_each(language):
    words = [f"I{chr(code)}" for code in range(0x21, 0x2200)]
    spelling = Normaliser(WordOptions(), language)
    assert spelling.fold_all(strings(words)).to_pylist() == list(map(spelling.fold, words))
