"""Words as lines of rate, and the risers and fallers around a cut."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from wordheft.export.result_files import spreadsheet
from wordheft.figures import markup
from wordheft.figures.chart import worded_html
from wordheft.figures.group_charts import two_sided_plot
from wordheft.figures.trend_lines import TrendLines
from wordheft.figures.two_sides import two_sided_table, two_sides
from wordheft.groups.contrast import GroupRanking
from wordheft.groups.contrast_sentences import too_small_note
from wordheft.groups.group_choices import usual_time_bin
from wordheft.groups.grouping_labels import grouping_label, grouping_names
from wordheft.groups.trends import MOST_SPLIT_GROUPS, MOST_WORDS, TimeAxis, Timeline, Trend, time_axis
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.scoring.variants import Slider, Stop
from wordheft.ui.controls import left_out_line
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.figure_controls import save_buttons, save_menu
from wordheft.ui.controls.group_pickers import bin_picker, picker, shown_timeline
from wordheft.ui.controls.widgets import controlled, row, say
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.panels import panel
from wordheft.ui.live.sliders import project_sliders
from wordheft.wording import listed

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


def _axis_pickers(session: Session, timeline: Timeline) -> TimeAxis:
    corpus = session.counts.corpus
    names = [name for name in grouping_names(corpus) if grouping_label(corpus, name).kind != "text"]

    def along(name: str) -> None:
        bin = usual_time_bin(grouping_label(session.counts.corpus, name))
        _change(session, timeline, f"follow words along {name}", label=name, bin=bin, cut=None)

    picker("Along", "axis", timeline.label, names, along, 175)
    label = grouping_label(corpus, timeline.label)
    bin_picker(
        "time-bin", label, timeline.bin, lambda bin: _change(session, timeline, "change the bins", bin=bin)
    )
    return time_axis(session.counts, timeline.label, timeline.bin)


def _word_pickers(session: Session, timeline: Timeline, words: tuple[str, ...]) -> None:
    def follow(typed: list[str]) -> None:
        entries = (word.strip() for entry in typed for word in entry.split(","))
        _change(
            session, timeline, "choose the words to follow", words=tuple(dict.fromkeys(filter(None, entries)))
        )

    def split_by(name: str) -> None:
        _change(session, timeline, "split the lines", split=None if name == _NO_SPLIT else name)

    splits = [name for name in session.counts.corpus.label_names if name != timeline.label]
    if splits or timeline.split:
        picker("Split by", "split", timeline.split or _NO_SPLIT, [_NO_SPLIT, *splits], split_by, 150)
    controlled(
        st.text_input,
        "Words to follow, separated by commas",
        "groups-words",
        ", ".join(timeline.words),
        lambda typed: follow([typed]),
        placeholder=", ".join(words),
        max_chars=500,
    )


def _cut_slider(session: Session, timeline: Timeline, lines: TrendLines) -> None:
    axis = lines.axis
    cuts = tuple(
        Stop(cut, lines.cut_share(cut), axis.start_of(cut)) for cut in range(1, len(axis.bins.values))
    )
    slider = _CutSlider("cut", "cut", 1, len(cuts), 1, "drag it to see what rose and fell there", cuts=cuts)

    def position(project: Project, _: Slider) -> float:
        return axis.cut_named((project.groups.timeline or timeline).cut)

    def moved(project: Project, _: Slider, to: float) -> Project:
        return _changed(project, timeline, cut=axis.bins.values[int(to)])

    with st.container(key="cut"):
        project_sliders(session, "cut", [slider], position, moved)


def _remarks(axis: TimeAxis, timeline: Timeline, words: tuple[str, ...], trends: list[Trend]) -> str:
    absent = [
        f"“{word}”" for word in words if not any(each.count.any() for each in trends if each.word == word)
    ]
    n_groups = len(grouping_label(axis.counts.corpus, timeline.split).sizes) if timeline.split else 0
    remarks = {
        f"Not found in these documents: {listed(absent or [''])}.": absent,
        f"Only the first {MOST_WORDS} words are drawn.": len(timeline.words) > MOST_WORDS,
        f"Only the {MOST_SPLIT_GROUPS} largest of {n_groups:,} groups are drawn.": n_groups
        > MOST_SPLIT_GROUPS,
        f"Left out: {axis.undated}.": axis.undated,
    }
    return " ".join(remark for remark, applies in remarks.items() if applies)


def _follow_button(word: str) -> str:
    return markup.button("", "follow", word, spoken=f"Draw {word}", kind="follow")


def _follower(session: Session, timeline: Timeline, drawn: tuple[str, ...]) -> Callable[[str], None]:
    def follow(word: str) -> None:
        def update(project: Project) -> Project:
            words = (project.groups.timeline or timeline).words or drawn
            # The oldest line makes room.
            return _changed(project, timeline, words=tuple(dict.fromkeys([*words, word]))[-MOST_WORDS:])

        session.change(f"draw “{word}”", update)

    return follow


def over_time(session: Session) -> Frames:
    listing, top, groups = session.listing, session.view.top, session.project.groups
    timeline, with_names = shown_timeline(session), left_out_line.with_names(session)
    with row(gap="xsmall"):
        axis = _axis_pickers(session, timeline)
        words = axis.words_to_draw(timeline, listing)
        _word_pickers(session, timeline, words)
    lines = TrendLines(axis, axis.trends(words, timeline.split))

    def frame(project: Project) -> dict[str, str]:
        cut = axis.cut_named((project.groups.timeline or timeline).cut)
        before = axis.around(cut, listing).swapped
        titles = (f"Fallers: {before.own.name}", f"Risers: {before.other.name}")
        caution = too_small_note([before.own.size, before.other.size])
        lists = two_sides(
            before,
            project.groups.measure,
            project.groups.baseline,
            top,
            titles=titles,
            buttons=_follow_button,
        )
        return {
            "lines": worded_html(lines.plot(cut), project.titles),
            "movers": (caution and markup.paragraph(caution, "problem")) + lists,
        }

    def movers(project: Project) -> list[GroupRanking]:
        after = axis.around(axis.cut_named((project.groups.timeline or timeline).cut), with_names)
        return [side.ranking(project.groups.measure, top) for side in (after.swapped, after)]

    panels, follow = frame(session.project), _follower(session, timeline, words)
    if remarks := _remarks(axis, timeline, words, lines.trends):
        say(remarks, "muted")
    cut = axis.cut_named(timeline.cut)
    with st.container(gap=None):
        if lines.trends:
            save_menu("lines", lambda: [lines.plot(cut)])
        panel("lines", panels["lines"])
    _cut_slider(session, timeline, lines)
    names = left_out_line.show_names(session, movers)
    with st.container(key="keywords"):
        panel("movers", panels["movers"], follow=lambda click: follow(click["value"]))
    around = axis.around(cut, listing)
    with row(vertical_alignment="center"):
        download(
            "Risers and fallers (CSV)",
            lambda: spreadsheet(two_sided_table(around, groups.measure, top)),
            f"{file_name('risers and fallers', around.own.name)}.csv",
            "csv-movers",
        )
        if lines.trends:
            download(
                "Rates (CSV)",
                lambda: spreadsheet(axis.table(lines.trends)),
                f"{file_name(lines.title)}.csv",
                "csv-rates",
            )
        save_buttons("movers", two_sided_plot(around.swapped, groups.measure, top))
    return lambda project: frame(project) | names(project)
