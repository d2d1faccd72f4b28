"""A figure as it is saved: a Vega-Lite spec with its title and notes, and the SVG or PNG made of it."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import threading
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import wrap
from typing import Any, Literal, NamedTuple, Protocol

from wordheft.errors import WordheftError
from wordheft.figures import markup
from wordheft.project.publishing import Caption, Titles

Spec = dict[str, Any]
NO_FONT = "Boxes stand for letters that the server has no font for; save the chart as SVG to see them."
_TITLE_STYLE = {
    "anchor": "start",
    "offset": 14,
    "fontSize": 17,
    "subtitleFontSize": 12,
    "subtitlePadding": 6,
}
_FOOTNOTE_STYLE = {
    "orient": "bottom",
    "anchor": "start",
    "offset": 16,
    "fontSize": 11,
    "fontWeight": "normal",
    "color": "#555",
}
# The parts of a spec that Vega-Lite takes only at its top.
_OUTERMOST = ("$schema", "params", "datasets", "config")
_CONFIG = {
    "view": {"stroke": None},
    "text": {"fontSize": 12},
    "axis": {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal", "domain": False},
    "title": {"fontSize": 13, "subtitleFontSize": 11, "subtitleColor": "#555"},
}
_TITLE_LETTERS, _NOTE_LETTERS = 70, 120
_PROCESS = [sys.executable, "-P", str(Path(__file__).with_name("picture_process.py"))]
_LONGEST_WAIT = 60  # seconds
_AT_ONCE = threading.Semaphore(2)  # each holds a JavaScript engine
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_title(text: str) -> str:
    """Vega takes a title such as “if” or “constructor” for code, unless a space follows. It draws none."""
    return f"{text} "


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    spec: Spec
    # Lines under a saved picture, on how to read it and how it was made.
    footnote: tuple[str, ...] = ()
    # Lines under its title, which a reader must not miss.
    subtitle: tuple[str, ...] = ()

    def standalone(self) -> Spec:
        text, subtitle, footnote = (
            list(map(as_title, lines)) for lines in (self.title.split("\n"), self.subtitle, self.footnote)
        )
        body = {key: value for key, value in self.spec.items() if key not in _OUTERMOST}
        if footnote:
            body["title"] = {"text": footnote, **_FOOTNOTE_STYLE}
        return {
            **{key: self.spec[key] for key in _OUTERMOST if key in self.spec},
            "vconcat": [body],
            "title": {"text": text, "subtitle": subtitle or "", **_TITLE_STYLE},
            "padding": 12,
            "config": _CONFIG,
        }

    def svg(self) -> str:
        return paint(self.standalone(), "svg").data.decode()

    def png(self) -> bytes:
        picture = paint(self.standalone(), "png")
        if picture.lacks_a_font:
            picture = paint(replace(self, subtitle=(*self.subtitle, NO_FONT)).standalone(), "png")
        return picture.data


class Figure(Protocol):
    """One value that is HTML on the page, and a chart when it is saved."""

    @property
    def title(self) -> str: ...

    @property
    def known_as(self) -> str:
        """What its caption is stored under, if not the title, which a filter or a further file may reword."""

    @property
    def is_imaginary(self) -> bool:
        """Such a figure is not of the user's corpus, and so does not name it as its source."""

    def html(self) -> str: ...

    def chart(self) -> Chart: ...


def caption_of(figure: Figure, titles: Titles) -> Caption:
    return titles.caption(figure.known_as or figure.title)


def worded_html(figure: Figure, titles: Titles) -> str:
    """With the user's own title and note."""
    caption = caption_of(figure, titles)
    note = caption.note and markup.paragraph(caption.note, "muted")
    worded = markup.heading(caption.title or figure.title) + note
    return figure.html().replace(markup.heading(figure.title), worded, 1)


def captioned(chart: Chart, caption: Caption, source: tuple[str, ...]) -> Chart:
    def wrapped(*lines: str) -> tuple[str, ...]:
        return tuple(part for line in lines for part in wrap(line, _NOTE_LETTERS, break_on_hyphens=False))

    return replace(
        chart,
        title="\n".join(wrap(caption.title or chart.title, _TITLE_LETTERS)),
        subtitle=wrapped(*caption.note.splitlines(), *chart.subtitle),
        footnote=wrapped(*dict.fromkeys((*chart.footnote, *source))) * caption.has_method,
    )


class Picture(NamedTuple):
    data: bytes
    lacks_a_font: bool


def paint(spec: dict[str, Any], format: Literal["svg", "png"]) -> Picture:
    """In a process of its own, since a failure in vl-convert can abort the process that calls it."""
    try:
        with _AT_ONCE:
            done = subprocess.run(
                [*_PROCESS, format],
                input=json.dumps(_printable(spec)).encode(),
                capture_output=True,
                env=os.environ | {"RUST_LOG": "usvg=warn"},  # where missing letters are reported
                timeout=_LONGEST_WAIT,
                check=True,
            )
    except (subprocess.SubprocessError, OSError) as error:
        raise WordheftError(
            "This chart could not be drawn as a picture; take a screenshot instead."
        ) from error
    return Picture(done.stdout, b"No fonts with" in done.stderr)


def _printable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _printable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_printable, value))
    return _NOT_IN_XML.sub(" ", value) if isinstance(value, str) else value
