"""Migrates a stored timeline that had words of its own. Each becomes a theme, still drawn as a rate."""

from __future__ import annotations

from itertools import count
from typing import Any

from wordheft.counts.lookup.theme import LONGEST_ENTRY, LONGEST_NAME, MOST_THEMES
from wordheft.groups.trends import bins_in_words


def migrate_followed_words(settings: Any) -> None:
    """Rewrites the stored settings of a project in place."""
    timeline = settings.get("groups", {}).get("timeline")
    if not timeline or "words" not in timeline:
        return
    themes: dict[str, list[str]] = {}
    for word in timeline.pop("words")[:MOST_THEMES]:
        themes[_free_name(word, themes)] = [word[:LONGEST_ENTRY]]
    if themes:
        settings["recipe"]["themes"] = themes | settings["recipe"].get("themes", {})
        timeline["shown_as"] = "rate"
    if (bin := timeline.get("bin")) and not bin.isalpha():
        _follow_the_title(settings.get("titles", {}).get("captions", []), timeline["label"], bin)


def _free_name(word: str, themes: dict[str, list[str]]) -> str:
    """“US” and “us” were two words, but themes' names must differ in more than case."""
    taken, word = set(map(str.casefold, themes)), " ".join(word.split())
    endings = ("" if number == 1 else f" ({number})" for number in count(1))
    names = (word[: LONGEST_NAME - len(ending)].strip() + ending for ending in endings)
    return next(name for name in names if name.casefold() not in taken)


def _follow_the_title(captions: list[dict[str, Any]], label: str, bin: str) -> None:
    """A caption is known by its chart's title, which named the label where it names the bins today."""
    for caption in [each for each in captions if each["chart"].endswith(f"” by {label}")]:
        # Only the files can tell whether the label holds years.
        periods = {bins_in_words(label, bin, is_in_years) for is_in_years in (True, False)} - {label}
        start = caption["chart"].removesuffix(label)
        captions += [caption | {"chart": start + period} for period in sorted(periods)]
