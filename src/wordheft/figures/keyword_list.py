"""The ranked list: bars and table in one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from wordheft.figures import markup
from wordheft.figures.bar_list import BarList
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.tie_line import tie_label, tie_line
from wordheft.groups.contrast import GroupRanking
from wordheft.ranking.narration import formula_in_full
from wordheft.ranking.ranking import Ranking
from wordheft.ranking.ties import Standing, rank_phrase
from wordheft.wording import readable

_MEANINGS = {
    "shift": "Places gained or lost against the baseline",
    "count": "How often the word occurs in this document",
    "df": "Document frequency",
    "tf": "Term frequency: what the count is worth",
    "idf": "Inverse document frequency: what the rarity is worth",
}


def df_meaning(df_threshold: int) -> str:
    return "df: documents that hold the word" + f" at least {df_threshold} times" * (df_threshold > 1)


def column_key(ranking: Ranking) -> str:
    """A list that is all one tie has no columns."""
    if not len(ranking.above_tie):
        return ""
    counts = ranking.cells.counts
    among = (
        f", of {counts.statistics.n_docs:,} in {counts.reference.label(counts)}" if counts.reference else ""
    )
    key = (
        f"{df_meaning(ranking.scored.weighting.df_threshold)}{among}. "
        "tf, idf: what its count and rarity are worth. = marks a tie."
    )
    return markup.paragraph(key, "muted")


def hide_button(word: str) -> str:
    # The sign is drawn by the style sheet, so that the list reads as words and numbers alone.
    return markup.button("", "hide", word, spoken=f"Hide {word}", kind="hide")


def shift_cells(ranking: Ranking | GroupRanking, baseline: Standing) -> list[str]:
    cells = []
    columns = (ranking.rank, baseline.rank, baseline.last, baseline.is_top)
    for rank, before, last, was_top in zip(*(column.tolist() for column in columns), strict=True):
        if label := markup.shift_text(rank, before) if was_top else "new":
            was = rank_phrase(before, last) if before else "no keyword"
            kind = "fall" if was_top and before < rank else "rise"
            label = f'<span class="wh-{kind}" title="{was} in the baseline">{label}</span>'
        cells.append(label)
    return cells


def fact_columns(
    ranking: Ranking, names: Iterable[str] = ("count", "df", "tf", "idf")
) -> dict[str, list[str]]:
    scored = ranking.scored
    parts = {"tf": scored.formula.tf, "idf": scored.formula.idf}
    return {
        name: [
            readable(value, 4 if name == "idf" and value >= 0.1 else 3)
            for value in (scored.part(parts[name]) if name in parts else scored[name]).tolist()
        ]
        for name in names
    }


def _width(name: str, cells: Sequence[str]) -> str:
    """Columns keep their width while sliders move, unless the numbers of a large corpus need more."""
    longest = max(map(len, cells)) if name in ("count", "df") else 0
    return f' style="width:{longest + 1}ch"' if longest > 4 else ""


def keyword_bars(ranking: Ranking) -> BarList:
    return BarList.folded(ranking.above_tie.words, ranking.scored.scores.tolist(), ranking.tie)


def keyword_plot(ranking: Ranking, title: str = "", score_name: str = "score") -> Plot:
    """One document's list as it is saved. A picture travels alone, so it carries its formula."""
    name = ranking.cells.counts.documents[ranking.cells.documents[0]]
    method = f"Ranked by {formula_in_full(ranking.scored.weighting)}."
    return keyword_bars(ranking).plot(title or f"Keywords of {name}", score_name, method)


def keyword_list(
    ranking: Ranking,
    columns: Mapping[str, Sequence[str]],
    *,
    score_name: str = "score",
    live: bool = True,
    buttons: Callable[[str], str] | None = None,
) -> str:
    """`columns` are cells of HTML that follow the score. Without `live`, nothing is a button.

    `buttons` go with each word, those of a tie too, in place of the one that hides it.
    """
    bars, tie = keyword_bars(ranking), ranking.tie
    label = tie_label(tie, score=readable(bars.lengths[-1])) if tie else ""
    folded = tie_line(tie, label, action="word" * live, buttons=buttons)
    if not bars.ranked:
        return folded
    row_heads = bars.row_heads(markup.word if live else markup.text)
    buttons = (buttons or hide_button) if live else None
    head = "".join(
        f'<th scope="col" class="{name}"{_width(name, cells)} title="{_MEANINGS.get(name, name)}">{name}</th>'
        for name, cells in columns.items()
    )
    rows = []
    for place, (word, rank, tied) in enumerate(
        zip(bars.ranked, ranking.rank.tolist(), ranking.tied, strict=False)
    ):
        cells = "".join(f'<td class="{name}">{column[place]}</td>' for name, column in columns.items())
        mark = ' class="tied" title="Tied: the count and then the alphabet decide"' if tied else ""
        rows.append(
            f'<tr data-key="{markup.text(word)}"><td{mark}>{rank}</td>{row_heads[place]}'
            f'<td class="score">{readable(bars.lengths[place])}</td>{cells}'
            f"{f'<td class=buttons>{buttons(word)}</td>' if buttons else ''}</tr>"
        )
    last = '<td class="buttons"></td>' if buttons else ""
    return (
        '<table class="wh-list"><thead><tr><th scope="col" aria-label="rank">#</th><th scope="col">word</th>'
        f'<th scope="col" class="score">{score_name}</th>{head}{last}</tr></thead><tbody>'
        f"{''.join(rows)}</tbody></table>{folded}"
    )
