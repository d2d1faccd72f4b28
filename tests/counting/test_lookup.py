import pytest
from counting.counted import counts_of

from wordheft.counting import Fate, commonest_words, look_up, positions, query_terms, spans
from wordheft.errors import WordheftError

TEXTS = [
    "The ferries left the old harbour in 2014. Ferries stop at the quay. Madam Speaker said x.",
    "The ferries and the old harbour. A ferry, a gull and the quay.",
    "The quay",
]


@pytest.fixture(scope="module")
def counts():
    return counts_of(*TEXTS, stem=True, phrases=2, min_df=2, max_df=2, extra_stop_words=["madam speaker"])


@pytest.mark.parametrize(
    ("typed", "fate", "shown"),
    [
        (" HARBOUR ", Fate.COUNTED, "harbour"),
        ("harbour’s", Fate.COUNTED, "harbour"),
        ("Old  harbour", Fate.COUNTED, "old harbour"),
        ("ferry", Fate.MERGED, "ferries"),
        ("harbours", Fate.MERGED, "harbour"),
        ("lighthouse", Fate.NEVER_OCCURS, None),
        ("harbour old", Fate.NEVER_OCCURS, None),
        ("The", Fate.STOP_WORD, None),
        ("whereas", Fate.STOP_WORD, None),
        ("the harbour", Fate.STOP_WORD, None),
        ("Madam Speaker", Fate.STOP_WORD, None),
        ("speaker", Fate.STOP_WORD, None),
        ("2014", Fate.NUMBER, None),
        ("3.5", Fate.NUMBER, None),
        ("x", Fate.TOO_SHORT, None),
        ("gull", Fate.TOO_RARE, None),
        ("ferries left", Fate.TOO_RARE, None),
        ("quay", Fate.TOO_COMMON, None),
        ("old harbour wall", Fate.PHRASE_TOO_LONG, None),
        ("?!", Fate.NOT_A_WORD, None),
        ("\ud800", Fate.NOT_A_WORD, None),
        ("", Fate.NOT_A_WORD, None),
    ],
)
def test_what_became_of_a_word(counts, typed, fate, shown):
    found = look_up(counts, typed)
    assert (found.fate, found.term) == (fate, counts.find(typed))
    assert (None if found.term is None else counts.spellings([found.term])[0]) == shown


def test_near_spellings_are_terms(counts):
    assert look_up(counts, "harbor").near == ("harbour",)
    assert look_up(counts, "old harbuor").near == ("old harbour",)
    assert look_up(counts, "gulll").near == ()
    assert look_up(counts_of("Tierhaltung", keep_case=True), "tierhaltung").near == ("Tierhaltung",)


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


def test_an_unknown_quantity_is_named(counts):
    with pytest.raises(WordheftError, match="no quantity “last”"):
        counts.quantity("last")
