"""Quotes under their labels, each with buttons to copy it and to read on."""

from __future__ import annotations

from collections.abc import Sequence

from wordheft.corpus.corpus import Corpus
from wordheft.figures import markup
from wordheft.groups.attribution import attribution
from wordheft.ranking.concordance import Passage
from wordheft.ranking.quotes import Quote

# In characters. Whoever wants more opens the document.
MOST_READ = 4000


def copy_button(label: str, corpus: Corpus, quote: Quote, label_names: Sequence[str]) -> str:
    """It copies its title, so pointing at it shows what it will copy."""
    source = attribution(corpus, quote.document, label_names) + f", page {quote.page}" * bool(quote.page)
    copied = markup.text(f"“{quote}” ({source})")
    return f'<button class="wh-copying" aria-live="polite" title="{copied}">{label}</button>'


def quote_block(corpus: Corpus, quote: Quote, label_names: Sequence[str], key: str, note: str = "") -> str:
    """A click on “Read more” reaches the server as the action `more`, with the key."""
    document = quote.document
    buttons = [
        copy_button("Copy passage", corpus, quote, label_names),
        markup.button("Read more", "more", key)
        * (not quote.is_whole_document and len(str(quote)) < MOST_READ),
        markup.button("Open the document", "read", quote.start, document=document),
    ]
    source = markup.isolated(attribution(corpus, document, label_names))
    return (
        f'<div class="wh-quote"><div><b title="{markup.text(corpus.documents[document])}">{source}</b>'
        f"<small>{markup.text(note)}</small>{''.join(buttons)}</div>"
        f"{markup.passage(Passage(quote.pieces, quote.page))}</div>"
    )
