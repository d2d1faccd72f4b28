import numpy as np
import pytest
from counts.counted import counts_of

from wordheft.counts.lookup.places import positions
from wordheft.counts.lookup.term_lookup import look_up
from wordheft.counts.lookup.term_names import term_names


def shown(counts):
    return term_names(counts).shown(np.arange(counts.n_terms))


@pytest.mark.parametrize(
    ("language", "text", "wanted"),
    [
        ("en", "Prolonged drought hit farms.", {"prolonged", "prolonged drought"}),
        ("en", "Quaybots work. Quaybots rust, as quaybots do.", {"quaybots", "quaybots rust"}),
        ("en", "Storm-damaged roofs leak.", {"storm-damaged"}),
        ("en", "Darcy smiled. London slept. NATO met.", {"Darcy", "Darcy smiled", "London", "NATO"}),
        ("en", "New York is new.", {"New York", "new"}),
        ("en", "Price left. They missed Mrs. Price.", {"Price"}),
        ("en", "We obey the House rules in my house and your house.", {"House rules", "house"}),
        ("de", "Steigende Mieten drohen. Häuser brennen.", {"steigende Mieten", "Mieten", "Häuser"}),
        ("pl", "Wykazano wpływ.", {"wykazano"}),
        ("tr", "Işık yandı. Işık söndü, ışık bitti.", {"ışık"}),
    ],
)
def test_a_capital_that_only_starts_a_sentence_is_not_shown(language, text, wanted):
    assert wanted <= set(shown(counts_of(text, language=language, phrases=2)))


def test_a_function_word_needs_no_dictionary():
    assert shown(counts_of("Will it?", language="en", stop_words="none")) == ["it", "will"]


def test_capitals_stay_where_case_is_kept_or_the_user_wrote_them():
    assert shown(counts_of("Prolonged drought.", language="en", keep_case=True)) == ["Prolonged", "drought"]
    merged = counts_of("Ferries and boats.", language="en", lemmas=True, merges=[["Ferries", "boats"]])
    assert shown(merged) == ["Ferries"]


LEMMAS = [
    ("en", "Ferries carried children.", {"ferry", "carry", "child"}),
    ("en", "The meetings of Miss Bates on AIDS.", {"meeting", "Miss", "Bates", "AIDS"}),
    ("en", "It is gone, and I am thinking.", {"gone", "thinking"}),
    ("de", "Die Ärzte sagen es in den alten Häusern.", {"Arzt", "sagen", "alt", "Haus"}),
    ("de", "Die Pollen an der Trasse und die Studierenden.", {"Pollen", "Trasse", "Studierenden"}),
    ("de", "Die Datenschutzbeauftragten auf der NATO-Ebene.", {"Datenschutzbeauftragten", "NATO-Ebene"}),
    ("de", "Die Elektrofahrzeuge des Ausschusses.", {"Elektrofahrzeug", "Ausschuss"}),
    ("de", "Die britischen Migranten.", {"britisch", "Migrant"}),
    ("de", "Für Pflegebedürftige.", {"Pflegebedürftige"}),
    ("fr", "Les chevaux de l'hôpital à Paris.", {"cheval", "hôpital", "Paris"}),
    ("pl", "Te książki są w Warszawie.", {"książka", "Warszawa"}),
]


@pytest.mark.parametrize(("language", "text", "wanted"), LEMMAS)
def test_a_word_is_shown_as_its_dictionary_form(language, text, wanted):
    assert set(shown(counts_of(text, language=language, lemmas=True))) == wanted


def test_a_rare_dictionary_form_is_shown_if_the_corpus_writes_it():
    assert shown(counts_of("Die Pollen, die Pollen.", language="de", lemmas=True)) == ["Pollen"]
    text = "Die Pollen, die Pollen und ein Polle."
    assert shown(counts_of(text, language="de", lemmas=True)) == ["Polle"]


def test_a_phrase_is_not_made_of_dictionary_forms():
    assert "rising prices" in shown(counts_of("Rising prices.", language="en", lemmas=True, phrases=2))


@pytest.mark.parametrize("keep_case", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        *(text for _, text, _ in LEMMAS[:3]),
        "Beings were doing their best. Leaves fell on the wills and the cans, and others saw the saws.",
    ],
)
def test_what_is_shown_finds_and_hides_its_own_term(text, keep_case):
    options = {"language": "en", "lemmas": True, "keep_case": keep_case}
    counts = counts_of(text, "quay", **options)
    for term, name in enumerate(shown(counts)):
        assert look_up(counts, name).term == term
        assert len(positions(counts, 0, name)) == counts.matrix[0, term]
        assert counts.terms[term] not in counts_of(text, "quay", extra_stop_words=[name], **options).terms


def test_a_dictionary_form_that_is_another_languages_term_is_not_shown():
    english = "The children were given the hats that they had asked for."
    german = "Die Kinder und die Eltern haben mit dem Wort hat und dem Wort child nichts zu tun."
    names = shown(counts_of(english, english, german, lemmas=True, stop_words="none"))
    assert len(set(names)) == len(names)
