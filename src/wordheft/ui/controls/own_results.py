"""Groups opens on a suggested comparison or timeline. This tells when the user has made it their own."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from wordheft.errors import WordheftError
from wordheft.groups.group_choices import GroupChoices
from wordheft.project.session import Session

_RESULTS = ("comparison", "timeline")


def note_shown(session: Session, result: Literal["comparison", "timeline"] | None) -> None:
    session.choose("groups", shown=result)


def note_saved(session: Session) -> None:
    if session.view.page == "groups" and (shown := session.view.choice("groups", "shown")):
        session.choose("groups", **{f"saw-{shown}": True})


def own_choices(session: Session) -> GroupChoices:
    """What was changed or saved as a chart. Where nothing was, it is what the user looked at last."""
    groups, view, corpus = session.project.groups, session.view, session.counts.corpus
    own = [result for result in _RESULTS if view.choice("groups", f"saw-{result}")]
    if not (own or groups.comparison or groups.timeline):
        own = [view.choice("groups", "shown")]
    with suppress(WordheftError):
        if "comparison" in own:
            groups = replace(groups, comparison=groups.comparison_in(corpus))
        if "timeline" in own:
            groups = replace(groups, timeline=groups.timeline_in(corpus))
    return groups
