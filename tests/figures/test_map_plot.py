"""The words above the map's line are the list, and whatever else stands there is marked."""

import random
import re
from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

import wordheft
from wordheft.counts.lookup.term_names import term_names
from wordheft.figures import colours
from wordheft.figures.map_plot import NARROW, WIDE, map_plot
from wordheft.figures.plotting.point_labels import DROPS, text_width
from wordheft.figures.plotting.shapes import Area, Dots, Polyline, Segments, placed
from wordheft.ranking.decisions import Mark, decisions_in
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.arguments import as_counts
from wordheft.scoring.variants import IDF, NORMS, TF
from wordheft.scoring.weighting import Weighting

WORDS = ["".join(parts) for parts in product("bkmtz", ("a", "o", "ui"), ("lam", "rip", "sod", "vekken", "x"))]
WORDS += ["ferry", "house", "water", "people", "harbour", "orchard", "government", "tide"]
CLASSIC = Weighting()
# A higher count never costs these a place, though some prefer common words or are negative for them.
SOUND_FORMULAS = (
    *("count", "N / df", "count * df", "min(count, 3) / df", "sqrt(count) * idf^2"),
    *("log(count) * idf", "count * abs(df - 4)", "count / length * max_df / df", "count^30 / df"),
)
WILD_FORMULAS = (
    *("-count", "1 / count", "count * exp(-count / 3) / df", "count * log((N - df + 0.5) / (df + 0.5))"),
    *("count / (df - 1)", "exp(count^9)", "abs(count - 3)", "count - df", "1", "0", "-1 / count"),
)


@cache
def corpus_counts(seed):
    rng = random.Random(seed)
    words, shares = rng.sample(WORDS, len(WORDS)), [1 / rank**1.3 for rank in range(1, len(WORDS) + 1)]
    sizes = [rng.choice((8, 40, 150, 900)) for _ in range((1, 2, 12, 12, 30, 200)[seed])]
    texts = [" ".join(rng.choices(words, shares, k=size)) for size in sizes]
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en", phrases=1 + 2 * (seed == 3))
    return as_counts(counts, "everyday") if seed == 0 else counts


def random_weighting(rng, formulas):
    return Weighting(
        *(rng.choice(list(table)) for table in (TF, IDF, "e2", NORMS)),
        tf_weight=rng.choice((0, 0.05, 0.5, 1, 1, 3)),
        idf_weight=rng.choice((0, 0.05, 0.5, 1, 1, 3)),
        rarity_boost=rng.choice((0, 0, 1.5)),
        df_threshold=rng.choice((1, 1, 1, 2, 10)),
        formula=rng.choice(formulas) if rng.random() < 0.3 else None,
    )


def random_view(rng):
    counts = corpus_counts(rng.randrange(6))
    document = rng.randrange(len(counts.documents))
    key, words = counts.corpus.key(document), DocumentView(counts, document, 12, ListOptions())
    words = [*words.ranking(Weighting("raw", "smooth")).words, "absent"]
    marks = tuple(
        Mark(key, word, is_good := rng.random() < 0.5, f"new {word}" * (is_good and rng.random() < 0.3))
        for word in rng.choices(words, k=rng.choice((0, 0, 2, 5)))
    )
    hidden = tuple(rng.choices(words, k=rng.choice((0, 0, 2))))
    listing = ListOptions(hidden, *(rng.random() < 0.4 for _ in range(2)))
    return DocumentView(counts, document, rng.choice((5, 10, 15, 30)), listing, decisions_in(counts, marks))


def shapes(plot, kind):
    return [shape for shape in plot.subplots[0].shapes if isinstance(shape, kind)]


def lines(plot, colour):
    return [line for line in shapes(plot, Polyline) if line.pen.colour == colour]


def in_pixels(plot, df, count):
    (subplot,) = plot.subplots
    return np.column_stack([subplot.x.shares(df) * subplot.width, subplot.y.shares(count) * subplot.height])


def distances(points, starts, ends):
    """Of each point from the nearest of some segments."""
    along, away = ends - starts, points[:, None] - starts
    share = ((away * along).sum(axis=2) / np.maximum((along**2).sum(axis=1), 1e-12)).clip(0, 1)
    return np.linalg.norm(away - share[..., None] * along, axis=2).min(axis=1)


def check_the_line_against_the_list(plot, view, weighting):
    cells, (area,), (dots,) = view.cells, shapes(plot, Area), shapes(plot, Dots)
    df = cells.quantity("df", weighting.df_threshold)
    spots, points = (
        list(zip(df.tolist(), cells.count.tolist(), strict=True)),
        in_pixels(plot, df, cells.count),
    )
    line = in_pixels(plot, area.x, area.y)
    is_above = points[:, 1] > np.interp(points[:, 0], *line.T)

    lists, words = view.keywords(weighting), term_names(view.counts).shown(cells.terms)
    on_the_list = {each.word for each in lists.of(view.document) if not each.is_folded and not each.mark}
    marks = {one.mark.word: one.mark for one in view.own_decisions.of(view.document)}
    marked = {(dot.x, dot.y, dot.look, dot.colour) for dot in dots.dots}
    for word, spot, above in zip(words, spots, is_above, strict=True):
        if word in marks:
            look = ("diamond", colours.CURRENT) if marks[word].is_good else ("cross", colours.FALL)
            assert (*spot, *look) in marked
        elif above and word in view.listing.hidden:
            assert (*spot, "cross", colours.BASELINE) in marked
        elif above and word not in on_the_list:
            assert view.listing.thins_phrases and (*spot, "cross", colours.OTHERS[0]) in marked
        else:
            assert above == (word in on_the_list), word
    plain = {(dot.x, dot.y) for dot in dots.dots if dot.look == "plain"}
    assert plain == {spot for word, spot in zip(words, spots, strict=True) if word in on_the_list}
    if tie := lists.ranking.tie:
        assert f"{len(tie):,} words" in plot.remark
        # A wild formula may give that score to a whole region.
        if weighting.formula not in WILD_FORMULAS:
            assert distances(points[np.searchsorted(cells.terms, tie.terms)], line[:-1], line[1:]).max() < 3

    # The stroke is the edge of the shading, wherever that is inside the plot.
    stroked = {point for each in lines(plot, colours.CURRENT) for point in zip(each.x, each.y, strict=True)}
    is_inside = (line[:, 1] > 1e-6) & (line[:, 1] < plot.subplots[0].height - 1e-6)
    assert set(zip(area.x[is_inside], area.y[is_inside], strict=True)) <= stroked
    assert stroked <= set(zip(area.x, area.y, strict=True))


def check_the_page(plot):
    """As painted, to a thousandth of each axis."""
    html = plot.html()
    line = np.array(re.findall(r"(\d+),(\d+)", re.search(r'<polygon[^>]*points="([^"]*)', html)[1]), float)[
        :-2
    ]
    for look, left, bottom in re.findall(r'<b class="(plain|hollow)" style="left:(.*?)%;bottom:(.*?)%', html):
        point = np.array([[left, bottom]], float) * 10
        is_above = point[0, 1] > np.interp(point[0, 0], *line.T)
        assert is_above == (look == "plain") or distances(point, line[:-1], line[1:]) < 1.5


def test_the_words_above_the_line_are_exactly_the_list():
    rng, seen = random.Random(0), Counter()
    for _ in range(400):
        view, weighting = random_view(rng), random_weighting(rng, SOUND_FORMULAS)
        plot, ranking = map_plot(view, weighting, CLASSIC), view.keywords(weighting).ranking
        if not shapes(plot, Area):
            assert all(each.mark or each.is_folded for each in view.keywords(weighting).of(view.document))
            continue
        check_the_line_against_the_list(plot, view, weighting)
        check_the_page(plot)
        named = " ".join([plot.remark, *(dot.label for dot in shapes(plot, Dots)[0].dots)])
        assert view.top > 10 or all(word[:19] in named for word in ranking.above_tie.words)
        seen.update(entry.name for entry in plot.legend)
    assert seen["score needed"] > 280
    assert min(seen[each] for each in ("tied", "kept", "rejected", "hidden", "repeats an entry")) > 10


def test_a_wild_formula_gets_a_true_line_or_none():
    rng, seen = random.Random(1), Counter()
    for formula in WILD_FORMULAS * 15:
        view, weighting = random_view(rng), Weighting(formula=formula)
        plot = map_plot(view, weighting, CLASSIC)
        seen[bool(shapes(plot, Area))] += 1
        if shapes(plot, Area):
            check_the_line_against_the_list(plot, view, weighting)
        else:
            assert plot.remark and not shapes(plot, Polyline) and "line" not in plot.note
    assert min(seen[True], seen[False]) > 20


def test_the_dashed_line_is_the_one_that_the_baseline_had():
    view, moved = DocumentView(corpus_counts(4), 3, 10, ListOptions()), Weighting(idf_weight=2.5)

    def course(weighting, baseline, colour):
        return [line.y.tolist() for line in lines(map_plot(view, weighting, baseline), colour)]

    dashed = course(moved, CLASSIC, colours.BASELINE)
    assert course(CLASSIC, moved, colours.CURRENT) == dashed != course(moved, CLASSIC, colours.CURRENT)
    # Its words stood at other values of df.
    assert not course(moved, Weighting(df_threshold=2), colours.BASELINE)
    assert not course(moved, Weighting(early_words=1), colours.BASELINE)


@pytest.mark.parametrize(
    ("weighting", "done", "why"),
    [
        (Weighting(early_words=1), False, "a term's position."),
        (Weighting(formula="count * words"), False, "a term's wording."),
        (wordheft.preset("keyphrases").fixed(), False, "a term's position and wording."),
        (Weighting(formula="1 / count / df"), False, "not simply the words with a high enough count"),
        (Weighting(formula="1"), False, "no word scores more than those that tie"),
        (CLASSIC, True, "this document is done"),
    ],
)
def test_without_a_line_there_are_dots_and_a_reason(weighting, done, why):
    counts = corpus_counts(4)
    key, word = counts.corpus.key(3), wordheft.keywords(counts, CLASSIC, 1, counts.documents[3])["term"][0]
    decisions = decisions_in(counts, (Mark(key, word, True),), (key,) * done)
    plot = map_plot(DocumentView(counts, 3, 5, ListOptions(), decisions), weighting, CLASSIC)
    assert why in plot.remark and not shapes(plot, Polyline | Area)
    assert word in [dot.label for dot in shapes(plot, Dots)[0].dots]


def test_the_words_next_in_line_are_those_that_a_longer_list_adds():
    rng, checked = random.Random(2), 0
    for _ in range(60):
        view, weighting = random_view(rng), random_weighting(rng, SOUND_FORMULAS)
        if named := re.search("Next in line: “(.*?)”", map_plot(view, weighting, CLASSIC).remark):
            longer = DocumentView(view.counts, view.document, view.top + 1, view.listing, view.decisions)
            now, then = (set(each.keywords(weighting).ranking.words) for each in (view, longer))
            assert then - now == {named[1]}
            checked += 1
    assert checked > 10


def test_every_word_is_drawn_and_a_long_document_stays_light():
    rng = np.random.default_rng(0)
    vocabulary = np.array(["".join(parts) for parts in product(*["bdfgklmprstz", "aeiou"] * 2, "xq")])
    texts = [" ".join(vocabulary[(rng.zipf(1.15, 6000) - 1) % len(vocabulary)]) for _ in range(40)]
    view = DocumentView(
        wordheft.count(wordheft.Corpus.from_texts(texts), language="en"), 0, 15, ListOptions()
    )
    plot = map_plot(view, CLASSIC, CLASSIC)
    (grey,), words = shapes(plot, Segments), in_pixels(plot, view.cells.quantity("df", 1), view.cells.count)
    assert distances(words, in_pixels(plot, grey.x, grey.y), in_pixels(plot, grey.x2, grey.y2)).max() < 4.5
    assert len(words) > 1500 and len(plot.html()) < 15_000


@pytest.mark.parametrize("size", [WIDE, NARROW])
def test_the_labels_that_show_are_apart_and_inside_at_any_width(size):
    rng = random.Random(3)
    for _ in range(40):
        plot = map_plot(random_view(rng), random_weighting(rng, SOUND_FORMULAS), CLASSIC, size)
        (subplot,) = plot.subplots
        for width in (size[0] / 3, size[0], size[0] * 2):
            boxes = []
            for dot, across, up in placed(shapes(plot, Dots)[0].dots, subplot.x, subplot.y):
                (side, level, leader), length = dot.offset, text_width(dot.label)
                if dot.label and dot.least_width <= width:
                    left = {"left": -8 - length, "centre": -length / 2, "right": 8}[side]
                    left += (across + leader[0]) * width
                    boxes.append((left, left + length, (up + leader[1]) * size[1] - DROPS[level]))
            assert all(left >= 0 and right <= width + 12 and up >= -1 for left, right, up in boxes)
            for one, other in combinations(boxes, 2):
                assert one[1] <= other[0] or other[1] <= one[0] or abs(one[2] - other[2]) > 12.9
