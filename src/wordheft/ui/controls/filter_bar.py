"""The filter, at the top of every page: what it keeps and, when opened, its controls."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
import streamlit as st

from wordheft.corpus.labels.conditions import HOLDS, LACKS, Condition, Where, unknown_values
from wordheft.corpus.labels.corpus_labels import label_name, label_of
from wordheft.corpus.labels.label import LABEL_FORMATS, Label, Question
from wordheft.figures import markup
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.controls import widgets
from wordheft.ui.controls.widgets import controlled, row, say

_VIEW = "filter"
_BLANK = "(blank)"
_MOST_VALUES, _FEW_VALUES = 500, 12
_IS, _IS_NOT, _BETWEEN, _IS_BLANK, _NOT_BLANK = "is", "is not", "is in a range", "is blank", "is not blank"
_BOUNDS = {">=": "from", ">": "above", "<=": "up to", "<": "below"}


def set_open(session: Session, is_open: bool) -> None:
    session.choose(_VIEW, open=is_open)


def show(session: Session) -> None:
    where, is_open = session.project.where, session.view.choice(_VIEW, "open") is True
    if not where and not is_open:
        return
    with st.container(key="filter", border=True):
        with row(vertical_alignment="center", wrap=False):
            widgets.show(_summary(session))
            if where:
                st.button("Clear the filter", on_click=_clear, args=(session,), type="tertiary")
            label = "Close" if is_open else "Change"
            st.button(label, key="filter-toggle", on_click=set_open, args=(session, not is_open))
        if is_open:
            _controls(session)


def _summary(session: Session) -> str:
    if not (filters := session.counts.corpus.filters):
        return markup.paragraph("Choose which documents to keep. Rarity is then judged among those.")
    parts = (f"<b>{markup.text(each.tally)}</b>, {markup.text(each.reason)}" for each in filters)
    return f'<p class="wh-text" role="status">{"; then ".join(parts)}</p>'


def _clear(session: Session) -> None:
    session.choose(_VIEW, open=False, labels=None)
    session.change("clear the filter", lambda project: replace(project, where=()))


def _change(session: Session, goes: Callable[[Condition], bool], new: Iterable[Condition] = ()) -> None:
    def update(project: Project) -> Project:
        # In the place of the old ones, so that the sentence keeps its order.
        first = next((place for place, each in enumerate(project.where) if goes(each)), len(project.where))
        later = (each for each in project.where[first:] if not goes(each))
        return replace(project, where=(*project.where[:first], *new, *later))

    session.change("change the filter", update)


def _controls(session: Session) -> None:
    corpus, where = session.derived.ungrouped, session.project.where
    names = {each: label_name(corpus, each.label) for each in where if not each.is_on_words}
    opened = session.view.choice(_VIEW, "labels")
    opened = [name for name in opened if name in corpus.label_names] if isinstance(opened, list) else []
    shown = list(dict.fromkeys([*opened, *names.values()]))

    def choose_labels(chosen: list[str]) -> None:
        session.choose(_VIEW, labels=chosen)
        _change(session, lambda each: each in names and names[each] not in chosen)

    with row():
        if corpus.label_names:
            options = {"options": corpus.label_names, "placeholder": "choose a label"}
            controlled(st.multiselect, "Filter by", "filter-labels", shown, choose_labels, **options)
        _words(session, HOLDS, "Must have the words")
        _words(session, LACKS, "Must not have the words")
    for name in shown:
        own = tuple(each for each, label in names.items() if label == name)
        _label(session, label_of(corpus, name), own)
    for sentence in unknown_values(corpus, where):
        say(sentence, "note")


def _words(session: Session, operator: str, label: str) -> None:
    def apply(typed: str) -> None:
        words = dict.fromkeys(filter(None, map(str.strip, typed.split(","))))
        _change(session, lambda each: each.operator == operator, [Condition("", operator, w) for w in words])

    typed = ", ".join(each.value for each in session.project.where if each.operator == operator)
    controlled(
        st.text_input, label, f"filter-{operator}", typed, apply, placeholder="separated by commas", width=200
    )


def _label(session: Session, label: Label, own: Where) -> None:
    # By place, since a key goes into the page as a class name.
    key = f"filter-{session.derived.ungrouped.label_names.index(label.name)}"
    modes = [_IS, _IS_NOT, *[_BETWEEN] * (label.kind != "text"), _IS_BLANK, _NOT_BLANK]
    mode = _mode(label, own, modes, session.view.choice(_VIEW, key))

    def put(new: Iterable[tuple[str, str]], kept: Iterable[str] = ()) -> None:
        def goes(each: Condition) -> bool:
            return (each in own or each.label == label.name) and each.operator not in kept

        _change(session, goes, [Condition(label.name, *each) for each in new])

    def choose_mode(new: str) -> None:
        session.choose(_VIEW, **{key: new})
        values = [each.value for each in own] if {mode, new} == {_IS, _IS_NOT} else []
        sign = "=" if new in (_IS, _IS_BLANK) else "!="
        put((sign, value) for value in ([""] if new in (_IS_BLANK, _NOT_BLANK) else values))

    with row(vertical_alignment="center"):
        widgets.show(f'<p class="wh-text"><b>{markup.text(label.name)}</b></p>', width=150)
        quiet = {"label_visibility": "collapsed"}
        controlled(
            st.selectbox, "Condition", f"{key}-mode", mode, choose_mode, options=modes, width=150, **quiet
        )
        if mode in (_IS, _IS_NOT):
            _values(label, own, "=" if mode == _IS else "!=", key, put)
        elif mode == _BETWEEN and label.question:
            ask_about_label(session, label.question, key)
        elif mode == _BETWEEN:
            _range(label, own, key, put)


def _mode(label: Label, own: Where, modes: list[str], chosen: object) -> str:
    if not own:
        if chosen in modes and chosen not in (_IS_BLANK, _NOT_BLANK):
            return str(chosen)
        return _BETWEEN if label.kind != "text" and len(label.written) > _FEW_VALUES else _IS
    if any(each.operator in _BOUNDS for each in own):
        return _BETWEEN
    listing, blank = (_IS, _IS_BLANK) if any(each.operator == "=" for each in own) else (_IS_NOT, _NOT_BLANK)
    return listing if chosen == listing or any(each.value for each in own) else blank


def _values(label: Label, own: Where, sign: str, key: str, put: Callable[..., None]) -> None:
    offered = np.sort(np.argsort(-label.sizes, kind="stable")[:_MOST_VALUES])
    sizes = dict(zip(label.written.take(offered).to_pylist(), label.sizes[offered].tolist(), strict=True))
    if blanks := int((label.codes < 0).sum()):
        sizes[_BLANK] = blanks
    chosen = [each.value or _BLANK for each in own if each.operator == sign]
    has_more = len(label.written) > _MOST_VALUES
    controlled(
        st.multiselect,
        "Values",
        f"{key}-values",
        chosen,
        lambda values: put([(sign, "" if value == _BLANK else value) for value in values]),
        options=list(dict.fromkeys([*sizes, *chosen])),
        format_func=lambda value: f"{value} ({sizes[value]:,})" if value in sizes else value,
        accept_new_options=has_more,
        placeholder=f"choose, or type one of its {len(label.written):,} values"
        if has_more
        else "choose values",
        label_visibility="collapsed",
    )


def _range(label: Label, own: Where, key: str, put: Callable[..., None]) -> None:
    points = label.settled_points()
    known = points[~np.isnan(points)]
    for side, signs, end in (("from", (">=", ">"), known[0]), ("to", ("<=", "<"), known[-1])):
        _, sign, typed = next((each for each in own if each.operator in signs), ("", signs[0], ""))
        others = [other for other in ("=", "!=", *_BOUNDS) if other not in signs]
        widgets.show(markup.paragraph(_BOUNDS[sign]), width=42)
        controlled(
            st.text_input,
            _BOUNDS[sign].capitalize(),
            f"{key}-{side}",
            typed,
            lambda new, sign=sign, others=others: put([(sign, new.strip())] * bool(new.strip()), others),  # type: ignore[misc]
            placeholder=label.write(end).partition(" ")[0],
            label_visibility="collapsed",
            width=130,
        )


def ask_about_label(session: Session, question: Question, key: str) -> None:
    """The question that an ambiguous label raises, with a button for each answer."""
    with row(vertical_alignment="center"):
        say(f"In “{question.label}”, what does “{question.example}” mean?", "note")
        for format, meaning in question.readings:
            st.button(
                meaning, key=f"{key}-{format}", on_click=read_label_as, args=(session, question.label, format)
            )


def read_label_as(session: Session, label: str, format: str) -> None:
    session.change(
        f"read “{label}” as {LABEL_FORMATS[format]}",
        lambda project: project.with_reading(label_formats=(*project.reading.label_formats, (label, format))),
    )
