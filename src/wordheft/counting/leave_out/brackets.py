"""Text in round or square brackets, such as (Applause) or [inaudible]."""

import regex

# A bracket that is not closed within this many characters, or in its paragraph, is taken for a stray one.
_LONGEST = 2000
_PLAIN = r"(?:[^()\[\]（）【】\n]|\n(?![ \t\r]*\n))"


def _nested(depth: int) -> str:
    inner = f"(?:{_PLAIN}|{_nested(depth - 1)})" if depth else _PLAIN
    return rf"[(\[（【]{inner}{{0,{_LONGEST}}}+[)\]）】]"


_BRACKETS = regex.compile(_nested(2))


def in_brackets(text: str) -> list[tuple[int, int]]:
    spans = (found.span() for found in _BRACKETS.finditer(text))
    # The brackets of "colo(u)r" are part of a word.
    return [(a, b) for a, b in spans if not (text[a - 1 : a].islower() and text[b : b + 1].islower())]
