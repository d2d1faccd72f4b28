"""Each term's rate on one side against its rate on the other."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordheft.counts.lookup.term_names import term_names
from wordheft.figures.colours import BASELINE
from wordheft.figures.plotting.axes import PlotAxis, rate_axis
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.plotting.point_labels import shortened, with_labels_that_fit
from wordheft.figures.plotting.shapes import Dot, Dots, LegendEntry, Look, Offset, Pen, Segments, Subplot
from wordheft.figures.two_sides import SIDE_COLOURS, rate_text
from wordheft.groups.contrast import Contrast
from wordheft.groups.contrast_sentences import contrast_method, none_beyond_chance
from wordheft.memo import memoised
from wordheft.scoring.keyness import Measure
from wordheft.wording import plural

_SIZE = (420, 360)
_COMMONEST = 600
# On an axis. The key has the whole name.
_LONGEST_NAME = 40
_NOTE = (
    f"Small dots are the {_COMMONEST} commonest terms. On the diagonal both sides use a word equally often, "
    "and the further from it, the more one side prefers it."
)
# A label goes away from the diagonal first, where the dots are fewer.
_ABOVE_IT = [Offset(side, level) for level in ("level", "above", "below") for side in ("left", "right")]
_BELOW_IT = [Offset(side, level) for level in ("level", "below", "above") for side in ("right", "left")]


class _Background(NamedTuple):
    """What no slider changes."""

    x: PlotAxis
    y: PlotAxis
    # Where a rate of 0 is drawn.
    zero: float
    shapes: list[Segments]


def _rates(contrast: Contrast, terms: np.ndarray) -> np.ndarray:
    """Across, and up."""
    return np.array([contrast.other.totals.rate(terms), contrast.own.totals.rate(terms)])


@memoised(1)
def _background(contrast: Contrast) -> _Background:
    own, other = contrast.own.totals, contrast.other.totals
    rates = _rates(contrast, np.flatnonzero(own.count + other.count))
    rarest = 10_000 / max(own.n_words, other.n_words, 1)
    zero, highest = rarest / 2, float(rates.max(initial=rarest))
    x, y = (
        rate_axis(f"per 10,000 words in {shortened(side.name, _LONGEST_NAME)}", zero, highest)
        for side in (contrast.other, contrast.own)
    )
    across, up = np.maximum(rates[:, np.argsort(-rates.sum(axis=0))[:_COMMONEST]], zero)
    diagonal = Segments(x.start, y.start, x.end, y.end, Pen(BASELINE, 2, (5, 3)))
    commonest = Segments(across, up, across, up, Pen(BASELINE, 4, opacity=0.4, ends="round"))
    return _Background(x, y, zero, [diagonal, commonest])


def rate_scatter(
    contrast: Contrast,
    measure: Measure,
    top: int,
    chosen: int | None = None,
    colours: tuple[str, str] = SIDE_COLOURS,
) -> Plot:
    """`chosen` is the term that is being worked through."""
    x, y, zero, background = _background(contrast)
    sides = (contrast, contrast.swapped)
    rankings = [side.ranking(measure, top).above_tie for side in sides]
    # Best first, since the first labels find room.
    listed = sorted(
        (rank, term, colour)
        for ranking, colour in zip(rankings, colours, strict=True)
        for rank, term in enumerate(ranking.terms.tolist())
    )
    colour_of = {} if chosen is None else {chosen: BASELINE}
    colour_of |= {term: colour for _, term, colour in listed}
    looks: dict[int | None, Look] = {
        term: "hollow" for ranking in rankings for term in ranking.terms[ranking.may_be_chance].tolist()
    }
    keys = [
        LegendEntry(side.own.name, Pen(colour), "plain") for side, colour in zip(sides, colours, strict=True)
    ]
    keys += [LegendEntry("may be chance", Pen(BASELINE), "hollow")] * bool(looks)
    looks[chosen] = "ringed"
    terms = np.array(list(colour_of), np.intp)
    dots = [
        Dot(
            max(across, zero),
            max(up, zero),
            colour,
            f"{word}: {rate_text(up)} against {rate_text(across)}",
            word,
            shortened(word),
            look=looks.get(term, "plain"),
        )
        for (term, colour), word, (across, up) in zip(
            colour_of.items(),
            term_names(contrast.counts).shown(terms),
            _rates(contrast, terms).T.tolist(),
            strict=True,
        )
    ]
    labelled = with_labels_that_fit(dots, x, y, _SIZE, lambda dot: _ABOVE_IT if dot.y > dot.x else _BELOW_IT)
    ties = [
        f"{plural(len(tie), 'word')} that tie for the last places of {side.own.name} are not marked."
        for side in sides
        if (tie := side.ranking(measure, top).tie)
    ]
    return Plot(
        f"{contrast.title}, rates",
        [Subplot(x, y, [*background, Dots(labelled, "working", 8)], *_SIZE)],
        keys,
        note=" ".join([_NOTE, *ties]),
        method=(f"Large dots are the top {top} of each side. {contrast_method(contrast, measure)}",),
        finding=none_beyond_chance(contrast, measure, top),
        known_as=f"{contrast.known_as}, rates",
    )
