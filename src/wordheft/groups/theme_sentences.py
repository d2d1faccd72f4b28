"""Which shares of themes the app shows, and what it says of them."""

from __future__ import annotations

import calendar
import re

import numpy as np

from wordheft.corpus.corpus import Corpus
from wordheft.corpus.labels.bins import Bins
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.theme import Theme
from wordheft.groups.group_choices import GroupChoices, suggested_label, suggested_time, usual_bin
from wordheft.groups.grouping_labels import is_time, spoken_name
from wordheft.groups.theme_shares import ThemeShares, shares_of
from wordheft.wording import first_few, percent

_COUNTED = re.compile("(star|point|like|vote)s", re.IGNORECASE)
_MONTH = re.compile(r"(\d{4})-(0[1-9]|1[0-2])")
_MOST_NAMED_WORDS = 8


def counted_by(corpus: Corpus, choices: GroupChoices) -> tuple[str | None, str | None]:
    """The label and the bin. Until the user chooses, they are those of the comparison."""
    if choices.themes_by:
        return choices.themes_by
    if choices.comparison:
        return choices.comparison.label, choices.comparison.bin
    label = suggested_label(corpus) or suggested_time(corpus)
    return (label.name, usual_bin(label)) if label else (None, None)


def shown_shares(counts: Counts, themes: tuple[Theme, ...], choices: GroupChoices) -> ThemeShares:
    return shares_of(counts, themes, *counted_by(counts.corpus, choices))


def _counted_noun(bins: Bins) -> str:
    found = bins.label.kind == "number" and _COUNTED.fullmatch(bins.label.name)
    return found[1].lower() if found else ""


def group_name(shares: ThemeShares, group: int) -> str:
    """As a reader would say it, such as “1 star” or “Mar 2025”."""
    bins = shares.bins
    if bins is None or group == len(bins.values):
        return shares.groups[group]
    name = bins.names[group]
    if noun := _counted_noun(bins):
        return f"{name} {noun}{'s' * (name != '1')}"
    if bins.label.kind == "date" and (month := _MONTH.fullmatch(bins.values[group])):
        days = "–".join(day.lstrip("0") for day in re.findall(r"\d{4}-\d\d-(\d\d)", name))
        return f"{days} {calendar.month_abbr[int(month[2])]} {month[1]}".strip()
    return spoken_name(bins.label, name)


def _which(shares: ThemeShares, group: int | None) -> str:
    bins = shares.bins
    if bins is None or group is None:
        return "the documents"
    if group == len(bins.values):
        return f"the documents with no {bins.label.name}"
    if is_time(bins.label) or _counted_noun(bins):
        return f"the documents {'from' if is_time(bins.label) else 'with'} {group_name(shares, group)}"
    name = f"“{bins.names[group]}”" if bins.label.kind == "text" else bins.names[group]
    return f"the documents whose {bins.label.name} is {name}"


def share_sentence(shares: ThemeShares, row: int, group: int | None = None) -> str:
    """Of one theme or, for row -1, of none; in one group or in all."""
    part = slice(None) if group is None else group
    some, every = int(shares.documents[row, part].sum()), int(shares.of[part].sum())
    has = "have no theme" if row == -1 else f"mention “{shares.themes[row].name}”"
    return f"{percent(some / every)} of {_which(shares, group)} {has}: {some:,} of {every:,}."


def themes_headline(shares: ThemeShares) -> str:
    """The share that stands furthest above that of the other groups, or else the largest theme."""
    some, total = shares.documents[:-1], int(shares.of.sum())
    overall = some.sum(axis=1)
    if shares.bins and shares.bins.values and len(shares.of) > 1:
        others = (overall[:, None] - some) / (total - shares.of)
        # By the lower end of its interval, so that 1 of 1 makes no headline.
        lead = (shares.interval[0][:-1] - others)[:, : len(shares.bins.values)]
        row, group = map(int, np.unravel_index(lead.argmax(), lead.shape))
        if lead[row, group] > 0:
            return f"{share_sentence(shares, row, group)} Of the others, {percent(others[row, group])} do."
    return share_sentence(shares, int(overall.argmax()))


def themes_method(shares: ThemeShares) -> str:
    options = shares.counts.options
    forms = ", in any of their forms" * (options.stem or options.lemmas)
    return (
        f"A document mentions a theme if it holds one of its words{forms}, and can mention several themes. "
        "The thin lines are 95% intervals (Wilson)."
    )


def theme_words(theme: Theme) -> str:
    return first_few(theme.words, _MOST_NAMED_WORDS)
