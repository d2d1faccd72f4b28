"""What the user has chosen on the Groups page, and what is suggested where they have chosen nothing."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from wordheft.corpus.corpus import Corpus
from wordheft.corpus.labels.bins import bin_choices, bins_of
from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.corpus.labels.label import Label
from wordheft.errors import WordheftError
from wordheft.groups.comparison import MOST_GROUPS, Comparison
from wordheft.groups.grouping_labels import DOCUMENT_NUMBER, grouping_label, is_time
from wordheft.groups.trends import Timeline
from wordheft.memo import memoised
from wordheft.scoring.keyness import Measure

# Typing a label reads all its values, and a table may have thousands of columns.
_MOST_LABELS_JUDGED = 40
_MOST_SUGGESTED_GROUPS = 30
# A rule of thumb. With fewer, the list of a group shows the subjects of its documents.
FEWEST_DOCUMENTS = 5
_MOST_UNBINNED_GROUPS = 12
_MOST_UNBINNED_TIMES = 24
_GROUP_NAME = re.compile(
    "part(y|ei|i)|fra[ck]tion|group|gruppe|[ck]ategor|class|rating|stars|sentiment|gender|genre|folder",
    re.IGNORECASE,
)
_COLOUR = re.compile("#[0-9a-fA-F]{6}")

Bars = Literal["rate", "share", "score"]


@dataclass(frozen=True)
class GroupStyle:
    """How the user wants the groups of one label drawn."""

    label: str
    bin: str | None = None
    # Each is a group and its colour.
    colours: tuple[tuple[str, str], ...] = ()
    # The groups that come first.
    order: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # They are written into pages as they are, and may come from anyone's link.
        if not all(_COLOUR.fullmatch(colour) for _, colour in self.colours):
            raise ValueError("a colour is not of the form #4a7be0")

    def with_colour(self, group: str, colour: str) -> GroupStyle:
        return replace(self, colours=tuple((dict(self.colours) | {group: colour}).items()))

    def within(self, corpus: Corpus) -> GroupStyle:
        """Without the groups that the corpus lacks."""
        groups: set[str] = set()
        with suppress(WordheftError):
            groups.update(bins_of(grouping_label(corpus, self.label), self.bin).values)
        colours = tuple(each for each in self.colours if each[0] in groups)
        return replace(self, colours=colours, order=tuple(each for each in self.order if each in groups))


@dataclass(frozen=True)
class GroupChoices:
    comparison: Comparison | None = None
    timeline: Timeline | None = None
    measure: Measure = field(default_factory=Measure)
    baseline: Measure = field(default_factory=Measure)
    styles: tuple[GroupStyle, ...] = ()
    # What the bars of a saved chart of words show. Without a choice, it depends on the documents' length.
    bars: Bars | None = None
    # The label and the bin that themes are counted by. Without a label, all documents are one group.
    themes_by: tuple[str | None, str | None] | None = None

    def style_of(self, label: str, bin: str | None) -> GroupStyle:
        found = (each for each in self.styles if (each.label, each.bin) == (label, bin))
        return next(found, GroupStyle(label, bin))

    def with_style(self, style: GroupStyle) -> GroupChoices:
        others = tuple(each for each in self.styles if (each.label, each.bin) != (style.label, style.bin))
        return replace(self, styles=(*others, style) if style.colours or style.order else others)

    def styling_only(self, corpus: Corpus) -> GroupChoices:
        """Its styles then name no group that the corpus lacks, such as a file that was removed."""
        styles = (each.within(corpus) for each in self.styles)
        return replace(self, styles=tuple(each for each in styles if each.colours or each.order))

    def comparison_in(self, corpus: Corpus) -> Comparison:
        if self.comparison:
            return self.comparison
        label = first_label(corpus)
        return usual_comparison(label, usual_bin(label))

    def timeline_in(self, corpus: Corpus) -> Timeline:
        if self.timeline:
            return self.timeline
        label = first_axis(corpus)
        return Timeline(label.name, usual_time_bin(label))


def _labels(corpus: Corpus) -> list[Label]:
    return [label_of(corpus, name) for name in corpus.label_names[:_MOST_LABELS_JUDGED]]


def _fitness(label: Label) -> float:
    """The share of the documents that are in groups large enough to tell; 0 for a label that does not fit."""
    large = label.sizes[label.sizes >= FEWEST_DOCUMENTS]
    if len(large) < 2 or len(label.sizes) > _MOST_SUGGESTED_GROUPS or 2 * large.sum() < label.sizes.sum():
        return 0
    return float(large.sum() / len(label.codes)) + bool(_GROUP_NAME.search(label.name)) - 0.5 * is_time(label)


@memoised(1)
def suggested_label(corpus: Corpus) -> Label | None:
    """A label that parts the documents into a few sizeable groups."""
    best = max(_labels(corpus), key=_fitness, default=None)
    return best if best and _fitness(best) > 0 else None


@memoised(1)
def suggested_time(corpus: Corpus) -> Label | None:
    """The first label of dates or years that varies."""
    return next((label for label in _labels(corpus) if is_time(label) and len(label.sizes) > 1), None)


def first_label(corpus: Corpus) -> Label:
    """The one to open on: the best there is, even where none is worth suggesting."""
    usable = (
        each for each in _labels(corpus) if 1 < len(each.sizes) <= min(MOST_GROUPS, len(corpus) / 2 + 1)
    )
    fewest_groups = min(usable, key=lambda label: len(label.sizes), default=None)
    return suggested_label(corpus) or suggested_time(corpus) or fewest_groups or first_axis(corpus)


def first_axis(corpus: Corpus) -> Label:
    return suggested_time(corpus) or grouping_label(corpus, DOCUMENT_NUMBER)


def usual_bin(label: Label) -> str | None:
    """The best of the bins that make groups large enough to tell."""
    if len(label.sizes) <= _MOST_UNBINNED_GROUPS or label.question:
        return None
    most = max(len(label.codes) // FEWEST_DOCUMENTS, 2)
    choices = bin_choices(label)
    return next(
        (bin for bin in choices if len(bins_of(label, bin).values) <= most), next(iter(choices), None)
    )


def usual_time_bin(label: Label) -> str | None:
    return next(iter(bin_choices(label)), None) if len(label.sizes) > _MOST_UNBINNED_TIMES else None


def usual_comparison(label: Label, bin: str | None) -> Comparison:
    """The largest group against the rest or, of two groups, one against the other."""
    groups = bins_of(label, bin)
    if len(groups.values) == 2:
        return Comparison(label.name, bin, *groups.values)
    return Comparison(label.name, bin, groups.values[int(groups.sizes.argmax())] if groups.values else None)
