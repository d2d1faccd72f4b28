"""Themes as lines, and the risers and fallers around a cut."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.figures.chart import worded_html
from wordheft.figures.decision_buttons import theme_button
from wordheft.figures.movers import mover_headings, movers
from wordheft.figures.trend_lines import TrendLines
from wordheft.groups.contrast import GroupRanking
from wordheft.groups.group_choices import usual_time_bin
from wordheft.groups.grouping_labels import grouping_label, grouping_names
from wordheft.groups.trends import Timeline, trends_of
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.scoring.variants import Slider, Stop
from wordheft.ui.controls import left_out_line
from wordheft.ui.controls.group_chart_controls import (
    beside_the_tabs,
    chart_buttons,
    contrast_buttons,
    style_menu,
)
from wordheft.ui.controls.group_pickers import bin_picker, picker, shown_timeline
from wordheft.ui.controls.passages import document_passages
from wordheft.ui.controls.widgets import row, say
from wordheft.ui.live.exchange import draft_while_dragged, rerun_when_changed
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.panels import panel
from wordheft.ui.live.sliders import project_sliders
from wordheft.ui.pages.groups.theme_editor import theme_editor
from wordheft.wording import plural

_SHARE, _RATE = "share of documents", "rate of words"
_NO_SPLIT = "nothing"


@dataclass(frozen=True)
class _CutSlider(Slider):
    cuts: tuple[Stop, ...] = ()

    @property
    def stops(self) -> tuple[Stop, ...]:
        return self.cuts


def _changed(project: Project, shown: Timeline, **changes: Any) -> Project:
    return project.with_groups(timeline=replace(project.groups.timeline or shown, **changes))


def _change(session: Session, shown: Timeline, what: str, **changes: Any) -> None:
    session.change(what, lambda project: _changed(project, shown, **changes))


def _pickers(session: Session, timeline: Timeline) -> None:
    corpus = session.counts.corpus
    change = partial(_change, session, timeline)
    names = [name for name in grouping_names(corpus) if grouping_label(corpus, name).kind != "text"]

    def along(name: str) -> None:
        bin = usual_time_bin(grouping_label(session.counts.corpus, name))
        change(f"draw the lines along {name}", label=name, bin=bin, cut=None)

    def split_by(name: str) -> None:
        change("split the lines", split=None if name == _NO_SPLIT else name)

    def show_as(name: str) -> None:
        change(f"show the {name}", shown_as="share" if name == _SHARE else "rate")

    picker("Along", "axis", timeline.label, names, along, 160)
    label = grouping_label(corpus, timeline.label)
    bin_picker("time-bin", label, timeline.bin, lambda bin: change("change the bins", bin=bin))
    splits = [name for name in corpus.label_names if name != timeline.label]
    if splits or timeline.split:
        picker("Split by", "split", timeline.split or _NO_SPLIT, [_NO_SPLIT, *splits], split_by, 150)
    if session.project.themes:
        shown = _SHARE if timeline.shows_shares(session.counts) else _RATE
        picker("Show", "shown-as", shown, [_SHARE, _RATE], show_as)


def _cut_slider(session: Session, timeline: Timeline, lines: TrendLines) -> None:
    axis = lines.trends.axis
    cuts = tuple(
        Stop(cut, lines.cut_share(cut), axis.start_of(cut).removeprefix("week of "))
        for cut in range(1, len(axis.bins.values))
    )
    slider = _CutSlider("cut", "cut", 1, len(cuts), 1, "drag it to see what rose and fell there", cuts=cuts)

    def position(project: Project, _: Slider) -> float:
        return axis.cut_named((project.groups.timeline or timeline).cut)

    def moved(project: Project, _: Slider, to: float) -> Project:
        return _changed(project, timeline, cut=axis.bins.values[int(to)])

    with st.container(key="cut"):
        project_sliders(session, "cut", [slider], position, moved)


def _lines(session: Session, timeline: Timeline) -> TrendLines:
    groups = session.project.groups
    trends = trends_of(session.counts, timeline, session.project.themes, session.listing, groups.baseline)
    return TrendLines(trends, groups)


def _shows_documents(session: Session, timeline: Timeline) -> bool:
    """Those of the point that was clicked, for as long as there is such a point."""
    if not (key := session.view.choice("groups", "point")):
        return False
    try:
        lines = _lines(session, timeline)
    except WordheftError:
        return False
    if not (point := lines.trends.point(key)):
        return False
    title, members = lines.name_of(*point), lines.trends.documents_at(*point)
    with row(vertical_alignment="center"):
        back = partial(session.choose, "groups", point=None)
        st.button("Back to the chart", icon=":material/arrow_back:", on_click=back)
        say(f"{title}: {plural(int(members.sum()), 'document')}.", "note")
    document_passages(session, "point", members, lines.trends.words[point[0].name], title, timeline.split)
    return True


def over_time(session: Session) -> Frames:
    listing, top = session.listing, session.view.top
    timeline, with_names = shown_timeline(session), left_out_line.with_names(session)
    if _shows_documents(session, timeline):
        return lambda _: {}
    theme_editor(session)
    with row(gap="xsmall"):
        _pickers(session, timeline)
    lines = _lines(session, timeline)
    axis, has_lines = lines.trends.axis, bool(lines.trends.lines)

    def cut_of(project: Project) -> int:
        return axis.cut_named((project.groups.timeline or timeline).cut)

    resting_cut = cut_of(session.project)

    def chart(project: Project, is_draft: bool = False) -> str:
        return (
            worded_html(lines.plot(cut_of(project), is_draft=is_draft), project.titles) if has_lines else ""
        )

    def lists(project: Project, is_draft: bool = False) -> str:
        after = (axis.in_passing if is_draft else axis.at_rest)(cut_of(project), listing)
        measure, baseline = project.groups.measure, project.groups.baseline
        return movers(after, measure, baseline, top, buttons=theme_button, judged=not is_draft)

    def with_their_names(project: Project) -> list[GroupRanking]:
        cut = cut_of(project)
        after = (axis.at_rest if cut == resting_cut else axis.in_passing)(cut, with_names)
        return [side.ranking(project.groups.measure, top) for side in (after.swapped, after)]

    if has_lines:
        with beside_the_tabs():
            if lines.styles:
                style_menu(session, "lines", lines.styles)
            chart_buttons("lines", lines.alone(), lines.trends.table)
    panel("lines", chart(session.project), point=lambda click: session.choose("groups", point=click["value"]))
    _cut_slider(session, timeline, lines)
    before = axis.at_rest(resting_cut, listing).swapped
    with row("beside-cut", horizontal_alignment="right", vertical_alignment="center", gap="small"):
        contrast_buttons(session, "movers", before, headings=mover_headings(before))
    names = left_out_line.show_names(session, with_their_names)
    with st.container(key="keywords"):
        panel("movers", lists(session.project))
    draft_while_dragged(
        "cut",
        lambda project: {"lines": chart(project, True), "movers": lists(project, True)} | names(project),
    )
    # The chart is then always that of the cut at rest, and other sliders' frames need not carry it.
    rerun_when_changed(cut_of, resting_cut)
    return lambda project: {"movers": lists(project)} | names(project)
