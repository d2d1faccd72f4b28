"""The whole report: the author's results, each with its method, and then what it takes to repeat them."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from typing import Any

import numpy as np

from wordheft.corpus.read_options import ReadOptions
from wordheft.counts.lookup.theme import Theme
from wordheft.errors import WordheftError
from wordheft.export.group_results import GroupResults
from wordheft.export.methods import counting_details, keyword_details
from wordheft.export.report.document_explorer import document_explorer
from wordheft.export.report.explorer import Explorer
from wordheft.export.report.group_explorer import group_explorer
from wordheft.figures import markup
from wordheft.figures.lesson import STEPS, how_counted
from wordheft.figures.overview import overview
from wordheft.figures.set_list import set_list
from wordheft.figures.small_multiples import of_documents
from wordheft.figures.style import STYLE
from wordheft.groups.group_choices import GroupChoices
from wordheft.groups.whole_set import describe_set, is_many_short_rows, top_phrases, top_words
from wordheft.progress import Progress, silent
from wordheft.project.project import Project, titles_of
from wordheft.project.publishing import ReportChoices, Titles, decided_by_hand
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.keyword_lists import lists_of
from wordheft.ranking.lesson_examples import TF_IDF, Examples, examples_for
from wordheft.ranking.narration import formula_in_full, keywords_method
from wordheft.ranking.recipe import Recipe, without_own_words, write_recipe
from wordheft.scoring.keyness import MEASURE_SLIDERS
from wordheft.scoring.weighting import Weighting
from wordheft.wording import that_apply

MOST_ROWS = 500
_STYLE, _SCRIPT = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
_SCRIPT_HASH = base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()
# The browser itself then refuses any request, and any script but ours.
_POLICY = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{_SCRIPT_HASH}'"
_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>{title}</title><style>{style}</style></head>
<body><main class="wh"><h1>{title}</h1>{introduction}
<noscript><p class="wh-text muted">In a browser with JavaScript, this page also has sliders.</p></noscript>
{sections}</main><script>{script}</script></body></html>
"""


@dataclass(frozen=True, eq=False)
class Report:
    # The document that it opens on.
    view: DocumentView
    weighting: Weighting
    baseline: Weighting = field(default_factory=Weighting)
    reading: ReadOptions = field(default_factory=ReadOptions)
    groups: GroupChoices = field(default_factory=GroupChoices)
    choices: ReportChoices = field(default_factory=ReportChoices)
    titles: Titles = field(default_factory=Titles)
    lists_keyphrases: bool = False
    themes: tuple[Theme, ...] = ()

    @cached_property
    def compared(self) -> GroupResults:
        return GroupResults(self.view.counts, self.groups, self.view.listing, self.view.top, self.themes)

    @cached_property
    def places(self) -> list[int]:
        """That of the lesson is among them, so the lesson tells of no further document."""
        view = self._examples.view if self._examples else self.view
        return self.choices.places_in(self.view.counts.corpus, view.document)

    @cached_property
    def _examples(self) -> Examples | None:
        if self.choices.has_lesson:
            with suppress(WordheftError):
                return examples_for(self.view, self.choices.chosen_places(self.view.counts.corpus))
        return None

    @cached_property
    def is_about_keywords(self) -> bool:
        """Every corpus has keywords. Beside other results, they count only if the author worked on them."""
        choices = self.choices
        chose = choices.documents or choices.has_passages or choices.has_lesson or self.lists_keyphrases
        return bool(
            chose or self.view.decisions or self.weighting != Weighting() or not self.compared.methods()
        )

    @property
    def title(self) -> str:
        counts = self.view.counts
        if self._examples:
            return f"How tf-idf finds the keywords of {self.titles.name_of(counts)}"
        if self.is_about_keywords:
            return self.titles.keywords_of(counts)
        return f"{self.titles.name_of(counts)}: {next(iter(self.compared.methods()))}"

    def methods(self) -> dict[str, str]:
        """By the title of each result."""
        keywords = {"Keywords": self._keywords_method()}
        return self.compared.methods() | (keywords if self.is_about_keywords else {})

    def details(self) -> list[str]:
        view = self.view
        of_keywords = self._keyword_details() * self.is_about_keywords
        paragraphs = (
            counting_details(view.counts, view.listing, self.reading),
            self.compared.details(),
            of_keywords,
        )
        return list(filter(None, paragraphs))

    def _keywords_method(self) -> str:
        return " ".join(
            [keywords_method(self.view.counts, self.weighting), *decided_by_hand(self.view.decisions)]
        )

    def _keyword_details(self) -> str:
        return keyword_details(self.view.counts, self.weighting, self.view.decisions)

    def html(self, progress: Progress = silent) -> str:
        counts = self.view.counts
        documents, *groups = _drawn(self._explorers(), progress)
        method = markup.paragraph(f"In the author’s setting: {self._keywords_method()}", "muted")
        keywords = [*self._whole_set(), documents + method, *self._all_documents()]
        if not self.is_about_keywords:
            inside = _sections([*keywords, markup.paragraph(self._keyword_details(), "muted")])
            keywords = [
                f'<details class="aside"><summary>Keywords of each document</summary>{inside}</details>'
            ]
        return _PAGE.format(
            policy=_POLICY,
            title=markup.text(self.title),
            style=STYLE + _STYLE,
            introduction=markup.paragraph(" ".join(self.titles.source(counts, named=False)), "muted"),
            sections=_sections(
                [*self._lesson(), *groups, *self.compared.report_sections(), *keywords, self._methods()]
            ),
            script=_SCRIPT,
        )

    def _lesson(self) -> list[str]:
        found, steps = self._examples, ""
        if not found:
            return []
        for place, (title, tell) in enumerate(STEPS.values(), 1):
            sentences, picture = tell(found, TF_IDF)
            story = f"<h2>{place}. {title}</h2>{''.join(map(markup.paragraph, sentences))}"
            drawn = picture if isinstance(picture, str) else picture.html()
            steps += f'<div class="step"><div>{story}</div><div class="wh">{drawn}</div></div>'
        return [f'{markup.paragraph(how_counted(found), "muted")}<div class="lesson">{steps}</div>']

    def _explorers(self) -> list[Explorer[Any]]:
        comparison = self.compared.comparison
        sliders = self.choices.sliders_for(self.weighting, comparison is not None)
        of_groups = [slider for slider in sliders if slider in MEASURE_SLIDERS.values()]
        others = [slider for slider in sliders if slider not in of_groups]
        documents = document_explorer(
            self.view,
            self.places,
            self.weighting,
            self.baseline,
            others,
            self.choices.has_passages,
            self.lists_keyphrases,
        )
        if comparison is None:
            return [documents]
        return [documents, group_explorer(self.view, comparison, self.groups, of_groups)]

    def _has_chosen_documents(self) -> bool:
        return bool(self.choices.chosen_places(self.view.counts.corpus))

    def _whole_set(self) -> list[str]:
        counts, listing, top = self.view.counts, self.view.listing, self.view.top
        if not is_many_short_rows(counts) or self._has_chosen_documents():
            return []
        rankings = {"word": top_words(counts, listing, top), "phrase": top_phrases(counts, listing, top)}
        lists = "".join(
            f"<div>{set_list(each, what, live=False)}</div>" for what, each in rankings.items() if len(each)
        )
        heading = markup.heading("The whole set") + markup.paragraph(describe_set(counts), "muted")
        return [f'{heading}<div class="halves">{lists}</div>']

    def _all_documents(self) -> list[str]:
        """For print and for a reader without JavaScript, neither of whom can pick a document."""
        counts, listing, top = self.view.counts, self.view.listing, self.view.top
        n_documents, ranked_by = len(counts.documents), f"Ranked by {formula_in_full(self.weighting)}."
        if len(self.places) == n_documents or self._has_chosen_documents():
            figure = of_documents("Every document at a glance", self.view, self.places, self.weighting)
            return [figure.html()] if len(self.places) > 1 else []
        shown = np.arange(min(n_documents, MOST_ROWS))
        which = "every document" if len(shown) == n_documents else f"the first {len(shown)} documents"
        lists = lists_of(counts, self.weighting, shown, top, listing, self.view.decisions)
        table = overview(lists, shown.tolist(), live=False)
        return [
            f"<details><summary>Top words of {which}</summary>"
            f"{markup.paragraph(ranked_by, 'muted')}{table}</details>"
        ]

    def _methods(self) -> str:
        counts = self.view.counts
        reference = counts.reference.name if counts.reference else None
        whole = Recipe(counts.options, self.weighting, self.view.listing, reference, themes=self.themes)
        recipe = without_own_words(whole)
        lacking = {"own word lists": recipe != whole, "decisions on keywords": self.view.decisions}
        left_out = that_apply(lacking)
        wanted = "saved project" if self.view.decisions else "recipe file"
        caveat = (
            f"The author’s {' and '.join(left_out)} are left out here; "
            f"ask for the {wanted} to repeat it exactly."
        )
        return (
            markup.heading("Methods in detail")
            + markup.paragraph("This describes the author’s setting, which the page opens on.", "muted")
            + "".join(map(markup.paragraph, self.details()))
            + "<details><summary>The recipe, to repeat this</summary>"
            + (markup.paragraph(caveat, "muted") if left_out else "")
            + f'<pre class="wh-text">{markup.text(write_recipe(recipe))}</pre></details>'
        )


def _sections(parts: Sequence[str]) -> str:
    return "".join(f"<section>{part}</section>" for part in parts)


def _drawn(explorers: Sequence[Explorer[Any]], progress: Progress) -> list[str]:
    drawn: list[str] = []

    def advance(share: float, step: str) -> None:
        progress((len(drawn) + share) / len(explorers), step)

    for explorer in explorers:
        drawn.append(explorer.html(advance))
    return drawn


def report_of(project: Project, opening: DocumentView) -> Report:
    return Report(
        opening,
        project.weighting,
        project.baseline,
        project.reading,
        project.groups,
        project.report,
        titles_of(project),
        project.lists_keyphrases,
        project.themes,
    )


def handout_of(project: Project, opening: DocumentView) -> Report:
    """The lesson, and then the keywords of its one document by its counts and formula, with their sliders."""
    view = examples_for(opening).view
    choices = ReportChoices((view.counts.corpus.key(view.document),), has_lesson=True)
    return Report(view, TF_IDF, TF_IDF, project.reading, choices=choices, titles=titles_of(project))
