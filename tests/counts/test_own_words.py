"""The user's own stop words, merges and names."""

import pytest
from counts.counted import counts_of, row, terms_of

import wordheft
from wordheft.corpus.read_options import ReadOptions
from wordheft.counts.counting import count_with
from wordheft.counts.counting_notes import counting_notes
from wordheft.counts.lookup.editing import merged, renamed
from wordheft.counts.lookup.places import hits_of
from wordheft.counts.lookup.term_lookup import TermLookup, query_terms
from wordheft.counts.lookup.term_names import term_names
from wordheft.errors import WordheftError
from wordheft.export.methods import counting_details
from wordheft.ranking.concordance import occurrences
from wordheft.ranking.recipe import Recipe, read_recipe, write_recipe
from wordheft.scoring.cells import Cells
from wordheft.text.word_options import WordOptions

TITLES = "Vizepräsident Vizepräsidentin Präsident Bürger*innen Bürgerinnen Bürger Meier Maier warum"


@pytest.mark.parametrize(
    ("entry", "removed"),
    [
        ("vize*", "vizepräsident vizepräsidentin"),
        ("*PRÄSIDENT", "vizepräsident präsident"),
        ("*präsident*", "vizepräsident vizepräsidentin präsident"),
        ("m?ier", "meier maier"),
        ("*innen", "bürger*innen bürgerinnen"),
        ("Bürger*innen", "bürger*innen"),
        ("warum?", "warum"),
        ("Bürger M*", "bürger meier"),
        ("*", ""),
        ("(v[ize*", ""),
    ],
)
def test_a_wildcard_on_the_stop_list(entry, removed):
    assert set(terms_of(TITLES)) - set(terms_of(TITLES, [entry])) == set(removed.split())


def test_a_kept_word_is_spared_by_a_wildcard():
    assert set(terms_of("Meier Maier Meer", ["m*r"], kept_words=["Meer"])) == {"meer"}


@pytest.mark.parametrize("merging", ["stem", "lemmas"])
@pytest.mark.parametrize("keep_case", [False, True])
def test_a_stopped_keyword_does_not_return_in_another_form(merging, keep_case):
    options = {merging: True, "language": "en", "keep_case": keep_case}
    text = "Ferries ferry ferry's, red cars, red car, beings"
    assert len(terms_of(text, ["ferry", "red car", "being"], **options)) == 1


def test_without_stems_a_stop_word_is_only_itself():
    assert terms_of("ferry ferries", ["ferry"]) == {"ferries": 1}


TEXTS = [
    "The U.S. Senate met. The United States Senate voted, and the states united. The US agreed with us.",
    "The USA is far, and the United\nStates is large.",
    "The ferry is late.",
]
COUNTRY = [["United States", "U.S.", "USA", "US"]]


@pytest.mark.parametrize(
    "options", [{}, {"phrases": 2}, {"stem": True}, {"lemmas": True}, {"keep_case": True}]
)
def test_merged_words_and_phrases_count_as_one(options):
    counts = counts_of(*TEXTS, merges=COUNTRY, **options)
    term = TermLookup(counts).find("United States")
    assert {TermLookup(counts).find(member) for member in COUNTRY[0]} == {term}
    assert term_names(counts).shown([term]) == ["United States"]
    assert counts.matrix[:, term].toarray().ravel().tolist() == [3, 2, 0]
    assert counts.matrix[0, TermLookup(counts).find("states")] == 1
    assert Cells.of_document(counts, 0).quantity("first", 1)[counts.matrix[0].indices == term].tolist() == [1]
    assert [found.term for found in query_terms(counts, "United States")] == [term]
    marked = [passage.pieces[1] for passage in occurrences(counts, 0, "USA", slice(None))]
    assert (marked, len(hits_of(counts, "U.S."))) == (["U.S.", "United States", "US"], 5)


def test_phrases_around_merged_words_are_merged_too():
    counts = counts_of(*TEXTS, merges=COUNTRY, phrases=2)
    term = TermLookup(counts).find("U.S. Senate")
    assert (term_names(counts).shown([term]), counts.matrix[0, term]) == (["United States Senate"], 2)
    assert Cells.of_document(counts, 0).quantity("words", 1)[counts.matrix[0].indices == term].tolist() == [3]


def test_a_merge_counts_what_a_filter_would_drop():
    assert terms_of("X is Twitter", "en", merges={"Twitter": "X"}) == {"twitter": 2}


def test_a_merge_of_words_that_do_not_occur_changes_nothing():
    assert counts_of(*TEXTS, merges=[["lift", "elevator", "moving box"]]).terms == counts_of(*TEXTS).terms


@pytest.mark.parametrize("entry", ["United States", "usa", "u.s*"])
def test_stopping_one_member_stops_the_merge(entry):
    assert set(row(counts_of(*TEXTS, merges=COUNTRY, extra_stop_words=[entry]), 1)) == {"far", "large"}


def test_a_new_name_changes_no_score_and_leads_back_to_its_term():
    before = wordheft.keywords(counts_of(*TEXTS, phrases=2), wordheft.preset())
    counts = counts_of(*TEXTS, phrases=2, renames={"u.s. senate": "Upper house"})
    after = wordheft.keywords(counts, wordheft.preset())
    assert after.equals(before.replace({"term": {"U.S. Senate": "Upper house"}}))
    assert not after.equals(before)
    assert TermLookup(counts).find("upper house") == TermLookup(counts).find("U.S. Senate")
    assert len(hits_of(counts, "Upper house")) == 1
    assert (
        TermLookup(counts_of(*TEXTS, renames={"ferry": "Boat"}, extra_stop_words=["Boat"])).find("ferry")
        is None
    )


def test_a_name_that_another_term_has_is_not_given():
    counts = counts_of(*TEXTS, renames={"ferry": "Senate"})
    assert term_names(counts).shown([TermLookup(counts).find("ferry")]) == ["ferry"]
    assert "“ferry” keeps its name" in counting_notes(counts)[0]


def test_merging_and_renaming_step_by_step():
    counts = counts_of(*TEXTS)
    for edit, *words in [
        (merged, "USA", "U.S."),
        (renamed, "USA", "America"),
        (merged, "America", "United States"),
    ]:
        counts = count_with(counts.corpus, edit(counts, *words))
    assert (counts.options.merges, counts.options.renames) == (
        (("USA", "U.S.", "United States"),),
        (("USA", "America"),),
    )
    assert term_names(counts).shown([TermLookup(counts).find("united states")]) == ["America"]
    assert renamed(counts, "America", " ").renames == ()
    for edit, other, said in [
        (merged, "Untied States", "never occurs"),
        (merged, "u.s.", "already"),
        (renamed, "ferry", "of its own"),
    ]:
        with pytest.raises(WordheftError, match=said):
            edit(counts, "America", other)


def test_merges_and_names_are_in_the_recipe_and_the_methods():
    recipe = Recipe(WordOptions(merges=COUNTRY, renames=[["ferry", "Boat"]], lemmas=True))
    assert read_recipe(write_recipe(recipe).encode()) == recipe
    counts = recipe.count(wordheft.Corpus.from_texts(TEXTS))
    paragraph = counting_details(counts, recipe.listing, ReadOptions())
    assert all(
        part in paragraph
        for part in ("4 terms were merged by hand into 1", "1 term was renamed", "dictionary")
    )


@pytest.mark.parametrize(
    "options",
    [
        {"merges": ["a", "b"]},
        {"merges": [["a"]]},
        {"merges": "a"},
        {"renames": [["a", ""]]},
        {"renames": [[1, 2]]},
    ],
)
def test_a_wrong_merge_or_name_is_refused_with_an_example(options):
    with pytest.raises(WordheftError, match="such as"):
        WordOptions(**options)
