"""A pulled word has the promised rank at the nearest setting, or no setting on the grid gives it."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import wordheft
from wordheft.ranking.decisions import NO_DECISIONS, Mark, decisions_in
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.pull import pull_up
from wordheft.ranking.pull_grid import pulled_sliders
from wordheft.ranking.pull_sentences import pull_sentence
from wordheft.scoring.early_subjects import settled
from wordheft.scoring.scores import Scored
from wordheft.scoring.variants import Slider
from wordheft.scoring.weighting import Weighting

WORDS = tuple(
    first + second for first in ("ba", "ko", "mi", "tu", "ze") for second in ("lam", "rip", "sod", "vek")
)
TEXTS = {
    "a": "ferry " * 9 + "quay " * 4 + "tide " * 3 + "gull mast oar",
    "b": "ferry tide tide quay",
    "c": "ferry tide",
    "d": "ferry",
    **dict.fromkeys("efgh", "barn owl"),
}
NO_SETTING = "No setting of tf weight, idf weight, rarity boost and df threshold puts"
KEYPHRASES = wordheft.preset("keyphrases")
# A weighting, the longest phrase, and what is left off the list.
CASES = {
    "classic": (Weighting(), 1, ListOptions()),
    "between steps": (Weighting("log", "smooth", tf_weight=1.23, df_threshold=2), 1, ListOptions()),
    "zero scores": (Weighting("bm25", "probabilistic", rarity_boost=1.5), 1, ListOptions(hidden=WORDS[:2])),
    "early words": (Weighting("sqrt", early_words=0.5), 1, ListOptions()),
    "letters": (Weighting(formula="count^a * (idf - b) / (first + 10)"), 1, ListOptions()),
    "faults": (Weighting(formula="log(count - a) * tf^tf_weight"), 1, ListOptions()),
    "keyphrases": (KEYPHRASES, 3, ListOptions(one_entry=True)),
    "one entry": (Weighting(), 2, ListOptions(one_entry=True, hidden=WORDS[:1])),
    "no repeats": (Weighting(longer_phrases=1), 2, ListOptions(drop_repeats=True)),
}


def view_of(counts, *marks, top=6, done=False, listing=None):
    key = counts.corpus.key(0)
    decisions = decisions_in(counts, tuple(Mark(key, *mark) for mark in marks), (key,) * done)
    return DocumentView(counts, 0, top, listing or ListOptions(), decisions)


def random_view(seed, phrases, listing):
    chance = random.Random(seed)
    texts = {}
    for name in "abcdefg":
        words = chance.sample(WORDS, 14 if name == "a" else 9)
        texts[name] = " ".join(chance.choices([*words, "of", "."], [*range(len(words), 0, -1), 5, 9], k=60))
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en", phrases=phrases)
    decided = chance.sample(
        view_of(counts, top=12).ranking(Weighting(idf="none")).words, (3, 0, 5, 2)[seed % 4]
    )
    marks = [(word, chance.random() < 0.7) for word in decided] + [("absent", True, "", True)] * (seed % 2)
    return view_of(counts, *marks, top=chance.randint(5, 9), done=seed == 10, listing=listing)


def ranks_on(view, weighting):
    """By word. A tie that runs past the end is listed last, but stands where its score puts it."""
    ranking = view.keywords(weighting).ranking
    scores, own = ranking.scored.before_norm, ranking.above_tie
    ranks = dict(zip(own.words, own.rank.tolist(), strict=True))
    for word, score in zip(own.words, scores, strict=False) if ranking.tie else ():
        if np.isclose(score, scores[-1], rtol=1e-11, atol=0):
            del ranks[word]
        elif score < scores[-1]:
            ranks[word] += ranking.tie.n_places
    return ranks


def distance(start, end, sliders):
    shares = (abs(start.position(each) - end.position(each)) / (each.high - each.low) for each in sliders)
    return round(sum(shares), 9)


def every_setting(start, sliders):
    for positions in product(*({*slider.steps, start.position(slider)} for slider in sliders)):
        weighting = start
        for slider, position in zip(sliders, positions, strict=True):
            weighting = weighting.moved(slider, position)
        yield weighting


@pytest.mark.parametrize(("seed", "case"), [*enumerate(2 * list(CASES)), (103, "keyphrases")])
def test_a_pull_agrees_with_the_real_list_at_every_setting(case, seed, monkeypatch):
    start, phrases, listing = CASES[case]
    view = random_view(seed, phrases, listing)
    start, sliders = settled(start, view.counts), pulled_sliders(view, start)
    # The real list is too slow for millions of settings, so the sliders get fewer steps, in smaller blocks.
    steps, stride = Slider.steps.fget, 20 if len(sliders) > 2 else 6
    coarse = property(lambda slider: steps(slider)[:3] if slider.step == 1 else steps(slider)[::stride])
    monkeypatch.setattr(Slider, "steps", coarse)
    monkeypatch.setattr("wordheft.ranking.pull.pulled_sliders", lambda *_: sliders)
    monkeypatch.setattr("wordheft.ranking.pull_rivals.Rivals.block_size", (27, 1000)[seed % 2])
    lists = {weighting: ranks_on(view, weighting) for weighting in every_setting(start, sliders)}

    listed = view.keywords(start).ranking
    for now, word in enumerate(listed.words, 1):
        reach = {weighting: ranks[word] for weighting, ranks in lists.items() if word in ranks}
        for wanted in {1, now // 2, now - 1} - {0, now}:
            pull = pull_up(view, start, word, wanted)
            exact = [weighting for weighting, rank in reach.items() if rank == wanted]
            fitting = exact or [weighting for weighting, rank in reach.items() if rank < wanted]
            if fitting:
                assert pull.weighting in fitting
                nearest = min(distance(start, each, sliders) for each in fitting)
                assert distance(start, pull.weighting, sliders) == nearest
                assert view.keywords(pull.weighting).of(0)[pull.rank - 1].word == word
                continue
            assert pull.weighting is None
            assert pull.rank == min(filter(None, [*reach.values(), pull.rank_at_start]), default=None)
            assert len(pull.unbeatable) >= wanted or not pull.unbeatable
            for weighting in lists if pull.unbeatable else ():
                scored = Scored(view.cells.chosen(np.array([pull.place, *pull.unbeatable])), weighting)
                assert scored["count"].argmin() == scored["df"].argmax() == 0
                assert scored.before_norm.min() == pytest.approx(scored.before_norm[0])


def test_a_pull_agrees_with_the_documented_formula_on_the_whole_grid():
    view, start = replace(random_view(1, 1, ListOptions()), decisions=NO_DECISIONS, top=20), Weighting()
    count, n_docs, steps = view.cells.count, len(view.counts.documents), np.arange(61) / 20
    tf_weight, idf_weight, boost = (axis[..., None] for axis in np.ix_(steps, steps, steps))
    travel = (abs(tf_weight - 1) + abs(idf_weight - 1) + boost)[..., 0] / 3
    listed = view.ranking(start)
    places = np.searchsorted(view.cells.terms, listed.cells.terms)[1::2]
    wins = np.argsort(np.argsort(-count, kind="stable"))
    nearest = np.full((len(places), len(count) + 1), np.inf)
    for threshold in range(1, 11):
        idf = np.log(n_docs / view.cells.quantity("df", threshold))
        scores = ((count / count.max()) ** tf_weight + boost / n_docs) * idf**idf_weight
        for row, place in enumerate(places):
            own = scores[..., [place]]
            ranks = 1 + (scores > own * np.where(wins < wins[place], 1 - 1e-12, 1 + 1e-12)).sum(axis=-1)
            np.minimum.at(nearest[row], ranks.ravel(), travel.ravel() + (threshold - 1) / 9)

    outcomes = set()
    for now, word, by_rank in zip(listed.rank[1::2], listed.words[1::2], nearest, strict=True):
        for wanted in {1, now - 1}:
            pull, least = pull_up(view, start, word, wanted), by_rank[: wanted + 1].min()
            outcomes.add(pull.weighting is None)
            if least == np.inf:
                assert (pull.weighting, pull.rank) == (None, np.isfinite(by_rank).argmax())
            else:
                least = by_rank[wanted] if by_rank[wanted] < np.inf else least
                assert distance(start, pull.weighting, pull.sliders) == pytest.approx(least)
                assert view.ranking(pull.weighting).words.index(word) + 1 == pull.rank <= wanted
    assert outcomes == {True, False}


@pytest.fixture(scope="module")
def counts():
    return wordheft.count(wordheft.Corpus.from_texts(TEXTS), language="en")


def said(view, word, wanted, weighting=None):
    return pull_sentence(view, pull_up(view, weighting or Weighting(), word, wanted))


def test_the_sentence_names_what_moved(counts):
    # 9^x ln 2 falls below 4^x ln 4 at x = 0.855.
    assert said(view_of(counts), "quay", 1) == "“quay” is first (tf weight 1 → 0.85)."


def test_a_word_that_is_more_frequent_and_rarer_is_named_with_its_numbers(counts):
    assert said(view_of(counts), "tide", 1) == (
        f"{NO_SETTING} “tide” first: “quay” is more frequent (count 4 against 3) and rarer (df 2 against 3)."
    )
    assert said(view_of(counts), "mast", 1).startswith(
        f"{NO_SETTING} “mast” first: “gull” is as frequent (count 1) and as rare (df 1), and wins the tie."
    )
    assert said(view_of(counts, ("gull", True, "seabird")), "oar", 2).startswith(
        f"{NO_SETTING} “oar” at rank 2: “seabird” (count 1, df 1) and “mast” (count 1, df 1) are at least as"
    )


def test_a_rejected_word_is_not_in_the_way(counts):
    assert said(view_of(counts, ("quay", False), ("ferry", False)), "tide", 1) == "“tide” is already first."
    # Whatever lifts it over the frequent "ferry" lifts the rare "gull" over it.
    assert said(view_of(counts, ("quay", False)), "tide", 1) == (
        f"{NO_SETTING} “tide” first. None lifts it at all."
    )


def test_a_word_that_is_rarer_only_at_some_df_thresholds_is_not_in_the_way():
    texts = TEXTS | {"a": "quay " * 4 + "tide " * 3, "b": "tide quay quay"}
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en")
    assert said(view_of(counts), "tide", 1) == "“tide” is first (df threshold 1 → 2)."


def test_a_kept_word_is_not_made_first_by_turning_the_rest_into_one_tie(counts):
    view = view_of(counts, ("gull", True), top=2)
    assert view.keywords(Weighting(tf_weight=0)).of(0)[0].word == "gull"
    assert pull_up(view, Weighting(), "gull", 1).weighting is None


def test_a_typed_formula_is_not_explained_by_count_and_df(counts):
    view = view_of(counts)
    assert said(view, "quay", 1, Weighting(formula="count + a")) == (
        "No setting of a puts “quay” first. None lifts it at all."
    )
    assert said(view, "quay", 1, Weighting(formula="count")) == (
        "Your formula has no slider that could move “quay”."
    )


def test_a_word_that_needs_no_pull_or_cannot_have_one(counts):
    view = view_of(counts, ("shipping", True, "", True), ("oar", False))
    assert said(view, "ferry", 2) == "“ferry” is already first."
    assert said(view, "shipping", 1) == "“shipping” has no score in this document, so no slider can move it."
    assert said(view, "oar", 1) == "“oar” is not on this list, and no slider can put it there."
    assert "not on this list" in said(replace(view, listing=ListOptions(hidden=("quay",))), "quay", 1)


@pytest.mark.parametrize(
    ("weighting", "listing", "labels"),
    [
        (Weighting("bm25"), ListOptions(), "tf weight, idf weight, rarity boost, df threshold"),
        (Weighting(idf="none"), ListOptions(), "tf weight, rarity boost"),
        (KEYPHRASES, ListOptions(one_entry=True), "tf weight, idf weight"),
        (Weighting(formula="count^a * idf^b"), ListOptions(), "a, b, df threshold"),
        (Weighting(formula="count^a * idf^b + c - d"), ListOptions(), "a, b, c"),
    ],
)
def test_which_sliders_take_part(weighting, listing, labels):
    sliders = pulled_sliders(random_view(0, 1, listing), weighting)
    assert ", ".join(slider.label for slider in sliders) == labels
