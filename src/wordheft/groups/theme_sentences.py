"""Which shares of themes the app shows, and what it says of them."""

from __future__ import annotations

import numpy as np

from wordheft.corpus.corpus import Corpus
from wordheft.corpus.labels.bins import bin_choices, bins_of
from wordheft.corpus.labels.label import Label
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.theme import Theme
from wordheft.errors import WordheftError
from wordheft.groups.group_choices import GroupChoices, suggested_label, suggested_time, usual_bin
from wordheft.groups.grouping_labels import counted_noun, is_time, spoken_name
from wordheft.groups.theme_shares import ThemeShares, shares_of
from wordheft.wording import first_few, percent

_MOST_NAMED_WORDS = 8
_CHANCE = 0.05
FEW_GROUPS, MOST_DRAWN_GROUPS = 15, 60


def bin_for_bars(label: Label) -> str | None:
    """Every theme repeats the groups, so they must be few."""
    if not (usual := usual_bin(label)):
        return None
    fitting = (bin for bin in bin_choices(label) if len(bins_of(label, bin).values) <= FEW_GROUPS)
    return usual if len(bins_of(label, usual).values) <= FEW_GROUPS else next(fitting, usual)


def counted_by(corpus: Corpus, choices: GroupChoices) -> tuple[str | None, str | None]:
    """The label and the bin. Until the user chooses, they are those of the comparison."""
    if choices.themes_by:
        return choices.themes_by
    if choices.comparison:
        return choices.comparison.label, choices.comparison.bin
    label = suggested_label(corpus) or suggested_time(corpus)
    return (label.name, bin_for_bars(label)) if label else (None, None)


def shown_shares(counts: Counts, themes: tuple[Theme, ...], choices: GroupChoices) -> ThemeShares:
    shares = shares_of(counts, themes, *counted_by(counts.corpus, choices))
    # Of other labels the largest groups are drawn, which would leave unseen gaps in a run of days.
    if (bins := shares.bins) and bins.label.kind != "text" and len(bins.values) > MOST_DRAWN_GROUPS:
        raise WordheftError(
            f"“{bins.label.name}” makes {len(bins.values):,} groups, and at most {MOST_DRAWN_GROUPS} are "
            "drawn as bars; choose wider bins."
        )
    return shares


def group_name(shares: ThemeShares, group: int) -> str:
    bins = shares.bins
    if bins is None or group == len(bins.values):
        return shares.groups[group]
    return spoken_name(bins.label, bins.names[group])


def _which(shares: ThemeShares, group: int | None) -> str:
    bins = shares.bins
    if bins is None or group is None:
        return "the documents"
    if group == len(bins.values):
        return f"the documents with no {bins.label.name}"
    if is_time(bins.label):
        return f"the documents from {group_name(shares, group).replace('week', 'the week')}"
    if counted_noun(bins.label):
        return f"the documents with {group_name(shares, group)}"
    name = f"“{bins.names[group]}”" if bins.label.kind == "text" else bins.names[group]
    return f"the documents whose {bins.label.name} is {name}"


def share_sentence(shares: ThemeShares, row: int, group: int | None = None) -> str:
    """Of one theme or, for row -1, of none; in one group or in all."""
    part = slice(None) if group is None else group
    some, every = int(shares.documents[row, part].sum()), int(shares.of[part].sum())
    has = "have no theme" if row == -1 else f"mention “{shares.themes[row].name}”"
    return f"{percent(some / every)} of {_which(shares, group)} {has}: {some:,} of {every:,}."


def themes_headline(shares: ThemeShares) -> str:
    """The group's share that stands out most or, if chance explains that, the largest theme."""
    # Slow to import, and most visits count no theme.
    from scipy.stats import hypergeom

    some, total = shares.documents[:-1], int(shares.of.sum())
    overall = some.sum(axis=1)
    largest = share_sentence(shares, int(overall.argmax()))
    if not shares.bins or len(shares.of) < 2:
        return largest
    # Fisher's exact test, allowing for the number of shares that could have been picked.
    by_chance = hypergeom.sf(some - 1, total, overall[:, None], shares.of) * some.size
    if by_chance.min() > _CHANCE:
        return f"{largest} No group stands out by more than chance would give."
    others = (overall[:, None] - some) / (total - shares.of)
    lead = np.where(by_chance <= _CHANCE, shares.interval[0][:-1] - others, -np.inf)
    row, group = map(int, np.unravel_index(lead.argmax(), lead.shape))
    return f"{share_sentence(shares, row, group)} Of the others, {percent(others[row, group])} do."


def themes_method(shares: ThemeShares) -> str:
    options = shares.counts.options
    forms = (
        ", in any form"
        if options.stem or options.lemmas
        else ", in capitals or not" * (not options.keep_case)
    )
    return (
        f"A document mentions a theme if it holds one of the theme’s words{forms}. "
        "Thin lines are 95% Wilson intervals."
    )


def theme_words(theme: Theme) -> str:
    return first_few(theme.words, _MOST_NAMED_WORDS)
