"""The guesses that were made of the files' shape, each shown only where it applies, to be overruled."""

from __future__ import annotations

import streamlit as st

from wordheft.corpus.corpus import FileReport
from wordheft.corpus.read_options import MOST_HEADER_ROWS
from wordheft.files.text_layouts import layout_in
from wordheft.project.session import Session
from wordheft.ui.controls.widgets import chosen, controlled, row

_KINDS = {
    "text": "ordinary prose",
    "table": "a table",
    "chat": "a chat or interview",
    "subtitles": "subtitles",
    "mail": "e-mail",
    "references": "references",
    "news": "news articles",
}
_MOST_FILES = 500
_EVERY_FILE = "every text"


def show(session: Session) -> None:
    reports, reading = session.derived.corpus.files, session.project.reading
    header_rows = [report.header_rows for report in reports if report.header_rows is not None]
    with row():
        if header_rows:
            is_shared = len(set(header_rows)) == 1
            controlled(
                st.number_input,
                "Header rows",
                "header-rows",
                header_rows[0] if is_shared else None,
                lambda rows: session.change_reading(header_rows=rows),
                min_value=0,
                max_value=MOST_HEADER_ROWS,
                placeholder="they differ",
                help="Survey tools write two or three. With 0, the first row is a document too.",
                width=150,
            )
        _txt(session, [report for report in reports if layout_in(report.format)])
    if any(report.markup_cells for report in reports):
        controlled(
            st.checkbox,
            "Take HTML tags and entities out of the cells",
            "markup",
            not reading.keep_markup,
            lambda is_on: session.change_reading(keep_markup=not is_on),
        )
    if reading.turns or any(report.is_transcript for report in reports):
        controlled(
            st.checkbox,
            "Make each turn of a transcript a document, with its speaker as a label",
            "turns",
            reading.turns,
            lambda is_on: session.change_reading(turns=is_on),
        )


def _txt(session: Session, reports: list[FileReport]) -> None:
    if not reports:
        return
    guessed_first = sorted(reports, key=lambda report: not report.is_txt_read_otherwise)[:_MOST_FILES]
    layouts = {each.name: layout_in(each.format) for each in guessed_first}
    if len(reports) > 1:
        is_shared = len({layout_in(report.format) for report in reports}) == 1
        layouts = {_EVERY_FILE: layouts[guessed_first[0].name] if is_shared else None} | layouts
    usual = guessed_first[0].name if layouts.get(_EVERY_FILE) is None else _EVERY_FILE
    name = chosen(session, st.selectbox, "Read", "txt-file", usual, options=list(layouts), width=260)

    def read_as(layout: str | None) -> None:
        others = () if name == _EVERY_FILE else session.project.reading.txt_as
        if layout:
            session.change_reading(txt_as=(*others, ("" if name == _EVERY_FILE else name, layout)))

    controlled(
        st.selectbox,
        "as",
        "txt-as",
        layouts[name],
        read_as,
        options=list(_KINDS),
        format_func=_KINDS.get,
        index=0 if layouts[name] else None,
        placeholder="they differ",
        width=200,
    )
