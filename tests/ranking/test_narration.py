"""What is said of a list must be what the list shows."""

import re
from functools import cache
from statistics import median_low

import numpy as np
import pytest

import wordheft
from wordheft.bundled import SAMPLE_CORPUS
from wordheft.figures.matrices import rank_grid
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.narration import against_baseline, how_chosen, why_nothing_moved
from wordheft.ranking.ranking import EVERYTHING
from wordheft.ranking.shifts import rank_matrix, swap_sentence, swaps, sweep
from wordheft.scoring.cells import Cells
from wordheft.scoring.presets import PRESETS
from wordheft.scoring.variants import SLIDERS

CLASSIC, TOP = wordheft.preset(), 15
WEIGHTINGS = [
    moved
    for name in ("classic", "no-log", "textbook", "bm25", "rarity-boost", "sklearn")
    for slider in PRESETS[name].weighting.sliders()
    for moved in list(sweep(PRESETS[name].weighting, slider).values())[::4]
]


@cache
def protocols():
    """Eighteen documents of 50,000 words by Zipf's law, each with subjects of its own."""
    dice = np.random.default_rng(11)
    words = np.array(["w" + "".join(chr(97 + int(digit)) for digit in str(n)) for n in range(30_000)])
    texts = []
    for _ in range(18):
        subjects = dice.choice(words[300:], 40)
        general = words[(dice.zipf(1.15, 49_000) - 1) % len(words)]
        texts.append(" ".join([*general, *subjects[(dice.zipf(1.3, 1000) - 1) % 40]]))
    return wordheft.count(wordheft.Corpus.from_texts(texts), stop_words="none", language="en")


def table(weighting, document, top=TOP):
    return wordheft.keywords(protocols(), weighting, top, str(document + 1)).set_index("term")


def above_tie(weighting, document):
    """Without the words that tie with the first one that is not listed."""
    longer = table(weighting, document, TOP + 1)
    return longer[~np.isclose(longer.score, longer.score.iloc[TOP], rtol=1e-12, atol=0)]


@pytest.mark.parametrize(("document", "baseline"), [(0, CLASSIC), (10, wordheft.preset("no-log"))])
def test_the_headline_never_contradicts_the_list(document, baseline):
    view, before = DocumentView(protocols(), document, TOP, EVERYTHING), above_tie(baseline, document)
    claims = set()
    for weighting in WEIGHTINGS:
        said, now = against_baseline(view, view.ranking(weighting), baseline), above_tie(weighting, document)
        if now.empty:
            assert "words share the top score" in said
            continue
        came, left = now.index.difference(before.index), before.index.difference(now.index)
        if list(now.index) == list(before.index):
            assert said.startswith(("Move a slider to see", "The order is the baseline's"))
            continue
        if len(left) and not len(came):
            assert re.match(r"A tie of [\d,]+ words has pushed|No word is new, but the tie", said)
            continue
        assert said.startswith(f"{len(came)} of the top {len(now)}" if len(came) else "No word is new")
        if not len(came):
            shift = before["rank"] - now["rank"]
            came, left = shift.index[shift > 0], shift.index[shift < 0]
        facts = table(
            wordheft.preset(tf="raw", idf="none", df_threshold=weighting.df_threshold), document, None
        )
        for trait, name, *figures in re.findall(r"(rarer|\w+ \w+) \((df|count) (\S+) against (\S+)\)", said):
            own, other = (median_low(facts.loc[words, name]) for words in (came, left))
            assert figures == [f"{own:,}", f"{other:,}"]
            assert trait.startswith("more") == (own > other)
            claims.add((name, own > other))
    assert len(claims) >= 3


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"norm": "l2"}, "a norm divides"),
        ({"tf": "raw"}, "only rescale"),
        ({"tf_weight": 2, "idf_weight": 2}, "ratio of the two weights"),
    ],
)
def test_a_change_that_keeps_the_order_says_why(change, said):
    view = DocumentView(protocols(), 0, TOP, EVERYTHING)
    assert said in against_baseline(view, view.ranking(CLASSIC.changed(**change)), CLASSIC)


def test_every_word_of_both_tops_has_a_row_and_the_rest_is_stated():
    hidden = table(CLASSIC, 0).index[0]
    view, cuts = DocumentView(protocols(), 0, TOP, ListOptions((hidden, "absent"))), 0
    for current in WEIGHTINGS[::5]:
        matrix = rank_matrix(view, CLASSIC, current, sweep(current, SLIDERS["idf_weight"]))
        assert {*view.ranking(current).above_tie.words, *view.ranking(CLASSIC).above_tie.words} <= set(
            matrix.words
        )
        note = rank_grid("", matrix, "1").note
        assert "not ranked: 1 word." in note
        assert (f"{matrix.cut} more word" in note) == (matrix.cut > 0)
        cuts += matrix.cut
    assert cuts


def test_two_words_swap_just_past_where_their_scores_are_equal():
    texts = ["ferry " * 4 + "whale " * 2, "ferry", "frost", "dawn"]
    pair = Cells.of_document(wordheft.count(wordheft.Corpus.from_texts(texts)), 0)
    # 4 × ln(2)^x = 2 × ln(4)^x at x = 1, and 4^t × ln(2)^1.37 = 2^t × ln(4)^1.37 at t = 1.37.
    assert [swap.position for swap in swaps(pair, CLASSIC, SLIDERS["idf_weight"])] == [1.001]
    steep = CLASSIC.changed(idf_weight=1.37)
    assert (
        swap_sentence(pair, steep, SLIDERS["tf_weight"])
        == "As tf weight rises, “ferry” passes “whale” at 1.371."
    )
    assert "“ferry” passes “whale” at 2." in swap_sentence(pair, steep, SLIDERS["df_threshold"])
    assert "“whale” stays above “ferry”" in swap_sentence(pair, steep, SLIDERS["rarity_boost"])


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "are frequent in it and rare in the other 2."),
        ({"idf_weight": 2}, "are frequent in it and rare in the other 2, with more weight on rarity."),
        ({"tf_weight": 2, "early_words": 1}, "with more weight on repetition and further clues."),
        ({"df_threshold": 5}, "are frequent in it and seldom said 5 times or more in the other 2."),
        ({"idf": "none"}, "are the most frequent in it, however common they are elsewhere."),
        ({"tf": "boolean"}, "occur in it, however seldom, and are rare in the other 2."),
        ({"tf_weight": 0, "idf_weight": 0}, "and neither repetition nor rarity counts."),
        ({"formula": "count", "tf_weight": 2}, "score highest by your own formula."),
    ],
)
def test_the_plain_sentence_follows_the_weighting(changes, said):
    counts = wordheft.count(wordheft.read(SAMPLE_CORPUS / "tiny"))
    assert how_chosen(counts, wordheft.preset(**changes), False, "it").endswith(said)


def test_a_slider_at_its_end_is_not_told_to_go_further():
    said = why_nothing_moved(wordheft.preset(), wordheft.preset(rarity_boost=3))
    assert said == "the change does not reorder these words."
