"""Hits one under another, with the word in a column of its own. A line opens on its passage."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from wordheft.counts.lookup.places import WordHits
from wordheft.figures import markup
from wordheft.figures.quote_blocks import REACHES, copy_button, quote_block
from wordheft.groups.attribution import attribution
from wordheft.ranking.concordance import lines
from wordheft.ranking.quotes import quoted_text


def concordance_html(
    hits: WordHits, chosen: np.ndarray, label_names: Sequence[str], step_of: Callable[[str], int]
) -> str:
    """`step_of` a hit's key says how far its passage is opened."""
    counts, corpus = hits.counts, hits.counts.corpus
    found, rows = lines(hits, chosen), []
    for line in found:
        key, text = f"{counts.rows[line.document]}:{line.span[0]}", quoted_text(counts, line.document)
        step, source = step_of(key), markup.text(attribution(corpus, line.document, label_names))
        page = f' <span class="wh-page">page {line.page}</span>' if line.page else ""
        rows.append(
            f'<tr data-action="reach" data-value="{key} {int(not step)}"><td class="source" title="{source}">'
            f'<button dir="auto" aria-expanded="{str(bool(step)).lower()}">{source}</button>{page}</td>'
            f'<td class="left"><span><span>{markup.text(line.left)}</span></span></td>'
            f'<td class="right"><mark>{markup.text(line.hit)}</mark>{markup.text(line.right)}</td>'
            f'<td class="copy">{copy_button("Copy", corpus, text.around(line.span), label_names)}</td></tr>'
        )
        if step:
            quote = text.around(line.span, [line.span], REACHES[step])
            passage = quote_block(corpus, quote, label_names, key, step)
            rows.append(f'<tr class="opened"><td colspan="4">{passage}</td></tr>')
    direction = "rtl" if found and markup.is_right_to_left(found[0].hit) else "ltr"
    return (
        f'<table class="wh-concordance" dir="{direction}" aria-label="Every hit"><thead><tr>'
        '<th scope="col" class="source">document</th><th scope="col" class="left">before</th>'
        '<th scope="col" class="right">the word, and after</th>'
        f'<th scope="col" class="copy">sentence</th></tr></thead><tbody>{"".join(rows)}</tbody></table>'
    )
