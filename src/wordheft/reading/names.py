"""Names of documents and columns: unique, and forgiving to look up."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence


def unique(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names in order, with “ (2)”, “ (3)”… after each repeat."""
    names = list(names)
    seen = set(taken)
    reserved = seen.union(names)
    if len(reserved) == len(seen) + len(names):
        return names
    last_number: dict[str, int] = {}
    for place, name in enumerate(names):
        if name in seen:
            number = last_number.get(name, 1) + 1
            while f"{name} ({number})" in reserved:
                number += 1
            last_number[name] = number
            names[place] = f"{name} ({number})"
        seen.add(name)
    return names


def folded(name: str) -> str:
    """What is left of a name when letter case, spacing and underscores do not matter."""
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", name)).strip().casefold()


def find(wanted: str, names: Sequence[str]) -> str | None:
    if wanted in names:
        return wanted
    return next((name for name in names if folded(name) == folded(wanted)), None)


def find_titled(wanted: str, names: Sequence[str], titles: Mapping[str, str]) -> str | None:
    """A column by its name, or by the survey question that it stands for."""
    by_title = {title.rstrip("?:"): name for name, title in titles.items() if name in names}
    return find(wanted, names) or by_title.get(find(wanted.strip().rstrip("?:"), list(by_title)) or "")


def listed(names: Iterable[str], most: int = 30) -> str:
    quoted = [f"“{name}”" for name in dict.fromkeys(names)]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most:,} more" if len(quoted) > most else "")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
