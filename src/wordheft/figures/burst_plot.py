"""Words' clustering against their scores."""

from __future__ import annotations

import pandas as pd

from wordheft.figures import colours
from wordheft.figures.plotting.axes import amount_axis
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.plotting.point_labels import shortened, with_labels_that_fit
from wordheft.figures.plotting.shapes import Dot, Dots, LegendEntry, Offset, Pen, Subplot
from wordheft.wording import readable

_SIZE = (420, 340)
_MISSED = colours.OTHERS[0]
_LEGEND = (
    LegendEntry("clusters, but is not a top keyword", Pen(_MISSED), "diamond"),
    LegendEntry("top keyword", Pen(colours.CURRENT), "plain"),
)


def burst_plot(words: pd.DataFrame, *method: str) -> Plot:
    # Too few occurrences have no burst to plot.
    words = words[words["burst"] != 0].sort_values("burst", ascending=False)
    x = amount_axis("score under the current weighting", words["score"], 8)
    y = amount_axis("burst: how strongly it clusters", words["burst"], 8)
    dots = [
        Dot(
            score,
            burst,
            _MISSED if is_missed else colours.CURRENT,
            f"{word}: score {readable(score)}, burst {readable(burst)}, "
            f"count {readable(count)}, df {readable(df)}",
            word,
            shortened(word),
            look="diamond" if is_missed else "plain",
        )
        for word, score, burst, count, df, is_missed in words[
            ["word", "score", "burst", "count", "df", "missed"]
        ].values.tolist()
    ]
    labelled = with_labels_that_fit(dots, x, y, _SIZE, lambda _: (Offset("right"), Offset("left")))
    return Plot(
        "Clustering against score",
        [Subplot(x, y, [Dots(labelled)], *_SIZE)],
        _LEGEND,
        note="Words at the top left cluster here, but tf-idf misses them.",
        method=method,
        spoken="; ".join(dot.tooltip for dot in dots),
    )
