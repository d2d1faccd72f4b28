import math
import random
import sys
from inspect import stack

import numpy as np
import pytest
from scoring.makers import counted, zipf

import wordheft
from wordheft.ranking.explanation import cell_of, worked_score
from wordheft.scoring.cells import Cells
from wordheft.scoring.expression import evaluate
from wordheft.scoring.formula import formula_of
from wordheft.scoring.parser import FormulaError
from wordheft.scoring.scores import Scored
from wordheft.scoring.typeset import as_html, as_text
from wordheft.scoring.weighting import FORMULA_NAMES


def typed(formula, **settings):
    return wordheft.preset(formula=formula, **settings)


@pytest.mark.parametrize(
    ("formula", "value"),
    {
        "1 + 2 * 3": 7,
        "2 * 3 ^ 2": 18,
        "2 * 3 ** 2": 18,
        "1 + 2 ^ 3": 9,
        "2 ^ 3 ^ 2": 512,
        "2 ** 3 ^ 2": 512,
        "-2 ^ 2": -4,
        "(-2) ^ 2": 4,
        "2 ^ -1 * 4": 2,
        "8 - 3 - 2": 3,
        "8 / 4 / 2": 1,
        "3 - -2": 5,
        "0 ^ 0": 1,
        "1e2 + .5 + 2.": 102.5,
        "ln(e) + log(e) + log2(8) + log10(100)": 7,
        "sqrt(abs(-9)) + exp(0)": 4,
        "min(3, 1, 2) + max(3, 4)": 5,
        "Score = LOG(e) × 6 ÷ 2 − 1": 2,
        "q + n + K": 3,
    }.items(),
)
def test_arithmetic_is_read_as_at_school(formula, value):
    assert evaluate(formula_of(typed(formula)).score, {}) == pytest.approx(value)


@pytest.mark.parametrize(
    "formula",
    ["a − (b − c)", "a − b − c", "a / (b × c)", "(a + b) × c", "(a^b)^c", "a^(b^c)", "(−a)^b", "−(a + b)"],
)
def test_the_typeset_formula_keeps_the_brackets_that_matter(formula):
    assert as_text(formula_of(typed(formula)).score) == formula


def test_a_free_letter_is_a_slider_from_minus_three_to_three_that_starts_at_one():
    weighting = typed("count^a * N * e")
    slider = weighting.sliders()[0]
    assert (weighting.letters, slider.low, slider.high) == ((("a", 1),), -3, 3)
    assert evaluate(formula_of(weighting.moved(slider, 2)).score, {"count": 3, "n_docs": 2}) == 18 * math.e


@pytest.mark.parametrize(
    ("formula", "pointed", "advice"),
    [
        ("cuont * idf", "cuont", "“count”"),
        ("tf * sqr(df)", "sqr", "“sqrt”"),
        ("log(N / df", "(", "never closed"),
        ("count) + 1", ")", "never opened"),
        ("2 count", "count", "write *"),
        ("count * 1,5", ",", "with a point"),
        ("count * * df", "*", "missing"),
        ("count +", "", "missing"),
        ("log count", "log", "brackets"),
        ("min(count)", "min", "two or more"),
        ("log(count, 2)", "log", "one value"),
        ("count % 2", "%", "no meaning"),
        ("count[0]", "[", "no meaning"),
        ("1e999", "1e999", "too large"),
        ("__import__('os')", "__import__", "not a known name"),
    ],
)
def test_a_mistake_is_pointed_at_with_a_way_out(formula, pointed, advice):
    with pytest.raises(FormulaError) as caught:
        typed(formula)
    assert formula[caught.value.start : caught.value.end] == pointed
    assert advice in str(caught.value)


def test_the_limits_are_500_characters_and_30_levels():
    assert typed("count".ljust(500)).formula and typed("(" * 30 + "count" + ")" * 30).formula
    with pytest.raises(FormulaError, match="500 characters"):
        typed("count".ljust(501))
    for deep in ("(" * 31 + "1" + ")" * 31, "abs(" * 31 + "1" + ")" * 31, "-" * 499 + "1", "1^" * 249 + "1"):
        with pytest.raises(FormulaError, match="30 levels"):
            typed(deep)


@pytest.mark.parametrize(
    "chain",
    ["N" + "+N" * 249, "a" + "/a" * 249, "N" + "*2" * 248 + "/0", "max(N" + ",1" * 247 + ")"],
    ids=range(4),
)
def test_the_longest_flat_chain_leaves_room_for_the_callers_stack(chain):
    counts, limit = counted(["ferry tide", "tide"]), sys.getrecursionlimit()
    sys.setrecursionlimit(len(stack(0)) + 650)
    try:
        weighting = typed(chain, norm="l2")
        tree, scored = formula_of(weighting).score, Scored(Cells.everywhere(counts), weighting)
        shown = worked_score(cell_of(counts, 0, 0), weighting)
        assert hash(tree) == hash(formula_of(typed(chain, norm="l2")).score)
        assert shown.score == scored.scores[0]
        assert bool(scored.faults()) == chain.endswith("/0")
        assert len(as_html(shown.lines[-1].body, shown.quantities)) > len(as_text(tree)) > 500
    finally:
        sys.setrecursionlimit(limit)


@pytest.mark.parametrize(
    ("formula", "cause", "hit"),
    [
        ("1 / (count - 1)", "division by zero", "tide"),
        ("(count - 1) ^ -1", "division by zero", "tide"),
        ("count / idf", "division by zero", "tide"),
        ("min(1 / (count - 1), 2) * ln(count - 1)", "logarithm", "tide"),
        ("exp(count * 300)", "overflow", "ferry"),
        ("count ^ 1000", "overflow", "ferry"),
        ("sqrt(2 - count)", "root of a negative", "ferry"),
    ],
)
def test_a_fault_is_reported_with_the_words_it_hits(formula, cause, hit):
    counts = counted(["ferry ferry ferry tide", "tide", "tide"])
    with pytest.warns(RuntimeWarning) as caught:
        table = wordheft.keywords(counts, typed(formula, idf="probabilistic"))
    [sentence] = [str(warning.message) for warning in caught]
    assert cause in sentence and f"for “{hit}”;" in sentence
    assert set(table.term) == {"ferry", "tide"} - {hit}


@pytest.mark.filterwarnings("ignore:The formula runs into")
def test_fuzzed_text_is_refused_or_gives_finite_numbers():
    dice, counts, accepted = random.Random(6), zipf(4, (30, 0, 20), 20), 0
    values = [
        *FORMULA_NAMES,
        "0",
        "1e308",
        "-1e308",
        "1e-320",
        "a",
        "N",
        "e",
        "exp(count*236)",
        "log(0)",
        "ß",
    ]
    noise = [*"()(),.=^*'\\{²½\0\n\ud800١", "**", "min(", "log", "score", "1e", " ", "𝐱"]
    for _ in range(700):
        parts = [dice.choice(values)]
        for _ in range(dice.randrange(4)):
            parts += [dice.choice("+-*/^"), dice.choice(values)]
        for _ in range(dice.choice([0, 1, 1, 2, 5])):
            parts.insert(dice.randrange(len(parts) + 1), dice.choice(noise))
        try:
            weighting = typed("".join(parts), norm=dice.choice(["none", "l1", "l2", "pivoted"]))
        except FormulaError as error:
            assert 0 <= error.start < error.end <= len(error.formula) + 1
            continue
        accepted += 1
        table = wordheft.keywords(counts, weighting, 3)
        hits = wordheft.search(counts, weighting, " ".join(counts.terms[:3] * 2))
        for numbers in (wordheft.weights(counts, weighting).data, table[["score", "tf", "idf"]], hits.score):
            assert np.isfinite(np.asarray(numbers)).all(), weighting
        assert as_html(formula_of(weighting).score)
    assert 100 < accepted < 600
