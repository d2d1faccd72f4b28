"""The settings that bear on the open view: the main ones, and one fold for all the others."""

from __future__ import annotations

from wordheft.figures import markup
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ui.controls import reference_picker, widgets
from wordheft.ui.controls.home_views import open_view
from wordheft.ui.sidebar import gold_picker, keyness_controls, weighting_controls, word_controls

_THEMES = ("groups", "themes")


def _shows_scores(session: Session) -> bool:
    """Whether anything on the open view follows the weighting."""
    view = session.view
    if view.page == HOME:
        shown = open_view(session)
        return shown != "set" and not (shown == "bursts" and session.counts.statistics.n_docs == 1)
    tab = view.choice(view.page, "tab")
    if view.page == "corpus":
        return tab in ("similar", "matrix")
    return view.page != "groups" and (view.page, tab) != ("share", "projects")


def show(session: Session) -> None:
    view = session.view
    if view.page == "learn":
        return
    shows_scores, is_on_themes = _shows_scores(session), (view.page, view.choice("groups", "tab")) == _THEMES
    if shows_scores:
        weighting_controls.show(session)
    elif view.page == "groups" and not is_on_themes:
        keyness_controls.show(session)

    def more() -> None:
        word_controls.show(session)
        if view.page == HOME and open_view(session) == "document":
            gold_picker.show(session)
        if not is_on_themes:
            widgets.show(markup.heading("The formula"))
            reference_picker.show(session)
        if shows_scores:
            weighting_controls.show_more(session)

    widgets.expander(session, "More options", more)
