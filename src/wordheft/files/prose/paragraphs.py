"""A text, gathered piece by piece."""

from wordheft.files.arrow_text import BREAK
from wordheft.files.limits import Budget


class Paragraphs:
    """An inset, such as a note or a text box, is stored in mid-sentence, and must not cut that sentence."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._body: list[str] = []
        self._notes: list[str] = []
        # For the text and each open inset: the pieces of its open paragraph, and where its paragraphs go.
        self._open: list[tuple[list[str], list[str]]] = [([], self._body)]

    def add(self, piece: str) -> None:
        self._budget.spend(len(piece))
        self._open[-1][0].append(piece)

    def end(self) -> None:
        pieces, finished = self._open[-1]
        if paragraph := "".join(pieces).strip():
            finished.append(paragraph)
        pieces.clear()

    def open_inset(self, *, is_note: bool) -> None:
        """Notes follow the whole text; a box comes before the paragraph that holds it."""
        self._open.append(([], self._notes if is_note else self._open[-1][1]))

    def close_inset(self) -> None:
        self.end()
        self._open.pop()

    def text(self) -> str:
        while self._open:
            self.close_inset()
        return BREAK.join(self._body + self._notes)
