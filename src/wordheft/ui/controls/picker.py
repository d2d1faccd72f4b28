"""The choice of a document, among a few or among a million, and of the length of its list."""

from __future__ import annotations

from itertools import islice
from typing import Any

import streamlit as st

from wordheft.corpus.corpus import Corpus
from wordheft.memo import memoised
from wordheft.project.session import Session
from wordheft.project.view import TOPS
from wordheft.ui.controls.widgets import controlled

# A longer list of options would be sent again with every slider move.
MOST_OPTIONS = 300


def _short_name(corpus: Corpus, name: str) -> str:
    """The rows or parts of one file differ only at their ends, which a narrow box would cut off."""
    if len(corpus.files) == 1:
        for sign, word in ((":", "row "), (" #", "part "), ("/", "")):
            if name.startswith(start := corpus.files[0].name + sign):
                return word + name.removeprefix(start)
    return name


@memoised(4)
def _matching(corpus: Corpus, typed: str) -> list[int]:
    wanted, names = typed.strip().casefold(), corpus.documents
    found = (
        place
        for place, name in enumerate(names)
        if wanted in name.casefold() or wanted in _short_name(corpus, name)
    )
    return list(islice(sorted(found, key=lambda place: len(names[place])) if wanted else found, MOST_OPTIONS))


def document_picker(session: Session, **options: Any) -> None:
    corpus, typed = session.counts.corpus, ""

    def jump() -> None:
        if found := _matching(session.counts.corpus, st.session_state["find-document"]):
            session.look_at(found[0])
        else:
            st.toast("No document has that in its name.")

    if len(corpus) > MOST_OPTIONS:
        typed = st.text_input(
            "Find a document",
            key="find-document",
            placeholder="Find by name",
            width=115,
            on_change=jump,
            persist_state="session",
            **options,
        )
    places = _matching(corpus, typed) or _matching(corpus, "")
    places = places if session.document in places else [session.document, *places]
    # Streamlit keeps an old picker's functions, which therefore must not hold the corpus.
    labels = {corpus.documents[place]: _short_name(corpus, corpus.documents[place]) for place in places}
    controlled(
        st.selectbox,
        "Document",
        "document",
        session.document_name,
        lambda name: session.look(document=name),
        options=list(labels),
        format_func=lambda name: labels.get(name, name),
        width=150 if len(corpus) > MOST_OPTIONS else 210,
        **options,
    )


def top_picker(session: Session, **options: Any) -> None:
    controlled(
        st.selectbox,
        "Words to list",
        "top",
        session.view.top,
        lambda top: session.look(top=top),
        options=TOPS,
        format_func="top {}".format,
        **options,
    )
