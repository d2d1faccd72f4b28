"""The words and phrases of a whole set, with the share of the documents that hold each."""

from __future__ import annotations

from wordheft.figures import markup
from wordheft.figures.decision_buttons import theme_and_hide_buttons
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.share_bars import ShareBar, axis_head, share_axis, share_subplot
from wordheft.figures.tie_line import tie_label, tie_line
from wordheft.groups.whole_set import SetRanking, describe_set
from wordheft.wording import percent, plural


def _bars(ranking: SetRanking) -> list[ShareBar]:
    documents, of = ranking.table()["documents"].tolist(), len(ranking.counts.documents)
    return [ShareBar(word, some, of) for word, some in zip(ranking.words, documents, strict=True)]


def _above_tie(ranking: SetRanking) -> list[ShareBar]:
    return _bars(ranking)[: ranking.tie.rank - 1 if ranking.tie else None]


def _tie_label(ranking: SetRanking, what: str) -> str:
    if not ranking.tie or ranking.scores is not None:
        return tie_label(ranking.tie, what) if ranking.tie else ""
    count, documents = ranking.table()[["count", "documents"]].values[-1].tolist()
    times = "once" if count == 1 else f"{count:,} times"
    return f"{plural(len(ranking.tie), what)} each occur {times}, in {plural(documents, 'document')}"


def set_plot(ranking: SetRanking, what: str) -> Plot:
    """Where the whole list is one tie, some of its words stand for it."""
    ranked = _above_tie(ranking)
    bars, tie = ranked or _bars(ranking), _tie_label(ranking, what)
    note = tie and (f"After these, {tie}." if ranked else f"These are some of a tie: {tie}.")
    subplot = share_subplot(bars, share_axis(bars, 8), 600)
    return Plot(f"The {what}s of the whole set", [subplot], note=note, method=(describe_set(ranking.counts),))


def set_list(ranking: SetRanking, what: str, *, live: bool = True) -> str:
    """Without `live`, nothing is a button."""
    bars, folded = _above_tie(ranking), tie_line(ranking.tie, _tie_label(ranking, what), action="hits" * live)
    if not bars:
        return folded
    axis = share_axis(bars, 4)
    rows = "".join(
        f'<tr data-key="{markup.text(bar.name)}"><th scope="row">'
        f"{markup.button(bar.name, 'hits', bar.name) if live else markup.isolated(bar.name)}</th>"
        f'{bar.cell(axis)}<td class="share">{markup.text(percent(bar.share))}</td>'
        f'<td class="of">{bar.documents:,}</td><td class="of">{count:,}</td>'
        f"{f'<td class=buttons>{theme_and_hide_buttons(bar.name)}</td>' * live}</tr>"
        for bar, count in zip(bars, ranking.table()["count"].tolist(), strict=False)
    )
    return (
        f'<table class="wh-shares"><thead><tr><th scope="col">{what}</th>{axis_head(axis)}'
        '<th scope="col" colspan="2">documents</th><th scope="col">count</th>'
        f"{'<td></td>' * live}</tr></thead><tbody>{rows}</tbody></table>{folded}"
    )
