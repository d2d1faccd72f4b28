"""The three tiny documents of the story, counted by the same core as any corpus."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import streamlit as st

from wordheft.analysis.ranking import Ranking, rank_document
from wordheft.charts import markup
from wordheft.charts.keyword_list import fact_columns, keyword_list
from wordheft.counting import Counts, count
from wordheft.reading import Corpus
from wordheft.ui import sources
from wordheft.ui.bench import Bench
from wordheft.ui.live import panel
from wordheft.ui.widgets import controlled
from wordheft.weighting.settings import Weighting

_LONGEST_TEXT = 400
_LISTED = 9


def original_texts() -> dict[str, str]:
    corpus = sources.sample("tiny").corpus
    return {
        name.removesuffix(".txt"): corpus.text(place).strip() for place, name in enumerate(corpus.documents)
    }


def texts() -> dict[str, str]:
    return st.session_state.setdefault("lesson-texts", original_texts())


def use_texts(new: dict[str, str]) -> None:
    st.session_state["lesson-texts"] = new


def editors() -> None:
    for column, (name, text) in zip(st.columns(3), texts().items(), strict=True):
        with column:
            controlled(
                st.text_area,
                f"Document “{name}”",
                f"lesson-{name}",
                text,
                lambda typed, name=name: use_texts(texts() | {name: typed}),  # type: ignore[misc]
                height=90,
                max_chars=_LONGEST_TEXT,
            )


@dataclass(frozen=True)
class LessonCorpus:
    bench: Bench
    counts: Counts

    @classmethod
    def of(cls, bench: Bench) -> LessonCorpus:
        # No stop list: the story is about how tf-idf copes without one.
        return cls(bench, count(Corpus.from_texts(texts()), stop_words="none"))

    def ranking(self, weighting: Weighting, document: int = 0) -> Ranking:
        return rank_document(self.counts, weighting, document, _LISTED)

    def leader(self, weighting: Weighting, document: int = 0) -> str:
        return f"“{next(iter(self.ranking(weighting, document).words), 'nothing')}”"

    def words(self, terms: np.ndarray) -> list[str]:
        return self.counts.spellings(terms)

    def show(self, html: str) -> None:
        panel(self.bench, "lesson", html)

    def list_html(self, title: str, weighting: Weighting, columns: tuple[str, ...], document: int = 0) -> str:
        ranking = self.ranking(weighting, document)
        if not len(ranking):
            return markup.paragraph(
                "No word scores above 0 here. Give this document a word of its own.", "problem"
            )
        return markup.heading(title) + keyword_list(
            ranking, fact_columns(ranking, columns), word_html=markup.text, buttons=None
        )
