"""One visitor's state: their corpus, their settings, and what they are looking at."""

from __future__ import annotations

import gc
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow as pa

from wordheft.analysis.ranking import Listing
from wordheft.analysis.shifts import DocumentView
from wordheft.counting import Counts, WordOptions
from wordheft.errors import WordheftError
from wordheft.progress import Progress
from wordheft.sharing.link import View
from wordheft.sharing.recipe import Recipe
from wordheft.tuning import Marks
from wordheft.ui import sources
from wordheft.ui.sources import Source
from wordheft.weighting.settings import Weighting

TOPS = (5, 10, 15, 20, 30, 50, 100)
Work = Callable[[Progress], None]


@dataclass(frozen=True)
class Notice:
    text: str
    is_problem: bool = False
    # A button's label, and what it does.
    offer: tuple[str, Callable[[], None]] | None = None


@dataclass
class Bench:
    source: Source
    counts: Counts
    weighting: Weighting
    listing: Listing
    baseline: Weighting = field(default_factory=Weighting)
    document: int = 0
    top: int = 15
    word: str = ""
    marks: Marks = field(default_factory=Marks)
    # The weighting before the last choice of a variant, to say why that choice moved nothing.
    previous: Weighting | None = None
    notice: Notice | None = None
    # A link's view of an uploaded corpus, kept until the visitor has loaded their copy.
    awaited: View | None = None
    pending: list[Work] = field(default_factory=list)
    # For each page, the place of its open tab, view or step.
    parts: dict[str, int] = field(default_factory=dict)
    going_to: str | None = None
    last_page: str = "keywords"
    # Rises whenever the counts are replaced.
    revision: int = 0

    @classmethod
    def fresh(cls) -> Bench:
        start = sources.start()
        bench = cls(start.source, start.counts, start.recipe.scheme, start.recipe.listing)
        bench.document = _opening_document(start.source)
        return bench

    @property
    def words(self) -> WordOptions:
        return self.counts.options

    @property
    def document_view(self) -> DocumentView:
        return DocumentView(self.counts, self.document, self.top, self.listing)

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.words, self.weighting, self.listing)

    @property
    def document_name(self) -> str:
        return self.counts.documents[self.document]

    @property
    def has_work(self) -> bool:
        """Whether a reload would lose more than a few slider positions."""
        lists = self.listing.hidden or self.words.extra_stop_words or self.marks.clicks
        return self.source.kind == sources.UPLOAD or bool(lists)

    def setter(self, name: str) -> Callable[[Any], None]:
        return lambda value: setattr(self, name, value)

    def weigh(self, weighting: Weighting) -> None:
        self.previous, self.weighting = self.weighting, weighting

    def reset(self) -> None:
        self.weighting, self.baseline, self.previous = Weighting(), Weighting(), None

    def pin(self) -> None:
        self.baseline, self.previous = self.weighting, None

    def go(self, page: str, part: int | None = None) -> None:
        self.going_to = page
        if part is not None:
            self.parts[page] = part

    def part(self, page: str, choices: int, usual: int = 0) -> int:
        part = self.parts.get(page, usual)
        return part if 0 <= part < choices else usual

    def hide(self, *words: str) -> None:
        self.listing = replace(self.listing, hidden=tuple(dict.fromkeys((*self.listing.hidden, *words))))

    def restore(self, *words: str) -> None:
        self.listing = replace(
            self.listing, hidden=tuple(word for word in self.listing.hidden if word not in words)
        )

    def later(self, work: Work) -> None:
        """Slow work waits for the page, where its progress can show."""
        self.pending.append(work)

    def change_words(self, **changes: Any) -> None:
        self.later(lambda progress: self.use(self.source, replace(self.words, **changes), progress))

    def change_reading(self, **changes: Any) -> None:
        self.change_source(lambda _: self.source.reread(replace(self.source.reading, **changes)))

    def change_source(self, make: Callable[[Progress], Source]) -> None:
        self.later(lambda progress: self.use(make(progress), self.words, progress))

    def use(self, source: Source, words: WordOptions, progress: Progress) -> None:
        """Nothing changes unless the counting succeeds."""
        counts = sources.counts_of(source.corpus, words, progress)
        if source.corpus is not self.source.corpus:
            name, names = self.document_name, source.corpus.documents
            if names != self.counts.documents:
                self.marks = Marks()
            # A single text opens on another view than a corpus does.
            if (len(names) == 1) != (len(self.counts.documents) == 1):
                self.parts.pop("keywords", None)
            self.document = names.index(name) if name in names else _opening_document(source)
            self.word = ""
        self.source, self.counts, self.previous = source, counts, None
        self.revision += 1

    def settle(self, progress: Progress) -> None:
        # Work leaves the queue only when it is over, since a click in the meantime restarts the page.
        while self.pending:
            work, self.notice = self.pending[0], None
            try:
                work(progress)
            except WordheftError as error:
                self.notice = Notice(f"{error} Nothing was changed.", is_problem=True)
            except Exception:
                self.pending.clear()
                raise
            self.pending = [waiting for waiting in self.pending if waiting is not work]
        gc.collect()
        pa.default_memory_pool().release_unused()


def _opening_document(source: Source) -> int:
    # This meeting mixes one-off subjects with running ones, so it shows the sliders best.
    return 12 if source.corpus is sources.sample("council").corpus else 0
