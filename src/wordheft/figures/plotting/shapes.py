"""What a plot is made of. Places are in the units of the axes, and sizes are in pixels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from wordheft.figures.plotting.axes import PlotAxis


class Pen(NamedTuple):
    colour: str
    width: float = 2
    dashes: tuple[int, ...] = ()
    opacity: float = 1
    # With round ends, a segment of no length is a small dot.
    ends: Literal["butt", "round"] = "butt"


@dataclass(frozen=True, eq=False)
class Polyline:
    x: ArrayLike
    y: ArrayLike
    pen: Pen


@dataclass(frozen=True, eq=False)
class Area:
    """Between a line that runs from left to right, and y2, which is a level or a second line."""

    x: ArrayLike
    y: ArrayLike
    y2: ArrayLike
    colour: str
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class _Spans:
    """Each from (x, y) to (x2, y2). A single number holds for all of them."""

    x: ArrayLike
    y: ArrayLike
    x2: ArrayLike
    y2: ArrayLike

    def shares(self, x: PlotAxis, y: PlotAxis) -> np.ndarray:
        """A row for each: how far along the axes x, y, x2 and y2 stand."""
        corners = np.empty((np.broadcast(self.x, self.y, self.x2, self.y2).size, 4))
        for column, ends in enumerate((self.x, self.y, self.x2, self.y2)):
            corners[:, column] = ends
        corners[:, 0::2], corners[:, 1::2] = x.shares(corners[:, 0::2]), y.shares(corners[:, 1::2])
        return corners


@dataclass(frozen=True, eq=False)
class Segments(_Spans):
    pen: Pen


@dataclass(frozen=True, eq=False)
class Rectangles(_Spans):
    colour: str
    opacity: float = 1
    tooltips: Sequence[str] = ()


class Offset(NamedTuple):
    """Where a label stands beside its dot."""

    side: Literal["left", "centre", "right"] = "right"
    # A label that is centred stands right over or under it.
    level: Literal["over", "above", "level", "below", "under"] = "level"
    # As shares of the axes, across and up: a thin line leads this far from the dot to its label.
    leader: tuple[float, float] = (0, 0)


# A ring marks the chosen dot, whose label is bold.
Look = Literal["plain", "hollow", "diamond", "cross", "ringed"]


class Dot(NamedTuple):
    x: float
    y: float
    colour: str
    tooltip: str
    # What a click on it is about.
    word: str = ""
    label: str = ""
    offset: Offset = Offset()
    look: Look = "plain"
    # What stands in for a label that finds no room.
    short_label: str = ""
    # On a page where the plot is narrower than this, the label would run into something, and goes.
    least_width: int = 0


@dataclass(frozen=True, eq=False)
class Dots:
    dots: Sequence[Dot]
    action: str = "word"
    size: int = 9


class Annotation(NamedTuple):
    x: float
    y: float
    text: str
    side: Literal["left", "right"] = "right"
    # What a click on it is about.
    word: str = ""
    is_bold: bool = False


@dataclass(frozen=True, eq=False)
class Annotations:
    annotations: Sequence[Annotation]
    action: str = "word"


Shape = Polyline | Area | Segments | Rectangles | Dots | Annotations
Point = TypeVar("Point", Dot, Annotation)


def placed(points: Sequence[Point], x: PlotAxis, y: PlotAxis) -> Iterator[tuple[Point, float, float]]:
    """Each with how far along the two axes it stands."""
    across, up = x.shares([point.x for point in points]), y.shares([point.y for point in points])
    return zip(points, across.tolist(), up.tolist(), strict=True)


@dataclass(frozen=True, eq=False)
class Subplot:
    """Shapes on a pair of axes, the first of them lowest."""

    x: PlotAxis
    y: PlotAxis
    shapes: Sequence[Shape]
    # Between the axes, on a laptop's screen. On the page it stretches, while its words keep their size.
    width: int
    height: int
    heading: str = ""
    subheading: str = ""


class LegendEntry(NamedTuple):
    name: str
    # A line, or else a dot of the pen's colour.
    pen: Pen
    look: Literal["line"] | Look = "line"
    aside: str = ""
    # With an action, the name is a button.
    action: str = ""
