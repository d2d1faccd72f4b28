"""A search's hits, with each query word's share of the score and a snippet."""

from __future__ import annotations

import numpy as np

from wordheft.analysis.context import snippet
from wordheft.analysis.search import Hits, Query
from wordheft.charts import markup
from wordheft.wording import figure


def hit_list(query: Query, hits: Hits, *, live: bool = True) -> str:
    """Without `live`, nothing is a button."""
    counts = query.cells.counts
    if not len(hits.documents):
        return markup.paragraph(
            "No document scores above 0 for these words under this weighting. Try rarer words."
        )
    words, items = counts.spellings(query.terms), []
    for rank, (document, score, parts) in enumerate(
        zip(hits.documents.tolist(), hits.scores, hits.parts, strict=True), 1
    ):
        order = [place for place in np.argsort(-parts, kind="stable") if parts[place]]
        shares = " ".join(
            '<span class="wh-chip">'
            f"{markup.word(words[place], document=document) if live else markup.text(words[place])}"
            f" {parts[place] / score:.0%}</span>"
            for place in order
        )
        name = counts.documents[document]
        title = markup.button(name, "document", document) if live else markup.text(name)
        items.append(
            f'<div class="wh-hit" data-key="{document}"><div><span>{rank}. {title}</span>'
            f"{markup.bar(score / np.abs(hits.scores).max(), figure(score))}</div>{shares}"
            f"{markup.passage(snippet(counts, document, tuple(words[place] for place in order)))}</div>"
        )
    return "".join(items)
