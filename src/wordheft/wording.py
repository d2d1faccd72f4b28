"""Small pieces of English that messages in all folders share."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches


def plural(number: int, noun: str, several: str = "") -> str:
    return f"{number:,} {noun if number == 1 else several or f'{noun}s'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *first, final = items
    return f"{', '.join(first)} {last} {final}" if first else final


def that_apply(phrases: Mapping[str, object]) -> list[str]:
    """Each phrase comes with whether it applies."""
    return [phrase for phrase, applies in phrases.items() if applies]


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[0].upper() + text[1:]


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The way out of a misspelt name: the nearest real one, or else all of them."""
    by_folded = {name.lower(): name for name in known}
    near = get_close_matches(typed.lower(), by_folded, n=1)
    return f"did you mean “{by_folded[near[0]]}”?" if near else f"use {listed(by_folded.values(), 'or')}."


def readable(value: float, digits: int = 4) -> str:
    """A number for reading: whole numbers in full, others to a few significant digits."""
    whole = abs(value) < 1e9 and (value == round(value) or abs(value) >= 10**digits)
    return (f"{value + 0.0:,.0f}" if whole else f"{value:.{digits}g}").replace("-", "−")


def first_few(items: Sequence[str], most: int) -> str:
    """“a, b and 5 more”."""
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def quoted(names: Iterable[str], most: int = 30) -> str:
    return first_few([f"“{name}”" for name in dict.fromkeys(names)], most)


def first_and_more(noun: str, numbers: Sequence[int]) -> str:
    """“line 7 and 2 more”."""
    return f"{noun} {numbers[0]:,}" + f" and {len(numbers) - 1:,} more" * (len(numbers) > 1)


def percent(share: float) -> str:
    """399 of 400 is not “100%”, and 1 of 400 not “0%”."""
    if share in (0, 1) or 0.0995 <= share < 0.995:
        return f"{share:.0%}"
    return f"{min(share, 0.999):.1%}" if share >= 0.001 else "<0.1%"
