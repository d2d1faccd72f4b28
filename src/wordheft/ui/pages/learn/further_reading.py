"""Two uses of the same scores, shown on the lesson's document."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import streamlit as st

from wordheft.counts.lookup.term_names import term_names
from wordheft.figures import markup
from wordheft.figures.hit_list import hit_list
from wordheft.figures.lesson import Step
from wordheft.figures.matrices import score_grid
from wordheft.project.session import Session
from wordheft.ranking.lesson_examples import SHOWN, TF_IDF, examples_for
from wordheft.ranking.vectors import neighbours, window
from wordheft.retrieval.hits import best_hits, cut_query
from wordheft.scoring.presets import preset
from wordheft.ui.controls.widgets import chosen

_NEIGHBOURS, _HITS = 2, 2


def vectors(session: Session) -> Step:
    view = examples_for(session.document_view).view
    counts, near = view.counts, neighbours(view.counts, TF_IDF, view.document, _NEIGHBOURS)
    places = np.array([view.document, *(each.document for each in near)])
    names = [counts.documents[place] for place in places]
    # Every word of these documents, of which those that bind them come first.
    terms, scores = window(counts, TF_IDF, places, counts.n_terms + 1, view.listing)
    binding = scores[:, 0] * scores[:, 1] if near else scores[:, 0]
    is_listed = view.standing(TF_IDF, view.cells.terms).rank > 0
    own = view.cells.terms[is_listed]
    shown = own[np.lexsort((-scores[own, 0], -binding[own]))[:SHOWN]]
    words = term_names(counts).shown(terms[shown])
    grid = score_grid("Each column is a document", words, names, scores[shown], "")
    sentences = [
        "Score every word, zeros too, and a document becomes a column of numbers: a vector. Two documents "
        "are alike when their numbers are large in the same rows. "
        "Cosine similarity measures that, from 0 to\xa01.",
        f"The nearest to “{names[0]}” is “{names[1]}”, at {near[0].similarity:.2f}."
        if near
        else f"No other document shares a word that scores with “{names[0]}”.",
    ]
    return Step(
        sentences, replace(grid, corner="word", row_html=markup.text, is_imaginary=True) if words else ""
    )


def searching(session: Session) -> Step:
    found = examples_for(session.document_view)
    usual = " ".join(each.word for each in (found.common, found.rare) if each)
    typed = chosen(session, st.text_input, "Search the documents", "query", usual, max_chars=200)
    query = cut_query(found.view.counts, typed.strip() or usual)
    sentences = [
        "A search engine turns the question round: which documents suit these words?",
        "BM25, a relative of tf-idf, adds up a document’s scores for the words that you type. "
        "Rare words count most, repeats soon stop helping, and a long document needs more of them.",
    ]
    return Step(sentences, hit_list(query, best_hits(query, preset("bm25"), _HITS)))
