"""How much a corpus may hold, and the two ways in which reading can fail."""

from collections.abc import Callable
from dataclasses import dataclass

from wordheft.environment import positive_number
from wordheft.errors import WordheftError

MAX_DOCUMENTS = 1_000_000
DEFAULT_MAX_TEXT_MB = 1000


class LimitError(WordheftError):
    """The input as a whole is too much, so none of it is loaded."""


class UnreadableError(Exception):
    """One file is skipped and the rest loads. The message is the reason."""


def max_text_bytes() -> int:
    return round(positive_number("WORDHEFT_MAX_TEXT_MB", DEFAULT_MAX_TEXT_MB) * 1e6)


def check_documents(count: int, way_out: str = "load fewer files or rows") -> None:
    if count > MAX_DOCUMENTS:
        raise LimitError(f"That makes more than the limit of {MAX_DOCUMENTS:,} documents; {way_out}.")


@dataclass
class Budget:
    """A running total of bytes of text and of documents."""

    limit: int
    size: int = 0
    documents: int = 0
    report: Callable[[int], None] | None = None  # is told each new size, to show progress within a file

    def check(self, size: int = 0, documents: int = 0) -> None:
        """Refuse if this much more would not fit."""
        if self.size + size > self.limit:
            limit = f"{self.limit / 1e9:g} GB" if self.limit >= 1e9 else f"{self.limit / 1e6:g} MB"
            raise LimitError(
                f"Unpacked, that is more than the limit of {limit} of text; load less, "
                "or have whoever runs wordheft raise WORDHEFT_MAX_TEXT_MB."
            )
        check_documents(self.documents + documents)

    def spend(self, size: int = 0, documents: int = 0) -> None:
        self.check(size, documents)
        self.size += size
        self.documents += documents
        if self.report:
            self.report(self.size)
