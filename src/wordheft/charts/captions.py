"""The user's own words on what they publish: a name for the corpus, and titles and notes for charts."""

from __future__ import annotations

from dataclasses import dataclass, replace
from textwrap import wrap
from typing import Any

from wordheft.analysis.listing import Listing
from wordheft.charts.chart import Chart
from wordheft.counting import Counts, WordOptions
from wordheft.wording import listed, plural

_TITLE_LETTERS, _NOTE_LETTERS = 70, 110


@dataclass(frozen=True)
class Caption:
    # The chart's own title. It names the document or the groups, so a caption does not stray to others.
    chart: str
    title: str = ""
    note: str = ""
    # Whether the lines that say how the chart was made follow the note.
    has_method: bool = True

    def on(self, chart: Chart, source: tuple[str, ...]) -> Chart:
        method = (*chart.subtitle, *(line for line in source if line not in chart.subtitle))
        lines = (*self.note.splitlines(), *(method if self.has_method else ()))
        return replace(
            chart,
            title="\n".join(wrap(self.title or chart.title, _TITLE_LETTERS)),
            subtitle=tuple(part for line in lines for part in wrap(line, _NOTE_LETTERS)),
        )


@dataclass(frozen=True)
class Titles:
    corpus: str = ""
    captions: tuple[Caption, ...] = ()

    def caption(self, chart: str) -> Caption:
        return next((each for each in self.captions if each.chart == chart), Caption(chart))

    def with_caption(self, chart: str, **changes: Any) -> Titles:
        caption = replace(self.caption(chart), **changes)
        others = tuple(each for each in self.captions if each.chart != chart)
        return replace(self, captions=others if caption == Caption(chart) else (*others, caption))

    def keywords_of(self, counts: Counts) -> str:
        names = counts.documents
        return (
            f"Keywords of {self.corpus or (names[0] if len(names) == 1 else plural(len(names), 'document'))}"
        )

    def source(self, counts: Counts, named: bool = True) -> tuple[str, ...]:
        """Sentences on the corpus, since a picture travels alone."""
        size = f"{plural(len(counts.documents), 'document')} with {_words(int(counts.n_words.sum()))}"
        sentence = f"Source: {self.corpus}, {size}." if named and self.corpus else f"Based on {size}."
        reference = [f"Compared with {counts.reference.label(counts)}."] if counts.reference else []
        return (sentence, *(f"Filtered to {each}." for each in counts.corpus.filters), *reference)


def edits_by_hand(options: WordOptions, listing: Listing) -> tuple[str, ...]:
    """A reader of a picture cannot see that its author took words out, or joined them."""
    edits = {
        "left out": len({*listing.hidden, *options.extra_stop_words}),
        "merged": sum(map(len, options.merges)),
        "renamed": len(options.renames),
    }
    made = [f"{plural(number, 'term')} {how}" for how, number in edits.items() if number]
    return (f"Edited by hand: {listed(made)}.",) if made else ()


def _words(number: int) -> str:
    if number < 10_000:
        return plural(number, "word")
    rounded = float(f"{number:.2g}")
    return f"about {rounded / 1e6:g} million words" if rounded >= 1e6 else f"about {rounded:,.0f} words"
