"""The Corpus page's labels: where they come from, how each is read, and its values."""

from __future__ import annotations

from functools import partial

import numpy as np
import streamlit as st

from wordheft.corpus.labels.corpus_labels import NO_LABELS, label_of
from wordheft.corpus.labels.label import LABEL_FORMATS, Label
from wordheft.corpus.read_options import TABLE_ROLES
from wordheft.errors import WordheftError
from wordheft.figures import markup
from wordheft.project.document_edits import with_values_merged, without_label_edits
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.controls import widgets
from wordheft.ui.controls.filter_bar import ask_about_label, read_label_as
from wordheft.ui.controls.picker import MOST_OPTIONS
from wordheft.ui.controls.widgets import chosen, controlled, page_of, row, say
from wordheft.ui.pages.corpus import names_section
from wordheft.wording import plural

_LABELS_A_PAGE = 12
_TABLES_A_PAGE = 3
_EXAMPLE_CHARACTERS = 36


def show(session: Session) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        _label_tables(session)
        _labels(session)
    with right:
        names_section.show(session)


def _label_tables(session: Session) -> None:
    reports = [report for report in session.derived.corpus.files if report.named_files]

    def read_as(name: str, role: str) -> None:
        session.change_reading(table_as=(*session.project.reading.table_as, (name, role)))

    for place, report in enumerate(reports[page_of(len(reports), _TABLES_A_PAGE, "tables-page", "Tables")]):
        with row(vertical_alignment="center"):
            say(f"{report.name} names {plural(len(report.named_files), 'file')}. Its rows are")
            controlled(
                st.segmented_control,
                "Read the table as",
                f"table-as-{place}",
                "labels" if report.is_labels else "documents",
                partial(read_as, report.name),
                options=TABLE_ROLES,
                required=True,
                label_visibility="collapsed",
            )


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
    if name in names_section.labels_as_read(session, corpus):
        _values(session, label)


def _values(session: Session, label: Label) -> None:
    def merge() -> None:
        values, name = st.session_state[f"values-{label.name}"], st.session_state["value-name"].strip()

        def update(project: Project) -> Project:
            if not name and len(values) == 1:
                raise WordheftError("Type a new name for the value, or choose several values to merge.")
            return with_values_merged(project, label.name, values, name or values[0])

        # A second click finds the form empty.
        if values:
            session.change(f"change values of “{label.name}”", update)

    commonest = np.sort(np.argsort(-label.sizes, kind="stable")[:MOST_OPTIONS])
    with st.form("values", clear_on_submit=True, border=False), row(wrap=False):
        st.multiselect(
            "Rename or merge its values",
            label.written.take(commonest).to_pylist(),
            key=f"values-{label.name}",
            placeholder="one or several",
            accept_new_options=len(label.written) > MOST_OPTIONS,
            select_all=False,
        )
        st.text_input("New name", key="value-name", placeholder="the first of them", width=170)
        st.form_submit_button("Apply", on_click=merge)
    if without_label_edits(session.project, label.name) != session.project:
        back = f"take back the changes to “{label.name}”", partial(without_label_edits, label=label.name)
        st.button("Take back my changes to this label", type="tertiary", on_click=session.change, args=back)


def _contents(label: Label) -> str:
    if label.value_points is None or label.question:
        return ", ".join(label.written.take(np.argsort(-label.sizes, kind="stable")[:4]).to_pylist())
    is_known = ~np.isnan(label.value_points)
    first, last = (label.write(point).partition(" ")[0] for point in label.value_points[is_known][[0, -1]])
    others = int(label.sizes[~is_known].sum())
    return (first if first == last else f"{first} to {last}") + f", and {others:,} unread" * bool(others)


def _short(text: str) -> str:
    return text if len(text) <= _EXAMPLE_CHARACTERS else f"{text[:_EXAMPLE_CHARACTERS]}…"
