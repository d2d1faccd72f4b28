"""Where a document's sentences start. In doubt a sentence goes on, since a quote had better be too long."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from wordheft.arrays import offsets_of
from wordheft.text.units.vocabulary import Vocabulary

# Titles, and the like of cf., which always have something after them.
_LEADING = (
    r"Mrs?|Ms|Dr|vs|cf|viz|e\.g|i\.e|bzw|vgl"
    "|Prof|Sra|Gen|Gov|Sen|Rep|Rev|Col|Capt|Maj|Adm|Lieut|Hon|Pres|Amb|Messrs|Mme|Mlle|Ste"
)
# Also initials, short words such as St., and the v. of Roe v. Wade. Their full stop seldom ends a sentence.
# The small letters that are missing often do end one: units, and the Polish r. after a year.
ABBREVIATED = rf"\p{{Lu}}|[a-fi-knopqt-z]|[A-Z][b-df-hj-np-tv-xz]{{1,3}}|{_LEADING}"
_ENDS_NONE = regex.compile(rf"(?r)(?<![\w.])(?:{_LEADING}|z\. ?B|d\. ?h|u\. ?a|sog|ca)$")
# After these, and after an ordinal such as the German 3., only a word like “The” starts a sentence.
_MAY_END = regex.compile(
    rf"(?r)(?<![\w'’])(?:{ABBREVIATED}|[\p{{Ll}}\p{{Arabic}}]|[b-df-hj-np-tv-xz]{{2,4}}|[IVX]+|(?<![.,])\d{{1,3}}"
    r"|etc|usw|inkl|approx|Inc|Corp|Co|Dept|Abg|Abs|Mio|ул|им)$"
)
_BEFORE_NUMBER = regex.compile(r"(?r)(?<!\w)(?:\p{Lu}\p{Ll}{1,3}|no|art|fig|vol|p)$")
_CLOSING = r"""(?:["'”’“‘»«)\]」』）]|\[\d+\]|[ \xa0\u202f]»(?!\w))*+"""
_CANDIDATE = regex.compile(
    rf"""(?P<stop>[.!?…؟۔।։።]++){_CLOSING}\s++|(?P<sure>[。！？][。！？”’」』）]*+|؟(?=\w))\s*+|[\n\r]\s*+"""
)
_OPENING = regex.compile(
    r"""["'“‘„»«(\[¿¡ ]{0,4}(?:(?P<small>\p{Ll}(?!\p{Lu})|[.,;])|(?P<digit>\d)|(?P<initial>\p{Lu}\.))?"""
)
_LIST_NUMBER = regex.compile(r"\(?\d{1,3}")
_RUNS_ON = regex.compile(r"(?r)[,;،，、–—-][ \t]*$")
_LONGEST_WORD = 12


def sentence_starts(vocabulary: Vocabulary, document: int, text: str) -> list[int]:
    """The first is 0, and the last is the end of the text."""
    return [0, *_Cutter(vocabulary, document, text).starts(), len(text)]


@dataclass
class _Cutter:
    vocabulary: Vocabulary
    document: int
    text: str

    def starts(self) -> Iterator[int]:
        start = len(self.text) - len(self.text.lstrip())
        for found in _CANDIDATE.finditer(self.text, start):
            if found.end() < len(self.text) and self._ends(found, start):
                yield (start := found.end())

    def _ends(self, found: regex.Match[str], start: int) -> bool:
        text, (at, after) = self.text, found.span()
        opening = _OPENING.match(text, after)
        assert opening

        def follows(pattern: regex.Pattern[str]) -> bool:
            return bool(pattern.search(text, max(at - _LONGEST_WORD, 0), at))

        if found["sure"]:
            return True
        if not found["stop"]:
            return not follows(_RUNS_ON) and self._ends_block(after, opening.lastgroup == "small")
        if found[0].count("\n") > 1:
            return True
        is_plain = found[0].rstrip() == found["stop"]
        if found["stop"] == ".":
            if follows(_ENDS_NONE) or _LIST_NUMBER.fullmatch(text, start, at):
                return False
            if opening["digit"] and follows(_BEFORE_NUMBER):
                return False
            if follows(_MAY_END):
                return not opening["initial"] and self._opens_sentence(after)
        # Some write without capitals.
        return not opening["small"] or (is_plain and text[start].islower() and text[after].islower())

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

    def _ends_block(self, character: int, is_before_small: bool) -> bool:
        return not is_before_small and bool(self._block_ends[self._piece_at(character - 1)])

    @cached_property
    def _block_ends(self) -> np.ndarray:
        (ids, starts, _), function_pieces = self._pieces, self.vocabulary.function_pieces
        block_ends = self.vocabulary.stream.line_breaks.block_ends
        # Without the function words, a full line runs on into “I” or “The” too.
        unknown = np.broadcast_to(False, function_pieces.shape)
        return np.asarray(block_ends(ids, starts, function_pieces) & block_ends(ids, starts, unknown))
