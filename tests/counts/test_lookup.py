import pytest
from counts.counted import counts_of

from wordheft.counts.lookup.absence import Cause, why_missing
from wordheft.counts.lookup.places import commonest_words, positions, spans
from wordheft.counts.lookup.term_lookup import TermLookup, look_up, near_spellings, query_terms
from wordheft.counts.lookup.term_names import term_names

TEXTS = [
    "The ferries left the old harbour in 2014. Ferries stop at the quay. Madam Speaker said x.",
    "The ferries and the old harbour. A ferry, a gull and the quay.",
    "The quay",
]


@pytest.fixture(scope="module")
def counts():
    return counts_of(*TEXTS, stem=True, phrases=2, min_df=2, max_df=2, extra_stop_words=["madam speaker"])


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (" HARBOUR ", "harbour"),
        ("harbour’s", "harbour"),
        ("Old  harbour", "old harbour"),
        ("ferry", "ferries"),
        ("ferri", "ferries"),
        ("harbours", "harbour"),
    ],
)
def test_a_typed_word_finds_its_term(counts, typed, shown):
    assert term_names(counts).shown([TermLookup(counts).find(typed)]) == [shown]
    assert look_up(counts, typed).term == TermLookup(counts).find(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("lighthouse", Cause.NEVER_OCCURS),
        ("harbour old", Cause.NEVER_OCCURS),
        ("whereas", Cause.NEVER_OCCURS),
        ("old harbour wall", Cause.NEVER_OCCURS),
        ("The", Cause.STOP_WORD),
        ("the old", Cause.STOP_WORD),
        ("Madam Speaker", Cause.STOP_PHRASE),
        ("speaker", Cause.STOP_PHRASE),
        ("2014", Cause.NUMBER),
        ("x", Cause.TOO_SHORT),
        ("gull", Cause.TOO_RARE),
        ("ferries left", Cause.TOO_RARE),
        ("quay", Cause.TOO_COMMON),
        ("left the old", Cause.TOO_MANY_WORDS),
        ("quay madam", Cause.PARTED),
        ("www.example.org", Cause.ADDRESS),
        ("?!", Cause.NOT_A_WORD),
        ("\ud800", Cause.NOT_A_WORD),
        ("", Cause.NOT_A_WORD),
    ],
)
def test_why_a_word_is_no_term(counts, typed, cause):
    assert TermLookup(counts).find(typed) is None
    assert why_missing(counts, typed).cause == cause


def test_near_spellings_are_terms(counts):
    assert near_spellings(counts, "harbor") == ("harbour",)
    assert near_spellings(counts, "old harbuor") == ("old harbour",)
    assert near_spellings(counts, "gulll") == ()
    assert near_spellings(counts_of("Tierhaltung", keep_case=True), "tierhaltung") == ("Tierhaltung",)


def test_a_query_keeps_repeats_and_gains_phrases(counts):
    found = query_terms(counts, "the old harbour; old, harbour zebra")
    assert [each.typed for each in found] == [
        "the",
        "old",
        "harbour",
        "old",
        "harbour",
        "zebra",
        "old harbour",
    ]
    assert [each.term is not None for each in found] == [False, True, True, True, True, False, True]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("the", [0, 3, 11]),
        ("ferry", [1, 8]),
        ("2014", [7]),
        ("left the old harbour", [2]),
        ("madam speaker", [13]),
        ("quay madam", []),
        ("quay. Madam", [12]),
        ("said x the", []),
        ("zebra", []),
        ("", []),
    ],
)
def test_positions_include_filtered_words(counts, typed, expected):
    assert positions(counts, 0, typed).tolist() == expected


def test_positions_honour_case():
    assert positions(counts_of(*TEXTS, keep_case=True), 0, "Ferries").tolist() == [8]


def test_commonest_words_include_stop_words(counts):
    assert commonest_words(counts, 0, 2) == ["the", "ferries"]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("tierhaltung", "Tier- \n haltung"),
        ("hafenmeister", "Hafen\xadmeister"),
        ("finden", "ﬁnden"),
        ("bürger", "Bu\u0308rger"),
        ("中文", "中文"),
        ("学习中文", "学习中文"),
        ("late", "late"),
        ("finden hafenmeister", "ﬁnden  Hafen\xadmeister"),
    ],
)
def test_spans_point_into_the_original_text(typed, written):
    text = "  😀 (Tier- \n haltung) ﬁnden  Hafen\xadmeister 𠮷、我们学习中文。oﬃce/Bu\u0308rger—late"
    counts = counts_of("other", text)
    text = counts.corpus.text(1)
    n_words = 2 if typed in ("学习中文", "finden hafenmeister") else 1
    assert [text[a:b] for a, b in spans(counts, 1, positions(counts, 1, typed), n_words)] == [written]
