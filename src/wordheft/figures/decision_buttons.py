"""The buttons that decide on a keyword, and the line that holds the decisions which its list cannot show."""

from __future__ import annotations

from wordheft.figures import markup
from wordheft.ranking.decisions import Decisions, Mark


def hide_button(word: str) -> str:
    return markup.button("", "hide", word, spoken=f"Hide {word}", kind="hide")


def theme_button(word: str) -> str:
    return markup.button("", "theme", word, spoken=f"Make a theme of {word}", kind="start-theme")


def theme_and_hide_buttons(word: str) -> str:
    return theme_button(word) + hide_button(word)


def _sign(kind: str, action: str, spoken: str, state: str = "") -> str:
    # The sign is drawn by the style sheet, so that the list reads as words and numbers alone.
    name = markup.text(spoken)
    return f'<button class="wh-{kind}" data-action="{action}" aria-label="{name}"{state}></button>'


def decision_buttons(label: str, is_kept: bool = False) -> str:
    """They belong inside elements with `data-word` and `data-document`, which keeps a drag's frames small."""
    action, state = ("take_back", ' aria-pressed="true"') if is_kept else ("keep", ' aria-pressed="false"')
    return _sign("keep", action, f"Keep {label}", state) + _sign("reject", "reject", f"Reject {label}")


def menu_button(label: str) -> str:
    return _sign("more", "menu", f"More for {label}", ' aria-haspopup="menu"')


def _ways_back(marks: list[Mark], document: int) -> str:
    return " ".join(
        markup.way_back(mark.word, "take_back", mark.word if mark.is_good else mark.label, document)
        for mark in marks
    )


def decisions_line(decisions: Decisions, document: int) -> str:
    own, listed = decisions.of(document), decisions.kept.get(document, [])
    if not own:
        return ""
    unlisted = [each.mark for each in own if each not in listed]
    kinds = {
        "Rejected": [mark for mark in unlisted if not mark.is_good],
        "Listed under another name": [mark for mark in unlisted if mark.is_good],
    }
    parts = [f"{name}: {_ways_back(marks, document)}" for name, marks in kinds.items() if marks]
    parts += [markup.button("Start this list again", "start_again", "", document=document)] * (len(own) > 1)
    return f'<p class="wh-decided">{" ".join(parts)}</p>' if parts else ""
