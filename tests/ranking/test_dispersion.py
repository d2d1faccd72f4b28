"""Where words stand: densities, bursts, context and snippets."""

import json
from pathlib import Path
from statistics import mean, pstdev

import numpy as np
import pytest
from files.builders import corpus_of, zipped
from scoring.makers import WORDS, counted

import wordheft
from wordheft.figures import markup
from wordheft.ranking.bursts import burst_against_score
from wordheft.ranking.concordance import occurrences, snippet
from wordheft.ranking.dispersion import density, sheather_jones
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.ranking import EVERYTHING

FROM_R = json.loads(Path(__file__).with_name("densities_from_r.json").read_text(encoding="utf-8"))["terms"]


@pytest.mark.parametrize("word", FROM_R)
def test_densities_are_within_two_per_cent_of_r(word):
    known = FROM_R[word]
    places = np.array(known["positions"])
    grid, curve = density(places, known["length"])
    assert (len(grid), grid[0], grid[-1]) == (1000, 0, known["length"])
    assert (sheather_jones(places), grid[curve.argmax()], curve.max()) == pytest.approx(
        (known["sj_bandwidth"], known["peak_position"], known["peak_density"]), rel=0.02
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "places", [[50_000], [30_000, 70_000], [500, 501, 502], [9000, 9001, 9002, 9003, 90_000]]
)
def test_a_few_occurrences_still_give_a_curve_over_them(places):
    grid, curve = density(np.array(places), 100_000)
    assert np.trapezoid(curve, grid) == pytest.approx(1, abs=0.02)
    assert np.abs(grid[curve.argmax()] - places).min() <= 100


def test_ten_thousand_occurrences_give_the_exact_sum_of_kernels():
    places = np.unique(np.random.default_rng(0).triangular(0, 2e5, 1e6, 10_100).astype(int))[:10_000]
    grid, curve = density(places, 10**6)
    width = sheather_jones(places) / 2
    exact = (
        np.exp(-0.5 * ((grid[::20, None] - places) / width) ** 2).mean(axis=1) / width / np.sqrt(2 * np.pi)
    )
    np.testing.assert_allclose(curve[::20], exact, atol=0.005 * exact.max())


def text_with(length, **places):
    words = WORDS[:length]
    for word, spots in places.items():
        for spot in spots:
            words[spot] = word
    return " ".join(words)


def test_the_burst_score_by_hand():
    text = text_with(100, ferry=[1, 2, 4, 7, 90], few=[10, 11, 95], even=[20, 40, 60, 80], the=[30, 31])
    gaps, n = [1, 2, 3, 83], 5
    sigma = pstdev(gaps) / mean(gaps) / (1 - n / 100) ** 0.5
    expected = (sigma - (2 * n - 1) / (2 * n + 2)) * n**0.5 * (1 + 2.8 * n**-0.865)
    table = wordheft.bursts(counted([text], stop_words="en"))
    assert list(table) == ["document", "rank", "term", "score", "count"]
    assert table.values.tolist() == [["1", 1, "ferry", pytest.approx(expected), 5]]


def test_a_clustered_word_that_every_document_has_is_marked_as_missed():
    counts = counted([text_with(100, ferry=[1, 2, 4, 7, 90]) + " tide" * 2, "ferry"])
    table = burst_against_score(DocumentView(counts, 0, 3, EVERYTHING), wordheft.preset())
    assert list(table.word[table.missed]) == ["ferry"] and list(table.word[~table.missed]) == ["tide"]


def slides(texts):
    drawing = "http://schemas.openxmlformats.org/drawingml/2006/main"
    parts = [f'<sld xmlns:a="{drawing}"><a:p><a:t>{text}</a:t></a:p></sld>' for text in texts]
    return zipped({f"ppt/slides/slide{number}.xml": part for number, part in enumerate(parts, 1)})


def test_context_is_cut_from_the_original_text_with_its_page():
    pages = [
        "Größe 😀 der Tier-\nhaltung. " + "Ende " * 60,
        "ﬁx TIERHALTUNG, " + "mehr " * 60,
        "Tier\xadhaltung",
    ]
    counts = wordheft.count(corpus_of({"talk.pptx": slides(pages)}))
    found = occurrences(counts, 0, "Tierhaltung", slice(None))
    assert [(each.pieces[1], each.page) for each in found] == [
        ("Tier-\nhaltung", 1),
        ("TIERHALTUNG", 2),
        ("Tier\xadhaltung", 3),
    ]
    assert found[0].pieces[0] == "Größe 😀 der " and found[0].pieces[2].endswith("Ende …")
    assert found[1].pieces[0].startswith("… Ende ")
    assert occurrences(counts, 0, "Tierhaltung", slice(1, 2)) == found[1:2]
    assert occurrences(counts, 0, "absent", slice(None)) == []


FILLER = " ".join(WORDS[:80])


@pytest.mark.parametrize(
    ("text", "options", "words", "marked"),
    [
        (
            f"ferry {FILLER} the Ferry met the tide {FILLER}",
            {},
            ("ferry", "tide", "absent"),
            ["Ferry", "tide"],
        ),
        (
            f"{FILLER} Ferries sailing",
            {"stem": True, "language": "en"},
            ("ferry", "sail"),
            ["Ferries", "sailing"],
        ),
        ("The Bank of England met", {"phrases": 3}, ("bank of england",), ["Bank of England"]),
        ("a night boat", {"phrases": 2}, ("night boat", "night", "boat"), ["night boat"]),
        ("今天我们学习中文。", {}, ("学习", "今天"), ["今天", "学习"]),
        ("今天我们学习中文。", {"phrases": 2}, ("学习中文",), ["学习中文"]),
        ("ferry tide", {}, ("absent", "tide"), ["tide"]),
        ("ferry tide", {}, ("absent",), []),
    ],
    ids=range(8),
)
def test_a_snippet_marks_the_querys_words_where_most_of_them_meet(text, options, words, marked):
    pieces = snippet(counted([text], **options), 0, words).pieces
    assert pieces[1::2] == marked
    assert "".join(pieces).strip("… ") in text


def test_a_passage_keeps_a_heading_apart_from_its_paragraph():
    counts = wordheft.count(wordheft.Corpus.from_texts(["Ferry\n \nThe boat was\nlate."]))
    (found,) = occurrences(counts, 0, "ferry", slice(1))
    assert "<mark>Ferry</mark> ¶ The boat was\nlate." in markup.passage(found)
