from collections import Counter
from math import log, log2, sqrt
from statistics import median_low

import numpy as np
import pytest
from groups.labelled import labelled, random_rows
from scipy.stats import power_divergence
from scoring.makers import WORDS, counted

import wordheft
from wordheft.counts.counting import select_rows
from wordheft.groups.comparison import Comparison, contrast_of
from wordheft.groups.contrast import Contrast, Side
from wordheft.groups.contrast_sentences import why_nothing_is_typical
from wordheft.groups.main_documents import MainDocuments
from wordheft.groups.totals import Totals, whole_totals
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.keyness import MEASURE_SLIDERS, MEASURES, Measure
from wordheft.scoring.typeset import as_text

WORKED = labelled(["ferry " * 30 + "tide " * 970, "ferry " * 10 + "tide " * 1990], side=["a", "b"])


@pytest.mark.parametrize(
    ("measure", "score"),
    {
        "log-likelihood": 29.039228,
        "log-odds": 4.655101,
        "log-ratio": 2.584963,
        "simple-maths": 2.561194,
    }.items(),
)
def test_the_worked_values(measure, score):
    table = wordheft.contrast(WORKED, by="side", measure=measure, top=None).query("term == 'ferry'")
    assert table["score"].tolist() == pytest.approx([score, -score], abs=5e-7)
    assert table.iloc[0, 4:].tolist() == [30, 300, 1, 10, 50, 1, False]
    working = contrast_of(WORKED, Comparison("side", target="a"), ListOptions()).worked_score(
        Measure(measure), 0
    )
    assert working.quantities == {"a": 30, "b": 10, "A": 1000, "B": 2000}
    assert working.score == table["score"].iloc[0]


def test_the_typeset_formula_is_the_published_one():
    working = contrast_of(WORKED, Comparison("side", target="a"), ListOptions()).worked_score(Measure(), 0)
    assert [(line.name, as_text(line.body, in_steps=True)) for line in working.lines] == [
        ("Ea", "A × (a + b) / (A + B)"),
        ("Eb", "B × (a + b) / (A + B)"),
        ("score", "2 × sign(a / A − b / B) × (a × ln(a / Ea) + b × ln(b / Eb))"),
    ]


@pytest.mark.parametrize("seed", range(5))
def test_log_likelihood_is_scipys_on_random_tables(seed):
    random = np.random.default_rng(seed)
    a, b = random.integers(0, 10 ** random.integers(0, 7, (2, 400)) + 1)
    a[a + b == 0] = 1
    sides = [Side("", Totals(count, count, 1, 1)) for count in (a, b)]
    expected = np.outer([a.sum(), b.sum()], a + b) / (a + b).sum()
    scipys = power_divergence([a, b], expected, lambda_="log-likelihood").statistic
    scores = Contrast(WORKED, *sides).scores(Measure(), np.arange(400))
    assert (a == 0).any() and (b == 0).any()
    assert scores == pytest.approx(scipys * np.where(a / a.sum() < b / b.sum(), -1, 1), rel=1e-9, abs=1e-9)


def by_hand(measure, a, b, A, B):
    p, P, k = measure.prior * (a + b), measure.prior * (A + B), measure.k
    parts = sum(n * log(n / (size * (a + b) / (A + B))) for n, size in ((a, A), (b, B)) if n)
    return {
        "log-likelihood": 2 * parts * (-1 if a / A < b / B else 1),
        "log-odds": (log((a + p) / (A + P - a - p)) - log((b + p) / (B + P - b - p)))
        / sqrt(1 / (a + p) + 1 / (b + p)),
        "log-ratio": log2((max(a, 0.5) / A) / (max(b, 0.5) / B)),
        "simple-maths": log2((a * 1e6 / A + k) / (b * 1e6 / B + k)),
    }[measure.name]


@pytest.mark.parametrize("seed", range(12))
def test_every_measure_and_slider_agrees_with_plain_counting(seed):
    random, (texts, parties) = np.random.default_rng(seed), random_rows(seed)
    sliders = {name: random.choice(slider.steps).item() for name, slider in MEASURE_SLIDERS.items()}
    sliders["least_documents"] = [1, 2, 3, 20][seed // 3]
    sliders |= [{}, {"long_documents": 0, "repeats": 1}, {"long_documents": 1}][seed % 5 % 3]
    measure, against = Measure(list(MEASURES)[seed % 4], **sliders), [None, None, "z"][seed % 3]
    table = wordheft.contrast(
        labelled(texts, party=parties), "party", 10, measure=measure.name, against=against, **sliders
    )
    assert set(table["group"]) <= {"x", "y", "z"} - {against}
    for group in {"x", "y", "z"} - {against}:
        rows = [(Counter(text.split()), party) for text, party in zip(texts, parties, strict=True)]
        own = [row for row, party in rows if party == group]
        other = [row for row, party in rows if (party == against if against else party != group)]

        typical = median_low(row.total() for row in own + other for _ in range(row.total()))

        def damped(side, word=None, typical=typical):
            weights = [min(1, typical / row.total()) ** (1 - measure.long_documents) for row in side]
            return sum(
                (n * weight) ** measure.repeats
                for row, weight in zip(side, weights, strict=True)
                for each, n in row.items()
                if word in (None, each)
            )

        expected = [
            (-round(score, 10), -count, word, count * 1e4 / sum(row.total() for row in own), holders)
            for word, count in sum(own, Counter()).items()
            if (holders := sum(word in row for row in own)) >= min(measure.least_documents, len(own))
            and (
                score := by_hand(measure, damped(own, word), damped(other, word), damped(own), damped(other))
            )
            > 0
        ]
        got = table[table["group"] == group]
        expected = sorted(expected)[:10]
        assert got["term"].tolist() == [row[2] for row in expected]
        assert got[["score", "count", "rate", "documents"]].values.ravel().tolist() == pytest.approx(
            [number for score, count, _, *rest in expected for number in (-score, -count, *rest)]
        )


def test_at_repeats_0_one_speech_cannot_carry_a_word():
    counts = labelled(
        ["grain " * 50 + "tax", "grain tax", "tax sea", "grain sea", "grain sea"], party=[*"aaabb"]
    )
    assert wordheft.contrast(counts, "party", 1, target="a")["term"].tolist() == ["grain"]
    assert wordheft.contrast(counts, "party", 1, target="a", repeats=0)["term"].tolist() == ["tax"]


def test_no_long_document_carries_its_group():
    texts = ["college tax jobs sea"] * 8 + ["energy tax sea " * 5] * 2 + ["freedom tax sea jobs"] * 10
    counts = labelled(texts, party=[*"a" * 10, *"b" * 10])
    assert wordheft.contrast(counts, "party", 1, target="a")["term"].tolist() == ["college"]
    assert wordheft.contrast(counts, "party", 1, target="a", long_documents=1)["term"].tolist() == ["energy"]


def test_a_word_that_two_documents_carry_is_traced_to_them():
    texts = (
        ["tax sea"] * 6 + ["energy " * 9 + "tax", "energy tax", "energy " * 5 + "tax"] + ["sea energy"] * 9
    )
    counts = labelled(texts, party=[*"a" * 9, *"b" * 9])
    ranking = contrast_of(counts, Comparison("party", target="a"), ListOptions()).ranking(Measure(), None)
    found = dict(zip(ranking.words, ranking.main_documents, strict=True))
    assert found == {"tax": None, "sea": None, "energy": MainDocuments((6, 8), 14, 15)}


SPEECHES = [
    "We warn Saddam Hussein. The States and the United States ask Iraq. We thank Iran, and the States.",
    "We ask Iraq and Saddam Hussein. The United States and the States warn Iran. We thank the States.",
] * 3 + ["We ask for jobs and thank the folks."] * 6


@pytest.mark.parametrize(
    ("phrases", "named"),
    [(1, ["Hussein", "Iran", "Iraq", "States", "United"]), (2, ["Saddam Hussein", "States"])],
)
def test_a_list_holds_each_idea_once(phrases, named):
    counts = labelled(SPEECHES, {"stop_words": "en", "phrases": phrases}, party=[*"a" * 6, *"b" * 6])
    once, every = (
        wordheft.contrast(counts, "party", 30, target="a", one_entry=asked) for asked in (None, False)
    )
    assert sorted(term for term in once["term"] if term.istitle()) == named
    assert once["rank"].tolist() == list(range(1, len(once) + 1))
    assert {"Saddam", "Hussein"} <= set(every["term"])
    assert {"Saddam", "Hussein"} <= set(wordheft.contrast(counts, "party", None)["term"])
    assert len(once.merge(every, on=["term", "score"])) == len(once)


def test_equal_groups_have_no_typical_word():
    texts = random_rows(0)[0]
    counts = labelled(texts * 4, party=["a"] * 30 + ["b"] * 90)
    for measure in ("log-likelihood", "log-ratio", "simple-maths"):
        assert wordheft.contrast(counts, "party", measure=measure, repeats=0.35).empty


def test_a_rate_is_per_10000_words_of_text_whatever_the_stop_list():
    counts = labelled(["the ferry and the tide", "the quay"], side=["a", "b"], options={"stop_words": "en"})
    assert wordheft.contrast(counts, "side")["rate"].tolist() == [2000, 2000, 5000]


def test_hidden_words_and_repeated_parts_are_left_off_and_change_no_score():
    counts = labelled(["solar power. tax"] * 2 + ["grain. tax"] * 2, side=[*"aabb"], options={"phrases": 2})
    every = wordheft.contrast(counts, "side", target="a", one_entry=False)
    fewer = wordheft.contrast(
        counts, "side", target="a", hidden=["Power"], drop_repeats=True, one_entry=False
    )
    assert every["term"].tolist() == ["power", "solar", "solar power"]
    assert "power" not in set(fewer["term"]) and "solar power" in set(fewer["term"])
    assert set(fewer["score"]) == set(every["score"])


def test_numbers_are_binned_and_a_bin_is_found_by_any_of_its_years():
    counts = labelled(["steam", "steam", "radio", "radio"], year=[1901, 1909, 1931, 1935])
    assert wordheft.contrast(counts, "Year", bin=10)["group"].tolist() == ["1900–1909", "1930–1939"]
    assert wordheft.contrast(counts, "year", bin="decade", target=1930)["term"].tolist() == ["radio"]


def test_the_other_side_may_be_plain_totals_of_another_corpus():
    counts = counted(["ferry " * 30 + "tide " * 970])
    elsewhere = Totals(
        np.array([10, 0]), np.array([5, 0]), 9, 2000, count_elsewhere=1990, documents_elsewhere=45
    )
    contrast = Contrast(counts, Side("here", whole_totals(counts)), Side("elsewhere", elsewhere))
    assert contrast.scores(Measure(), np.array([0])) == pytest.approx(29.039228)
    assert contrast.worked_score(Measure(repeats=0), 0).quantities == {"a": 1, "b": 5, "A": 2, "B": 50}


FEW = labelled(["ferry tide", "quay tide", "tide", "tide"], side=[*"aabb"], town=["x"] * 4)


@pytest.mark.parametrize(
    ("arguments", "way_out"),
    [
        ({"by": "party"}, "choose from .*side"),
        ({}, "such as “side”"),
        ({"by": "town"}, "nothing to set them against; choose another label"),
        ({"by": "side", "target": "c"}, "values are"),
        ({"by": "side", "target": "a", "against": "A"}, "against itself"),
        ({"by": "side", "bin": 10}, "holds text"),
        ({"by": "side", "measure": "log-likelyhood"}, "“log-likelihood”"),
        ({"by": "side", "repeat": 0}, "“repeats”"),
        ({"by": "side", "k": 0}, "from 1 to"),
    ],
)
def test_a_bad_choice_names_the_way_out(arguments, way_out):
    with pytest.raises(wordheft.WordheftError, match=way_out):
        wordheft.contrast(FEW, **arguments)


def test_thousands_of_groups_are_refused_unless_one_is_named():
    counts = labelled(WORDS[:1500], user=[f"user {n}" for n in range(1500)])
    with pytest.raises(wordheft.WordheftError, match=r"1,500 groups.*filter"):
        wordheft.contrast(counts, "user")
    assert wordheft.contrast(counts, "user", target="user 7")["term"].tolist() == [WORDS[7]]


def test_an_empty_list_is_explained():
    contrast = contrast_of(FEW, Comparison("side", target="a"), ListOptions())
    assert "lower “least documents”" in why_nothing_is_typical(contrast, Measure())
    hidden = contrast_of(FEW, Comparison("side", target="a"), ListOptions(("ferry", "quay")))
    assert "hidden" in why_nothing_is_typical(hidden, Measure())


def test_a_reference_takes_the_place_of_the_rest(tmp_path):
    wordheft.save_reference(select_rows(WORKED, [1]), tmp_path / "other.parquet")
    corpus = labelled(["ferry " * 30 + "quay " * 970, "quay tide"], side=["a", "b"]).corpus
    counts = wordheft.count(corpus, stop_words="none", reference=tmp_path / "other.parquet")
    ferry = wordheft.contrast(counts, "side", target="a").set_index("term").loc["ferry"]
    assert ferry[["score", "other_count", "other_rate"]].tolist() == pytest.approx([29.039228, 10, 50])
    assert wordheft.contrast(counts, "side", target="a", against="rest")["other_count"].tolist() == [1, 0]
    assert wordheft.contrast(counts)[["group", "term"]].values.tolist() == [["these documents", "quay"]]
