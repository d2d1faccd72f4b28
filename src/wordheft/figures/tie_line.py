"""A tie that runs past the end of a list, as one line that opens on a click."""

from __future__ import annotations

from collections.abc import Sequence

from wordheft.figures import markup
from wordheft.ranking.ties import Tie
from wordheft.wording import plural


def tie_label(tie: Tie, what: str = "word", score: str = "") -> str:
    which = "the top score" if tie.rank == 1 else "a score" if score else "the next score"
    return f"{plural(len(tie), what)} share {which}" + (score and f" of {score}")


def _run(words: Sequence[str], action: str, document: int | None) -> str:
    if not action:
        return ", ".join(map(markup.isolated, words))
    # The click is described once for all, which keeps the frames of a drag small.
    click = f'data-each="{action}"' + ("" if document is None else f' data-document="{document}"')
    each = (f"<button>{markup.text(word)}</button>" for word in words)
    return f"<span {click}>{' '.join(each)}</span>"


def _unnamed(tie: Tie) -> str:
    return f" and {len(tie) - len(tie.words):,} more" * (len(tie) > len(tie.words))


def tie_line(
    tie: Tie | None,
    label: str = "",
    *,
    action: str = "",
    document: int | None = None,
    tells_taken: bool = False,
) -> str:
    """With an `action`, each word is a button. A list that is all one tie shows some of its words at once.

    With `tells_taken`, it sets apart the words that fill a table's last rows.
    """
    if not tie:
        return ""
    taken, others = (
        _run(words, action, document) for words in (tie.words[: tie.n_places], tie.words[tie.n_places :])
    )
    summary, opening = markup.text(label or tie_label(tie)), ""
    if tie.rank == 1:
        summary, opening = f"and {len(tie) - tie.n_places:,} more", f"<b>{summary}:</b> {taken} "
        if len(tie.words) <= tie.n_places:
            return f'<div class="wh-tie">{opening}{summary}</div>'
        inside = others
    elif tells_taken:
        inside = f'A table has room for <b class="taken">{taken}</b>, but not for {others}'
    else:
        inside = _run(tie.words, action, document)
    fold = f"<details><summary>{summary}</summary><p>{inside}{_unnamed(tie)}</p></details>"
    return f'<div class="wh-tie">{opening}{fold}</div>'


def rest_of_tie(tie: Tie, document: int) -> str:
    """For a list that shows the tied words that it has room for. A click keeps one of the others."""
    n_others = len(tie) - tie.n_places
    summary = f"{plural(n_others, 'more word')} {'has' if n_others == 1 else 'have'} the same score"
    others = _run(tie.words[tie.n_places :], "keep", document)
    return (
        f'<div class="wh-tie"><details><summary>{summary}</summary>'
        f"<p>Click one to keep it: {others}{_unnamed(tie)}</p></details></div>"
    )
