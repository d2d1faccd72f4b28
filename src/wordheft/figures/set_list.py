"""The words and phrases of a whole set, as bars and a table in one."""

from __future__ import annotations

from wordheft.figures import markup
from wordheft.figures.bar_list import BarList
from wordheft.figures.decision_buttons import hide_button
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.tie_line import tie_label, tie_line
from wordheft.groups.whole_set import SetRanking, describe_set
from wordheft.wording import plural


def _share(share: float) -> str:
    # 399 of 400 is not “100%”.
    return (
        f"{share:.0%}"
        if 0.095 <= share < 0.995 or share == 1
        else f"{min(share, 0.999):.1%}"
        if share >= 0.001
        else "&lt;0.1%"
    )


def _bars(ranking: SetRanking, what: str) -> BarList:
    table, tie, label = ranking.table(), ranking.tie, ""
    if tie and ranking.scores is None:
        count, documents = table[["count", "documents"]].values[-1].tolist()
        times = "once" if count == 1 else f"{count:,} times"
        label = f"{plural(len(tie), what)} each occur {times}, in {plural(documents, 'document')}"
    elif tie:
        label = tie_label(tie, what)
    return BarList.folded(ranking.words, table.get("score", table["documents"]).tolist(), tie, label)


def set_plot(ranking: SetRanking, what: str) -> Plot:
    measure = f"documents that hold the {what}" if ranking.scores is None else "score"
    return _bars(ranking, what).plot(f"The {what}s of the whole set", measure, describe_set(ranking.counts))


def set_list(ranking: SetRanking, what: str, *, live: bool = True) -> str:
    """Without `live`, nothing is a button."""
    table, n_documents = ranking.table(), len(ranking.counts.documents)
    bars = _bars(ranking, what)
    folded = tie_line(ranking.tie, bars.words[-1], action="hits" * live)
    if not bars.ranked:
        return folded
    row_heads = bars.row_heads(lambda word: markup.button(word, "hits", word) if live else markup.text(word))
    rows = "".join(
        f'<tr data-key="{markup.text(word)}"><td>{rank}</td>{row_heads[rank - 1]}'
        f"<td>{documents:,} <small>({_share(documents / n_documents)})</small></td><td>{count:,}</td>"
        f"{f'<td class=buttons>{hide_button(word)}</td>' * live}</tr>"
        for rank, word, count, documents in table[["rank", "term", "count", "documents"]].values.tolist()
        if rank <= len(row_heads)
    )
    return (
        f'<table class="wh-list wh-set"><thead><tr><th scope="col" aria-label="rank">#</th>'
        f'<th scope="col">{what}</th><th scope="col" class="documents">documents</th>'
        f'<th scope="col" class="score">count</th>{"<td class=buttons></td>" * live}</tr></thead>'
        f"<tbody>{rows}</tbody></table>{folded}"
    )
