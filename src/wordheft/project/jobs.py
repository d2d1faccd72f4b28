"""Work that a visitor has asked for, and what there is to say of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock

from wordheft.errors import WordheftError
from wordheft.files.sources import Upload
from wordheft.memory import why_no_memory
from wordheft.progress import Progress, silent
from wordheft.project.project_files import NO_FILES, Files

Job = Callable[[Progress], object]
CANCELLED = "That was cancelled."
OUT_OF_MEMORY = (
    "There is not enough memory for that. Your earlier work is as it was. Try fewer or smaller files, "
    "or single words in place of phrases, or close other programs and tabs."
)


@dataclass(frozen=True)
class Notice:
    text: str
    is_problem: bool = False
    # A button's label, and what it does.
    offer: tuple[str, Callable[[], None]] | None = None
    # The page that shows what it tells of. Every other page offers the way there.
    page: str = ""


@dataclass(frozen=True)
class Arrival:
    """What was uploaded together: files that have been read, and the settings that apply to them."""

    files: Files = NO_FILES
    recipe: Upload | None = None
    reference: Upload | None = None


class Jobs:
    """They wait for the page, where their progress can show, and are done in order."""

    def __init__(self) -> None:
        self._waiting: list[Job] = []
        # After a reload, the old connection's run may still be at work.
        self.lock = Lock()
        # What there is to say of the latest ones.
        self.notice: Notice | None = None
        # It waits until the user says which project it belongs to.
        self.arrival: Arrival | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, job: Job) -> None:
        self._waiting.append(job)

    @property
    def first(self) -> Job | None:
        """The one that is being done, or is next."""
        return next(iter(self._waiting), None)

    def cancel(self, job: Job | None) -> bool:
        """A job that a click has interrupted would start again. False if it had ended just before."""
        with self.lock:
            if job not in self._waiting:
                return False
            self._waiting.remove(job)
            self.notice = Notice(CANCELLED)
            return True

    def run(self, progress: Progress = silent) -> None:
        with self.lock:
            while self._waiting:
                try:
                    self._waiting[0](progress)
                except WordheftError as error:
                    self.notice = Notice(f"{error} Nothing was changed.", is_problem=True)
                except MemoryError as error:
                    self.notice = Notice(why_no_memory(error, OUT_OF_MEMORY), is_problem=True)
                except Exception:
                    self._waiting.pop(0)
                    raise
                # Not before, since a click in the meantime interrupts the job, which then starts again.
                self._waiting.pop(0)
