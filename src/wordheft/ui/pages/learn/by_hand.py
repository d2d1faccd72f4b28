"""The optional step: three sentences that the visitor can edit, with every figure of their scores."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

import streamlit as st

from wordheft.corpus.assembling import assemble
from wordheft.corpus.corpus import Corpus
from wordheft.corpus.read_options import ReadOptions
from wordheft.figures.grid import Cell, Grid
from wordheft.figures.lesson import Step, rounded
from wordheft.project.project_files import sample
from wordheft.project.session import Session
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.lesson_examples import SHOWN, Examples
from wordheft.ranking.ranking import EVERYTHING
from wordheft.references.named_references import count
from wordheft.ui.controls.widgets import controlled, row

_LONGEST_TEXT = 400


@cache
def _originals() -> Mapping[str, str]:
    corpus = assemble(sample("tiny").loaded, ReadOptions())
    return {
        name.removesuffix(".txt"): corpus.text(place).strip() for place, name in enumerate(corpus.documents)
    }


def _texts(session: Session) -> dict[str, str]:
    edited = {name: session.view.choice("learn", f"text-{name}") for name in _originals()}
    return {
        name: text[:_LONGEST_TEXT] if isinstance(text, str) else _originals()[name]
        for name, text in edited.items()
    }


def is_edited(session: Session) -> bool:
    return _texts(session) != _originals()


def _use(session: Session, texts: Mapping[str, str]) -> None:
    session.choose("learn", **{f"text-{name}": text for name, text in texts.items()})


def checking(session: Session) -> Step:
    texts = _texts(session)
    with row("lesson-texts", gap="xsmall"):
        for name, text in texts.items():
            controlled(
                st.text_area,
                f"Document “{name}”",
                f"lesson-{name}",
                text,
                lambda typed, name=name: _use(session, {name: typed}),  # type: ignore[misc]
                height=105,
                max_chars=_LONGEST_TEXT,
            )
    if is_edited(session):
        st.button("Restore the three documents", type="tertiary", on_click=_use, args=(session, _originals()))
    if wordless := [name for name, text in texts.items() if not any(map(str.isalpha, text))]:
        return Step([f"This needs three documents, and “{wordless[0]}” holds no words."])
    counts = count(Corpus.from_texts(texts), stop_words="none")
    words = Examples(DocumentView(counts, 0, SHOWN, EVERYTHING)).by_count[:SHOWN]
    highest = max((each.score for each in words), default=0) or 1
    cells = [
        [
            *(Cell(rounded(figure)) for figure in (each.times, each.df, each.idf)),
            Cell(rounded(each.score, 3), each.score / highest),
        ]
        for each in words
    ]
    title, columns = f"The commonest words of “{counts.documents[0]}”", ("count", "df", "idf", "score")
    return Step(
        ["Here you can count for yourself: score = count × ln(3 / df). Edit a sentence, and check."],
        Grid(title, "word", [each.word for each in words], columns, cells, signed=False, is_imaginary=True),
    )
