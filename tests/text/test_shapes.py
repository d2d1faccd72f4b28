import numpy as np
import pytest

import wordheft
from wordheft.counts.features import term_features
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.scoring.cells import Cells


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
