"""Download buttons.

Streamlit's own takes its file from the run that drew it, which may be older than what the user has just
done. So a click here asks for a new run, which makes the file and has the browser fetch it.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from wordheft.errors import WordheftError
from wordheft.export.result_files import spreadsheet
from wordheft.memory import why_no_memory
from wordheft.progress import Progress, part_of, silent
from wordheft.project.jobs import OUT_OF_MEMORY
from wordheft.project.project import Project, titles_of
from wordheft.project.saving import ENDING, write_project
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ranking.ranking import takes_long
from wordheft.ui.controls.widgets import say
from wordheft.ui.live.exchange import deliver

_WANTED = "wanted-downloads"


def file_name(*parts: str) -> str:
    return re.sub(r"\W+", "-", " ".join(parts).lower()).strip("-")[:80]


def download(label: str, make: Callable[[], str | bytes], name: str, key: str, **options: Any) -> None:
    """The file is made only when asked for."""
    if key not in (wanted := _button(label, key, **options)):
        return
    try:
        deliver(name, make())
    except WordheftError as error:
        say(str(error), "problem")
    except MemoryError as error:
        say(why_no_memory(error, OUT_OF_MEMORY), "problem")
    except Exception:
        wanted.discard(key)
        raise
    # Not before, since a click in the meantime stops this run, and the next one must make the file.
    wanted.discard(key)


def table_download(
    session: Session, label: str, make: Callable[[Progress], pd.DataFrame], name: str, key: str
) -> None:
    """A CSV. On a large corpus it is made by a job, which shows progress and can be cancelled."""

    def file(progress: Progress) -> bytes:
        return spreadsheet(make(part_of(progress, 0, 0.5)), part_of(progress, 0.5, 1))

    if not takes_long(session.counts):
        download(label, lambda: file(silent), name, key)
    elif key in (wanted := _button(label, key)):
        wanted.discard(key)
        session.jobs.add(lambda progress: deliver(name, file(progress)))
        st.rerun()


def _button(label: str, key: str, **options: Any) -> set[str]:
    """The keys of those that have been clicked."""
    wanted = st.session_state.setdefault(_WANTED, set())
    st.button(label, key=key, on_click=wanted.add, args=(key,), **{"icon": ":material/download:", **options})
    return wanted


def project_file_name(project: Project) -> str:
    return f"{file_name(titles_of(project).corpus) or 'project'}{ENDING}"


def save_project_button(session: Session, **options: Any) -> None:
    download(
        "Save project",
        lambda: write_project(session.project, replace(session.view, page=HOME)),
        project_file_name(session.project),
        "save-project",
        **options,
    )
