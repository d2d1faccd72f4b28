"""Where tf-idf fails, each fault shown on the story's documents, with the page that helps."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import streamlit as st

from wordheft.corpus.corpus import Corpus
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.figures.bar_list import BarList
from wordheft.references.named_references import count
from wordheft.scoring.scores import score_document
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls.widgets import say
from wordheft.ui.navigation import PAGES
from wordheft.ui.pages.learn.lesson_corpus import LessonCorpus, original_texts

_TF_IDF = Weighting("raw", "log")
_MORE = {
    "bakery": "Fresh bread leaves our oven at dawn.",
    "weather": "Frost and heavy rain are likely on Sunday.",
}


def _score(texts: dict[str, str], word: str) -> float:
    """A word's score in the first document."""
    counts = count(Corpus.from_texts(texts), stop_words="none")
    scored = score_document(counts, _TF_IDF, 0)
    return float(np.sum(scored.scores[scored.cells.terms == TermLookup(counts).find(word)]))


def _terms(texts: dict[str, str]) -> int:
    return count(Corpus.from_texts(texts), stop_words="none").n_terms


def _faults() -> dict[str, tuple[str, tuple[str, str], str, dict[str, float]]]:
    """For each: what goes wrong, the page and tab that help, what the bars measure, and the bars."""
    texts = dict(original_texts())
    first, second, third = texts

    def ferry(**changed: str) -> float:
        return _score(texts | changed, "ferry")

    def saying(name: str, more: str) -> dict[str, str]:
        return {name: f"{texts[name]} {more}"}

    as_written = {"as written": ferry()}
    score = f"The score of “ferry” in “{first}”"
    return {
        "It knows no meaning": (
            "“Ferry” and “boat” are strangers to it. Read a word in context before you trust it.",
            ("word", "context"),
            score,
            as_written
            | {"with one “ferry” called “boat”": ferry(**{first: texts[first].replace("ferry", "boat", 1)})},
        ),
        "It favours repetition": (
            "Saying a word again raises its score without saying anything new. Try a tf that levels off.",
            ("curves", "tf"),
            score,
            as_written | {"with “ferry, ferry, ferry” added": ferry(**saying(first, "Ferry, ferry, ferry."))},
        ),
        "It punishes a widespread subject": (
            "A subject that comes up everywhere scores 0, however central. The Bursts view still finds it.",
            ("keywords", "bursts"),
            score,
            as_written
            | {"if both others mention it": ferry(**saying(second, "Ferry."), **saying(third, "Ferry."))},
        ),
        "Its idf is shaky for rare words": (
            "One stray mention elsewhere changes a rare word a lot. "
            "See what the df threshold does along its slider.",
            ("compare", "along"),
            score,
            as_written | {"with one mention elsewhere": ferry(**saying(second, "Ferry."))},
        ),
        "Its vocabulary grows large": (
            "Each new word is a new row of the matrix, nearly all zeros. A minimum df trims it.",
            ("corpus", "matrix"),
            "Distinct words",
            {
                "one document": _terms({first: texts[first]}),
                "three": _terms(texts),
                "five": _terms(texts | _MORE),
            },
        ),
        "It needs a corpus": (
            "With one document, every word is in all of them and scores 0. Split a long text into parts.",
            ("corpus", "units"),
            score,
            as_written | {"with no other document": _score({first: texts[first]}, "ferry")},
        ),
    }


def failures(lesson: LessonCorpus) -> None:
    faults = _faults()
    sentence, (page, tab), measure, bars = faults[
        st.pills(
            "Blind spot",
            list(faults),
            default=next(iter(faults)),
            required=True,
            wrap=True,
            label_visibility="collapsed",
        )
    ]
    say(sentence)
    plot = BarList(list(bars), list(bars.values())).plot(measure, "")
    lesson.draw(replace(plot, note="Starting from the original documents."))
    st.button(
        f"The {PAGES[page]} page helps",
        on_click=lesson.session.go,
        args=(page,),
        kwargs={"tab": tab},
    )
