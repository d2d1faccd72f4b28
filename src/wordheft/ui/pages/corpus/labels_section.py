"""The Corpus page's labels: how each is read, and how documents are named."""

from __future__ import annotations

import numpy as np
import streamlit as st

from wordheft.corpus.labels.corpus_labels import NO_LABELS, label_of
from wordheft.corpus.labels.label import LABEL_FORMATS, Label
from wordheft.figures import markup
from wordheft.project.document_names import name_documents, rename_document
from wordheft.project.session import Session
from wordheft.ui.controls import widgets
from wordheft.ui.controls.filter_bar import ask_about_label, read_label_as
from wordheft.ui.controls.picker import document_picker
from wordheft.ui.controls.widgets import chosen, controlled, page_of, row, say

_LABELS_A_PAGE = 12
_EXAMPLE_CHARACTERS = 60


def show(session: Session) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        _labels(session)
    with right:
        _names(session)


def _labels(session: Session) -> None:
    corpus = session.derived.ungrouped
    if not corpus.label_names:
        say(f"These documents have no labels to filter or compare them by; {NO_LABELS}.", "muted")
        return
    listing = st.container()
    names = corpus.label_names[page_of(len(corpus.label_names), _LABELS_A_PAGE, "labels-page", "Labels")]
    labels = [label_of(corpus, name) for name in names]
    questions = dict(pair for file in corpus.files for pair in file.questions)
    rows = [
        [
            markup.text(
                _short(f"{label.name}: {questions[label.name]}" if label.name in questions else label.name)
            ),
            "not yet known" if label.question else {"text": "text"}.get(label.kind, f"{label.kind}s"),
            f"{len(label.written):,}",
            f"{int((label.codes < 0).sum()):,}",
            markup.text(_short(_contents(label))),
        ]
        for label in labels
    ]
    with listing:
        for place, label in enumerate(labels):
            if label.question:
                ask_about_label(session, label.question, f"question-{place}")
        widgets.show(markup.table("Labels", ("label", "read as", "values", "blank", "holds"), rows, (2, 3)))
    with row(wrap=False):
        name = chosen(session, st.selectbox, "Label", "label", names[0], options=names)
        label = label_of(corpus, name)
        controlled(
            st.selectbox,
            "Read it as",
            "label-format",
            None if label.question else label.format,
            lambda format: read_label_as(session, name, format) if format else None,
            options=list(LABEL_FORMATS),
            format_func=LABEL_FORMATS.get,
            index=None if label.question else 0,
        )


def _contents(label: Label) -> str:
    if label.value_points is None or label.question:
        return ", ".join(label.written.take(np.argsort(-label.sizes, kind="stable")[:4]).to_pylist())
    is_known = ~np.isnan(label.value_points)
    first, last = (label.write(point).partition(" ")[0] for point in label.value_points[is_known][[0, -1]])
    others = int(label.sizes[~is_known].sum())
    return (first if first == last else f"{first} to {last}") + f", and {others:,} unread" * bool(others)


def _short(text: str) -> str:
    return text if len(text) <= _EXAMPLE_CHARACTERS else f"{text[:_EXAMPLE_CHARACTERS]}…"


def _names(session: Session) -> None:
    reading = session.project.reading
    # The parts of a split text are named after it, so their own label cannot name it.
    labels = [name for name in session.derived.corpus.label_names if not reading.split or name != "part of"]
    if labels:
        controlled(
            st.multiselect,
            "Name documents by",
            "name-from",
            list(reading.name_from),
            lambda names: session.jobs.add(lambda progress: name_documents(session, names, progress)),
            options=list(dict.fromkeys([*labels, *reading.name_from])),
            placeholder="one label or several",
        )
    with row():
        document_picker(session)
    name = session.document_name
    controlled(
        st.text_input,
        "Rename it",
        "rename",
        name,
        lambda new: session.jobs.add(lambda progress: rename_document(session, name, new, progress)),
        help="Empty the box to get its own name back.",
    )
