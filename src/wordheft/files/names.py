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


def folded_name(name: str) -> str:
    """What is left of a name when letter case, spacing and underscores do not matter."""
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", name)).strip().casefold()


def find_name(wanted: str, names: Sequence[str]) -> str | None:
    if wanted in names:
        return wanted
    return next((name for name in names if folded_name(name) == folded_name(wanted)), None)


def find_titled(wanted: str, names: Sequence[str], titles: Mapping[str, str]) -> str | None:
    """A column by its name, or by the survey question that it stands for."""
    by_title = {title.rstrip("?:"): name for name, title in titles.items() if name in names}
    return find_name(wanted, names) or by_title.get(
        find_name(wanted.strip().rstrip("?:"), list(by_title)) or ""
    )
