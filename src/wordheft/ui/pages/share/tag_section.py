"""The Share page's way back to the spreadsheet: the user's table with columns of keywords and themes."""

from __future__ import annotations

from functools import partial

import streamlit as st

from wordheft.counts.copies import for_copies_too
from wordheft.errors import WordheftError
from wordheft.export.tagged_table import check_taggable, has_own_table, tagged_table, themes_sentence
from wordheft.figures import markup
from wordheft.groups.theme_shares import ThemeShares, shares_of
from wordheft.progress import Progress, silent
from wordheft.project.session import Session
from wordheft.ranking.ranking import takes_long
from wordheft.ranking.tags import Tags, tags_of
from wordheft.ui.controls import widgets
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.widgets import chosen, row, say
from wordheft.wording import plural

_ROWS_SHOWN = 8


def title(session: Session) -> str:
    return "Your table, tagged" if has_own_table(session.counts.corpus) else "Tags"


def show(session: Session) -> None:
    counts, corpus = session.counts, session.counts.corpus
    try:
        check_taggable(corpus)
    except WordheftError as error:
        say(str(error), "note")
        return
    what = (
        "Your own table, every row and column as it came,"
        if has_own_table(corpus)
        else "A row for each document,"
    )
    always = " Those that you kept or added are always among them." * any(session.decisions.kept.values())
    shares = shares_of(counts, session.project.themes)
    of_themes = f" {themes_sentence(counts)}" * bool(shares.themes)
    say(f"{what} with a column of keywords added.{always}{of_themes}")
    with row():
        number = partial(chosen, session, st.number_input, min_value=1, max_value=1000)
        top = number("Keywords for a row", "tags", 5, width=170)
        least = number("Only terms in at least so many rows", "shared", 1, width=260)
    if not (tags := _tags(session, top, least)):
        return
    with row():
        name = file_name(
            session.project.files.label.rpartition(".")[0] or session.project.files.label, "tagged"
        )
        for ending, kind in ((".xlsx", "primary"), (".csv", "secondary")):
            label = f"Tagged table ({ending[1:].upper()})"
            make = partial(_file, session, tags, shares, ending)
            download(label, make, f"{name}{ending}", f"tagged{ending}", type=kind)
    with row(vertical_alignment="center"):
        advice = " A tag marks only some of the rows that hold its word, and a theme marks them all."
        say(tags.summary() + advice * (not shares.themes), "muted")
        st.button("Count by theme", on_click=lambda: session.go("groups", tab="themes"))
    _preview(tags, shares)


def _tags(session: Session, top: int, least: int) -> Tags | None:
    """Those of a large corpus are found only when asked for, by a job that can be cancelled."""

    def find(progress: Progress) -> Tags:
        counts, listing, decisions = session.counts, session.listing, session.decisions
        return tags_of(counts, session.weighting, top, listing, least, decisions, progress=progress)

    def job(progress: Progress) -> None:
        session.remember("tags", {(top, least): find(progress)})

    if not takes_long(session.counts):
        return find(silent)
    if not (tags := (session.remembered("tags") or {}).get((top, least))):
        label = f"Tag {plural(len(session.counts.documents), 'document')}"
        st.button(label, key="find-tags", type="primary", on_click=session.jobs.add, args=(job,))
    return tags


def _preview(tags: Tags, shares: ThemeShares) -> None:
    documents, names = tags.counts.documents, [theme.name for theme in shares.themes]
    marks = [shares.has(n)[:_ROWS_SHOWN].astype(int).astype(str) for n in range(len(names))]
    rows = zip(documents[:_ROWS_SHOWN], tags.of_documents, *marks, strict=False)
    title = f"The first {plural(_ROWS_SHOWN, 'row')}" if len(documents) > _ROWS_SHOWN else "The rows"
    cells, numeric = [list(map(markup.text, row)) for row in rows], range(2, 2 + len(names))
    widgets.show(
        markup.heading(title) + markup.table(title, ["document", "keywords", *names], cells, numeric)
    )


def _file(session: Session, tags: Tags, shares: ThemeShares, ending: str) -> bytes:
    table = tagged_table(*for_copies_too(tags.counts, tags.of_documents), ending, shares)
    if table.note:
        session.tell(table.note)
    return table.data
