"""The shares of themes as a table, for Python and the command line."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from wordheft.counts.counting import check_counts
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.theme import Theme, checked_themes, themes_from
from wordheft.errors import WordheftError
from wordheft.groups.comparison import comparison_named
from wordheft.groups.theme_shares import ThemeShares, absent_note, shares_of


def shares_table(shares: ThemeShares) -> pd.DataFrame:
    """A row for each theme in each group. Every document is in one group, so a theme's rows add up."""
    names, (low, high) = [theme.name for theme in shares.themes], shares.interval
    return pd.DataFrame(
        {
            "theme": pd.array([name for name in names for _ in shares.groups], dtype="str"),
            "group": pd.array(shares.groups * len(names), dtype="str"),
            "documents": shares.documents[:-1].ravel(),
            "of": np.tile(shares.of, len(names)),
            "share": shares.share[:-1].ravel(),
            "low": low[:-1].ravel(),
            "high": high[:-1].ravel(),
        }
    )


def shares_by(counts: Counts, themes: tuple[Theme, ...], by: object, bin: object) -> ThemeShares:
    """For a label and a bin as a caller gives them."""
    groups = comparison_named(by, bin, None, None)
    return shares_of(counts, themes, groups.label, groups.bin) if groups else shares_of(counts, themes)


def absent_notes(counts: Counts, themes: tuple[Theme, ...]) -> list[str]:
    notes = (
        (theme, note) for theme in themes for note in (absent_note(counts, theme), *_signs(counts, theme))
    )
    return [f"Theme “{theme.name}”: {note}" for theme, note in notes if note]


def _signs(counts: Counts, theme: Theme) -> list[str]:
    sought = {word: TermLookup(counts).without_signs(word) for word in theme.words}
    return [
        f"Signs are not counted, so “{word}” finds every “{bare}”." for word, bare in sought.items() if bare
    ]


def themes(
    counts: Counts,
    themes: Mapping[str, Iterable[str]] | Iterable[Theme],
    by: str | None = None,
    *,
    bin: float | str | None = None,
) -> pd.DataFrame:
    """Count the documents that mention each theme, in all or in each group of a label.

    Parameters
    ----------
    counts : Counts
        From `count` or `select`. Their word options apply, so with stems “bag” also finds “bags”.
    themes : dict of str to list of str
        Each theme's name, with its words, phrases and wildcards. A recipe's `themes` will do too.
    by : str, optional
        The label whose values are the groups. Documents without a value make a last group.
    bin : float or str, optional
        Put numbers or dates into bins of this width, or by a unit such as "decade" or "month".

    Returns
    -------
    DataFrame
        Columns theme, group, documents, of, share, low and high. The last two bound the share's 95% Wilson
        interval. Without `by`, the one group is "all".

    Warns
    -----
    UserWarning
        If a word occurs in no document.

    Examples
    --------
    >>> texts = ["The ferry was late.", "Two ferries sank.", "The orchard was bare."]
    >>> counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en")
    >>> wordheft.themes(counts, {"Boats": ["ferr*"], "Delays": ["was late"]})["documents"].tolist()
    [2, 1]
    """
    check_counts(counts)
    if isinstance(themes, tuple | list) and all(isinstance(theme, Theme) for theme in themes):
        chosen = checked_themes(themes)
    else:
        chosen = themes_from(themes) if isinstance(themes, Mapping) else ()
    if not chosen:
        raise WordheftError('Give at least one theme with its name, such as {"Bags": ["bag", "luggage"]}.')
    shares = shares_by(counts, chosen, by, bin)
    for note in absent_notes(counts, chosen):
        warnings.warn(note, stacklevel=2)
    return shares_table(shares)
