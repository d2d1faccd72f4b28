"""The tab that counts the documents which mention each theme."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.figures import markup
from wordheft.figures.chart import worded_html
from wordheft.figures.theme_bars import ThemeBars
from wordheft.groups.grouping_labels import grouping_label, grouping_names, is_time
from wordheft.groups.theme_sentences import (
    bin_for_bars,
    counted_by,
    group_name,
    share_sentence,
    shown_shares,
    themes_headline,
)
from wordheft.groups.theme_shares import ThemeShares
from wordheft.groups.theme_suggestions import unthemed_words
from wordheft.groups.theme_table import shares_table
from wordheft.groups.trends import Timeline
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.controls import own_results
from wordheft.ui.controls.group_chart_controls import beside_the_tabs, chart_buttons, style_menu
from wordheft.ui.controls.group_pickers import bin_picker, change_groups, picker
from wordheft.ui.controls.passages import document_passages
from wordheft.ui.controls.widgets import row, say, show
from wordheft.ui.live.exchange import Click
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.groups.theme_editor import offered_word, theme_editor

_OVERALL = "nothing"
_INTRODUCTION = (
    "A theme counts the documents that hold any of its words. Type words and phrases such as "
    "“bag, luggage, lost suitcase”, or “bag*” for every word that begins so."
)


def themes_tab(session: Session) -> None:
    own_results.note_shown(session, None)
    if _opened_documents(session):
        return
    editing, counting = st.columns((7, 12), gap="medium")
    with editing:
        theme_editor(session, suggests=True)
    with counting:
        figure = _figure(session) if session.project.themes else None
        if not figure:
            say(_INTRODUCTION, "note")
    with editing:
        _unthemed(session, figure)


def _unthemed(session: Session, figure: ThemeBars | None) -> None:
    words = unthemed_words(session.counts, session.project.themes, session.listing)
    chips = "".join(offered_word(each, "theme", f"Make a theme of {each.word}") for each in words)
    lead = (
        "They talk about these words. Click one for a new theme." if figure else "Or start from one of these."
    )
    html = (figure.no_theme_html() if figure else "") + (chips and markup.paragraph(lead, "muted") + chips)
    panel("unthemed", f'<div class="wh-themes">{html}</div>', theme_documents=partial(_open, session))


def _open(session: Session, click: Click) -> None:
    session.choose("groups", documents=[click["value"], click["group"]], **{"documents-page": None})


def _pickers(session: Session) -> None:
    corpus = session.counts.corpus
    name, bin = counted_by(corpus, session.project.groups)

    def count_by(name: str) -> None:
        by = (None, None) if name == _OVERALL else (name, bin_for_bars(grouping_label(corpus, name)))
        change_groups(session, f"count the themes by {name}", themes_by=by)

    def rebin(bin: str | None) -> None:
        change_groups(session, "change the bins", themes_by=(name, bin))

    picker("Compare by", "themes-label", name or _OVERALL, [_OVERALL, *grouping_names(corpus)], count_by)
    if name:
        bin_picker("themes-bin", label := grouping_label(corpus, name), bin, rebin)
        if is_time(label):
            st.button("Draw them over time", on_click=_over_time, args=(session, label.name, bin))


def _over_time(session: Session, label: str, bin: str | None) -> None:
    def along(project: Project) -> Project:
        timeline = project.groups.timeline or Timeline(label)
        return project.with_groups(timeline=replace(timeline, label=label, bin=bin, cut=None))

    session.change(f"follow the themes along {label}", along)
    session.choose("groups", tab="time")


def _figure(session: Session) -> ThemeBars:
    project = session.project
    with row(gap="xsmall"):
        _pickers(session)
    shares = shown_shares(session.counts, project.themes, project.groups)
    figure = ThemeBars(shares, project.groups)
    with beside_the_tabs():
        if figure.styles:
            style_menu(session, "themes", figure.styles)
        chart_buttons("themes", figure, lambda: shares_table(shares))
    say(themes_headline(shares), "note")
    panel("theme-bars", worded_html(figure, project.titles), theme_documents=partial(_open, session))
    return figure


def _opened(session: Session, shares: ThemeShares) -> tuple[int, int | None] | None:
    """The row and the group of the figure that was clicked, for as long as there is such a figure."""
    rows = {theme.name: place for place, theme in enumerate(shares.themes)} | {"": -1}
    groups = {name: place for place, name in enumerate(shares.groups)} | {"": None}
    match session.view.choice("groups", "documents"):
        case [str(theme), str(group)] if shares.themes and theme in rows and group in groups:
            return rows[theme], groups[group]
    return None


def _opened_documents(session: Session) -> bool:
    if not session.view.choice("groups", "documents"):
        return False
    try:
        shares = shown_shares(session.counts, session.project.themes, session.project.groups)
    except WordheftError:
        return False
    if not (opened := _opened(session, shares)):
        return False
    place, group = opened
    sentence = share_sentence(shares, place, group)
    with row(vertical_alignment="center"):
        st.button(
            "Back to the themes",
            icon=":material/arrow_back:",
            on_click=lambda: session.choose("groups", documents=None),
        )
        show(markup.paragraph(sentence, "note"))
    members = shares.has(place) & (group is None or shares.codes == group)
    name, words = ("no theme", ()) if place == -1 else (shares.themes[place].name, shares.themes[place].words)
    title = f"{name} {'' if group is None else group_name(shares, group)}"
    document_passages(
        session, "documents", members, words, title, shares.bins.label.name if shares.bins else None
    )
    return True
