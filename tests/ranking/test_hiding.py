import pandas as pd
import pytest
from scoring.makers import WORDS, counted

import wordheft
from wordheft.corpus.read_options import ReadOptions
from wordheft.export.methods import counting_details
from wordheft.groups.comparison import Comparison, contrast_of
from wordheft.groups.contrast_sentences import word_in_contrast
from wordheft.groups.whole_set import top_words
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import shortlist
from wordheft.ranking.recipe import Recipe, read_recipe, without_own_words, write_recipe
from wordheft.ranking.word_status import word_status
from wordheft.scoring.keyness import Measure

CLASSIC, NO_NAMES = wordheft.preset(), ListOptions(hide_names=True)
TEXTS = [
    "Then Harriet came. " * 5 + "So Edmund left. " * 4 + "It was the ferry. " * 3 + "It was the tide.",
    "Then Marianne came. " * 3 + "So she left. It was the orchard.",
]
COUNTS = wordheft.count(wordheft.read(pd.DataFrame({"text": TEXTS, "side": ["x", "y"]})), language="en")


def keywords(**options):
    return wordheft.keywords(COUNTS, wordheft.preset(norm="l2"), 4, COUNTS.documents[0], **options)


def test_hiding_names_changes_no_score():
    before, after = keywords(), keywords(hide_names=True)
    assert list(before.term) == ["Harriet", "Edmund", "ferry", "tide"]
    assert after[["term", "score"]].values.tolist() == before[["term", "score"]].values.tolist()[2:]
    assert list(after["rank"]) == [1, 2]


def test_a_kept_name_is_listed_unless_it_is_hidden_by_hand():
    assert list(keywords(hide_names=True, kept_names=["edmund"]).term) == ["Edmund", "ferry", "tide"]
    assert "Edmund" not in list(keywords(hide_names=True, kept_names=["Edmund"], hidden=["Edmund"]).term)
    with pytest.raises(wordheft.WordheftError, match="Give kept_names as a list of words"):
        keywords(kept_names=[3])


def test_groups_and_the_whole_set_go_without_names():
    assert wordheft.contrast(COUNTS, "side", 1)["term"].tolist() == ["Harriet", "Marianne"]
    assert wordheft.contrast(COUNTS, "side", 1, hide_names=True)["term"].tolist() == ["ferry", "orchard"]
    assert "Harriet" not in top_words(COUNTS, NO_NAMES, 20).words
    contrast = contrast_of(COUNTS, Comparison("side", target="x"), NO_NAMES)
    assert "taken for a name" in word_in_contrast(contrast, Measure(), COUNTS.terms.index("harriet"), 15)


@pytest.mark.parametrize("options", [{"hide_names": True}, {"hidden": ["z*"]}])
def test_a_list_is_of_full_length_however_many_words_are_hidden(options):
    names = "".join(f"We met Z{word} there. " * 3 for word in WORDS[:60])
    counts = counted([names + " ".join(WORDS[60:1700]), "We met there."], language="en")
    assert len(shortlist(counts, CLASSIC, 20)) < 100
    assert wordheft.keywords(counts, CLASSIC, 20, **options).term.tolist() == WORDS[60:80]


@pytest.mark.parametrize(
    ("hidden", "said"), [((), "is taken for a name, and “Hide names” is on"), (("Harriet",), "is hidden")]
)
def test_the_word_page_says_why_a_name_is_not_listed_and_brings_it_back(hidden, said):
    status = word_status(DocumentView(COUNTS, 0, 5, ListOptions(hidden, hide_names=True)), CLASSIC, "Harriet")
    assert said in status.sentence
    assert status.remedy.listing == ListOptions(hide_names=True, kept_names=("Harriet",))


def test_kept_names_are_in_the_recipe_but_not_in_what_is_handed_on():
    recipe = Recipe(COUNTS.options, listing=ListOptions(hide_names=True, kept_names=("Edmund",)))
    assert read_recipe(write_recipe(recipe).encode()) == recipe
    assert recipe.keywords(COUNTS.corpus, 1).term[0] == "Edmund"
    assert without_own_words(recipe).listing == NO_NAMES
    said = counting_details(COUNTS, recipe.listing, ReadOptions())
    assert "names of people, places or firms were not listed" in said and "1 name was listed" in said
    assert "Edmund" not in said
