"""While the browser loads Streamlit's page, the server gets ready for its first run."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Event, Thread

from wordheft.ui.streamlit_internals import is_serving

_POLL_SECONDS = 0.01
# At Python's usual 5 ms, each piece of a file that the browser asks for would wait for the imports.
_SWITCH_SECONDS = 0.0002


@contextmanager
def warming_up() -> Iterator[None]:
    has_stopped = Event()

    def once_serving() -> None:
        # Components register as they are imported, which needs a running server.
        while not has_stopped.wait(_POLL_SECONDS):
            if is_serving():
                _warm_up()
                return

    Thread(target=once_serving, name="wordheft-warm-up", daemon=True).start()
    try:
        yield
    finally:
        has_stopped.set()


def _warm_up() -> None:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Modules live as long as the process, so looking for garbage among them is lost time.
    gc.disable()
    try:
        # First the module that a run imports first, so that an early run waits for it.
        import_module("wordheft.ui.app")
        import_module("wordheft.project.start").start()
        import_module("wordheft.ui.pages.keywords.page")
    finally:
        gc.freeze()
        gc.enable()
        sys.setswitchinterval(usual)
