"""The choice of a document, among a few or among a million."""

from __future__ import annotations

from itertools import islice
from typing import Any

import streamlit as st

from wordheft.memo import remembered
from wordheft.reading import Corpus
from wordheft.ui.bench import Bench
from wordheft.ui.widgets import controlled

# A longer list of options would be sent again with every slider move.
MOST_OPTIONS = 300


def _short_name(corpus: Corpus, name: str) -> str:
    """The rows or parts of one file differ only at their ends, which a narrow box would cut off."""
    if len(corpus.files) == 1:
        for sign, word in ((":", "row "), (" #", "part "), ("/", "")):
            if name.startswith(start := corpus.files[0].name + sign):
                return word + name.removeprefix(start)
    return name


@remembered(4)
def _matching(corpus: Corpus, typed: str) -> list[int]:
    wanted, names = typed.strip().casefold(), corpus.documents
    found = (
        place
        for place, name in enumerate(names)
        if wanted in name.casefold() or wanted in _short_name(corpus, name)
    )
    return list(islice(sorted(found, key=lambda place: len(names[place])) if wanted else found, MOST_OPTIONS))


def document_picker(bench: Bench, **options: Any) -> None:
    corpus, typed = bench.counts.corpus, ""

    def jump() -> None:
        if found := _matching(corpus, st.session_state["find-document"]):
            bench.document = found[0]
        else:
            st.toast("No document has that in its name.")

    if len(corpus) > MOST_OPTIONS:
        typed = st.text_input(
            "Find a document",
            key="find-document",
            placeholder="Find by name",
            width=130,
            on_change=jump,
            persist_state="session",
            **options,
        )
    places = _matching(corpus, typed) or _matching(corpus, "")
    places = places if bench.document in places else [bench.document, *places]
    # Streamlit keeps an old picker's functions, which therefore must not hold the corpus.
    place_of = {corpus.documents[place]: place for place in places}
    labels = {name: _short_name(corpus, name) for name in place_of}
    controlled(
        st.selectbox,
        "Document",
        "document",
        bench.document_name,
        lambda name: setattr(bench, "document", place_of[name]),
        options=list(labels),
        format_func=lambda name: labels.get(name, name),
        width=210,
        **options,
    )
