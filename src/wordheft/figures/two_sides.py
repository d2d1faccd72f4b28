"""A contrast as a two-sided chart and table in one: bars grow outwards from the middle."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.figures import colours, markup
from wordheft.figures.arithmetic import worked
from wordheft.figures.chart import Chart, Spec, spec_of
from wordheft.figures.keyword_list import hide_button, shift_cells
from wordheft.groups.contrast import Contrast, GroupRanking
from wordheft.groups.contrast_sentences import (
    describe_contrast,
    headline_sentence,
    is_too_small,
    why_nothing_is_typical,
    word_in_contrast,
)
from wordheft.scoring.keyness import Measure, measure_tree
from wordheft.scoring.typeset import WORKING_DIGITS, as_html
from wordheft.wording import figure

SIDE_COLOURS = (colours.CURRENT, colours.OTHERS[1])
KEY = "Each pair is this side’s figure, then the other side’s. A rate is per 10,000 words."
_MEANINGS = {
    "count": "How often the word occurs on this side, and on the other",
    "rate": "Occurrences per 10,000 words on this side, and on the other",
    "documents": "How many documents use the word on this side, and on the other",
}


def measure_headline(contrast: Contrast, measure: Measure, baseline: Measure, top: int) -> str:
    formula = f'<span class="math">score&nbsp;=</span> {as_html(measure_tree(measure), in_steps=True)}'
    return (
        f'<div class="wh-headline wh-measure"><div><div class="wh-formula">{formula}</div>'
        f"{markup.paragraph(describe_contrast(measure), 'muted')}</div>"
        f"{markup.paragraph(headline_sentence(contrast, measure, baseline, top), 'note')}</div>"
    )


def filter_lines(counts: Counts) -> tuple[str, ...]:
    """For under the title of a saved chart."""
    return tuple(f"Filtered to {each}." for each in counts.corpus.filters)


def rate_text(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 10 or not rate else f"{rate:.1f}" if rate >= 0.1 else figure(rate, 1)


def _pairs(own: np.ndarray, other: np.ndarray, write: Callable[[float], str]) -> list[str]:
    return [
        f"{write(a)} <small>: {write(b)}</small>" for a, b in zip(own.tolist(), other.tolist(), strict=True)
    ]


def _side_table(
    ranking: GroupRanking,
    shifts: list[str],
    longest: float,
    buttons: Callable[[str], str] | None,
    scores_open: bool,
) -> str:
    own, other, terms = ranking.own.totals, ranking.other.totals, ranking.terms
    columns = {
        "count": _pairs(own.count[terms], other.count[terms], figure),
        "rate": _pairs(own.rate(terms), other.rate(terms), rate_text),
        "documents": _pairs(own.documents[terms], other.documents[terms], figure),
    }
    rows = []
    for place, (word, score) in enumerate(zip(ranking.words, ranking.scores.tolist(), strict=True)):
        shown, score_text = markup.text(word), figure(score, 3)
        if buttons:
            shown = markup.button(word, "hits", word)
        if scores_open:
            score_text = markup.button(score_text, "working", word)
        rows.append(
            f'<tr data-key="{markup.text(word)}">'
            f'<th scope="row" style="background-size:{score / longest:.1%} 78%">{shown}</th>'
            f'<td class="shift">{shifts[place]}</td>'
            f"<td>{score_text}</td>{''.join(f'<td>{column[place]}</td>' for column in columns.values())}"
            f"{f'<td class=buttons>{buttons(word)}</td>' if buttons else ''}</tr>"
        )
    head = "".join(f'<th scope="col" title="{_MEANINGS[name]}">{name}</th>' for name in columns)
    return (
        f'<table aria-label="Typical of {markup.text(ranking.own.name)}"><thead><tr><th scope="col">word</th>'
        f'<th scope="col" class="shift" aria-label="shift">{"shift" * any(shifts)}</th>'
        f'<th scope="col" class="score">score</th>{head}'
        f"{'<td class=buttons></td>' * bool(buttons)}</tr></thead>"
        f"<tbody>{''.join(rows)}</tbody></table>"
    )


def two_sides(
    contrast: Contrast,
    measure: Measure,
    baseline: Measure,
    top: int,
    *,
    titles: tuple[str, str] | None = None,
    buttons: Callable[[str], str] | None = None,
    scores_open: bool = False,
) -> str:
    """`own` stands on the left. With `buttons` to end its row, a word leads to its hits."""
    sides = (contrast, contrast.swapped)
    rankings = [side.ranking(measure, top) for side in sides]
    longest = max(float(ranking.scores.max(initial=0)) for ranking in rankings)
    titles = titles or (contrast.own.name, contrast.other.name)
    halves = []
    for side, ranking, title, colour in zip(sides, rankings, titles, SIDE_COLOURS, strict=True):
        if len(ranking):
            is_baseline = measure.in_effect == baseline.in_effect
            before = ranking.rank if is_baseline else side.ranks(baseline, ranking.terms)
            body = _side_table(ranking, shift_cells(ranking, before, top), longest, buttons, scores_open)
        else:
            body = markup.paragraph(why_nothing_is_typical(side, measure), "problem")
        halves.append(
            f'<section style="--side:{colour}"><h2 class="wh-title"><bdi>{markup.text(title)}</bdi> '
            f"<small>· {side.own.size}</small></h2>{body}</section>"
        )
    key = (
        KEY + " Click a word for every hit" * bool(buttons) + ", or a score for its arithmetic" * scores_open
    )
    return f'<div class="wh-sides">{"".join(halves)}</div>{markup.paragraph(key.rstrip(".") + ".", "muted")}'


def worked_contrast(contrast: Contrast, measure: Measure, word: str) -> str:
    """One word's score line by line, after a sentence on where it stands."""
    if not word:
        return ""
    term = TermLookup(contrast.counts).find(word)
    hits = f'<p class="wh-text">{markup.button(f"See every hit of “{word}” →", "hits", word)}</p>'
    if term is None:
        return (
            markup.paragraph(f"“{word}” is not among the counted terms, so it has no score.", "note") + hits
        )
    steps, own, other = contrast.working(measure, term), contrast.own.name, contrast.other.name
    damped = f", each document adding count ^ {measure.repeats:g}" * (measure.repeats != 1)
    meanings = {
        "a": f"its count in {own}{damped}",
        "b": f"its count in {other}",
        "A": f"the sum of all counts in {own}",
        "B": f"the sum of all counts in {other}",
    }
    rows = [
        (f"<i>{name}</i>", figure(steps.quantities[name], WORKING_DIGITS), markup.text(meaning))
        for name, meaning in meanings.items()
    ]
    numbers = markup.table("The numbers that went in", ("name", "value", "meaning"), rows, numeric=(1,))
    sentence = markup.paragraph(word_in_contrast(contrast, measure, term), "note")
    return f'{sentence}{hits}<div class="wh-worked">{worked(steps)}</div>{numbers}'


def group_overview(rankings: Iterable[GroupRanking], *, live: bool = True) -> str:
    """Each group's top words on a line. Without `live`, nothing is a button."""

    def chip(word: str) -> str:
        shown = markup.button(word, "hits", word) + hide_button(word) if live else markup.text(word)
        return f'<span class="wh-chip" dir="auto">{shown}</span>'

    def row(ranking: GroupRanking) -> tuple[str, str]:
        name = ranking.own.name
        size = str(ranking.own.size) + "; too small to tell" * is_too_small(ranking.own.size)
        return (
            f"<b>{markup.button(name, 'group', ranking.own.value) if live else markup.text(name)}</b>"
            f"{markup.paragraph(size, 'muted')}",
            " ".join(map(chip, ranking.words)) or "no typical word",
        )

    return markup.table(
        "Typical words of each group", ("group", "typical words, best first"), map(row, rankings)
    )


def _two_sided_spec(names: list[str]) -> Spec:
    import altair as alt

    base = alt.Chart().encode(alt.Y("rank:O", axis=None))
    bars = base.mark_bar(opacity=0.55).encode(
        alt.X("length:Q", title="score", axis=alt.Axis(labelExpr="format(abs(datum.value), '~g')")),
        alt.Color(
            "group:N",
            scale=alt.Scale(domain=names, range=list(SIDE_COLOURS)),
            legend=alt.Legend(title=None, orient="top", labelLimit=300),
        ),
    )
    side: Spec = {
        "align": alt.expr("datum.length < 0 ? 'right' : 'left'"),
        "dx": alt.expr("datum.length < 0 ? -6 : 6"),
    }
    words = base.mark_text(fontSize=12, **side).encode(alt.X(datum=0), alt.Text("label:N"))
    return spec_of((bars + words).properties(height=alt.Step(22)))


def two_sided_table(contrast: Contrast, measure: Measure, top: int | None) -> pd.DataFrame:
    return pd.concat(
        [side.ranking(measure, top).table() for side in (contrast, contrast.swapped)], ignore_index=True
    )


def two_sided_chart(contrast: Contrast, measure: Measure, top: int) -> Chart:
    own, other = contrast.own, contrast.other
    table = two_sided_table(contrast, measure, top)
    is_own = table.index < len(contrast.ranking(measure, top))
    data = table.assign(
        group=np.where(is_own, own.name, other.name),
        length=table["score"] * np.where(is_own, -1, 1),
        label=[f"{row.term}  ({row.count:,} : {row.other_count:,})" for row in table.itertuples()],
    )
    subtitle = (
        f"Ranked by {measure.title}. In brackets, the count on this side and on the other.",
        f"{own.name}: {own.size}. {other.name}: {other.size}.",
    )
    return Chart(
        f"{own.name} against {other.name}",
        _two_sided_spec([own.name, other.name]),
        data,
        (*subtitle, *filter_lines(contrast.counts)),
    )
