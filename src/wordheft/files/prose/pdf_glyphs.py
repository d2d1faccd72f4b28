"""A line put together again from where its glyphs are drawn.

PDFium's own order fails for two kinds of line: those with accents that are drawn apart from their letters,
as LaTeX draws them, and those that run from right to left.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

_ACCENTS = dict(
    zip(
        "`´^ˆ~˜¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_DOTLESS = {"ı": "i", "ȷ": "j"}
_ALEFS = "اأإآ"
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
LOOSE_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}]")
_TURNED_BRACKETS = re.compile(r"\)(?=\w)([^()]*)\((?!\w)")
_WORD_GAP = 0.15  # of a glyph's height
# In a string of directions: L and R for letters, N for digits, and a space for the rest.
_LEFT_TO_RIGHT_RUN = re.compile(r"L[LN ]*[LN]|N[LN]+")
_RIGHT_TO_LEFT_RUN = re.compile(r"R[RN ]*R")


@dataclass(slots=True, eq=False)
class Glyph:
    text: str
    left: float
    right: float
    height: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


def line_text(glyphs: Sequence[Glyph]) -> str:
    """The glyphs come in PDFium's order, with the spaces that it has added as glyphs of no width."""
    if not any(RIGHT_TO_LEFT.match(glyph.text) for glyph in glyphs):
        return _with_accents(glyphs)
    glyphs = _ligatures_joined(glyphs)
    word_of = dict(zip(glyphs, accumulate(int(glyph.text.isspace()) for glyph in glyphs), strict=True))
    marks = {glyph for glyph in glyphs if unicodedata.category(glyph.text[0]) == "Mn"}
    placed = _place(marks, glyphs, anywhere=True)
    drawn = [glyph for glyph in glyphs if glyph not in placed and not _is_added_space(glyph)]
    text = "".join(_in_reading_order(_spaced(sorted(drawn, key=lambda glyph: glyph.middle), word_of)))
    return " ".join(_TURNED_BRACKETS.sub(r" (\1)", text).split())


def _is_added_space(glyph: Glyph) -> bool:
    return glyph.text.isspace() and glyph.left == glyph.right


def _are_apart(first: Glyph, second: Glyph) -> bool:
    return second.left - first.right > _WORD_GAP * max(first.height, second.height)


def _with_accents(glyphs: Sequence[Glyph]) -> str:
    placed = _place({glyph for glyph in glyphs if glyph.text in _ACCENTS}, glyphs, anywhere=False)
    texts = []
    runs = [list(run) for _, run in groupby(glyphs, lambda glyph: glyph in placed or _is_added_space(glyph))]
    for before, run, after in zip([[], *runs], runs, [*runs[1:], []], strict=False):
        if placed.isdisjoint(run):
            texts += [glyph.text for glyph in run]
        # PDFium moves a raised accent along the line and sets spaces around it, even inside a word.
        elif before and after and _are_apart(before[-1], after[0]):
            texts.append(" ")
    return "".join(texts).strip()


def _place(marks: set[Glyph], glyphs: Sequence[Glyph], *, anywhere: bool) -> set[Glyph]:
    """Add each mark to the letter that it stands over, or to the nearest one. Returns those placed."""
    letters = [glyph for glyph in glyphs if glyph.text[0].isalpha() and glyph not in marks]
    letters.sort(key=lambda letter: letter.left)
    placed = set()
    for mark in (glyph for glyph in glyphs if letters and glyph in marks):
        at = bisect_right(letters, mark.middle, key=lambda letter: letter.left)
        letter = min(letters[max(at - 2, 0) : at + 1], key=lambda letter: abs(letter.middle - mark.middle))
        if anywhere or letter.left < mark.middle < letter.right:
            accented = _DOTLESS.get(letter.text, letter.text) + _ACCENTS.get(mark.text, mark.text)
            letter.text = unicodedata.normalize("NFC", accented)
            placed.add(mark)
    return placed


def _ligatures_joined(glyphs: Sequence[Glyph]) -> list[Glyph]:
    """The letters of a ligature share one box. PDFium reverses them with the rest of the line."""
    joined = []
    for (left, right, height), run in groupby(glyphs, lambda glyph: (glyph.left, glyph.right, glyph.height)):
        text = "".join(glyph.text for glyph in run)
        is_lam_alef = len(text) == 2 and text[0] == "ل" and text[1] in _ALEFS
        joined.append(
            Glyph(text[::-1] if RIGHT_TO_LEFT.match(text) and not is_lam_alef else text, left, right, height)
        )
    return joined


def _spaced(from_left: Sequence[Glyph], word_of: Mapping[Glyph, int]) -> list[str]:
    """Neither sign of a space is enough alone: some boxes are narrow, and PDFium adds spaces at marks."""
    texts = [glyph.text for glyph in from_left[:1]]
    for before, glyph in pairwise(from_left):
        is_new_word = word_of[before] != word_of[glyph] and _are_apart(before, glyph)
        texts += [" ", glyph.text] if is_new_word else [glyph.text]
    return texts


def _in_reading_order(from_left: list[str]) -> list[str]:
    directions = "".join(map(_direction, from_left))
    if directions.count("R") >= directions.count("L"):
        return _from_the_right(from_left)
    for run in _RIGHT_TO_LEFT_RUN.finditer(directions):
        from_left[run.start() : run.end()] = _from_the_right(from_left[run.start() : run.end()])
    return from_left


def _from_the_right(from_left: list[str]) -> list[str]:
    """Numbers and Latin words keep their own direction."""
    texts = from_left.copy()
    for run in _LEFT_TO_RIGHT_RUN.finditer("".join(map(_direction, texts))):
        texts[run.start() : run.end()] = reversed(texts[run.start() : run.end()])
    return texts[::-1]


def _direction(text: str) -> str:
    kind = unicodedata.bidirectional(text[0])
    return {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N"}.get(kind, " ")
