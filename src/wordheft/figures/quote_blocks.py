"""Quotes under their labels, each with buttons to copy it and to read on."""

from __future__ import annotations

from collections.abc import Sequence

from wordheft.corpus.corpus import Corpus
from wordheft.figures import markup
from wordheft.groups.attribution import attribution
from wordheft.ranking.concordance import Passage
from wordheft.ranking.quotes import Quote

# The characters on each side of a hit, as a passage is opened step by step. The last is the whole document.
REACHES = (0, 100, 500, 1500, 4000, 250_000)
_LONGEST_TOOLTIP = 1000


def copy_button(label: str, corpus: Corpus, quote: Quote, label_names: Sequence[str]) -> str:
    source = attribution(corpus, quote.document, label_names) + f", page {quote.page}" * bool(quote.page)
    copied = markup.text(f"“{quote}” ({source})")
    tooltip = f' title="{copied}"' * (len(copied) <= _LONGEST_TOOLTIP)
    return f'<button class="wh-copying" aria-live="polite" data-text="{copied}"{tooltip}>{label}</button>'


def quote_block(
    corpus: Corpus, quote: Quote, label_names: Sequence[str], key: str, step: int, note: str = ""
) -> str:
    """`step` is the place among the `REACHES` at which the quote was made."""
    last, n_left_out = len(REACHES) - 1, quote.n_characters_left_out
    whole = "Whole document" if n_left_out <= REACHES[last] else "Read much more"
    buttons = [
        markup.button("Less", "reach", f"{key} 0") * bool(step),
        markup.button("Read more", "reach", f"{key} {step + 1}") * (n_left_out > 0 and step < last - 1),
        markup.button(whole, "reach", f"{key} {last}") * (n_left_out > 0 and step < last),
        copy_button("Copy passage", corpus, quote, label_names),
    ]
    source = markup.button(attribution(corpus, quote.document, label_names), "document", quote.document)
    name = markup.text(corpus.documents[quote.document])
    passage = markup.passage(Passage(quote.pieces, quote.page), paragraph_end=" <br> ")
    return (
        f'<div class="wh-quote"><div><b title="Open the keywords of {name}">{source}</b>'
        f"<small>{markup.text(note)}</small>{''.join(buttons)}</div>"
        f"{markup.scrolling(passage, 'The passage', 'wh-opened') if step else passage}</div>"
    )
