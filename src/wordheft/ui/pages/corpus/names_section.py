"""How documents are named, and the name and the labels of the open one."""

from __future__ import annotations

import streamlit as st

from wordheft.corpus.corpus import Corpus
from wordheft.project.document_edits import with_label, with_name
from wordheft.project.session import Session
from wordheft.ui.controls.picker import document_picker
from wordheft.ui.controls.widgets import chosen, controlled, row, say


def labels_as_read(session: Session, corpus: Corpus) -> list[str]:
    """The label that splitting adds comes too late to be changed, or to name or join texts by."""
    return [name for name in corpus.label_names if not session.project.reading.split or name != "part of"]


def show(session: Session) -> None:
    reading, labels = session.project.reading, labels_as_read(session, session.derived.corpus)
    if labels:
        controlled(
            st.multiselect,
            "Name documents by",
            "name-from",
            list(reading.name_from),
            lambda names: session.change("name the documents", lambda now: now.with_reading(name_from=names)),
            options=list(dict.fromkeys([*labels, *reading.name_from])),
            placeholder="one label or several",
        )
    with row():
        document_picker(session)
    name, key = session.document_name, session.counts.corpus.key(session.document)
    controlled(
        st.text_input,
        "Rename it",
        "rename",
        name,
        lambda new: session.change(
            f"rename {name}", lambda project: with_name(project, session.derived.corpus, key, new)
        ),
        help="Empty the box to get its own name back.",
    )
    if labels and session.derived.corpus.kind == "text":
        _own_label(session, labels, key)
    elif labels:
        say("The label of a single text can be changed while texts are neither joined nor split.", "muted")


def _own_label(session: Session, labels: list[str], key: str) -> None:
    corpus, document = session.derived.corpus, session.document_name
    with row(wrap=False):
        name = chosen(session, st.selectbox, "Its label", "own-label", labels[0], options=labels)
        value = corpus.metadata[name].iloc[corpus.index(document)]
        controlled(
            st.text_input,
            "is",
            "own-value",
            value,
            lambda new: session.change(
                f"change a label of {document}",
                lambda project: with_label(project, session.derived.corpus, key, name, new),
            ),
        )
