from itertools import combinations

import numpy as np
import pytest
from groups.labelled import labelled
from scoring.makers import WORDS

import wordheft
from wordheft.groups import chance
from wordheft.groups.comparison import Comparison, contrast_of
from wordheft.groups.contrast import Contrast, Side
from wordheft.groups.contrast_sentences import headline_sentence
from wordheft.groups.totals import totals_of
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.keyness import MEASURES, Measure


def bursty_texts(n_texts, longest=400, seed=0):
    """Each has subjects of its own, as real texts do, which is what misleads a table of the score."""
    random = np.random.default_rng(seed)
    odds = 20 / np.arange(1, 151)
    return [
        " ".join(random.choice(WORDS[:150], length, p=random.dirichlet(odds)))
        for length in random.integers(longest // 10, longest, n_texts)
    ]


def divided(counts, own):
    other = np.setdiff1d(np.arange(len(counts.documents)), own)
    return Contrast(counts, Side("a", totals_of(counts, np.array(own))), Side("b", totals_of(counts, other)))


def any_beyond(contrast):
    return bool(contrast.n_beyond_chance() + contrast.swapped.n_beyond_chance())


@pytest.mark.parametrize(("n_texts", "longest", "size"), [(40, 400, 20), (40, 400, 4), (400, 20, 10)])
def test_random_groups_seldom_have_a_word_beyond_chance(n_texts, longest, size):
    counts, random = labelled(bursty_texts(n_texts, longest)), np.random.default_rng(1)
    splits = [divided(counts, random.choice(n_texts, size, replace=False)) for _ in range(300)]
    assert 0.01 < np.mean([any_beyond(each) for each in splits]) < 0.1


def test_of_all_divisions_of_a_few_documents_about_one_in_twenty_passes():
    counts = labelled(bursty_texts(9))
    assert 3 <= sum(any_beyond(divided(counts, own)) for own in combinations(range(9), 4)) <= 126 * 0.07


TEXTS = bursty_texts(40)
PARTIES = [*"ab"] * 20
MARKED = labelled(
    [text + " ferry" * 6 * (n % 2 == 0) + " quay" * 60 * (n in (0, 2, 4)) for n, text in enumerate(TEXTS)],
    party=PARTIES,
)


@pytest.mark.parametrize("measure", MEASURES)
def test_a_groups_habit_is_beyond_chance_and_an_outburst_is_not(measure):
    table = wordheft.contrast(MARKED, "party", None, target="a", measure=measure).set_index("term")
    assert table.columns[-1] == "beyond_chance"
    assert table.index[table["beyond_chance"]].tolist() == ["ferry"]
    assert table["score"]["quay"] > 0


def test_either_way_round_and_on_every_run_the_verdict_is_the_same():
    def beyond(counts, target):
        table = wordheft.contrast(counts, "party", None, target=target, least_documents=1)
        return set(table["term"][table["beyond_chance"]])

    texts = [text + " ferry" * (1 + 5 * (n % 2)) for n, text in enumerate(TEXTS)]
    assert [beyond(labelled(texts, party=PARTIES), party) for party in "aab"] == [{"ferry"}] * 3


def test_both_ways_to_add_up_a_shuffle_agree(monkeypatch):
    def verdicts(small_side):
        monkeypatch.setattr(chance, "_SMALL_SIDE", small_side)
        texts = [text + f" {WORDS[200 + n % 2 * 5 + n % 5]}" * (n % 7) for n, text in enumerate(TEXTS)]
        texts = [text + " ferry" * 4 * (n % 2) for n, text in enumerate(texts)]
        return wordheft.contrast(labelled(texts, party=PARTIES), "party", None)["beyond_chance"].tolist()

    assert any(found := verdicts(0)) and found == verdicts(1)


@pytest.mark.parametrize(
    ("texts", "parties", "said"),
    [
        (TEXTS, PARTIES, "No word is beyond chance: dividing these documents at random"),
        (["ferry"] * 3 + ["quay"] * 3, [*"aaabbb"], "No word is beyond chance: with 3 documents against 3"),
        (["ferry quay", "tide"] * 10, [*"aabb"] * 4 + [*"aaab"], "No word is beyond chance"),
    ],
)
def test_without_a_finding_the_headline_quotes_no_word(texts, parties, said):
    contrast = contrast_of(labelled(texts, party=parties), Comparison("party", target="a"), ListOptions())
    headline = headline_sentence(contrast, Measure(), Measure(), 15)
    assert headline.startswith(said) and "“" not in headline


def test_the_headline_quotes_the_best_word_that_is_beyond_chance():
    contrast = contrast_of(MARKED, Comparison("party", target="a"), ListOptions())
    measure = Measure(long_documents=1)
    assert contrast.ranking(measure, 2).words == ["quay", "ferry"]
    assert headline_sentence(contrast, measure, measure, 5) == (
        "“ferry” occurs 120 times in party a and never in the rest. "
        "Of these 10 words, 1 is beyond chance; the others are paler."
    )


def test_identical_and_empty_documents_have_no_finding():
    counts = labelled(["ferry tide quay"] * 30 + ["12"] * 10, party=PARTIES)
    assert not wordheft.contrast(counts, "party", None)["beyond_chance"].any()


def test_against_a_reference_no_claim_is_made():
    counts = wordheft.count(MARKED.corpus, language="en", reference="everyday")
    assert len(table := wordheft.contrast(counts, "party")) and table["beyond_chance"].isna().all()
    assert wordheft.contrast(counts, "party", against="rest")["beyond_chance"].any()
