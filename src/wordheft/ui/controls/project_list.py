"""This browser's recent projects, to open or delete."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta, timezone
from uuid import uuid4

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.figures import markup
from wordheft.project.kept_project import COPY, LINK, ProjectSummary
from wordheft.project.session import Session
from wordheft.ui.controls import widgets
from wordheft.ui.controls.widgets import row, say
from wordheft.ui.keeping import projects, serves_others
from wordheft.ui.resuming import open_recent, this_tab
from wordheft.wording import plural

_IN_A_NEW_TAB = 3
_ORIGINS = {COPY: " (copy)", LINK: " (from a link)"}


def offer(session: Session) -> None:
    """For a tab in which nothing has been done yet."""
    if session.kept_project or session.view.choice("folds", "hides-recent"):
        return
    if not (summaries := projects().summaries(session.browser)):
        return
    with st.container(key="recent", border=True, gap="xsmall"):
        with row(vertical_alignment="center"):
            widgets.show(markup.heading("Recent projects"))
            if len(summaries) > len(latest := _latest(summaries)):
                st.button(f"See all {len(summaries):,}", type="tertiary", on_click=_see_all, args=(session,))
            st.button(
                "Close", type="tertiary", on_click=lambda: session.choose("folds", **{"hides-recent": True})
            )
        rows(session, latest)


def _latest(summaries: Mapping[str, ProjectSummary]) -> dict[str, ProjectSummary]:
    """A link that is opened again and again must not push the user's own work out of sight."""
    distinct: dict[object, str] = {}
    for id, summary in summaries.items():
        distinct.setdefault((summary.name, LINK) if summary.origin == LINK else id, id)
    return {id: summaries[id] for id in list(distinct.values())[:_IN_A_NEW_TAB]}


def _see_all(session: Session) -> None:
    session.go("share", tab="projects")


def rows(session: Session, summaries: Mapping[str, ProjectSummary]) -> None:
    kept = session.kept_project
    for id, summary in summaries.items():
        is_open = bool(kept and kept.id == id and not session.is_outdated)
        name = summary.name + _ORIGINS.get(summary.origin, "")
        with row(f"project-{id}", wrap=False, vertical_alignment="center"):
            widgets.show(
                f'<p class="wh-text"><b>{markup.text(name)}</b> '
                f'<span class="muted">{markup.text(_facts(summary))}</span></p>'
            )
            st.button(
                "Is open" if is_open else "Open",
                key=f"open-{id}",
                disabled=is_open,
                on_click=open_later,
                args=(session, id),
            )
            with st.popover("Delete", type="tertiary", key=f"delete-{id}"):
                say(f"Delete “{name}”, with its texts, settings and decisions? That cannot be undone.")
                st.button("Delete for good", key=f"confirm-{id}", on_click=_delete, args=(session, id, name))


def _facts(summary: ProjectSummary) -> str:
    facts = [_when(summary.changed_at)]
    if summary.awaits_files:
        facts.append("waiting for its files")
    elif summary.n_files:
        facts.append(plural(summary.n_files, "file"))
    if summary.n_marks:
        facts.append(plural(summary.n_marks, "decision"))
    if summary.n_done:
        facts.append(f"{plural(summary.n_done, 'document')} done")
    return " · ".join(facts)


def _when(seconds: float) -> str:
    offset = st.context.timezone_offset
    zone = UTC if offset is None else timezone(timedelta(minutes=-offset))
    moment = datetime.fromtimestamp(seconds, zone)
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def open_later(session: Session, id: str) -> None:
    session.jobs.add(lambda progress: open_recent(session, id, progress))


def _delete(session: Session, id: str, name: str) -> None:
    try:
        projects().delete(session.browser, [id])
    except WordheftError as error:
        session.tell(str(error), is_problem=True)
    else:
        this_tab().spent_copies.add(id)
        session.tell(f"“{name}” has been deleted.")


def clear_button(session: Session) -> None:
    def clear() -> None:
        try:
            projects().clear(session.browser)
        except WordheftError as error:
            session.tell(str(error), is_problem=True)
        else:
            this_tab().clearing = uuid4().hex

    # Under a new key it is closed again.
    with st.popover("Clear my work", type="tertiary", key=f"clear-{this_tab().clearing}"):
        say("Delete all of this browser's projects, with their texts, in every tab? That cannot be undone.")
        if not projects().folder and not serves_others():
            say(
                "Projects that wordheft saved on disk in other runs stay, since it now runs in memory.",
                "muted",
            )
        st.button("Delete everything", on_click=clear)
