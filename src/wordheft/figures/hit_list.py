"""A search's hits, with each query word's share of the score, a snippet, and how each moved."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from wordheft.counts.lookup.term_names import term_names
from wordheft.figures import markup
from wordheft.ranking.concordance import snippet
from wordheft.retrieval.hits import HitShift, Query, SearchHits
from wordheft.wording import readable

_NO_HITS = "No document scores above 0 for these words under this weighting. Try rarer words."


def hit_list(query: Query, hits: SearchHits) -> str:
    """To be read only: nothing is a button."""
    counts, highest = query.cells.counts, np.abs(hits.scores).max(initial=0)
    items = (
        _hit(
            query, document, f"{rank}. {markup.text(counts.documents[document])}", parts, highest, live=False
        )
        for rank, (document, parts) in enumerate(zip(hits.documents.tolist(), hits.parts, strict=True), 1)
    )
    return "".join(items) or markup.paragraph(_NO_HITS)


def judged_hit_list(query: Query, shifts: Sequence[HitShift], grades: Mapping[int, float], top: int) -> str:
    """The top hits, and then those that fell out of the top or are relevant. Each can be marked."""
    counts, highest = query.cells.counts, max((abs(shift.score) for shift in shifts), default=0)
    words = term_names(counts).shown(query.terms)

    def item(shift: HitShift) -> str:
        name = counts.documents[shift.document]
        title = f"{shift.rank:,}." if shift.rank else "–"
        title += f" {markup.button(name, 'document', shift.document)}"
        marks = _marks(name, grades.get(shift.document))
        return _hit(query, shift.document, title, shift.parts, highest, marks, _movement(shift, words))

    listed = "".join(item(shift) for shift in shifts if 0 < shift.rank <= top)
    further = "".join(item(shift) for shift in shifts if not 0 < shift.rank <= top)
    heading = markup.heading(f"Not in the top {top}, but relevant or in the baseline's top {top}")
    return (listed or markup.paragraph(_NO_HITS)) + (further and heading + further)


def _marks(name: str, grade: float | None) -> str:
    return "".join(
        markup.button(
            sign,
            verdict,
            name,
            spoken=f"{name} is a {verdict} hit",
            kind="mark",
            pressed=grade is not None and (grade > 0) == (verdict == "good"),
        )
        for sign, verdict in (("✓", "good"), ("✗", "bad"))
    )


def _movement(shift: HitShift, words: list[str]) -> str:
    if shift.cause is None:
        return ""
    has_risen = shift.rank and (not shift.baseline_rank or shift.rank < shift.baseline_rank)
    was = f"from rank {shift.baseline_rank:,}" if shift.baseline_rank else "as a hit"
    where = "" if shift.parts[shift.cause] or not shift.rank else " in the others"
    return (
        f'<p class="wh-text muted"><span class="wh-{"rise" if has_risen else "fall"}">'
        f"{markup.shift_text(shift.rank, shift.baseline_rank)}</span> {was}, "
        f"mostly through “<bdi>{markup.text(words[shift.cause])}</bdi>”{where}</p>"
    )


def _hit(
    query: Query,
    document: int,
    title: str,
    parts: np.ndarray,
    highest: float,
    marks: str = "",
    movement: str = "",
    *,
    live: bool = True,
) -> str:
    counts = query.cells.counts
    order = [place for place in np.argsort(-parts, kind="stable") if parts[place]]
    words = term_names(counts).shown(query.terms[order])
    with np.errstate(all="ignore"):
        score = float(np.nan_to_num(parts.sum()))
    shares = " ".join(
        f'<span class="wh-chip">{markup.word(word, document=document) if live else markup.text(word)}'
        f" {part / (score or np.inf):.0%}</span>"
        for word, part in zip(words, parts[order].tolist(), strict=True)
    )
    passage = markup.passage(snippet(counts, document, tuple(words))) if words else ""
    return (
        f'<div class="wh-hit" data-key="{document}"><div><span>{title}</span>'
        f"{markup.bar(score / (highest or 1), readable(score))}<span>{marks}</span></div>"
        f"{movement}{shares}{passage}</div>"
    )
