"""Hits one under another, with the word in a column of its own."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.counts.lookup.places import WordHits
from wordheft.figures import markup
from wordheft.ranking.concordance import lines


def concordance_html(hits: WordHits, chosen: np.ndarray, label_names: Sequence[str]) -> str:
    corpus = hits.counts.corpus
    labels = [label_of(corpus, name) for name in label_names]
    found, rows = lines(hits, chosen), []
    for line in found:
        name = corpus.documents[line.document]
        page = f' <span class="wh-page">page {line.page}</span>' if line.page else ""
        codes = [int(label.codes[line.document]) for label in labels]
        values = [
            markup.text(label.written[code].as_py()) if code >= 0 else ""
            for label, code in zip(labels, codes, strict=True)
        ]
        rows.append(
            f'<tr><td class="source" title="{markup.text(name)}">'
            f"{markup.button(name, 'document', line.document)}{page}</td>"
            f"""{"".join(f'<td class="label" title="{value}">{value}</td>' for value in values)}"""
            f'<td class="left"><span><span>{markup.text(line.left)}</span></span></td>'
            f'<td class="right"><mark>{markup.text(line.hit)}</mark>{markup.text(line.right)}</td></tr>'
        )
    head = "".join(f'<th scope="col" class="label">{markup.text(label.name)}</th>' for label in labels)
    direction = "rtl" if found and markup.is_right_to_left(found[0].hit) else "ltr"
    return (
        f'<table class="wh-concordance" dir="{direction}" aria-label="Every hit"><thead><tr>'
        f'<th scope="col" class="source">document</th>{head}<th scope="col" class="left">before</th>'
        f'<th scope="col" class="right">the word, and after</th></tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table>"
    )
