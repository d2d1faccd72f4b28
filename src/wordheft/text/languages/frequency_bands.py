"""wordfreq's lists of words, from the commonest to the rarest."""

from typing import Literal

# So many bands are a factor of ten in frequency.
TENFOLD = 100


def bands_of(language: str | None, size: Literal["small", "best"] = "best") -> list[list[str]]:
    """The case-folded words of each band. A small list ends at once in a million.

    Some languages have none.
    """
    import wordfreq

    file = wordfreq.available_languages(size).get(language or "")
    return wordfreq.read_cBpack(file) if file else []
