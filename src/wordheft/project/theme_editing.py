"""Changes to a project's themes. A theme is known by its name, in any case."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from wordheft.counts.lookup.theme import LONGEST_NAME, Theme, typed_entries
from wordheft.project.project import Project

# The colon of 10:30 ends no name.
_NAMED = re.compile(r"([^,;:=]+)(?:=|:(?!\d))(.*)", re.DOTALL)


def _is_named(theme: Theme, name: str) -> bool:
    return theme.name.casefold() == name.casefold()


def _lacking(theme: Theme, words: Sequence[str]) -> list[str]:
    held = {word.casefold() for word in theme.words}
    return [word for word in words if word.casefold() not in held]


def _editing(project: Project, name: str, edit: Callable[[Theme], Theme | None]) -> Project:
    edited = (edit(theme) if _is_named(theme, name) else theme for theme in project.themes)
    return project.with_themes(filter(None, edited))


def theme_holding(project: Project, words: Sequence[str]) -> Theme | None:
    return next((theme for theme in project.themes if not _lacking(theme, words)), None)


def with_words_added(project: Project, name: str, words: Sequence[str]) -> Project:
    return _editing(project, name, lambda theme: Theme(theme.name, (*theme.words, *_lacking(theme, words))))


def with_new_theme(project: Project, words: Sequence[str], name: str = "") -> Project:
    """Without a name it takes that of its first word, unless a theme has all the words already."""
    if not name and (not words or theme_holding(project, words)):
        return project
    new = Theme(name or (words[0].strip("* ") or words[0])[:LONGEST_NAME], tuple(words))
    if any(_is_named(theme, new.name) for theme in project.themes):
        return with_words_added(project, new.name, new.words)
    return project.with_themes([*project.themes, new])


def with_typed_theme(project: Project, typed: str) -> Project:
    """From “bag, luggage” or “Bags: bag, luggage”."""
    name, words = named.groups() if (named := _NAMED.fullmatch(typed)) else ("", typed)
    return with_new_theme(project, typed_entries(words), name.strip())


def with_word_removed(project: Project, name: str, word: str) -> Project:
    """A theme goes with its last word."""

    def without(theme: Theme) -> Theme | None:
        others = tuple(each for each in theme.words if each != word)
        return Theme(theme.name, others) if others else None

    return _editing(project, name, without)


def with_theme_renamed(project: Project, name: str, new_name: str) -> Project:
    return _editing(project, name, lambda theme: Theme(new_name, theme.words))


def with_theme_removed(project: Project, name: str) -> Project:
    return _editing(project, name, lambda _: None)
