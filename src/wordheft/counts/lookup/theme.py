"""A theme: a name for some words, phrases and wildcards."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from wordheft.errors import WordheftError

MOST_THEMES, MOST_THEME_WORDS = 30, 100
LONGEST_NAME, LONGEST_ENTRY = 60, 200


@dataclass(frozen=True)
class Theme:
    """Blanks are tidied, and a word that is given twice is kept once."""

    name: str
    words: tuple[str, ...]

    def __post_init__(self) -> None:
        name = _checked_name(self.name)
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "words", _checked_words(name, self.words))


def _tidy(text: str) -> str:
    # No workbook can hold a control character, or the half of an emoji that a browser may send.
    return " ".join(re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text).split())


def _checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise WordheftError(f"A theme's name is text, such as “Bags”, not {type(name).__name__}.")
    if not (name := _tidy(name)):
        raise WordheftError("A theme has no name; give it one, such as “Bags”.")
    if len(name) > LONGEST_NAME:
        raise WordheftError(
            f"A theme's name has at most {LONGEST_NAME} characters; shorten “{name[:LONGEST_NAME]}…”."
        )
    return name


def _checked_words(name: str, words: object) -> tuple[str, ...]:
    listed = list(words) if isinstance(words, Iterable) and not isinstance(words, str | Mapping) else None
    if listed is None or not all(isinstance(word, str) for word in listed):
        raise WordheftError(f'Give the words of the theme “{name}” as a list, such as ["bag", "luggage"].')
    entries = tuple(dict.fromkeys(filter(None, map(_tidy, listed))))
    if not entries:
        raise WordheftError(f"The theme “{name}” has no words; give it at least one.")
    if len(entries) > MOST_THEME_WORDS:
        raise WordheftError(
            f"The theme “{name}” has {len(entries):,} words and phrases, and at most {MOST_THEME_WORDS} can "
            "be taken; let a wildcard such as bag* stand for several."
        )
    if len(longest := max(entries, key=len)) > LONGEST_ENTRY:
        raise WordheftError(
            f"A phrase of a theme has at most {LONGEST_ENTRY} characters; shorten “{longest[:40]}…”, "
            "or put commas between its words."
        )
    return entries


def typed_entries(typed: str) -> tuple[str, ...]:
    """The words and phrases between commas, semicolons or line ends. The comma of 1,000 parts nothing."""
    entries = re.split(r"(?<!\d),|,(?!\d{3}\b)|[;\n，、；،]", typed)
    return tuple(filter(None, map(_tidy, entries)))


def checked_themes(themes: Iterable[Theme]) -> tuple[Theme, ...]:
    themes, names = tuple(themes), set()
    if len(themes) > MOST_THEMES:
        raise WordheftError(
            f"There are {len(themes):,} themes, and at most {MOST_THEMES} can be counted; remove some."
        )
    for theme in themes:
        if theme.name.casefold() in names:
            raise WordheftError(f"Two themes are named “{theme.name}”; give one of them another name.")
        names.add(theme.name.casefold())
    return themes


def themes_from(table: Mapping[str, Iterable[str]]) -> tuple[Theme, ...]:
    return checked_themes(Theme(name, words) for name, words in table.items())  # type: ignore[arg-type]
