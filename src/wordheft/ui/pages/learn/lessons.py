"""The steps of the story. Each draws its picture and returns its idea and a thing to try."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import streamlit as st

from wordheft.figures import markup
from wordheft.figures.curve_plots import variant_curves
from wordheft.figures.grid import Cell, Grid
from wordheft.figures.hit_list import hit_list
from wordheft.figures.matrices import score_grid, what_if_grid
from wordheft.ranking.curves import Curve
from wordheft.ranking.ranking import EVERYTHING
from wordheft.ranking.vectors import neighbours, window
from wordheft.ranking.what_if import ImaginaryCorpus
from wordheft.retrieval.hits import best_hits, cut_query
from wordheft.scoring.presets import preset
from wordheft.scoring.scores import score_document
from wordheft.scoring.variants import SLIDERS, Slider
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls.figure_controls import draw
from wordheft.ui.controls.widgets import chosen, row
from wordheft.ui.live.sliders import view_sliders
from wordheft.ui.pages.learn.failures import failures
from wordheft.ui.pages.learn.lesson_corpus import LessonCorpus
from wordheft.wording import readable

BY_COUNT, BY_RARITY, TF_IDF = (
    Weighting("raw", "none"),
    Weighting("boolean", "inverse"),
    Weighting("raw", "log"),
)
_ROWS = 10
_GRID_WIDTH = 236  # pixels
_SPANISH = {
    "ferry": "El barco sale del puerto cada día, y el barco vuelve cuando cae el sol.",
    "library": "El archivo mira hacia el puerto, y todo el pueblo lee en el archivo.",
    "orchard": "El huerto que domina el pueblo es viejo, pero el huerto aún da manzanas.",
}
_NO_COMMON_WORD = "No word is in all three documents now, so there is no filler for tf-idf to find."
_NO_OWN_WORD = "The first document has no word of its own now."


class Lesson(NamedTuple):
    idea: str
    to_try: str = ""
    # Why the edited documents cannot show this step's point. It stands in place of the exercise.
    obstacle: str = ""


def _common_word(lesson: LessonCorpus) -> str | None:
    return lesson.commonest_word({len(lesson.counts.documents)})


def counting(lesson: LessonCorpus) -> Lesson:
    lesson.draw_list(f"Words of “{lesson.counts.documents[0]}”, by count", BY_COUNT, ())
    return Lesson(
        "What is a document about? A first guess is: whatever it says most often. That count is called term "
        f"frequency, or tf. Here it puts {lesson.leader(BY_COUNT)} on top. "
        "In nearly any English text the winner is "
        "“the”, which tells you nothing.",
        "Edit the first document, then click outside the box. "
        f"How often must you repeat a word to beat {lesson.leader(BY_COUNT)}?",
    )


def rarity(lesson: LessonCorpus) -> Lesson:
    counts, scored = lesson.counts, score_document(lesson.counts, BY_RARITY, 0)
    places = np.lexsort((-scored["df"], -scored.cells.count))[:_ROWS]
    terms, highest = scored.cells.terms[places], len(counts.documents)
    cells = [
        [
            *(Cell("✓" if held else "") for held in holders),
            Cell(str(df)),
            Cell(readable(rare), (rare - 1) / highest),
        ]
        for holders, df, rare in zip(
            counts.matrix[:, terms].T.toarray(), scored["df"][places], scored.scores[places], strict=True
        )
    ]
    lesson.draw(
        Grid(
            "Which documents hold each word",
            "word",
            lesson.words(terms),
            [*counts.documents, "df", "N / df"],
            cells,
            signed=False,
        )
    )
    own = lesson.commonest_word({1})
    return Lesson(
        "A word that every document uses cannot tell them apart. "
        "So count the documents that hold a word: its "
        "document frequency, df. "
        f"With N = {highest} documents, N / df is {highest} for a word found in just one, "
        f"and 1 for a word found in all. By rarity, {lesson.leader(BY_RARITY)} leads.",
        f"Write “{own}” into the document “{counts.documents[1]}”, and watch its rarity fall.",
        "" if own else _NO_OWN_WORD,
    )


def logarithm(lesson: LessonCorpus) -> Lesson:
    n_docs = int(
        view_sliders(lesson.session, "log", {Slider("n", "N", 3, 60, 1, "documents in the corpus"): 20})["n"]
    )
    curves = {
        name: Curve(Weighting(idf=idf), ImaginaryCorpus(n_docs=n_docs), "df", scaled=True)
        for name, idf in (("N / df", "inverse"), ("log(N / df)", "log"))
    }
    lesson.draw(variant_curves(curves))
    plain, damped = (float(curve.at(2)) for curve in curves.values())
    return Lesson(
        f"N / df is harsh. Among {n_docs} documents, one mention in a second document leaves a word only "
        f"{plain:.0%} of its weight. "
        f"With the logarithm it keeps {damped:.0%}, and a word found everywhere gets "
        "exactly 0. That is the inverse document frequency, or idf.",
        "Drag N. Without the logarithm, the second document always costs half, however large the corpus.",
    )


def multiplying(lesson: LessonCorpus) -> Lesson:
    names = lesson.counts.documents
    picker = {"options": names, "required": True, "label_visibility": "collapsed"}
    document = names.index(
        chosen(lesson.session, st.segmented_control, "Document", "document", names[0], **picker)
    )
    lesson.draw_list("score = count × idf", TF_IDF, ("count", "df", "idf"), document)
    return Lesson(
        "Multiply the two, and you have tf-idf. "
        "A word scores well only if it is frequent here and rare elsewhere. "
        f"Now {lesson.leader(TF_IDF, document)} is on top, and any word found in every document is "
        "gone: its idf is 0.",
        "Switch to the other documents, and check a row by hand: count × idf is the score.",
        "" if len(lesson.ranking(TF_IDF, document)) else "Every word of this document is in all three now.",
    )


def leaning(lesson: LessonCorpus) -> Lesson:
    weighting = TF_IDF.changed(
        **view_sliders(lesson.session, "lean", {SLIDERS["tf_weight"]: 1, SLIDERS["idf_weight"]: 1})
    )
    lesson.draw_list(f"Keywords of “{lesson.counts.documents[0]}”", weighting, ("count", "df"))
    common = _common_word(lesson)
    comes_back = common in lesson.ranking(weighting.changed(idf_weight=0)).words
    return Lesson(
        "There is no one right mix. Each part can be raised to a power, its weight: "
        "0 ignores it, and 3 makes it "
        f"rule. At these weights, {lesson.leader(weighting)} is on top.",
        f"Drag the idf weight above the list down to 0, and watch “{common}” come back.",
        ""
        if comes_back
        else "None of this document's frequent words is in all three now, so none comes back.",
    )


def boosting(lesson: LessonCorpus) -> Lesson:
    sizes = Slider("power", "corpus size", 1, 6, 1, "1 is 20 documents, 2 is 200, and so on")
    positions = view_sliders(lesson.session, "boost", {SLIDERS["rarity_boost"]: 1, sizes: 1})
    imaginary, weighting = (
        ImaginaryCorpus(n_docs=2 * 10 ** int(positions["power"])),
        Weighting(rarity_boost=positions["rarity_boost"]),
    )
    grids = {"Without the boost": Weighting(), "With it": weighting}
    with row("what-ifs", vertical_alignment="top"):
        for place, (title, each) in enumerate(grids.items()):
            with st.container(width=_GRID_WIDTH):
                draw(f"lesson-{place}", what_if_grid(title, imaginary, each))
    without, boosted = (
        float(imaginary.score(each, 10, 1) / imaginary.score(each, *imaginary.reference))
        for each in (Weighting(), weighting)
    )
    return Lesson(
        "The rarity boost adds idf / N to every score, which favours words that belong to one "
        "document alone. Among "
        f"{imaginary.n_docs:,} long documents, a word said 10 times in just one scores {without:.0%} of a "
        "word said 20 "
        f"times and found in two. With the boost, it scores {boosted:.0%}.",
        "Drag the corpus size up. As N grows the boost fades, and the two tables become the same.",
    )


def vector(lesson: LessonCorpus) -> Lesson:
    counts = lesson.counts
    terms, scores = window(counts, TF_IDF, np.arange(len(counts.documents)), counts.n_terms, EVERYTHING)
    shown = np.lexsort((-scores.max(axis=1), -(scores > 0).sum(axis=1)))[:_ROWS]
    grid = score_grid(
        "Each column is a document", lesson.words(terms[shown]), counts.documents, scores[shown], ""
    )
    lesson.draw(replace(grid, row_html=markup.text))
    near = next(iter(neighbours(counts, TF_IDF, 0, 1)), None)
    nearest = (
        f"The nearest to “{counts.documents[0]}” is “{counts.documents[near.document]}”, at "
        f"{near.similarity:.2f}, through “{near.words[0]}”."
        if near
        else f"“{counts.documents[0]}” shares no keyword with the others."
    )
    return Lesson(
        "Score every word, zeros too, and a document becomes a column of numbers: a vector. "
        "Two documents are alike "
        "when their numbers are large in the same rows; "
        f"cosine similarity measures that, from 0 to 1. {nearest}",
        *_making_alike(lesson),
    )


def _nearest(lesson: LessonCorpus) -> int | None:
    return next((near.document for near in neighbours(lesson.counts, TF_IDF, 0, 1)), None)


def _making_alike(lesson: LessonCorpus) -> tuple[str, str]:
    """An exercise that is tried out first, so that it does change which document is nearest."""
    names = lesson.counts.documents
    far = 1 if _nearest(lesson) == 2 else 2
    own = lesson.commonest_word({1}, far)
    for times in (2, 4, 8) if own else ():
        if _nearest(lesson.with_added(names[0], f"{own} " * times)) == far:
            exercise = f"Write “{own}” {times} times into the document “{names[0]}”"
            return f"{exercise}, and see which is nearest then.", ""

    return "", "The documents are now too alike for one to become the nearest."


def searching(lesson: LessonCorpus) -> Lesson:
    typed = chosen(
        lesson.session, st.text_input, "Search the three documents", "query", "harbour village", max_chars=200
    )
    if typed.strip():
        query = cut_query(lesson.counts, typed)
        lesson.show(hit_list(query, best_hits(query, preset("bm25"), None)))
    return Lesson(
        "A search engine turns the question round: "
        "not “which words suit this document?” but “which documents suit "
        "these words?”. BM25, a relative of tf-idf, scores a whole document by adding up its weights "
        "for the words "
        "of the query. Repeats soon stop helping, and long documents get no advantage.",
        *_searching_with_filler(lesson),
    )


def _searching_with_filler(lesson: LessonCorpus) -> tuple[str, str]:
    common, own = _common_word(lesson), lesson.commonest_word({1})
    if not (common and own):
        return "", _NO_OWN_WORD if common else _NO_COMMON_WORD
    return (
        f"Search for “{common} {own}” and press Enter. See how small a share of the score “{common}” gets.",
        "",
    )


def strengths(lesson: LessonCorpus) -> Lesson:
    common = _common_word(lesson)
    in_spanish = chosen(lesson.session, st.toggle, "In Spanish", "spanish", False)
    shown = LessonCorpus.of_texts(lesson.session, _SPANISH) if in_spanish else lesson
    rows = [
        (
            markup.text(_SPANISH[name] if in_spanish else name),
            *(markup.text(shown.leader(weighting, place)) for weighting in (BY_COUNT, TF_IDF)),
        )
        for place, name in enumerate(lesson.counts.documents)
    ]
    lesson.show(
        markup.heading("Each document's top word")
        + markup.table("Top words", ("document", "by count", "by tf-idf"), rows)
    )
    return Lesson(
        "tf-idf only counts. "
        "So it is cheap, it works in any language, it needs no training and no dictionary, and "
        "every score can be checked by hand. "
        + f"Nobody told it that “{common}” is filler: it found that out from the corpus."
        * bool(common),
        f"Switch to Spanish. The same formula drops “el” just as it dropped “{common}”.",
        "" if common else _NO_COMMON_WORD,
    )


def weaknesses(lesson: LessonCorpus) -> Lesson:
    failures(lesson)
    return Lesson(
        "Because it only counts, tf-idf also has blind spots. "
        "Knowing them is most of what it takes to use it well.",
        "Go through the six; each names a page that helps. Then try it all on your own files.",
    )


# By the names that links hold.
STEPS: dict[str, tuple[str, Callable[[LessonCorpus], Lesson]]] = {
    "count": ("Count the words", counting),
    "rarity": ("Ask how rare they are", rarity),
    "logarithm": ("Why the logarithm", logarithm),
    "multiply": ("Multiply the two", multiplying),
    "weights": ("Lean on one or the other", leaning),
    "boost": ("A boost that fades", boosting),
    "vector": ("A document is a vector", vector),
    "search": ("Search turns it round", searching),
    "strengths": ("What it is good at", strengths),
    "failures": ("Where it fails", weaknesses),
}
