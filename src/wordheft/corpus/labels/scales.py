"""Points on a scale that come with words, as in “5 - Excellent” or “Excellent (5)”."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import regex

from wordheft.corpus.labels.dates import is_month

_NUMBER, _WORDS = r"(?P<number>[-+−]?(?:100|[0-9]{1,2})(?:[.,][0-9])?)", r"(?P<words>\pL\D*?)"
_SET_OFF = regex.compile(
    rf"[(\[]{_NUMBER}[)\]]\s*{_WORDS}"
    rf"|{_NUMBER}(?:\s*[-–—=:(\[]\s*|[.)]\s+){_WORDS}"
    rf"|{_WORDS}\s*[(\[]{_NUMBER}[)\]]"
    rf"|{_WORDS}(?:\s*[-–—]\s+|\s*[=:]\s*){_NUMBER}"
    rf"|{_NUMBER}\s*(?i:stars?|out of \d+(?: stars)?|[★⭐])"
)
_NUMBER_FIRST, _NUMBER_LAST = regex.compile(rf"{_NUMBER}\s+{_WORDS}"), regex.compile(rf"{_WORDS}\s+{_NUMBER}")
_BOUND = regex.compile(r"\b(?:than|under|over|below|above|before|after)\b", regex.I)
# “2 weeks” is more than “3 days”, and “2 billion” more than 700.
_UNIT = regex.compile(
    r"\d\s*(?:(?:second|min(?:ute)?|hour|hr|day|week|month|year|yr|hundred|thousand|[mb]illion|[kmg]b?|k[gm])s?"
    r"|(?:stunde|tag|woche|monat|jahr)e?n?|(?:heure|jour|semaine|an|hora|día|semana|año)s?|mois|mes(?:es)?)\b",
    regex.I,
)
_LONGEST, _HIGHEST_UNMARKED = 120, 10
# From 0 to 10. A longer list of numbers with words is one of codes, such as “47 - Marketing”.
MOST_POINTS = 11


class ScalePoint(NamedTuple):
    number: float
    wording: str  # only its letters, in lower case


def scale_point(text: str, shape: regex.Pattern = _SET_OFF) -> ScalePoint | None:
    """By default only where a sign or a bracket sets the number off from its words."""
    if len(text) > _LONGEST or not (found := shape.fullmatch(text.strip())):
        return None
    wording = "".join(filter(str.isalpha, found["words"] or "")).casefold()
    number = float(found["number"].replace(",", ".").replace("−", "-"))
    return None if is_month(wording) else ScalePoint(number, wording)


def scale_points(texts: Mapping[int, str], has_bare_numbers: bool) -> dict[int, ScalePoint]:
    """The points among those of a label's values that are no bare numbers, by their places."""
    points = {place: point for place, text in texts.items() if (point := scale_point(text))}
    # “Wave 2” is a name, but “Excellent 5” beside 2, 3 and 4 is the end of a scale.
    shapes = (_NUMBER_FIRST, _NUMBER_LAST) if has_bare_numbers else (_NUMBER_FIRST,)
    unmarked = {
        place: point
        for place, text in texts.items()
        for shape in shapes
        if place not in points and (point := scale_point(text, shape)) and _is_plain(text)
    }
    wordings = wordings_by_number(unmarked)
    return points | {
        place: point
        for place, point in unmarked.items()
        if abs(point.number) <= _HIGHEST_UNMARKED and len(wordings[point.number]) == 1
    }


def _is_plain(text: str) -> bool:
    return not (_BOUND.search(text) or _UNIT.search(text))


def wordings_by_number(points: Mapping[int, ScalePoint]) -> dict[float, list[str]]:
    wordings = defaultdict(set)
    for number, wording in points.values():
        wordings[number].add(wording)
    return {number: sorted(own - {""}) for number, own in wordings.items()}
