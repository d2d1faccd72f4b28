"""Many documents or groups in one figure, as small lists of bars, and in one table with a row for each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

from wordheft.figures import markup
from wordheft.figures.bar_list import BarList
from wordheft.figures.chart import Chart
from wordheft.figures.keyword_list import keyword_bars
from wordheft.figures.plotting.axes import PlotAxis
from wordheft.figures.plotting.plot import Plot, even_columns
from wordheft.figures.plotting.shapes import Subplot
from wordheft.figures.tie_line import tie_line
from wordheft.groups.contrast import Contrast
from wordheft.project.publishing import decided_by_hand
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ranking.narration import keywords_method
from wordheft.ranking.tags import words_by_document
from wordheft.scoring.keyness import Measure
from wordheft.scoring.weighting import Weighting
from wordheft.wording import plural

_SCALE = "A bar is a word’s score, as a share of the highest in its own list."
_LIST_WIDTH, _ROW_HEIGHT = 190, 19  # pixels
_MOST_COLUMNS = 5


class Multiple(NamedTuple):
    name: str
    size: str
    bars: BarList


@dataclass(frozen=True)
class SmallMultiples:
    title: str
    multiples: Sequence[Multiple]
    method: str
    is_imaginary, known_as = False, ""

    def html(self) -> str:
        note = markup.paragraph(f"{_SCALE} {self.method}", "muted")
        lists = "".join(map(_list, self.multiples))
        return f'{markup.heading(self.title)}{note}<div class="wh-multiples" tabindex="0">{lists}</div>'

    def chart(self) -> Chart:
        n_words = max(1, *(each.bars.n_rows for each in self.multiples))
        subplots = [_subplot(each, n_words) for each in self.multiples]
        columns = even_columns(len(subplots), _MOST_COLUMNS)
        return Plot(self.title, subplots, method=(_SCALE, self.method), columns=columns).chart()


def _list(multiple: Multiple) -> str:
    items = "".join(
        f'<li style="background-size:{share:.0%} 82%">{markup.isolated(word)}</li>'
        for word, share in zip(multiple.bars.ranked, multiple.bars.shares(), strict=False)
    )
    words = (items and f"<ol>{items}</ol>") + tie_line(multiple.bars.tie)
    return (
        f"<div><b>{markup.isolated(multiple.name)}</b><small>{markup.text(multiple.size)}</small>"
        f"{words or 'no keywords'}</div>"
    )


def _subplot(multiple: Multiple, n_rows: int) -> Subplot:
    bars = multiple.bars if multiple.bars.words else BarList(["no keywords"], [0])
    x, y, shapes = PlotAxis(0, 1), PlotAxis(n_rows - 0.5, -0.5), bars.behind_words(bars.shares())
    return Subplot(x, y, shapes, _LIST_WIDTH, _ROW_HEIGHT * n_rows, multiple.name, multiple.size)


def of_documents(
    title: str, view: DocumentView, places: Sequence[int], weighting: Weighting
) -> SmallMultiples:
    counts, multiples = view.counts, []
    for place in places:
        lists = replace(view, document=place).keywords(weighting)
        size = plural(int(counts.n_words[place]), "word")
        multiples.append(Multiple(counts.documents[place], size, keyword_bars(lists)))
    title += f": {len(places)} shown" * (len(places) < len(counts.documents))
    method = [keywords_method(counts, weighting), *decided_by_hand(view.decisions.among(set(places)))]
    if any(each.bars.unscored for each in multiples):
        method.append("A word with no bar has no score.")
    return SmallMultiples(title, multiples, " ".join(method))


def row_for_each_document(lists: KeywordLists) -> pd.DataFrame:
    counts = lists.ranking.cells.counts
    keywords = list(map(", ".join, words_by_document(lists)))
    return pd.DataFrame({"document": list(counts.documents), "words": counts.n_words, "keywords": keywords})


def row_for_each_group(contrasts: Iterable[Contrast], measure: Measure, top: int) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "group": each.own.name,
            "documents": each.own.size.n_documents,
            "words": each.own.size.n_words,
            "keywords": ", ".join(each.ranking(measure, top).words),
        }
        for each in contrasts
    )
