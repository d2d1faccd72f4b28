"""Where this server keeps its visitors' work, and the threads that write it and tidy up."""

from __future__ import annotations

import atexit
import logging
import os
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock, Thread

import streamlit as st
from platformdirs import user_data_path

from wordheft.memory import release_memory
from wordheft.project.data_folder import DataFolder
from wordheft.project.recent_projects import RecentProjects
from wordheft.project.store import Store
from wordheft.ui.hosts import IN_MEMORY, is_for_others
from wordheft.ui.streamlit_internals import forget_closed_tabs

_SAVE_SECONDS, _SWEEP_SECONDS = 0.5, 5
_starting = Lock()


def serves_others() -> bool:
    return is_for_others(st.get_option("server.address"), st.get_option("server.allowedHosts"))


def chosen_folder() -> Path | None:
    if IN_MEMORY in sys.argv:
        return None
    if named := os.environ.get("WORDHEFT_DATA_DIR", "").strip():
        return Path(os.path.abspath(os.path.expanduser(named)))
    return None if serves_others() else user_data_path("wordheft", appauthor=False)


def projects() -> RecentProjects:
    with _starting:
        return _projects()


@cache
def _projects() -> RecentProjects:
    folder = chosen_folder()
    recent = RecentProjects(Store(), DataFolder(folder) if folder else None)

    def sweep() -> None:
        if any([recent.sweep(), forget_closed_tabs()]):
            release_memory()

    _repeat(recent.save_changes, _SAVE_SECONDS)
    # Apart from that, since a long write must not hold up the news of a deletion.
    _repeat(recent.store.refresh_tabs, _SAVE_SECONDS)
    _repeat(sweep, _SWEEP_SECONDS)
    atexit.register(recent.save_changes)
    return recent


def _repeat(task: Callable[[], None], seconds: float) -> None:
    def loop() -> None:
        while True:
            time.sleep(seconds)
            try:
                task()
            except Exception:  # one fault must not end the saving of everyone's work
                logging.getLogger(__name__).exception("wordheft could not %s", task.__name__)

    Thread(target=loop, name=f"wordheft-{task.__name__}", daemon=True).start()


def how_work_is_kept() -> str:
    if not projects().folder:
        return (
            "Work here is temporary. Your files stay in the server's memory, for this browser alone, until "
            f"it stops, or for at most {projects().store.hours:g} hours after you close the page."
        )
    place = "the server" if serves_others() else "this computer"
    return f"Your work saves itself on {place}, for this browser alone."
