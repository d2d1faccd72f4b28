"""The themes with their words, to add to and to change."""

from __future__ import annotations

from collections.abc import Callable

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import documents_holding
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.theme import LONGEST_NAME, Theme, typed_entries
from wordheft.figures import markup
from wordheft.groups.theme_suggestions import SuggestedWord, suggested_words
from wordheft.project import theme_editing
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.live.exchange import Click
from wordheft.ui.live.panels import panel
from wordheft.wording import plural

_FIRST_SUGGESTIONS = 5
# By action: what undo calls it, and the change, given the theme's name and the click's value.
_EDITS: dict[str, tuple[str, Callable[[Project, str, str], Project]]] = {
    "new_theme": ("add a theme", lambda project, _, typed: theme_editing.with_typed_theme(project, typed)),
    "add_words": (
        "add to the theme “{}”",
        lambda project, name, typed: theme_editing.with_words_added(project, name, typed_entries(typed)),
    ),
    "remove_word": ("take a word out of the theme “{}”", theme_editing.with_word_removed),
    "rename_theme": ("rename the theme “{}”", theme_editing.with_theme_renamed),
    "remove_theme": (
        "remove the theme “{}”",
        lambda project, name, _: theme_editing.with_theme_removed(project, name),
    ),
}


def _of(theme: Theme, html: str) -> str:
    """A form or a button that sends the theme's name along."""
    return html.replace(" ", f' data-theme="{markup.text(theme.name)}" ', 1)


def _box(action: str, spoken: str, attributes: str, button: str = "") -> str:
    return (
        f'<form data-submit="{action}"><input type="text" dir="auto" autocomplete="off" '
        f'aria-label="{markup.text(spoken)}" {attributes}>{button}</form>'
    )


def _finding(counts: Counts, word: str, found: int) -> str:
    sought = TermLookup(counts).without_signs(word)
    if sought == "":
        return "signs are not counted"
    if not found:
        return "not found" + " as a phrase" * (" " in word)
    return f"{found:,}" + f" as “{sought}”" * bool(sought)


def _word(counts: Counts, theme: Theme, word: str) -> str:
    found = int(documents_holding(counts, word).sum())
    remove = markup.button("", "remove_word", word, spoken=f"Take {word} out of {theme.name}", kind="hide")
    return (
        f'<span class="wh-chip{" absent" * (not found)}">{markup.button(word, "hits", word)} '
        f'<small title="in {plural(found, "document")}">{markup.text(_finding(counts, word, found))}</small>'
        f"{_of(theme, remove)}</span>"
    )


def offered_word(offer: SuggestedWord, action: str, spoken: str) -> str:
    said = markup.text(f"{spoken}: {plural(offer.adds, 'more document')}")
    return (
        f'<button class="wh-offer" data-action="{action}" data-value="{markup.text(offer.word)}" '
        f'aria-label="{said}" title="{said}">{markup.isolated(offer.word)} '
        f"<small>+{offer.adds:,}</small></button>"
    )


def _suggestions(counts: Counts, theme: Theme) -> str:
    offers = [
        _of(theme, offered_word(each, "add_words", f"Add {each.word} to {theme.name}"))
        for each in suggested_words(counts, theme.words)
    ]
    first, more = "".join(offers[:_FIRST_SUGGESTIONS]), "".join(offers[_FIRST_SUGGESTIONS:])
    return first + (more and f"<details><summary>more</summary>{more}</details>")


def _theme(counts: Counts, theme: Theme, suggests: bool) -> str:
    name = f'value="{markup.text(theme.name)}" maxlength="{LONGEST_NAME}" title="Click to rename"'
    rename = _box("rename_theme", f"Name of {theme.name}", name)
    remove = markup.button("", "remove_theme", "", spoken=f"Remove the theme {theme.name}", kind="hide")
    words = "".join(_word(counts, theme, word) for word in theme.words)
    more = _box("add_words", f"More words for {theme.name}", 'placeholder="more words"')
    return (
        f"<li><header>{_of(theme, rename)}{_of(theme, remove)}</header>"
        f"<div>{words}{_of(theme, more)}</div>{_suggestions(counts, theme) if suggests else ''}</li>"
    )


def theme_editor(session: Session, *, suggests: bool = False) -> None:
    def edit(click: Click) -> None:
        (label, update), name = _EDITS[click["action"]], click.get("theme", "")
        session.change(label.format(name), lambda project: update(project, name, click["value"]))

    themes = "".join(_theme(session.counts, theme, suggests) for theme in session.project.themes)
    add = '<button class="wh-push">Add theme</button>'
    new = _box("new_theme", "New theme", 'placeholder="Words, with commas between"', add)
    panel("themes", f'<div class="wh-themes">{new}<ul>{themes}</ul></div>', **dict.fromkeys(_EDITS, edit))
