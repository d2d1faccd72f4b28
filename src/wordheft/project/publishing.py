"""What the user has chosen for the things that they publish: titles, notes, and what a report holds."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from wordheft.corpus.corpus import Corpus
from wordheft.counts.counts import Counts
from wordheft.ranking.decisions import Decisions
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.keyness import MEASURE_SLIDERS
from wordheft.scoring.variants import BEYOND, Slider
from wordheft.scoring.weighting import Weighting
from wordheft.text.word_options import WordOptions
from wordheft.wording import listed, plural

USUAL_DOCUMENTS, MOST_DOCUMENTS = 20, 100
_USUAL_SLIDERS = ("idf_weight", "rarity_boost", "long_documents", "repeats", "prior", "k")


@dataclass(frozen=True)
class Caption:
    # What the chart is known as. It names the document or the groups, so a caption does not stray to others.
    chart: str
    title: str = ""
    note: str = ""
    # Whether the lines that say how the chart was made follow the note.
    has_method: bool = True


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

    def name_of(self, counts: Counts) -> str:
        names = counts.documents
        return self.corpus or (names[0] if len(names) == 1 else plural(len(names), "document"))

    def keywords_of(self, counts: Counts) -> str:
        return f"Keywords of {self.name_of(counts)}"

    def source(self, counts: Counts, named: bool = True) -> tuple[str, ...]:
        """Sentences on the corpus, since a picture travels alone."""
        size = f"{plural(len(counts.documents), 'document')} with {_words(int(counts.n_words.sum()))}"
        sentence = f"Source: {self.corpus}, {size}." if named and self.corpus else f"Based on {size}."
        reference = [f"Compared with {counts.reference.label(counts)}."] if counts.reference else []
        return (sentence, *(f"Filtered to {each}." for each in counts.corpus.filters), *reference)


def edits_by_hand(options: WordOptions, listing: ListOptions) -> tuple[str, ...]:
    """A reader of a picture cannot see that its author took words out, or joined them."""
    edits = {
        "left out": len({*listing.hidden, *options.extra_stop_words}),
        "brought back from among the names": len(listing.kept_names) * listing.hide_names,
        "merged": sum(map(len, options.merges)),
        "renamed": len(options.renames),
    }
    made = [f"{plural(number, 'term')} {how}" for how, number in edits.items() if number]
    edited = (f"Edited by hand: {listed(made)}.",) if made else ()
    return ("Words that were recognised as names are not listed.",) * listing.hide_names + edited


def decided_by_hand(decisions: Decisions) -> tuple[str, ...]:
    """For whatever shows the lists that these decisions were applied to. It names no word."""
    said = [f"Keywords were reviewed by hand, with {decisions.summary()}."] if decisions.tally else []
    if n_done := len(decisions.done):
        lists = (
            "1 list was finished, and holds" if n_done == 1 else f"{n_done:,} lists were finished, and hold"
        )
        said.append(f"{lists} only what was kept, renamed or added.")
    return tuple(said)


def _words(number: int) -> str:
    if number < 10_000:
        return plural(number, "word")
    rounded = float(f"{number:.2g}")
    return f"about {rounded / 1e6:g} million words" if rounded >= 1e6 else f"about {rounded:,.0f} words"


@dataclass(frozen=True)
class ReportChoices:
    # By key. Without any, the report holds the usual ones.
    documents: tuple[str, ...] = ()
    # By id, those of groups among them. None stands for the usual ones.
    sliders: tuple[str, ...] | None = None
    has_passages: bool = False
    # Whether it begins with the five steps of Learn.
    has_lesson: bool = False

    def places_in(self, corpus: Corpus, opening: int) -> list[int]:
        """The chosen documents that the corpus still has, or else its first few and the open one."""
        return self.chosen_places(corpus) or usual_places(len(corpus), opening)

    def chosen_places(self, corpus: Corpus) -> list[int]:
        return sorted(set(corpus.find(self.documents).values()))[:MOST_DOCUMENTS]

    def sliders_for(self, weighting: Weighting, has_groups: bool) -> list[Slider]:
        letters = [slider.id for slider in weighting.sliders()[: len(weighting.letters)]]
        wanted = (*letters, *_USUAL_SLIDERS) if self.sliders is None else self.sliders
        return [slider for slider in offered_sliders(weighting, has_groups) if slider.id in wanted]


def usual_places(n_documents: int, opening: int) -> list[int]:
    first = list(range(min(n_documents, USUAL_DOCUMENTS)))
    return first if opening in first else [*first[:-1], opening]


def offered_sliders(weighting: Weighting, has_groups: bool) -> list[Slider]:
    return [*weighting.sliders(), *BEYOND, *(MEASURE_SLIDERS.values() if has_groups else ())]
