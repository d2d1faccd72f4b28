"""What was read and what a document is, with the tabs on labels, what is left out, and likeness."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from wordheft.counts.counting_notes import counting_notes
from wordheft.figures import markup
from wordheft.files.transcripts.turns import SPEAKER
from wordheft.project import opening
from wordheft.project.project_files import UPLOAD
from wordheft.project.session import Session
from wordheft.project.start import start
from wordheft.text.languages.catalogue import LANGUAGES
from wordheft.ui.controls import add_texts, widgets
from wordheft.ui.controls.widgets import controlled, page_of, part_fold, row, say, tabs
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.corpus import (
    guesses_section,
    labels_section,
    leave_out_section,
    names_section,
    preview_section,
    vectors_section,
)
from wordheft.wording import listed, plural

_FILES_A_PAGE = 15
_NOTES_SHOWN = 6


def show(session: Session) -> None:
    counts = session.counts
    facts = (
        plural(len(counts.documents), "document"),
        plural(int(counts.n_words.sum()), "word"),
        f"{plural(counts.n_terms, 'distinct term')} to rank",
        listed(LANGUAGES.get(code or "", "language unknown") for code in counts.languages or [None]),
    )
    with row(vertical_alignment="center"):
        say(" · ".join(facts), "lead")
        st.button("Search these documents", icon=":material/search:", on_click=session.go, args=("search",))
    views = {
        "files": ("What was read", lambda: _what_was_read(session)),
        "labels": ("Labels and names", lambda: _labels(session)),
        "stop-list": ("Leave out", lambda: _leave_out(session)),
        "similar": ("Similar documents", lambda: vectors_section.show(session)),
    }
    tabs(session, views, parts={"add": "files", "units": "files", "matrix": "similar"})


def _what_was_read(session: Session) -> None:
    part_fold(session, "Add or paste", "add", "files", add_texts.show)
    part_fold(session, "What a document is", "units", "files", _units)
    _notes([*session.counts.corpus.notes, *counting_notes(session.counts)])
    _files(session)


def _labels(session: Session) -> None:
    _notes(session.counts.corpus.notes)
    labels_section.show(session)


def _leave_out(session: Session) -> None:
    _notes(counting_notes(session.counts))
    leave_out_section.show(session)


def _notes(notes: Sequence[str]) -> None:
    if notes:
        say(" ".join(notes[:_NOTES_SHOWN]) + " …" * (len(notes) > _NOTES_SHOWN), "note")


def _files(session: Session) -> None:
    own, corpus = session.project.files, session.derived.corpus
    reports = {report.name: report for report in corpus.files}

    def remove(name: str) -> None:
        session.jobs.add(lambda progress: opening.remove_file(session, name, progress))

    left, right = st.columns(2, gap="medium")
    with left:
        if skipped := corpus.skipped:
            listing = st.container()
            rows = [
                map(markup.text, (file.name, file.reason))
                for file in skipped[page_of(len(skipped), _FILES_A_PAGE, "skipped-page", "Skipped files")]
            ]
            with listing:
                widgets.show(
                    markup.heading("Skipped")
                    + markup.table("Skipped files", ("file", "why"), map(list, rows))
                )
        listing = st.container()
        files = own.loaded[page_of(len(own.items), _FILES_A_PAGE, "files-page", "Files")]
        lines = [
            (
                markup.text(file.name),
                markup.text(reports[file.name].format if file.name in reports else file.format),
                markup.text(file.encoding or ""),
                f"{reports[file.name].documents:,}" if file.name in reports else "0",
                markup.button("", "remove", file.name, spoken=f"Remove {file.name}", kind="hide"),
            )
            for file in files
        ]
        with listing:
            table = markup.table(
                "Files", ("file", "format", "encoding", "texts", "remove"), lines, numeric=(3, 4)
            )
            panel("files", table, remove=lambda click: remove(click["value"]))
        if own.kind == UPLOAD:
            st.button(
                "Remove all",
                on_click=add_texts.start_again,
                args=(session, "remove all files", start().project.files),
            )
    with right:
        preview_section.show(session, files)


def _units(session: Session) -> None:
    corpus, reading = session.derived.corpus, session.project.reading
    reports = [report for report in corpus.files if not report.is_labels]
    questions = dict(pair for report in reports for pair in report.questions)
    say("What counts as a document sets N and every df, so it changes every score.")
    if columns := list(dict.fromkeys(column for report in reports for column in report.columns)):
        with row():
            controlled(
                st.multiselect,
                "Text columns",
                "text-columns",
                list(dict.fromkeys(column for report in reports for column in report.text_columns)),
                lambda names: session.change_reading(text_columns=tuple(names)),
                options=columns,
                format_func=lambda name: f"{name}: {questions[name]}" if name in questions else name,
                width=420,
            )
            # A box that can be emptied is also emptied by Escape, so “none” is one of the choices.
            id_column = next((report.id_column for report in reports if report.id_column), "")
            controlled(
                st.selectbox,
                "Name each row by",
                "id-column",
                id_column,
                lambda column: session.change_reading(id_column=column or None),
                options=[""] * bool(reading.id_column or not id_column) + columns,
                format_func=lambda column: column or "(its number)",
                width=240,
            )

    guesses_section.show(session)
    # Grouping drops the columns that differ within a group, so the choices come from the ungrouped corpus.
    labels = names_section.labels_as_read(session, session.derived.ungrouped)
    labels += [SPEAKER] * any(report.is_transcript for report in reports)
    groups = list(dict.fromkeys([*labels, *filter(None, [reading.group_by])]))
    controlled(
        st.selectbox,
        "Join texts that share a",
        "group-by",
        reading.group_by or "",
        lambda column: session.change_reading(group_by=column or None),
        options=["", *groups],
        format_func=lambda label: (
            label or ("(do not join)" if groups else "(no column or folder to join by)")
        ),
        width=420,
        disabled=not groups,
    )
    splits = {None: "Keep them whole", "paragraphs": "Paragraphs", 500: "Runs of words"}
    is_runs = isinstance(reading.split, int)
    with row():
        controlled(
            st.segmented_control,
            "Split long texts",
            "split",
            splits[500 if is_runs else reading.split],
            lambda label: session.change_reading(
                split=next(split for split in splits if splits[split] == label)
            ),
            options=list(splits.values()),
            required=True,
        )
        if is_runs:
            controlled(
                st.number_input,
                "Words in a run",
                "run",
                reading.split,
                lambda size: session.change_reading(split=size),
                min_value=1,
                step=100,
                width=180,
            )
    if reading != reading.only_edits():
        st.button(
            "Back to the files as they are",
            on_click=session.change,
            args=("read the files as they are", lambda now: replace(now, reading=now.reading.only_edits())),
        )
