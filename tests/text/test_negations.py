from dataclasses import replace

import numpy as np
import pytest
from counts.counted import counts_of, row, terms_of
from hypothesis import given
from hypothesis import strategies as st

import wordheft
from wordheft.counts.lookup.absence import Cause, options_that_count, why_missing
from wordheft.counts.lookup.term_lookup import look_up, query_terms
from wordheft.counts.occurrences import Occurrences
from wordheft.text.languages.catalogue import LANGUAGES

# For each language a denial, and the word in it that must not be counted by itself.
DENIALS = """
af nie skoon|skoon  ar غير نظيف|نظيف  bg не работи|работи
bn পরিষ্কার নয়|পরিষ্কার  bs nije čisto|čisto  ca no funciona|funciona
cs není čistý|čistý  da virker ikke|virker  de nicht sauber|sauber
el δεν λειτουργεί|λειτουργεί  en not clean|clean  eo ne pura|pura
es no funciona|funciona  et ei tööta|tööta  eu ez dabil|dabil
fa تمیز نیست|تمیز  fi ei toimi|toimi  fr pas propre|propre
ga gan uisce|uisce  gl non funciona|funciona  he לא נקי|נקי
hi साफ़ नहीं|साफ़  hr nije čisto|čisto  hu nem tiszta|tiszta
hy մաքուր չէ|մաքուր  id tidak bersih|bersih  is ekki hreint|hreint
it non funziona|funziona  ja きれいではない|きれい  ko 깨끗하지 않았어요|깨끗하지
ku ne paqij|paqij  la sine aqua|aqua  lt nėra vandens|vandens
lv nav ūdens|ūdens  mk не работи|работи  mr स्वच्छ नाही|स्वच्छ
ne सफा छैन|सफा  nl niet schoon|schoon  no virker ikke|virker
pl nie działa|działa  pt não funciona|funciona  ro nu merge|merge
ru не работает|работает  sk nie je čistý|čistý  sl ne deluje|deluje
sr нема воде|воде  sv fungerar inte|fungerar  sw hakuna maji|maji
ta தண்ணீர் இல்லை|தண்ணீர்  th ไม่สะอาด|สะอาด  tl hindi malinis|malinis
tr temiz değil|temiz  uk не працює|працює  ur صاف نہیں|صاف
vi không sạch|sạch  yi נישט ריין|ריין  zh 不干净|干净
"""
DENIAL_IN = {each[:2]: each[3:].split("|") for each in DENIALS.strip().replace("\n", "  ").split("  ")}


def terms(text, language="en", phrases=4, **options):
    return set(terms_of(text, "auto", language=language, phrases=phrases, **options))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_denied_word_counts_only_with_its_negation(language):
    denial, word = DENIAL_IN[language]
    counts = counts_of(denial, word, language=language, phrases=3)
    assert counts.matrix.toarray()[:, look_up(counts, denial).term].tolist() == [1, 0]
    assert counts.matrix.toarray()[:, look_up(counts, word).term].tolist() == [0, 1]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "No running hot water", {"no running", "no running hot", "no running hot water"}),
        ("en", "Not at all quiet", {"not at all quiet"}),
        ("en", "It doesn’t work", {"doesn't work"}),
        ("en", "It no longer works", {"no longer works"}),
        ("en", "No hot or cold water", {"no hot", "no hot or cold"}),
        ("en", "No pool. Or a garden", {"no pool", "garden"}),
        ("en", "No, clean", {"clean"}),
        ("en", "Ask not what your country", {"ask", "country"}),
        ("en", "Cheap not only clean", {"cheap", "clean"}),
        ("en", "No doubt clean", {"clean"}),
        ("en", "Whether or not it rains", {"rains"}),
        ("de", "Nicht nur sauber", {"sauber"}),
        ("de", "Die App funktioniert nicht", {"app", "app funktioniert nicht", "funktioniert nicht"}),
        ("de", "Lädt nicht richtig", {"lädt nicht richtig", "nicht richtig"}),
        ("de", "Weil das Bad nicht glänzt", {"bad", "bad nicht glänzt", "nicht glänzt"}),
        ("nl", "De kamer was niet schoon", {"kamer", "kamer was niet schoon", "niet schoon"}),
        ("fr", "Ça ne fonctionne pas", {"ne fonctionne pas"}),
        ("tr", "Sıcak su yok", {"sıcak", "sıcak su yok", "su yok"}),
    ],
)
def test_what_a_negation_reaches(language, text, expected):
    assert terms(text, language) == expected


def test_a_word_that_no_phrase_could_hold_with_the_negation_counts_unless_it_comes_first():
    assert terms("No hot water. Not very clean", phrases=2) == {"no hot", "water"}


def test_single_words_and_plain_n_grams_are_counted_as_they_stand():
    assert terms("Not clean", phrases=1) == {"clean"}
    assert terms_of("Not clean", "none", language="en", phrases=2) == {"not": 1, "not clean": 1, "clean": 1}


def test_each_document_has_the_negations_of_its_language():
    english = "The room that we were given was not clean, and we would like to have our money back from them."
    german = (
        "Das Zimmer war nicht sauber, und wir möchten deshalb gerne das ganze Geld von Ihnen zurück haben."
    )
    counts = counts_of(english, english, german, phrases=2)
    assert {"not clean", "nicht sauber"} <= set(counts.terms) and {"clean", "sauber"}.isdisjoint(counts.terms)


def test_the_keyphrases_of_complaints_keep_their_meaning():
    texts = ["No warm towels at night. The pool was not safe.", "Warm towels, and the pool is safe."]
    listed = wordheft.load_recipe("keyphrases").keywords(wordheft.Corpus.from_texts(texts), top=None)
    complaint, praise = (set(rows.term.str.lower()) for _, rows in listed.groupby("document"))
    assert {"no warm towels", "not safe"} <= complaint and {"warm towels", "safe"}.isdisjoint(complaint)
    assert "warm towels" in praise


def test_a_denial_stays_when_the_phrase_that_holds_it_gives_way_to_its_subject():
    counts = counts_of("The pool. " * 9 + "The pool was not safe.", "Harbour", language="en", phrases=4)
    weighting = wordheft.preset(formula="count * words")
    assert list(wordheft.keywords(counts, weighting, document="1", one_entry=True).term) == [
        "pool",
        "not safe",
    ]


REVIEWS = [
    "No hot water. The room was not clean.",
    "Hot water and a clean room.",
    "It wasn't clean.",
    "A garden.",
]


def test_the_filter_finds_a_word_where_it_is_denied():
    counts = counts_of(*REVIEWS, language="en", phrases=3)
    assert wordheft.select(counts, "holds clean").documents == ("1", "2", "3")


@pytest.mark.parametrize(
    ("query", "found"),
    [("hot water", {"1", "2"}), ("water", {"1", "2"}), ("clean", {"1", "2", "3"}), ("not clean", {"1", "3"})],
)
def test_a_search_finds_what_is_denied_and_a_denial_finds_no_praise(query, found):
    counts = counts_of(*REVIEWS, language="en", phrases=3)
    assert set(wordheft.search(counts, "bm25", query).document) == found
    assert all(each.term is not None for each in query_terms(counts, query))


def test_with_single_words_a_denial_is_missing_only_for_its_length():
    counts = counts_of(*REVIEWS, language="en")
    assert why_missing(counts, "not clean").cause == Cause.TOO_MANY_WORDS
    assert options_that_count(counts, "not clean") == replace(counts.options, phrases=2)


def test_a_denial_is_no_part_of_a_phrase_that_affirms():
    counts = counts_of("Not clean. Clean room.", "Harbour", language="en", phrases=2)
    listed = wordheft.keywords(counts, "classic", document="1", one_entry=True).term.str.lower()
    assert set(listed) == {"not clean", "clean room"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("clean", Cause.DENIED),
        ("hot water", Cause.DENIED),
        ("doubt", Cause.DENIES_NOTHING),
        ("not only cheap", Cause.DENIES_NOTHING),
        ("not", Cause.STOP_WORD),
    ],
)
def test_why_a_word_is_missing(typed, cause):
    counts = counts_of("Not clean, no hot water. No doubt not only cheap.", language="en", phrases=3)
    assert why_missing(counts, typed).cause == cause
    assert options_that_count(counts, "clean").phrases == 1


def test_a_plain_table_keeps_its_denials(tmp_path):
    table = tmp_path / "df.csv"
    table.write_text("term,df,n_docs\nnot clean,7,10\nharbour wall,2,10\nnot,9,10\n")
    counts = counts_of("Not clean", language="en", phrases=2)
    assert wordheft.keywords(counts, "classic", reference=table).df.tolist() == [7]


WORDS = st.sampled_from(["nicht", "kein", "nur", "und", "sehr", "Bad", "sauber", "läuft", ",", "7"])


@given(st.lists(st.lists(WORDS, max_size=12).map(" ".join), max_size=3), st.integers(2, 4))
def test_every_counted_occurrence_is_found_again(texts, phrases):
    counts = counts_of(*(f"{text} . Hafen" for text in texts), "Hafen", language="de", phrases=phrases)
    documents = range(len(counts.documents))
    found = Occurrences(counts.vocabulary, counts.term_index, documents, counts.matrix.indices).positions
    assert np.array_equal(found.counts, counts.matrix.data)
    assert counts.terms == sorted(counts.terms) and counts.df.all()
    for document, text in enumerate(texts):
        assert row(counts, document) == row(counts_of(f"{text} . Hafen", language="de", phrases=phrases))
