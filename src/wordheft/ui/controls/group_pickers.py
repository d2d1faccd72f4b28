"""The controls that say which documents are set against which."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from wordheft.corpus.labels.bins import bin_choices, bins_of
from wordheft.corpus.labels.label import Label
from wordheft.errors import WordheftError
from wordheft.figures.group_styles import group_styles
from wordheft.groups.comparison import MOST_GROUPS, REST, Comparison, groups_of, usual_other
from wordheft.groups.group_choices import usual_bin, usual_comparison
from wordheft.groups.grouping_labels import grouping_label, grouping_names
from wordheft.groups.trends import Timeline
from wordheft.project.session import Session
from wordheft.ui.controls.own_results import note_shown
from wordheft.ui.controls.widgets import controlled

_UNBINNED = "each value"


def shown_comparison(session: Session) -> Comparison:
    note_shown(session, "comparison")
    return session.project.groups.comparison_in(session.counts.corpus)


def shown_timeline(session: Session) -> Timeline:
    note_shown(session, "timeline")
    return session.project.groups.timeline_in(session.counts.corpus)


def change_groups(session: Session, label: str, **changes: Any) -> None:
    session.change(label, lambda project: project.with_groups(**changes))


def picker(
    title: str,
    key: str,
    value: str | None,
    options: Sequence[str],
    apply: Callable[[str], None],
    width: int = 190,
    names: Mapping[str, str] | None = None,
) -> None:
    """It stands empty where the choice is no longer on offer, as after a new filter."""

    def chosen(option: str | None) -> None:
        if option is not None:
            apply(option)

    is_offered = value in options
    controlled(
        st.selectbox,
        title,
        f"groups-{key}",
        value if is_offered else None,
        chosen,
        options=options,
        index=0 if is_offered else None,
        format_func=lambda option: (names or {}).get(option, option),
        placeholder="Choose",
        width=width,
    )


def bin_picker(key: str, label: Label, bin: str | None, apply: Callable[[str | None], None]) -> None:
    choices = list(dict.fromkeys([*bin_choices(label), *filter(None, [bin])]))
    if not choices:
        return
    if label.kind != "text" and not label.question:
        choices.sort(key=lambda each: -len(bins_of(label, each).values))
    options = [_UNBINNED, *choices]
    picker(
        "In bins of",
        key,
        bin or _UNBINNED,
        options,
        lambda new: apply(None if new == _UNBINNED else new),
        135,
    )


def _compare(session: Session, label: str, make: Callable[[], Comparison]) -> None:
    session.change(label, lambda project: project.with_groups(comparison=make()))


def compare_by(session: Session, name: str) -> None:
    def usual() -> Comparison:
        label = grouping_label(session.counts.corpus, name)
        return usual_comparison(label, usual_bin(label))

    _compare(session, f"compare by {name}", usual)


def label_pickers(session: Session, comparison: Comparison) -> None:
    corpus = session.counts.corpus
    picker(
        "Compare by",
        "label",
        comparison.label,
        grouping_names(corpus),
        lambda name: compare_by(session, name),
    )
    label = grouping_label(corpus, comparison.label)

    def rebin(bin: str | None) -> None:
        _compare(
            session,
            "change the bins",
            lambda: usual_comparison(grouping_label(session.counts.corpus, comparison.label), bin),
        )

    bin_picker("bin", label, comparison.bin, rebin)
    n_groups = len(groups_of(session.counts, comparison.label, comparison.bin).values)
    if n_groups > MOST_GROUPS:
        way_out = "filter the documents" if label.kind == "text" else "choose wider bins"
        raise WordheftError(
            f"“{label.name}” makes {n_groups:,} groups, which is too many to choose from; {way_out}, or "
            f"compare by a label with at most {MOST_GROUPS} values."
        )


def _with_target(comparison: Comparison, name: str) -> Comparison:
    """To choose the group that stands on the other side is to swap the two."""
    against = comparison.target if name == comparison.against else comparison.against
    return replace(comparison, target=name, against=against)


def side_pickers(session: Session, comparison: Comparison) -> None:
    bins = groups_of(session.counts, comparison.label, comparison.bin)
    names = dict(zip(bins.values, bins.names, strict=True))
    groups = group_styles(session.counts, comparison.label, comparison.bin, session.project.groups).values
    usual = usual_other(session.counts)

    def latest() -> Comparison:
        return session.project.groups.comparison or comparison

    def choose_target(name: str) -> None:
        _compare(session, f"choose “{name}”", lambda: _with_target(latest(), name))

    def choose_other(name: str) -> None:
        against = None if name == usual else name
        _compare(session, f"compare with “{name}”", lambda: replace(latest(), against=against))

    picker("Group", "target", comparison.target, groups, choose_target, names=names)
    others = list(dict.fromkeys([usual, REST, *(name for name in groups if name != comparison.target)]))
    picker("Against", "against", comparison.against or usual, others, choose_other, names=names)
