"""The ranked list: bars and table in one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from wordheft.figures import markup
from wordheft.figures.bar_list import BarList
from wordheft.figures.decision_buttons import decision_buttons, hide_button, menu_button
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.tie_line import rest_of_tie, tie_label, tie_line
from wordheft.groups.contrast import GroupRanking
from wordheft.project.publishing import decided_by_hand
from wordheft.ranking.keyword_lists import Keyword, KeywordLists
from wordheft.ranking.narration import keywords_method
from wordheft.ranking.ranking import Ranking
from wordheft.ranking.ties import Standing, rank_phrase
from wordheft.wording import readable

_UNSCORED = "The text lacks it, or the word options do not count it"
_TIED = ' class="tied" title="Tied: the count and then the alphabet decide"'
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
    longest = max(map(len, cells), default=0) if name in ("count", "df") else 0
    return f' style="width:{longest + 1}ch"' if longest > 4 else ""


def keyword_bars(lists: KeywordLists) -> BarList:
    """Of one document's list."""
    own, tie = lists.ranking.above_tie, lists.ranking.tie
    scores = lists.ranking.scored.scores.tolist()
    unscored = [mark.label for mark in lists.unscored.get(lists.document, ())]
    words, lengths = [*own.words, *unscored], [*scores[: len(own)], *[0.0] * len(unscored)]
    if tie:
        words, lengths = [*words, tie_label(tie)], [*lengths, scores[-1]]
    return BarList(words, lengths, tie=tie, unscored=range(len(own), len(own) + len(unscored)))


def keyword_plot(lists: KeywordLists, title: str = "", score_name: str = "score") -> Plot:
    """One document's list as it is saved. A picture travels alone, so it carries its formula."""
    ranking = lists.ranking
    method = (
        keywords_method(ranking.cells.counts, ranking.scored.weighting),
        *decided_by_hand(lists.decisions),
    )
    title = title or f"Keywords of {ranking.cells.counts.documents[lists.document]}"
    return keyword_bars(lists).plot(title, score_name, *method)


def _word_cell(keyword: Keyword, share: float, live: bool) -> str:
    shown = markup.button(keyword.label, "word", keyword.word) if live else markup.text(keyword.label)
    was = f' data-was="{markup.text(keyword.word)}"' if live and keyword.label != keyword.word else ""
    return f'<th scope="row" style="background-size:{share:.1%} 78%"{was}>{shown}</th>'


def _buttons(keyword: Keyword, decides: bool) -> str:
    if not decides:
        return hide_button(keyword.word)
    return decision_buttons(keyword.label, bool(keyword.mark)) + menu_button(keyword.label)


def _rows(
    lists: KeywordLists,
    columns: Mapping[str, Sequence[str]],
    has_scores: bool,
    live: bool,
    decides: bool,
    opens_tie: bool,
) -> list[str]:
    ranking, rows = lists.ranking, []
    scores = ranking.scored.scores.tolist()
    longest = max(map(abs, scores), default=0) or 1
    for keyword in lists.of(lists.document):
        if keyword.is_folded and not opens_tie:
            break
        row, kind = keyword.row, keyword.mark.kind if keyword.mark else ""
        attributes = f'data-key="{markup.text(keyword.label)}"' + (kind and f' class="{kind}"')
        if decides:
            attributes += f' data-word="{markup.text(keyword.word)}"'
            attributes += f' data-rank="{keyword.rank}"' * (row is not None)
        if row is None:
            tied, share, score = "", 0.0, f'<td class="score unscored" title="{_UNSCORED}">no score</td>'
        else:
            tied, share = _TIED * bool(ranking.tied[row]), abs(scores[row]) / longest
            score = f'<td class="score">{readable(scores[row])}</td>'
        cells = (
            f"<td{tied}>{keyword.rank}</td>{_word_cell(keyword, share, live)}{score * has_scores}"
            + "".join(
                f'<td class="{name}">{"" if row is None else column[row]}</td>'
                for name, column in columns.items()
            )
        )
        last = f'<td class="buttons">{_buttons(keyword, decides)}</td>' if live else ""
        rows.append(f"<tr {attributes}>{cells}{last}</tr>")
    return rows


def keyword_list(
    lists: KeywordLists,
    columns: Mapping[str, Sequence[str]],
    *,
    score_name: str = "score",
    live: bool = True,
    decides: bool = False,
    opens_tie: bool = False,
) -> str:
    """One document's list. `columns` are cells of HTML that follow the score, for each row of the ranking.

    Without `live`, nothing is a button. A row's buttons hide its word, unless the list `decides`.
    With `opens_tie`, the tied words that a table takes have rows too. With no `score_name`, the list has
    neither scores nor a head.
    """
    tie, rows = lists.ranking.tie, _rows(lists, columns, bool(score_name), live, decides, opens_tie)
    if not tie:
        folded = ""
    elif opens_tie:
        folded = rest_of_tie(tie, lists.document)
    else:
        label = tie_label(tie, score=score_name and readable(float(lists.ranking.scored.scores[-1])))
        folded = tie_line(tie, label, action="word" * live, tells_taken=True)
    if not rows:
        return folded
    head = "".join(
        f'<th scope="col" class="{name}"{_width(name, cells)} title="{_MEANINGS.get(name, name)}">{name}</th>'
        for name, cells in columns.items()
    )
    last = '<td class="buttons"></td>' if live else ""
    document = f' data-document="{lists.document}"' if decides else ""
    head = score_name and (
        '<thead><tr><th scope="col" aria-label="rank">#</th><th scope="col">word</th>'
        f'<th scope="col" class="score">{score_name}</th>{head}{last}</tr></thead>'
    )
    return f'<table class="wh-list"{document}>{head}<tbody>{"".join(rows)}</tbody></table>{folded}'
