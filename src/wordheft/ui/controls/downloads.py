"""Download buttons.

Streamlit's own takes its file from the run that drew it, which may be older than what the user has just
done. So a click here asks for a new run, which makes the file and has the browser fetch it.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.project.jobs import OUT_OF_MEMORY
from wordheft.project.project import Project, titles_of
from wordheft.project.saving import ENDING, write_project
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ui.controls.widgets import say
from wordheft.ui.live.exchange import deliver

_WANTED = "wanted-downloads"


def file_name(*parts: str) -> str:
    return re.sub(r"\W+", "-", " ".join(parts).lower()).strip("-")[:80]


def download(label: str, make: Callable[[], str | bytes], name: str, key: str, **options: Any) -> None:
    """The file is made only when asked for."""
    wanted = st.session_state.setdefault(_WANTED, set())
    st.button(label, key=key, on_click=wanted.add, args=(key,), **{"icon": ":material/download:", **options})
    if key not in wanted:
        return
    try:
        deliver(name, make())
    except WordheftError as error:
        say(str(error), "problem")
    except MemoryError:
        say(OUT_OF_MEMORY, "problem")
    except Exception:
        wanted.discard(key)
        raise
    # Not before, since a click in the meantime stops this run, and the next one must make the file.
    wanted.discard(key)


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
