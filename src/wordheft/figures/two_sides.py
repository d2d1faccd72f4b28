"""A contrast as a two-sided chart and table in one: bars grow outwards from the middle."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.wildcards import wildcard_sentence
from wordheft.figures import colours, markup
from wordheft.figures.arithmetic import worked_html
from wordheft.figures.bar_list import BarList
from wordheft.figures.keyword_list import shift_cells
from wordheft.figures.tie_line import tie_label, tie_line
from wordheft.groups.contrast import Contrast, GroupRanking
from wordheft.groups.contrast_sentences import (
    describe_contrast,
    describe_counts,
    headline_sentence,
    why_nothing_is_typical,
    word_in_contrast,
)
from wordheft.groups.hit_scope import HitScope
from wordheft.scoring.keyness import Measure, measure_tree
from wordheft.scoring.typeset import WORKING_DIGITS, as_html
from wordheft.wording import listed, plural, readable

SIDE_COLOURS = (colours.CURRENT, colours.OTHERS[1])
KEY = "Each pair is this side’s figure, then the other side’s. A rate is per 10,000 words."
_MAIN_DOCUMENTS_KEY = " “Mostly in 2” means that two documents hold most of the word’s uses."
_MAY_BE_CHANCE = ' class="wh-chance" title="This difference may be chance"'
_MEANINGS = {
    "count": "How often the word occurs on this side, and on the other",
    "rate": "Occurrences per 10,000 words on this side, and on the other",
    "documents": "How many documents use the word on this side, and on the other",
}


def contrast_headline(contrast: Contrast, measure: Measure, baseline: Measure, top: int) -> str:
    sentence = markup.paragraph(headline_sentence(contrast, measure, baseline, top), "note")
    return f'<div class="wh-finding">{sentence}</div>'


def measure_formula(measure: Measure) -> str:
    formula = f'<span class="math">score&nbsp;=</span> {as_html(measure_tree(measure), in_steps=True)}'
    meaning = markup.paragraph(describe_contrast(measure), "muted")
    return f'<div class="wh-formula wh-measure">{formula}</div>{meaning}'


def rate_text(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 10 or not rate else f"{rate:.1f}" if rate >= 0.1 else readable(rate, 1)


def _pairs(own: np.ndarray, other: np.ndarray, write: Callable[[float], str]) -> list[str]:
    return [
        f"{write(a)} <small>: {write(b)}</small>" for a, b in zip(own.tolist(), other.tolist(), strict=True)
    ]


def _bars(ranking: GroupRanking, colour: str) -> BarList:
    return replace(BarList.folded(ranking.words, ranking.scores.tolist(), ranking.tie), colour=colour)


def _main_documents_note(ranking: GroupRanking, place: int, is_live: bool) -> str:
    if not (main := ranking.main_documents[place]):
        return ""
    word, n_documents = ranking.words[place], len(main.documents)
    label = f"{'mostly' if main.uses < main.of else 'all'} in {n_documents}"
    spoken = f"“{word}” is {label} of the documents: {main.uses:,} of {plural(main.of, 'use')}"
    if not is_live:
        return f' <span class="wh-few" title="{markup.text(spoken)}">{label}</span>'
    scope = HitScope.of_documents(ranking.counts.corpus, main.documents)
    return " " + markup.button(label, "hits", word, spoken=spoken, kind="few", scope=scope)


def _side_table(
    ranking: GroupRanking,
    row_heads: list[str],
    shifts: list[str],
    buttons: Callable[[str], str] | None,
    scores_open: bool,
    judged: bool,
) -> str:
    own, other, terms = ranking.own.totals, ranking.other.totals, ranking.terms
    columns = {
        "count": _pairs(own.count[terms], other.count[terms], readable),
        "rate": _pairs(own.rate(terms), other.rate(terms), rate_text),
        "documents": _pairs(own.documents[terms], other.documents[terms], readable),
    }
    rows = []
    for place, (word, score) in enumerate(zip(ranking.words, ranking.scores.tolist(), strict=True)):
        columns["documents"][place] += _main_documents_note(ranking, place, bool(buttons))
        score_text, is_pale = readable(score, 3), judged and bool(ranking.may_be_chance[place])
        if scores_open:
            score_text = markup.button(score_text, "working", word)
        rows.append(
            f'<tr data-key="{markup.text(word)}"{_MAY_BE_CHANCE * is_pale}>{row_heads[place]}'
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
    judged: bool = True,
    colours: tuple[str, str] = SIDE_COLOURS,
) -> str:
    """`own` stands on the left. With `buttons` to end its row, a word leads to its hits.

    Without `judged`, nothing is said of chance, which spares the test.
    """
    sides = (contrast, contrast.swapped)
    rankings = [side.ranking(measure, top) for side in sides]
    both = list(map(_bars, rankings, colours))
    longest = max(max(bars.lengths, default=0) for bars in both)

    def word_html(word: str) -> str:
        return markup.button(word, "hits", word) if buttons else markup.text(word)

    titles = titles or (contrast.own.name, contrast.other.name)
    halves = []
    for side, ranking, title, bars in zip(sides, rankings, titles, both, strict=True):
        body = "" if len(ranking) else markup.paragraph(why_nothing_is_typical(side, measure), "problem")
        if len(own := ranking.above_tie):
            if measure.in_effect == baseline.in_effect:
                shifts = [""] * len(own)
            else:
                shifts = shift_cells(own, side.standing(baseline, own.terms, top))
            row_heads = bars.row_heads(word_html, longest)
            body = _side_table(own, row_heads, shifts, buttons, scores_open, judged)
        if tie := ranking.tie:
            label = tie_label(tie, score=readable(bars.lengths[-1], 3))
            is_pale = judged and side.may_all_be_chance(tie.terms)
            body += (
                f"<div{_MAY_BE_CHANCE * is_pale}>{tie_line(tie, label, action='hits' * bool(buttons))}</div>"
            )
        halves.append(
            f'<section style="--side:{bars.colour}"{markup.within(side.own.scope)}>'
            f'<h2 class="wh-title"><bdi>{markup.text(title)}</bdi> '
            f"<small>· {side.own.size}</small></h2>{body}</section>"
        )
    clicks = ["a word for its passages", *["a score for its arithmetic"] * scores_open]
    has_main = any(any(ranking.above_tie.main_documents) for ranking in rankings)
    key = (
        KEY
        + _MAIN_DOCUMENTS_KEY * has_main
        + f" Click {listed([*clicks, '+ to start a theme'], 'or')}." * bool(buttons)
    )
    return f'<div class="wh-sides">{"".join(halves)}</div>{markup.paragraph(key, "muted")}'


def worked_contrast(contrast: Contrast, measure: Measure, word: str, top: int) -> str:
    """One word's score line by line, after a sentence on where it stands."""
    if not word:
        return ""
    term = TermLookup(contrast.counts).find(word)
    hits = f'<p class="wh-text">{markup.button(f"See every hit of “{word}” →", "hits", word)}</p>'
    if TermLookup(contrast.counts).is_wildcard(word):
        return markup.paragraph(wildcard_sentence(contrast.counts, word), "note") + hits
    if term is None:
        return (
            markup.paragraph(f"“{word}” is not among the counted terms, so it has no score.", "note") + hits
        )
    steps, own, other = contrast.worked_score(measure, term), contrast.own.name, contrast.other.name
    meanings = {
        "a": f"its count in {own}{describe_counts(measure)}",
        "b": f"its count in {other}",
        "A": f"the sum of all counts in {own}",
        "B": f"the sum of all counts in {other}",
    }
    rows = [
        (f"<i>{name}</i>", readable(steps.quantities[name], WORKING_DIGITS), markup.text(meaning))
        for name, meaning in meanings.items()
    ]
    numbers = markup.table("The numbers that went in", ("name", "value", "meaning"), rows, numeric=(1,))
    sentence = markup.paragraph(word_in_contrast(contrast, measure, term, top), "note")
    return f'{sentence}{hits}<div class="wh-worked">{worked_html(steps)}</div>{numbers}'


def two_sided_table(contrast: Contrast, measure: Measure, top: int | None) -> pd.DataFrame:
    return pd.concat(
        [side.ranking(measure, top).table() for side in (contrast, contrast.swapped)], ignore_index=True
    )
