"""A tie that runs past the end of a list, as one line that opens on a click."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from wordheft.figures import markup
from wordheft.ranking.ties import Tie
from wordheft.wording import plural

# Words that bring buttons along weigh on every frame of a drag, so fewer of them are named.
_MOST_WITH_BUTTONS = 30


def tie_label(tie: Tie, what: str = "word", score: str = "") -> str:
    which = "the top score" if tie.rank == 1 else "a score" if score else "the next score"
    return f"{plural(len(tie), what)} share {which}" + (score and f" of {score}")


def tie_line(
    tie: Tie | None,
    label: str = "",
    *,
    action: str = "",
    document: int | None = None,
    buttons: Callable[[str], str] | None = None,
) -> str:
    """With an `action`, each word is a button. A list that is all one tie shows some of its words at once."""
    if not tie:
        return ""

    def run(words: Sequence[str]) -> str:
        if not action:
            return ", ".join(map(markup.isolated, words))
        if buttons:
            chips = (markup.button(word, action, word) + buttons(word) for word in words)
            return " ".join(f'<span class="wh-chip">{chip}</span>' for chip in chips)
        # The click is described once for all, which keeps the frames of a drag small.
        click = f'data-each="{action}"' + ("" if document is None else f' data-document="{document}"')
        each = (f"<button>{markup.text(word)}</button>" for word in words)
        return f"<span {click}>{' '.join(each)}</span>"

    named = tie.words[: max(tie.n_places, _MOST_WITH_BUTTONS)] if buttons else tie.words
    at_once = named[: tie.n_places] if tie.rank == 1 else []
    summary, opening = markup.text(label or tie_label(tie)), ""
    if at_once:
        summary, opening = f"and {len(tie) - len(at_once):,} more", f"<b>{summary}:</b> {run(at_once)} "
    unnamed = f" and {len(tie) - len(named):,} more" * (len(tie) > len(named))
    rest = named[len(at_once) :]
    fold = f"<details><summary>{summary}</summary><p>{run(rest)}{unnamed}</p></details>" if rest else summary
    return f'<div class="wh-tie">{opening}{fold}</div>'
