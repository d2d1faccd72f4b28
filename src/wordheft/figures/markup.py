"""Small pieces of HTML. Users' text enters a page only through `text`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from html import escape

from wordheft.groups.hit_scope import HitScope
from wordheft.ranking.concordance import Passage

# Unless it is isolated, an Arabic or Hebrew word drags the numbers after it to its left.
_RIGHT_TO_LEFT_QUOTE = re.compile("“(?=[^“”]*[\u0590-\u08ff])([^“”]*)”")
# A passage is one run of text, in which a heading would join the next sentence.
_BLANK_LINE = re.compile(r"\n\s*\n")


def text(raw: object) -> str:
    return escape(str(raw))


def isolated(raw: str) -> str:
    """A word in a line of others, whichever way it runs."""
    return f"<bdi>{text(raw)}</bdi>"


def is_right_to_left(raw: str) -> bool:
    return any("\u0590" <= letter <= "\u08ff" for letter in raw)


def paragraph(raw: str, kind: str = "") -> str:
    isolated = _RIGHT_TO_LEFT_QUOTE.sub(r"“<bdi>\1</bdi>”", text(raw))
    return f'<p class="wh-text {kind}">{isolated}</p>'


def heading(raw: str) -> str:
    return f'<h2 class="wh-title">{text(raw)}</h2>'


def within(scope: HitScope | None) -> str:
    """An attribute for any element. The words in it then lead to their hits in those documents alone."""
    return f' data-within="{text(json.dumps(asdict(scope)))}"' if scope else ""


def button(
    label: str,
    action: str,
    value: object,
    *,
    spoken: str = "",
    kind: str = "link",
    pressed: bool | None = None,
    document: int | None = None,
    scope: HitScope | None = None,
) -> str:
    """A click on it reaches the server as its `action`, with the value, the document and the scope."""
    attributes = f'class="wh-{kind}" dir="auto" data-action="{action}" data-value="{text(value)}"'
    attributes += "" if document is None else f' data-document="{document}"'
    attributes += f' aria-label="{text(spoken)}" title="{text(spoken)}"' if spoken else ""
    attributes += "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    return f"<button {attributes}{within(scope)}>{text(label)}</button>"


def word(spelling: str, document: int | None = None) -> str:
    return button(spelling, "word", spelling, document=document)


def way_back(spelling: str, action: str, label: str = "", document: int | None = None) -> str:
    """For a word that is off the list."""
    back = button(
        f"↩ {label or spelling}", action, spelling, spoken=f"Bring back {spelling}", document=document
    )
    return f'<span class="wh-chip">{back}</span>'


def bar(share: float, label: str) -> str:
    return (
        f'<span class="wh-bar"><span><i style="width:{abs(share):.1%}"></i></span><b>{text(label)}</b></span>'
    )


def scrolling(inner: str, name: str, kind: str = "") -> str:
    return f'<div class="wh-scroll {kind}" tabindex="0" role="group" aria-label="{text(name)}">{inner}</div>'


def table(
    name: str, columns: Sequence[str], rows: Iterable[Sequence[str]], numeric: Sequence[int] = ()
) -> str:
    """Cells are HTML already; column names are text."""
    kinds = [' class="num"' if place in numeric else "" for place in range(len(columns))]
    head = "".join(
        f'<th scope="col"{kind}>{text(column)}</th>' for kind, column in zip(kinds, columns, strict=True)
    )
    body = "".join(
        f"<tr>{''.join(f'<td{kind}>{cell}</td>' for kind, cell in zip(kinds, row, strict=True))}</tr>"
        for row in rows
    )
    return scrolling(
        f'<table class="wh-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>', name
    )


def passage(found: Passage, paragraph_end: str = " ¶ ") -> str:
    pieces = [
        f"<mark>{text(piece)}</mark>" if place % 2 else _BLANK_LINE.sub(paragraph_end, text(piece))
        for place, piece in enumerate(found.pieces)
    ]
    page = f' <span class="wh-page">page {found.page}</span>' if found.page else ""
    return f'<p class="wh-passage" dir="auto">{"".join(pieces)}{page}</p>'


def shift_text(rank: int, baseline_rank: int) -> str:
    """A rank of 0 is a word that is no keyword at all."""
    if rank == baseline_rank:
        return ""
    if not rank or not baseline_rank:
        return "new" if rank else "gone"
    places = abs(rank - baseline_rank)
    return f"{'▲' if rank < baseline_rank else '▼'}{places if places < 1000 else f'{places / 1000:.0f}k'}"
