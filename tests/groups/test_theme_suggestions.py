"""Words to add to a theme, and to start another from."""

import random

import pytest

import wordheft
from wordheft.counts.lookup.theme import Theme
from wordheft.groups.theme_shares import documents_with
from wordheft.groups.theme_suggestions import suggested_words, unthemed_words
from wordheft.ranking.listing import ListOptions

# What a remark is about, and what is said around that.
SUBJECTS = [
    (["bag"] * 6 + ["baggage", "suitcase", "bags"], "carousel tag damaged zipper claim missing wheel"),
    (["sandwich"] * 5 + ["bagel"], "stale coffee tray hungry cheese menu napkin"),
    (["transfer"], "terminal shuttle connection minutes corridor escalator hurry"),
    (["legroom"], "seat knees recline cramped aisle cushion armrest"),
]
ODD = ["transfered", "tranfser", "transfers", "bank-transfer", "log in", "logged in", "login", "good", "good"]


def remarks():
    chance = random.Random(0)
    for _ in range(600):
        subjects, around = chance.choice(SUBJECTS)
        words = [chance.choice(subjects), *chance.sample(around.split(), 4), "flight", "today"]
        yield " and the ".join(words) + "."


@pytest.fixture(scope="module")
def counts():
    return wordheft.count(wordheft.Corpus.from_texts([*remarks(), *ODD, *["good"] * 300]), language="en")


def suggested(counts, *words, is_form):
    return {each.word for each in suggested_words(counts, words) if each.is_form == is_form}


def test_forms_and_misspellings_come_first(counts):
    forms = {"transfers", "transfered", "tranfser", "bank-transfer"}
    assert {each.word for each in suggested_words(counts, ("transfer",))[:4]} == forms
    assert suggested(counts, "transfer", is_form=True) == forms
    assert suggested(counts, "transfer*", is_form=True) == {"tranfser"}
    assert "transfer" in suggested(counts, "tranfser", is_form=True)
    assert suggested(counts, "log in", is_form=True) == {"login", "logged in"}
    assert suggested(counts, "login", is_form=True) == {"log in"}


def test_company_tells_a_related_word_from_a_frequent_or_a_similar_one(counts):
    assert suggested(counts, "bag", is_form=True) == {"bags", "baggage"}
    tied = suggested(counts, "bag", is_form=False)
    assert "suitcase" in tied
    assert tied <= {"suitcase", *SUBJECTS[0][1].split()}


def test_company_is_judged_within_long_documents_too():
    by_subject = sorted(remarks(), key=lambda remark: remark.split()[0] in SUBJECTS[0][0])
    texts = [" ".join(by_subject[n::10]) for n in range(10)] + ["A suitcase and a sandwich."]
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en")
    assert suggested(counts, "bag", is_form=False) == {"suitcase"}


@pytest.mark.parametrize("options", [{}, {"stem": True, "phrases": 3}, {"merges": [["log in", "login"]]}])
def test_a_suggestion_adds_just_as_many_documents_as_it_says(counts, options):
    counts = wordheft.count(counts.corpus, language="en", **options)
    for words in [("bag",), ("transfer", "log in"), ("sand*", "tray")]:
        before, found = documents_with(counts, words).sum(), suggested_words(counts, words)
        assert found
        for each in found:
            assert documents_with(counts, (*words, each.word)).sum() - before == each.adds > 0


def test_the_documents_with_no_theme_lead_to_the_next_one(counts):
    themes = (Theme("Bags", ("bag*", "suitcase")), Theme("Food", ("sandwich",)), Theme("Way", ("transfer",)))
    found = {each.word: each.adds for each in unthemed_words(counts, themes)}
    assert found["legroom"] == documents_with(counts, ("legroom",)).sum()
    assert found.keys().isdisjoint(["carousel", "stale", "shuttle"])
    assert "good" not in [each.word for each in unthemed_words(counts, ())]
    assert "legroom" not in [each.word for each in unthemed_words(counts, themes, ListOptions(("legroom",)))]


@pytest.mark.parametrize("language", ["en", None])
@pytest.mark.parametrize("word", ["ferry", "quay", "*", "!!", "the", "a b c d e", "f(*", "渡し船"])
def test_a_tiny_corpus_or_an_odd_word_suggests_nothing(word, language):
    counts = wordheft.count(wordheft.Corpus.from_texts(["The ferry."]), language=language)
    assert suggested_words(counts, (word,)) == []
    assert unthemed_words(counts, (Theme("All", ("ferry", word)),)) == []
