"""Where a document's sentences start. In doubt a sentence goes on, since a quote had better be too long."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from wordheft.arrays import offsets_of
from wordheft.memo import memoised
from wordheft.text.units.vocabulary import Vocabulary

# Titles, and the like of cf., which always have something after them.
_LEADING = (
    r"Mrs?|Ms|Dr|vs|cf|viz|e\.g|i\.e|bzw|vgl"
    "|Prof|Sra|Gen|Gov|Sen|Rep|Rev|Col|Capt|Maj|Adm|Lieut|Hon|Pres|Amb|Messrs|Mme|Mlle|Ste"
)
# Also initials, short words such as St., and the v. of Roe v. Wade. Their full stop seldom ends a sentence.
# The small letters that are missing often do end one: units, and the Polish r. after a year.
ABBREVIATED = rf"\p{{Lu}}|[a-fi-knopqt-z]|[A-Z][b-df-hj-np-tv-xz]{{1,3}}|{_LEADING}"
_ENDS_NONE = regex.compile(rf"(?r)(?<![\w.])(?:{_LEADING}|z\. ?B|d\. ?h|u\. ?a|sog|ca|av|apr)$")
# After these, and after an ordinal such as the German 3., only a word like “The” starts a sentence.
_MAY_END = regex.compile(
    rf"(?r)(?<![\w'’])(?:{ABBREVIATED}|[\p{{Ll}}\p{{Arabic}}]|[b-df-hj-np-tv-xz]{{2,4}}|[IVX]+|(?<![.,])\d{{1,3}}"
    r"|etc|usw|inkl|approx|Inc|Corp|Co|Dept|Abg|Abs|Mio|ул|им)$"
)
_BEFORE_NUMBER = regex.compile(r"(?r)(?<!\w)\p{L}{1,4}$")
_CLOSING = r"""(?:["'”’“‘»«)\]」』）]|\[\d+\]|[ \xa0\u202f]»(?!\w))*+"""
_STOP = "[.!?…؟۔।։።]"
_CANDIDATE = regex.compile(
    rf"(?P<stop>{_STOP}(?<!{_STOP}.){_STOP}*+){_CLOSING}\s++"
    r"|(?P<sure>[。！？][。！？”’」』）]*+|؟(?=\w))\s*+"
    # Minutes put applause on a line of its own, even in the midst of a sentence.
    r"|(?P<aside>(?:\n\s*+\([^\n]{0,500}\)[ \t]*(?=\n))+\s*+)"
    r"|[\n\r]\s*+"
)
_OPENING = regex.compile(
    r"""["'“‘„»«(\[¿¡ –—-]{0,4}"""
    r"(?:(?P<small>\p{Ll}(?!\p{Lu})|[.;/!?]|,(?!,))|(?P<digit>\d)|(?P<initial>\p{Lu}\.))?"
)
_LIST_NUMBER = regex.compile(r"\s*\(?\d{1,3}")
_RUNS_ON = regex.compile(r"(?r)[,;،，、–—-][ \t]*$")
_LONGEST_WORD = 12
# A long text is cut a stretch at a time, as it is needed, with a look beyond both its ends.
_STRETCH, _MARGIN = 10_000, 1000


@dataclass(frozen=True, eq=False)
class Sentences:
    vocabulary: Vocabulary
    document: int
    text: str

    def edges_within(self, first: int, last: int) -> list[int]:
        """Where sentences start, and where the text ends, from one character up to and with another."""
        if last <= 0 or first >= len(self.text):
            return [0 if last <= 0 else len(self.text)]
        stretches = range(max(first, 0) // _STRETCH, min(last, len(self.text)) // _STRETCH + 1)
        edges = (0, *(start for each in stretches for start in self._starts_in(each)), len(self.text))
        return [edge for edge in edges if first <= edge <= last]

    @memoised(8)
    def _starts_in(self, stretch: int) -> list[int]:
        first, stop = stretch * _STRETCH, min((stretch + 1) * _STRETCH, len(self.text))
        starts = [0]
        for found in _CANDIDATE.finditer(self.text, max(first - _MARGIN, 0), stop + _MARGIN):
            if found.start() and found.end() < stop and self._ends(found, starts[-1]):
                starts.append(found.end())
        return [start for start in starts[1:] if start >= first]

    def _ends(self, found: regex.Match[str], start: int) -> bool:
        """`start` is that of the sentence so far."""
        text, (at, after), stop = self.text, found.span(), found["stop"]
        opening = _OPENING.match(text, after)
        next_is = opening and opening.lastgroup

        def follows(pattern: regex.Pattern[str]) -> bool:
            return bool(pattern.search(text, max(at - _LONGEST_WORD, 0), at))

        if not stop:
            goes_on = found["aside"] or next_is == "small" or follows(_RUNS_ON)
            return bool(found["sure"] or (not goes_on and self._block_ends[self._piece_at(after - 1)]))
        if found[0].count("\n") > 1:
            return True
        is_enclosed = found[0].rstrip() != stop
        if stop == ".":
            if follows(_ENDS_NONE) or _LIST_NUMBER.fullmatch(text, start, at):
                return False
            is_doubtful = follows(_MAY_END) or (next_is == "digit" and follows(_BEFORE_NUMBER))
        elif stop.endswith(("..", "…")) and "\n" not in found[0]:
            return False
        else:
            is_doubtful = is_enclosed
        if is_doubtful and not ("\n" in found[0] and is_enclosed):
            return next_is != "initial" and self._opens_sentence(after)
        # Some write without capitals.
        return next_is != "small" or (not is_enclosed and text[start].islower() and text[after].islower())

    # What follows takes longer, and most texts never need it.

    @cached_property
    def _pieces(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        pieces = self.vocabulary.stream.pieces
        ids, starts = pieces.of(range(self.document, self.document + 1))
        return ids, starts, offsets_of(pieces.n_characters[ids])

    def _piece_at(self, character: int) -> int:
        ids, _, characters_before = self._pieces
        return min(int(characters_before.searchsorted(character, side="right")), len(ids)) - 1

    def _opens_sentence(self, character: int) -> bool:
        piece = self._pieces[0][self._piece_at(character)]
        return bool(
            self.vocabulary.stream.line_breaks.starts_sentence(piece, self.vocabulary.function_pieces)
        )

    @cached_property
    def _block_ends(self) -> np.ndarray:
        (ids, starts, _), function_pieces = self._pieces, self.vocabulary.function_pieces
        block_ends = self.vocabulary.stream.line_breaks.block_ends
        # Without the function words, a full line runs on into “I” or “The” too.
        unknown = np.broadcast_to(False, function_pieces.shape)
        return np.asarray(block_ends(ids, starts, function_pieces) & block_ends(ids, starts, unknown))
