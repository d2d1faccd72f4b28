from pathlib import Path

import pytest
from counts.counted import counts_of, row, terms_of

from wordheft.arrays import strings
from wordheft.counts.counting import compared_with
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.term_names import term_names
from wordheft.export.reference_file import save_reference
from wordheft.references.reference_format import read_reference
from wordheft.text.spelling_variants import plain_spelling, plain_spellings
from wordheft.text.word_rules import cut_words

REFERENCES = Path(__file__).parents[1] / "references"
# A language, a word's usual spelling, and its variants.
VARIANTS = [
    ("fa", "کشتی", "كشتي كشتى کِشتی"),
    ("ar", "مكتبة", "مَكْتَبَةٌ مکتبة"),
    ("ar", "الإسلام", "الاسلام"),
    ("ar", "مستشفى", "مستشفي"),
    ("ur", "کتاب", "كتاب"),
    ("el", "θάλασσας", "ΘΑΛΑΣΣΑΣ θαλασσας"),
    ("el", "προϊόντα", "προιοντα ΠΡΟΪΟΝΤΑ"),
    ("el", "άνθρωποι", "ἄνθρωποι"),
    ("ru", "самолёты", "самолеты САМОЛЁТЫ"),
    ("ru", "молоко", "молоко\u0301"),
    ("ro", "științele", "ştiinţele"),
    ("he", "ספינה", "סְפִינָה"),
    ("he", 'צה"ל', "צה״ל צה”ל צה''ל"),
    ("he", "ג'ירפה", "ג׳ירפה ג’ירפה"),
]
each_word = pytest.mark.parametrize(("language", "usual", "others"), VARIANTS)


@each_word
@pytest.mark.parametrize("options", [{}, {"stem": True}, {"lemmas": True}])
def test_variants_are_one_term_under_the_commonest_spelling(language, usual, others, options):
    counts = counts_of(f"{others} {usual} {usual}", language=language, **options)
    assert list(row(counts).values()) == [len(others.split()) + 2]
    lemmas = {
        "الإسلام": "إسلام", "θάλασσας": "θάλασσα", "προϊόντα": "προϊόν", "άνθρωποι": "άνθρωπος",
        "самолёты": "самолёт", "științele": "știință",
    }  # fmt: skip
    assert term_names(counts).shown([0]) == [lemmas.get(usual, usual) if "lemmas" in options else usual]
    assert options or counts.terms == [usual]


@each_word
def test_any_variant_can_be_typed_or_stopped(language, usual, others):
    counts = counts_of(usual, language=language)
    for typed in others.split():
        assert TermLookup(counts).find(typed) == 0
        assert terms_of(f"{usual} quay", [typed], language=language) == {"quay": 1}
        assert terms_of(f"{typed} quay", [f"{usual[:-1]}*"], language=language) == {"quay": 1}


@each_word
def test_references_know_a_word_in_any_variant(language, usual, others, tmp_path):
    save_reference(counts_of(usual, others, "quay", language=language), tmp_path / "saved.reference")
    (tmp_path / "table.csv").write_text(f"term\tdf\tN\n{usual}\t2\t3\n", encoding="utf-8")
    everyday = counts_of(usual, language=language, reference="everyday").statistics.df()
    for written in others.split():
        for name in ("saved.reference", "table.csv"):
            assert counts_of(written, language=language, reference=tmp_path / name).statistics.df() == [2]
        assert counts_of(written, language=language, reference="everyday").statistics.df() == everyday > 1


@pytest.mark.parametrize("merging", ["words", "stems"])
def test_a_reference_of_version_2_knows_a_word_in_any_variant(merging):
    """Each was saved from two texts in each of four languages, and must never be saved again."""
    reference = read_reference("v2", (REFERENCES / f"variants-{merging}-v2.reference").read_bytes())
    texts = [
        "Самолет уже стоит на поле, и мы его видим.",
        "Τα προιοντα ειναι στο πλοιο και θα φυγουν απο το λιμανι.",
        "اين كشتي از بندر به دريا رفت و ما آن را ديديم.",
        "وصلت المراة الى المستشفي في الليل مع كل من كان هناك.",
    ]
    counts = compared_with(counts_of(*texts, stem=merging == "stems"), reference)
    words = ["самолет", "προιοντα", "λιμανι", "كشتي", "المراة", "المستشفي"]
    assert [counts.statistics.df()[TermLookup(counts).find(word)] for word in words] == [2] * 6


@pytest.mark.parametrize(
    ("language", "text", "term"),
    [
        ("el", "ειναι απο ΕΙΝΑΙ πλοίο", "πλοίο"),
        ("ru", "еще ещё ее её паром", "паром"),
        ("fa", "اين يك كه بندر", "بندر"),
        ("ar", "فِي مِنْ عَلَى الى فى علي", "علي"),
    ],
)
def test_the_built_in_lists_stop_every_variant_and_show_the_usual_one(language, text, term):
    assert terms_of(text, "auto", language=language) == {term: 1}
    assert "ειναι" not in counts_of(text, language=language).vocabulary.stop_list


def test_a_word_is_taken_off_the_list_in_all_its_variants():
    assert terms_of("είναι ειναι είναι", "auto", language="el", kept_words=["ΕΙΝΑΙ"]) == {"είναι": 3}


@pytest.mark.parametrize("phrases", [1, 2])
def test_of_equally_common_spellings_that_of_the_commoner_variant_is_shown(phrases):
    assert term_names(counts_of("Ёж, еж, ёж", phrases=phrases)).shown([0]) == ["ёж"]


def test_an_unaccented_form_finds_its_lemma():
    assert terms_of("λιμάνι ΛΙΜΑΝΙΑ λιμανιου", language="el", lemmas=True) == {"λιμάνι": 3}


def test_kept_case_still_joins_variants_and_scikit_learns_tokens_do_not():
    assert terms_of("Ёж Ёж Еж ёж", keep_case=True) == {"Ёж": 3, "ёж": 1}
    assert terms_of("ёж еж", tokens="sklearn") == {"ёж": 1, "еж": 1}


def test_different_letters_stay_apart():
    words = "мой мои її іі آب اب schön schon año ano"
    assert terms_of(words) == dict.fromkeys(words.split(), 1)


def test_all_words_at_once_equal_each_by_itself():
    words = [f"а{chr(code)}" for code in range(0x21, 0x2200)]
    assert plain_spellings(strings(words)).to_pylist() == list(map(plain_spelling, words))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('חיילי צה"ל והרמטכ״ל', 'חיילי צה"ל והרמטכ״ל'),
        ('"דו"ח" של ח"כים ומנכ"לית, ב"כ', 'דו"ח של ח"כים ומנכ"לית ב"כ'),
        ("צ'יפס וג׳ינס", "צ'יפס וג׳ינס"),
        ('קראתי ב"עיתון הערב" וב״ספר״', "קראתי ב עיתון הערב וב ספר"),
        ('said"no', "said no"),
    ],
)
def test_a_hebrew_acronym_stays_whole_and_a_quotation_does_not(text, words):
    assert cut_words(text) == words.split()
