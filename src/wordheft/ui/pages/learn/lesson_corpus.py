"""The three tiny documents of the story, counted by the same core as any corpus."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import streamlit as st

from wordheft.corpus.assembling import assemble
from wordheft.corpus.corpus import Corpus
from wordheft.corpus.read_options import ReadOptions
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.errors import WordheftError
from wordheft.figures import markup
from wordheft.figures.grid import Grid
from wordheft.figures.keyword_list import fact_columns, keyword_list, keyword_plot
from wordheft.figures.plotting.plot import Plot
from wordheft.project.project_files import sample
from wordheft.project.session import Session
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ranking.ranking import Ranking, rank_document
from wordheft.references.named_references import count
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls.figure_controls import draw, save_buttons
from wordheft.ui.controls.widgets import controlled, row
from wordheft.ui.live.panels import panel

_LONGEST_TEXT = 400
# As many as any of the three documents has, so that no tie is folded until they are edited.
_LISTED = 10


@cache
def original_texts() -> Mapping[str, str]:
    corpus = assemble(sample("tiny").loaded, ReadOptions())
    return {
        name.removesuffix(".txt"): corpus.text(place).strip() for place, name in enumerate(corpus.documents)
    }


def texts(session: Session) -> dict[str, str]:
    edited = {name: session.view.choice("learn", f"text-{name}") for name in original_texts()}
    return {
        name: text[:_LONGEST_TEXT] if isinstance(text, str) else original_texts()[name]
        for name, text in edited.items()
    }


def use_texts(session: Session, new: Mapping[str, str]) -> None:
    session.choose("learn", **{f"text-{name}": text for name, text in new.items()})


def editors(session: Session) -> None:
    with row("lesson-texts", wrap=False, gap="xsmall"):
        for name, text in texts(session).items():
            controlled(
                st.text_area,
                f"Document “{name}”",
                f"lesson-{name}",
                text,
                lambda typed, name=name: use_texts(session, {name: typed}),  # type: ignore[misc]
                height=125,
                max_chars=_LONGEST_TEXT,
            )


@dataclass(frozen=True)
class LessonCorpus:
    session: Session
    counts: Counts

    @classmethod
    def of(cls, session: Session) -> LessonCorpus:
        return cls.of_texts(session, texts(session))

    @classmethod
    def of_texts(cls, session: Session, written: Mapping[str, str]) -> LessonCorpus:
        if wordless := [name for name, text in written.items() if not any(map(str.isalpha, text))]:
            raise WordheftError(f"The story needs three documents, and “{wordless[0]}” holds no words.")
        # No stop list: the story is about how tf-idf copes without one.
        return cls(session, count(Corpus.from_texts(written), stop_words="none"))

    def with_added(self, name: str, words: str) -> LessonCorpus:
        """As it would be after an exercise."""
        written = texts(self.session)
        return self.of_texts(self.session, written | {name: f"{written[name]} {words}"})

    def commonest_word(self, holders: Collection[int], document: int = 0) -> str | None:
        """A document's most frequent word among those that so many documents hold."""
        ranking = rank_document(self.counts, Weighting("raw", "none"), document, None)
        held = zip(ranking.words, ranking.scored["df"].tolist(), strict=True)
        return next((word for word, df in held if df in holders), None)

    def ranking(self, weighting: Weighting, document: int = 0) -> Ranking:
        return rank_document(self.counts, weighting, document, _LISTED)

    def leader(self, weighting: Weighting, document: int = 0) -> str:
        return f"“{next(iter(self.ranking(weighting, document).words), 'nothing')}”"

    def words(self, terms: np.ndarray) -> list[str]:
        return term_names(self.counts).shown(terms)

    def show(self, html: str) -> None:
        panel("lesson", html)

    def draw(self, figure: Plot | Grid) -> None:
        draw("lesson", replace(figure, is_imaginary=True))

    def draw_list(
        self, title: str, weighting: Weighting, columns: tuple[str, ...], document: int = 0
    ) -> None:
        ranking = self.ranking(weighting, document)
        if not len(ranking):
            why = "No word scores above 0 here. Give this document a word of its own."
            self.show(markup.paragraph(why, "problem"))
            return
        listed = keyword_list(KeywordLists(ranking), fact_columns(ranking, columns), live=False)
        with st.container(gap=None):
            self.show(markup.heading(title) + listed)
            save_buttons("lesson", replace(keyword_plot(KeywordLists(ranking), title), is_imaginary=True))
