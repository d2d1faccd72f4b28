"""Themes as lines, and the risers and fallers around a cut."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from wordheft.export.result_files import spreadsheet
from wordheft.figures import markup
from wordheft.figures.chart import worded_html
from wordheft.figures.decision_buttons import theme_button
from wordheft.figures.group_charts import two_sided_plot
from wordheft.figures.movers import movers
from wordheft.figures.trend_lines import TrendLines
from wordheft.figures.two_sides import two_sided_table
from wordheft.groups.contrast import GroupRanking
from wordheft.groups.group_choices import usual_time_bin
from wordheft.groups.grouping_labels import grouping_label, grouping_names, spoken_name
from wordheft.groups.trends import Timeline, Trend, trends_of
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.scoring.variants import Slider, Stop
from wordheft.ui.controls import left_out_line
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.figure_controls import save_buttons
from wordheft.ui.controls.group_pickers import bin_picker, picker, shown_timeline
from wordheft.ui.controls.passages import document_passages
from wordheft.ui.controls.widgets import row, show
from wordheft.ui.live.exchange import Click, draft_while_dragged
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.panels import panel
from wordheft.ui.live.sliders import project_sliders
from wordheft.ui.pages.groups.theme_editor import theme_editor
from wordheft.wording import plural

_SHOWN_AS = {"share of documents": "share", "rate of words": "rate"}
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

    picker("Along", "axis", timeline.label, names, along, 160)
    label = grouping_label(corpus, timeline.label)
    bin_picker("time-bin", label, timeline.bin, lambda bin: change("change the bins", bin=bin))
    splits = [name for name in corpus.label_names if name != timeline.label]
    if splits or timeline.split:
        picker("Split by", "split", timeline.split or _NO_SPLIT, [_NO_SPLIT, *splits], split_by, 150)
    if session.project.themes:
        shown = "share of documents" if timeline.shows_shares(session.counts) else "rate of words"
        picker(
            "Show",
            "shown-as",
            shown,
            list(_SHOWN_AS),
            lambda name: change(f"show the {name}", shown_as=_SHOWN_AS[name]),
        )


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


def _documents(session: Session, lines: TrendLines, line: Trend, bin: int) -> None:
    trends, axis = lines.trends, lines.trends.axis
    members = trends.documents_at(line, bin)
    title = f"{lines.name_of(line)}, {spoken_name(axis.label, axis.bins.names[bin])}"
    with row(vertical_alignment="center"):
        show(markup.heading(f"{title}: {plural(int(members.sum()), 'document')}"))
        st.button("Back to risers and fallers", on_click=lambda: session.choose("groups", point=None))
    document_passages(session, "point", members, trends.words[line.name], title)


def _downloads(lines: TrendLines) -> None:
    with row("save-all-lines", horizontal_alignment="right", vertical_alignment="center", gap="small"):
        save_buttons("lines", lines.alone())
        name = f"{file_name(lines.title)}.csv"
        download("CSV", lambda: spreadsheet(lines.trends.table()), name, "csv-lines", type="tertiary")


def over_time(session: Session) -> Frames:
    listing, top, groups = session.listing, session.view.top, session.project.groups
    timeline, with_names = shown_timeline(session), left_out_line.with_names(session)
    theme_editor(session)
    controls = row(gap="xsmall")
    with controls:
        _pickers(session, timeline)
    trends = trends_of(session.counts, timeline, session.project.themes, listing, groups.baseline)
    axis, lines = trends.axis, TrendLines(trends, groups)

    def cut_of(project: Project) -> int:
        return axis.cut_named((project.groups.timeline or timeline).cut)

    def chart(project: Project, cut: int | None, is_draft: bool = False) -> str:
        return worded_html(lines.plot(cut, is_draft=is_draft), project.titles) if trends.lines else ""

    def frame(project: Project, is_draft: bool = False) -> dict[str, str]:
        cut, measure, baseline = cut_of(project), project.groups.measure, project.groups.baseline
        after = (axis.around if is_draft else axis.at_rest)(cut, listing)
        return {
            "lines": chart(project, cut, is_draft),
            "movers": movers(after, measure, baseline, top, buttons=theme_button, judged=not is_draft),
        }

    def with_their_names(project: Project) -> list[GroupRanking]:
        after = axis.around(cut_of(project), with_names)
        return [side.ranking(project.groups.measure, top) for side in (after.swapped, after)]

    def open_point(click: Click) -> None:
        session.choose("groups", point=click["value"])

    if trends.lines:
        with controls:
            _downloads(lines)
    if point := trends.point(session.view.choice("groups", "point")):
        panel("lines", chart(session.project, None), point=open_point)
        _documents(session, lines, *point)
        return lambda _: {}
    panels = frame(session.project)
    panel("lines", panels["lines"], point=open_point)
    _cut_slider(session, timeline, lines)
    names = left_out_line.show_names(session, with_their_names)
    with st.container(key="keywords"):
        panel("movers", panels["movers"])
    after = axis.at_rest(cut_of(session.project), listing)
    with row(vertical_alignment="center"):
        download(
            "Risers and fallers (CSV)",
            lambda: spreadsheet(two_sided_table(after, groups.measure, top)),
            f"{file_name('risers and fallers', after.own.name)}.csv",
            "csv-movers",
        )
        save_buttons("movers", two_sided_plot(after.swapped, groups.measure, top))
    draft_while_dragged("cut", lambda project: frame(project, True) | names(project))
    return lambda project: frame(project) | names(project)
