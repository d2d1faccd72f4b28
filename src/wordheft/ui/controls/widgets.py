"""Streamlit's elements as the pages use them.

Streamlit reads labels and messages as Markdown, so users' text goes through `say` or `show` instead.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

import streamlit as st

from wordheft.figures import markup
from wordheft.project.session import Session
from wordheft.ui.resuming import this_tab
from wordheft.ui.streamlit_internals import forget_gone_widgets

_KEYS_IN_TURN = 8
Shown = TypeVar("Shown")


def show(html: str, **options: Any) -> None:
    st.html(f'<div class="wh">{html}</div>', **options)


def say(sentence: str, kind: str = "") -> None:
    show(markup.paragraph(sentence, kind))


def row(key: str | None = None, **options: Any) -> Any:
    return st.container(key=key, **{"horizontal": True, "vertical_alignment": "bottom", **options})


def controlled(
    widget: Callable[..., Any], label: Any, key: str, value: Any, apply: Callable[[Any], None], **options: Any
) -> Any:
    """A widget that shows `value` and reports changes. Settings live in the session alone."""
    state = st.session_state
    turn, was_used = state.get(f"{key}-turn", 0), state.pop(f"{key}-used", False)
    # Every message from the browser repeats all its widgets' values, and one sent before a new value arrived
    # would pass for a choice of the old one. So a widget that is changed from elsewhere gets a new key.
    if not was_used and state.get(f"{key}-{turn}", value) != value:
        turn = state[f"{key}-turn"] = (turn + 1) % _KEYS_IN_TURN
    current = f"{key}-{turn}"

    def changed() -> None:
        # Such a late message also calls back a widget that is gone, with the value that it last showed.
        if state[current] != value or f"{key}-used" in state:
            state[f"{key}-used"] = True
            state[f"{key}-apply"](state[current])

    # Streamlit keeps the callbacks of widgets that are gone, so `changed` must not hold what `apply` does.
    state[current], state[f"{key}-apply"] = value, apply
    return widget(label, key=current, on_change=changed, **options)


def forget_controls() -> None:
    """Those of other pages still refer to the corpus that they last showed."""
    forget_gone_widgets()
    for key in list(st.session_state):
        if str(key).endswith("-apply"):
            # Streamlit would keep the old value beside a new one, until the next run.
            del st.session_state[key]
            st.session_state[key] = lambda _: None


def chosen(
    session: Session, widget: Callable[..., Any], label: Any, name: str, usual: Any, **options: Any
) -> Any:
    """A control of the open page, or of the option `page`. Links and a reload keep it with the view."""
    page = options.pop("page", session.view.page)
    value = _allowed(session.view.choice(page, name), usual, options)
    if options.get("accept_new_options") and value:
        typed = value if isinstance(value, list) else [value]
        options["options"] = list(dict.fromkeys([*options["options"], *typed]))
    controlled(
        widget, label, f"{page}-{name}", value, lambda new: session.choose(page, **{name: new}), **options
    )
    return value


def _allowed(value: Any, usual: Any, options: Mapping[str, Any]) -> Any:
    """A value may come from a link, or from before the choices changed."""

    def is_offered(choice: Any) -> bool:
        if "options" in options:
            return choice in list(options["options"]) or (
                type(choice) is str and "accept_new_options" in options
            )
        if type(choice) is not type(usual):
            return False
        return options.get("min_value", choice) <= choice <= options.get("max_value", choice)

    if isinstance(usual, list):
        offered = dict.fromkeys(filter(is_offered, value)) if isinstance(value, list) else usual
        return list(offered)[: options.get("max_selections")]
    return value if is_offered(value) else usual


def open_tab(session: Session, names: Collection[str], usual: str | None = None) -> str:
    return _allowed(
        session.view.choice(session.view.page, "tab"), usual or next(iter(names)), {"options": names}
    )


def tabs(
    session: Session,
    views: Mapping[str, tuple[str, Callable[[], Shown]]],
    usual: str | None = None,
    parts: Mapping[str, str] | None = None,
) -> Shown:
    """Each by the name that links hold, with its label. Only the open one is computed.

    A link can also name one of the `parts`, each of which lies in a tab and is shown by that tab's view.
    """
    page, name = session.view.page, open_tab(session, [*views, *(parts or ())], usual)
    name = (parts or {}).get(name, name)
    names = {label: name for name, (label, _) in views.items()}
    label, view = views[name]
    shown = controlled(
        st.tabs, list(names), f"{page}-tab", label, lambda label: session.choose(page, tab=names.get(label))
    )
    with shown[list(views).index(name)]:
        return view()


def is_open(session: Session, part: str) -> bool:
    return bool(session.view.choice(session.view.page, "tab") == part)


def part_switch(session: Session, widget: Callable[..., Any], label: str, part: str, tab: str) -> Any:
    """A fold or a toggle that opens one part of a tab, and so closes any other."""
    page = session.view.page

    def switch(is_on: bool) -> None:
        session.choose(page, tab=part if is_on else tab)

    return controlled(widget, label, f"{page}-part-{part}", is_open(session, part), switch)


def part_fold(session: Session, label: str, part: str, tab: str, view: Callable[[Session], None]) -> None:
    with part_switch(session, st.expander, label, part, tab):
        if is_open(session, part):
            view(session)


def expander(session: Session, label: str, view: Callable[[], None]) -> None:
    is_unfolded = session.view.choice("folds", label) is True
    fold = controlled(
        st.expander, label, f"fold-{label}", is_unfolded, lambda now: session.choose("folds", **{label: now})
    )
    if is_unfolded:
        with fold:
            view()


def page_of(total: int, size: int, key: str, what: str) -> slice:
    """Back and forward buttons for a list that is too long to show at once."""
    last = max(total - 1, 0) // size
    session = this_tab().session
    assert session
    # In the view, like all that frames depend on. A list of another length starts again at its first page.
    kept = session.view.choice(session.view.page, key)
    page = kept[1] if isinstance(kept, list) and kept[:1] == [total] and kept[1:] else 0
    page = page if type(page) is int and 0 <= page <= last else 0
    if last:
        with row(vertical_alignment="center"):
            for label, to in (("Previous", page - 1), ("Next", page + 1)):
                st.button(
                    label,
                    key=f"{key}-{label}",
                    disabled=not 0 <= to <= last,
                    on_click=session.choose,
                    args=(session.view.page,),
                    kwargs={key: [total, to]},
                )
            say(f"{what} {page * size + 1:,} to {min((page + 1) * size, total):,} of {total:,}", "muted")
    return slice(page * size, min((page + 1) * size, total))
