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


def count(texts=TEXTS, **options):
    return wordheft.count(wordheft.Corpus.from_texts(texts), phrases=4, **options)


def noun(counts, document, text):
    terms = Cells.of_document(counts, document).terms.tolist()
    return term_features(counts).quantity("noun", document)[terms.index(TermLookup(counts).find(text))]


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
        (1, "rule of law", "court in town"),
    ],
)
def test_a_whole_noun_phrase_beats_its_parts_and_its_overruns(options, document, whole, other):
    counts = count(**options)
    assert noun(counts, document, whole) > 1.5 * noun(counts, document, other)


def test_a_counted_function_word_is_no_edge_of_a_noun_phrase():
    counts = count(stop_words="none")
    assert [noun(counts, 0, text) for text in ("the", "the harbour wall", "approved the")] == [0, 0, 0]


def test_an_elided_article_parts_words_as_a_whole_one_does():
    elided, whole = (
        count([f"Le conseil prolonge {article}urgence sanitaire dans la ville."], language="fr")
        for article in ("l'", "cette ")
    )
    assert noun(elided, 0, "urgence sanitaire") == noun(whole, 0, "urgence sanitaire")


def test_it_is_a_share_and_the_same_for_a_document_as_for_the_corpus(monkeypatch):
    counts = count()
    one_by_one = np.concatenate(
        [term_features(counts).quantity("noun", document) for document in range(len(TEXTS))]
    )
    assert ((one_by_one > 0) & (one_by_one < 1)).all()
    assert np.array_equal(term_features(count()).quantity("noun"), one_by_one)
    monkeypatch.setattr(stream, "BATCH_PIECES", 5)
    assert np.array_equal(term_features(count()).quantity("noun"), one_by_one)


def test_the_slider_lifts_noun_phrases_to_the_top():
    def best(noun_phrases):
        weighting = wordheft.preset(idf="none", longer_phrases=2, noun_phrases=noun_phrases)
        return set(wordheft.keywords(count(), weighting, top=3, document="1").term)

    things = {"council", "harbour wall", "ferry terminal", "public money"}
    assert best(2) <= things
    assert not best(0) & things
