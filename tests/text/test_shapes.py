import numpy as np
import pytest

import wordheft
from wordheft.counts.features import term_features
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.scoring.cells import Cells
from wordheft.text.tokens import stream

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
        term_features(counts).quantity(name, 0)[in_document.index(TermLookup(counts).find(term))]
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
            ["steunen de duurzame"],
        ),
    ],
)
def test_a_subject_has_more_shape_than_its_parts_verbs_and_vague_words(language, text, subject, others):
    best, *rest = measured("shape", text, [subject, *others], language=language)
    assert 1 > best > 1.5 * max(rest)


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
    assert elided == whole


def test_shape_is_a_share_and_the_same_for_a_document_as_for_the_corpus(monkeypatch):
    def features():
        return term_features(wordheft.count(wordheft.Corpus.from_texts(TEXTS), phrases=4))

    one_by_one = np.concatenate([features().quantity("shape", document) for document in range(len(TEXTS))])
    assert ((one_by_one > 0) & (one_by_one < 1)).all()
    assert np.array_equal(features().quantity("shape"), one_by_one)
    monkeypatch.setattr(stream, "BATCH_PIECES", 5)
    assert np.array_equal(features().quantity("shape"), one_by_one)


def test_the_slider_lifts_noun_phrases_to_the_top():
    def best(keyphrase_shape):
        weighting = wordheft.preset(idf="none", longer_phrases=2, keyphrase_shape=keyphrase_shape)
        counts = wordheft.count(wordheft.Corpus.from_texts(TEXTS), phrases=4)
        return set(wordheft.keywords(counts, weighting, top=3, document="1").term)

    things = {"council", "harbour wall", "ferry terminal", "public money"}
    assert best(2) <= things
    assert not best(0) & things
