"""Many documents or groups in one figure, as small lists of bars, and in one table with a row for each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import pandas as pd

from wordheft.figures import colours, markup
from wordheft.figures.chart import Chart, Spec
from wordheft.groups.contrast import Contrast
from wordheft.groups.contrast_sentences import is_too_small
from wordheft.ranking.narration import formula_in_full
from wordheft.ranking.ranking import Ranking, rank_document
from wordheft.ranking.shifts import DocumentView
from wordheft.scoring.keyness import Measure
from wordheft.scoring.weighting import Weighting
from wordheft.wording import plural

_SCALE = "A bar is a word’s score, as a share of the highest in its own list."
_PANEL_WIDTH, _MOST_COLUMNS = 190, 5


class Multiple(NamedTuple):
    name: str
    size: str
    words: list[str]
    scores: list[float]

    @property
    def shares(self) -> list[float]:
        longest = max(map(abs, self.scores), default=0) or 1
        return [abs(score) / longest for score in self.scores]


@dataclass(frozen=True)
class SmallMultiples:
    title: str
    multiples: Sequence[Multiple]
    method: str

    def html(self) -> str:
        note = markup.paragraph(f"{_SCALE} {self.method}", "muted")
        lists = "".join(map(_list, self.multiples))
        return f'{markup.heading(self.title)}{note}<div class="wh-multiples" tabindex="0">{lists}</div>'

    def chart(self) -> Chart:
        rows = [
            {"place": place, "name": each.name, "size": each.size, "rank": rank, "word": word, "share": share}
            for place, each in enumerate(self.multiples)
            for rank, (word, share) in enumerate(
                list(zip(each.words, each.shares, strict=True)) or [("no keywords", 0.0)], 1
            )
        ]
        n_rows = ceil(len(self.multiples) / _MOST_COLUMNS)
        spec = _spec(ceil(len(self.multiples) / n_rows))
        return Chart(self.title, spec, pd.DataFrame(rows), (_SCALE, self.method))


def _list(multiple: Multiple) -> str:
    items = "".join(
        f'<li style="background-size:{share:.0%} 82%"><bdi>{markup.text(word)}</bdi></li>'
        for word, share in zip(multiple.words, multiple.shares, strict=True)
    )
    return (
        f"<div><b><bdi>{markup.text(multiple.name)}</bdi></b><small>{markup.text(multiple.size)}</small>"
        f"{f'<ol>{items}</ol>' if items else 'no keywords'}</div>"
    )


def _spec(columns: int) -> Spec:
    """Panels go by place and not by name, since Vega-Lite trips over some names.

    A wrapped facet ignores `labels: false`, so the places are blanked instead.
    """
    rank = {"field": "rank", "type": "ordinal", "axis": None}
    share = {
        "field": "share",
        "type": "quantitative",
        "axis": None,
        "stack": None,
        "scale": {"domain": [0, 1]},
    }

    def text(field: str, **style: object) -> Spec:
        mark = {"type": "text", "align": "left", "x": 4, "limit": _PANEL_WIDTH - 4, "fontSize": 12, **style}
        return {"mark": mark, "encoding": {"text": {"field": field}}}

    words, once = text("word"), {"transform": [{"filter": "datum.rank == 1"}]}
    words["encoding"]["y"] = rank
    layers = [
        {
            "mark": {"type": "bar", "color": colours.CURRENT, "opacity": 0.4},
            "encoding": {"x": share, "y": rank},
        },
        words,
        text("name", x=0, y=-24, fontWeight="bold", fontSize=13) | once,
        text("size", x=0, y=-9, fontSize=10, color="#555") | once,
    ]
    return {
        "facet": {
            "field": "place",
            "type": "ordinal",
            "header": {"title": None, "labelExpr": "''", "labelPadding": 0},
        },
        "columns": columns,
        "spacing": 16,
        "spec": {"width": _PANEL_WIDTH, "height": {"step": 19}, "layer": layers},
    }


def of_documents(
    title: str, view: DocumentView, places: Iterable[int], weighting: Weighting
) -> SmallMultiples:
    counts, multiples = view.counts, []
    for place in places:
        ranking = rank_document(counts, weighting, place, view.top, view.listing)
        size = plural(int(counts.n_words[place]), "word")
        multiples.append(
            Multiple(counts.documents[place], size, ranking.words, ranking.scored.scores.tolist())
        )
    return SmallMultiples(title, multiples, f"Ranked by {formula_in_full(weighting)}.")


def of_groups(
    title: str, contrasts: Sequence[Contrast], measure: Measure, top: int, note: str
) -> SmallMultiples:
    multiples = []
    for contrast in contrasts:
        ranking, size = contrast.ranking(measure, top), contrast.own.size
        said = (
            f"{plural(size.n_documents, 'document')}; too small to tell" if is_too_small(size) else str(size)
        )
        multiples.append(Multiple(contrast.own.name, said, ranking.words, ranking.scores.tolist()))
    method = f"Each group is set against {contrasts[0].other.name}, by {measure.title}. {note}".strip()
    return SmallMultiples(title, multiples, method)


def row_for_each_document(ranking: Ranking) -> pd.DataFrame:
    counts = ranking.cells.counts
    lists: list[list[str]] = [[] for _ in counts.documents]
    for document, word in zip(ranking.cells.documents.tolist(), ranking.words, strict=True):
        lists[document].append(word)
    keywords = [", ".join(words) for words in lists]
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
