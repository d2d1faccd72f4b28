"""Tell the line breaks that end a heading or a paragraph from those that only wrap prose."""

import numpy as np
import pyarrow.compute as pc

from wordheft.arrays import matching, to_numpy
from wordheft.text.tokens.pieces import Pieces

# In characters: prose is not wrapped wider than the one, and hardly ever narrower than the other.
_WIDEST_WRAP = 160
_NARROWEST_WRAP = 30
# In proportional type, full lines differ this much in their number of characters.
_FULL_LINE = 0.8
_LINES_AROUND = 3
_LONG_WORD = 20


class LineBreaks:
    """What each distinct piece tells about lines."""

    def __init__(self, pieces: Pieces) -> None:
        texts = pieces.texts
        spaced = np.flatnonzero(matching(texts, r"[\t-\r]"))

        def spaced_like(pattern: str) -> np.ndarray:
            found = np.zeros(len(texts), bool)
            found[spaced] = matching(texts.take(spaced), pattern)
            return found

        self._ends_block = spaced_like(r"\n[ \t\r]*\n|\r[ \t]*\r[ \t]*$|\S *\t[ \t]*$")
        self._ends_line = spaced_like(r"[\n-\r]")
        self._is_hyphenated = spaced_like(r"[\n-\r][ \t]*[^\x00- ]")
        initials = pc.utf8_slice_codeunits(texts, 0, 1)
        self._is_lower = to_numpy(pc.utf8_is_lower(initials))
        self._is_upper = to_numpy(pc.utf8_is_upper(initials))
        # In a byte each, since all lines that are wider than any wrap count alike.
        self._widths = np.minimum(pieces.n_characters, _WIDEST_WRAP + 1).astype(np.uint8)

    def starts_sentence(self, ids: np.ndarray, is_function_word: np.ndarray) -> np.ndarray:
        """As "The" or "We" with a capital does."""
        return is_function_word[ids] & self._is_upper[ids]

    def block_ends(self, ids: np.ndarray, starts: np.ndarray, is_function_word: np.ndarray) -> np.ndarray:
        """Whether a heading, a paragraph or a table cell ends after each piece of a run of documents."""
        ends = self._ends_block.take(ids)
        ends[starts[starts > 0] - 1] = True
        last = np.flatnonzero(ends | self._ends_line.take(ids))
        if len(last) < 2:
            return ends
        widths = np.add.reduceat(self._widths.take(ids), np.append(0, last[:-1] + 1), dtype=np.int32)
        documents = np.searchsorted(starts, last, side="right")
        widest = widths.copy()
        for n in range(1, _LINES_AROUND + 1):
            together = documents[n:] == documents[:-n]
            widest[n:] = np.maximum(widest[n:], widths[:-n] * together)
            widest[:-n] = np.maximum(widest[:-n], widths[n:] * together)
        last, width, below, widest = last[:-1], widths[:-1], widths[1:], widest[:-1]
        before, after = ids[last], ids[last + 1]

        # Wrapping breaks a line only when the next word does not fit on it.
        needed = width + np.minimum(self._widths[after], _LONG_WORD)
        is_full = (needed >= np.maximum(_NARROWEST_WRAP, _FULL_LINE * widest)) & (widest <= _WIDEST_WRAP)
        runs_on = self._is_lower[after] | (is_function_word[before] & ~self._is_upper[before])
        # A line that has no stop before a new sentence was a title.
        starts_sentence = self.starts_sentence(after, is_function_word)
        wraps = (runs_on | (is_full & ~starts_sentence)) & (np.maximum(width, below) <= _WIDEST_WRAP)
        ends[last] |= ~(wraps | self._is_hyphenated[before])
        return ends
