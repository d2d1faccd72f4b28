import numpy as np
import pytest

import wordheft
from wordheft.counts import features
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.scoring.cells import Cells

TEXTS = [
    "The council approved the harbour wall. A new ferry terminal requires public money, "
    "as was widely reported.",
    "Local fishing boats carry the catch to the market. The rule of law is kept by the court in town.",
    "They are not here, and it is as it was.",
    "We walk to the harbour wall in the evening.",
]


def measured(name, text, terms, others=(), **options):
    counts = wordheft.count(wordheft.Corpus.from_texts([text, *others]), phrases=4, **options)
    in_document = Cells.of_document(counts, 0).terms.tolist()
    return [
        Cells.of_document(counts, 0).quantity(name, 1)[in_document.index(TermLookup(counts).find(term))]
        for term in terms
    ]


@pytest.mark.parametrize(
    ("language", "text", "subject", "others"),
    [
        (
            "en",
            "We propose a new method for harbour dredging, which requires public money.",
            "harbour dredging",
            ["propose", "new method", "method for harbour dredging", "requires public money"],
        ),
        (
            "fr",
            "Nous présentons une nouvelle méthode pour la traduction automatique, qui utilise l'analyse.",
            "traduction automatique",
            ["présentons", "nouvelle méthode", "automatique", "utilise l'analyse"],
        ),
        (
            "es",
            "Presentamos un nuevo método para la traducción automática, que utiliza el análisis.",
            "traducción automática",
            ["Presentamos", "nuevo método", "automática", "utiliza el análisis"],
        ),
        (
            "de",
            "Wir fördern die erneuerbaren Energien deutlich, und das ist eine wichtige Frage.",
            "erneuerbaren Energien",
            ["fördern", "erneuerbaren", "Energien", "Energien deutlich", "wichtige Frage"],
        ),
        (
            "nl",
            "Wij steunen de duurzame energie, in het land.",
            "duurzame energie",
            ["steunen", "steunen de duurzame", "duurzame"],
        ),
        (
            "pl",
            "Wykazano, że niniejsza praca dotyczy energii odnawialnej.",
            "energii odnawialnej",
            [
                "Wykazano",
                "dotyczy",
                "niniejsza praca",
                "praca dotyczy energii",
                "dotyczy energii odnawialnej",
            ],
        ),
        (
            "pt",
            "Apresentamos um novo método para a tradução automática, que reduziu os custos.",
            "tradução automática",
            ["Apresentamos", "novo método", "reduziu", "reduziu os custos"],
        ),
        (
            "it",
            "Presentiamo un nuovo metodo per la traduzione automatica, che riduce i costi.",
            "traduzione automatica",
            ["Presentiamo", "nuovo metodo", "riduce"],
        ),
        (
            "ru",
            "Мы предлагаем новый метод для машинного перевода, который снижает затраты.",
            "машинного перевода",
            ["предлагаем", "новый метод", "машинного", "снижает затраты"],
        ),
        (
            "sv",
            "Vi stöder den förnybara energin, i landet.",
            "förnybara energin",
            ["stöder den förnybara"],
        ),
    ],
)
def test_a_subject_has_more_shape_than_its_parts_verbs_and_vague_words(language, text, subject, others):
    best, *rest = measured("shape", text, [subject, *others], language=language)
    assert 1 > best > 1.5 * max(rest)


@pytest.mark.parametrize(
    ("language", "text", "greeted"),
    [
        ("en", "Vice President Okoro, Senator Marsh, friends: we thank Bishop Lund for it.", "Senator Marsh"),
        ("de", "Frau Präsidentin Okoro! Wir danken dafür dem Bischof Lund.", "Präsidentin Okoro"),
    ],
)
def test_a_salutation_is_no_subject(language, text, greeted):
    thanked = "Bishop Lund" if language == "en" else "Bischof Lund"
    of_greeted, of_thanked = measured("shape", text, [greeted, thanked], language=language)
    assert of_thanked > 10 * of_greeted


def test_what_a_long_text_mentions_once_counts_for_less():
    text, terms = (
        "We mend the harbour wall. We run the night ferry. The night ferry is late.",
        ["harbour wall", "night ferry"],
    )
    short = measured("shape", text, terms, language="en")
    long = measured("shape", text + " It is so." * 195, terms, language="en")
    assert long == pytest.approx([short[0] * 200 / 600, short[1]])


@pytest.mark.parametrize(
    ("language", "text", "term"),
    [
        ("en", "We met the Vice President. The President spoke, and the President left.", "Vice President"),
        (
            "de",
            "Das ist die Forderung Frankreichs. Frankreichs Rat und Frankreichs Heer.",
            "Forderung Frankreichs",
        ),
    ],
)
def test_a_title_or_a_german_noun_makes_no_full_name(language, text, term):
    assert measured("surname", text, [term], language=language) == [1]


def test_each_document_of_a_mixed_corpus_has_the_shapes_that_it_has_alone():
    polish = "Wykazano, że ta praca dotyczy energii odnawialnej oraz tego, jak można ją wykorzystać."
    alone = measured("shape", polish, ["energii odnawialnej"], language="pl")
    assert measured("shape", polish, ["energii odnawialnej"], TEXTS) == alone


def test_shape_and_surname_depend_on_the_document_alone():
    text, terms = "Nelson Mandela left the island prison. Mandela spoke.", ["Nelson Mandela", "island prison"]
    for name in ("shape", "surname"):
        among_others = measured(name, text, terms, ["We prison the mandela island."], language="en")
        assert np.array_equal(measured(name, text, terms, language="en"), among_others)


def test_a_name_is_credited_with_the_surname_that_it_introduces():
    text = (
        "Mandela is dead. We mourn Nelson Mandela, for Mandela led us, says Winnie Mandela. "
        "The Rivonia Trial was a trial like no other trial."
    )
    terms = ["Nelson Mandela", "Winnie Mandela", "Mandela", "Rivonia Trial", "mourn Nelson Mandela"]
    assert measured("surname", text, terms) == pytest.approx([1 + np.log(4), 1, 1, 1, 1])


@pytest.mark.parametrize("options", [{}, {"stem": True}, {"keep_case": True}, {"stop_words": "none"}])
@pytest.mark.parametrize(
    ("document", "whole", "other"),
    [
        (0, "harbour wall", "harbour"),
        (0, "council", "council approved"),
        (0, "ferry terminal", "new ferry terminal"),
        (0, "ferry terminal", "ferry terminal requires"),
        (0, "public money", "requires public money"),
        (0, "public money", "widely reported"),
        (1, "Local fishing boats", "fishing boats carry"),
    ],
)
def test_a_whole_noun_phrase_beats_its_parts_and_its_overruns(options, document, whole, other):
    of_whole, of_other = measured("shape", TEXTS[document], [whole, other], language="en", **options)
    assert of_whole > 1.5 * of_other


def test_a_counted_function_word_is_no_edge_of_a_noun_phrase():
    terms = ["the", "the harbour wall", "approved the"]
    assert measured("shape", TEXTS[0], terms, stop_words="none") == [0, 0, 0]


def test_an_elided_article_parts_words_as_a_whole_one_does():
    elided, whole = (
        measured(
            "shape", f"Il prolonge {article}urgence sanitaire ici.", ["urgence sanitaire"], language="fr"
        )
        for article in ("l'", "cette ")
    )
    overrun = measured("shape", "Il prolonge l'urgence sanitaire ici.", ["prolonge l'urgence"], language="fr")
    assert elided == pytest.approx(whole, rel=0.2) and elided[0] > 20 * overrun[0]


def test_shape_is_a_share_and_the_same_for_a_document_as_for_the_corpus(monkeypatch):
    def counted():
        return wordheft.count(wordheft.Corpus.from_texts(TEXTS), phrases=4)

    one_by_one = np.concatenate(
        [Cells.of_document(counted(), n).quantity("shape", 1) for n in range(len(TEXTS))]
    )
    assert ((one_by_one > 0) & (one_by_one < 1)).all()
    assert np.array_equal(Cells.everywhere(counted()).quantity("shape", 1), one_by_one)
    monkeypatch.setattr(features, "BATCH_PIECES", 5)
    assert np.array_equal(Cells.everywhere(counted()).quantity("shape", 1), one_by_one)


def test_the_slider_lifts_noun_phrases_to_the_top():
    def best(keyphrase_shape):
        weighting = wordheft.preset(idf="none", longer_phrases=2, keyphrase_shape=keyphrase_shape)
        counts = wordheft.count(wordheft.Corpus.from_texts(TEXTS), phrases=4)
        return set(wordheft.keywords(counts, weighting, top=3, document="1").term)

    things = {"council", "harbour wall", "ferry terminal", "public money"}
    assert best(2) <= things
    assert not best(0) & things
