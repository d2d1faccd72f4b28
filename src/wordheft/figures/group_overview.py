"""The typical words of every group."""

from __future__ import annotations

from collections.abc import Iterable

from wordheft.figures import markup
from wordheft.figures.decision_buttons import theme_and_hide_buttons
from wordheft.figures.group_charts import FEW_DOCUMENTS_MARK, NONE_BEYOND_CHANCE
from wordheft.figures.group_styles import GroupStyles
from wordheft.figures.tie_line import tie_line
from wordheft.groups.contrast import GroupRanking
from wordheft.wording import that_apply

_MAY_BE_CHANCE = ' wh-chance" title="This difference may be chance'
_MARK = f'<small title="Mostly in one or two documents">{FEW_DOCUMENTS_MARK}</small>'


def group_overview(rankings: Iterable[GroupRanking], styles: GroupStyles, *, live: bool = True) -> str:
    """Each group's top words on a line. Without `live`, nothing is a button."""
    rankings = list(rankings)
    rows = (_row(each, styles.colour(each.own.value), live) for each in rankings)
    keys = {
        "Paler words may be chance.": any(
            each.contrast.can_shuffle
            and each.contrast.n_beyond_chance(each.shown_terms) < len(each.shown_terms)
            for each in rankings
        ),
        f"{FEW_DOCUMENTS_MARK} marks a word that is mostly in one or two documents.": any(
            any(each.above_tie.main_documents) for each in rankings
        ),
        "Click a group to open it, or a word for its passages. A word’s + starts a theme.": live,
    }
    key = " ".join(that_apply(keys))
    table = markup.table("Typical words of each group", ("group", "typical words, best first"), rows)
    return f'<div class="wh-groups">{key and markup.paragraph(key, "muted")}{table}</div>'


def _row(ranking: GroupRanking, colour: str, live: bool) -> tuple[str, str]:
    own, contrast, ranked = ranking.own, ranking.contrast, ranking.above_tie
    name = markup.button(own.name, "group", own.value) if live else markup.text(own.name)
    is_all_chance = len(ranking) and contrast.may_all_be_chance(ranking.shown_terms)
    said = (str(own.size), NONE_BEYOND_CHANCE) if is_all_chance else (str(own.size),)
    about = "".join(markup.paragraph(each, "muted") for each in said)
    words = [_chip(ranked, place, live) for place in range(len(ranked))]
    if tie := ranking.tie:
        is_pale = contrast.may_all_be_chance(tie.terms)
        words.append(f'<div class="{_MAY_BE_CHANCE * is_pale}">{tie_line(tie, action="hits" * live)}</div>')
    side, scope = f'style="--side:{colour}"', markup.within(own.scope if live else None)
    return (
        f'<div class="name" {side}><b>{name}</b>{about}</div>',
        f"<div {side}{scope}>{' '.join(words) or 'no typical word'}</div>",
    )


def _chip(ranking: GroupRanking, place: int, live: bool) -> str:
    word, mark = ranking.words[place], _MARK * bool(ranking.main_documents[place])
    is_pale = bool(ranking.may_be_chance[place])
    shown = markup.button(word, "hits", word) if live else markup.text(word)
    buttons = f'<span class="buttons">{theme_and_hide_buttons(word)}</span>' * live
    return f'<span class="wh-chip{_MAY_BE_CHANCE * is_pale}" dir="auto">{shown}{mark}{buttons}</span>'
