"""What a pull did, or why it could do nothing."""

from __future__ import annotations

import numpy as np

from wordheft.counts.lookup.term_names import term_names
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.order import shared_ranks
from wordheft.ranking.pull import Pull
from wordheft.scoring.scores import Scored
from wordheft.wording import listed, plural

_MOST_NAMED = 2


def pull_sentence(view: DocumentView, pull: Pull) -> str:
    word = f"“{pull.word}”" if pull.place is None else _label(view, pull.place)
    if pull.place is None:
        return f"{word} has no score in this document, so no slider can move it."
    if pull.is_off_the_list:
        return f"{word} is not on this list, and no slider can put it there."
    if pull.weighting == pull.start:
        return f"{word} is already {_at(pull.rank)}."
    if pull.weighting:
        moves = [
            f"{slider.label} {pull.start.position(slider):g} → {pull.weighting.position(slider):g}"
            for slider in pull.sliders
            if pull.start.position(slider) != pull.weighting.position(slider)
        ]
        passed = f"went past rank {pull.wanted} and " * (pull.rank != pull.wanted)
        shared = shared_ranks(view.keywords(pull.weighting).ranking.scored.before_norm)
        n_tied = int(np.count_nonzero(shared == shared[(pull.rank or 1) - 1])) - 1
        tied = f", in a tie with {plural(n_tied, 'other word')}" * bool(n_tied)
        return f"{word} {passed}is {_at(pull.rank)}{tied} ({', '.join(moves)})."
    if not pull.sliders:
        return f"Your formula has no slider that could move {word}."
    refusal = f"No setting of {listed(each.label for each in pull.sliders)} puts {word} {_at(pull.wanted)}"
    best = f" The best is rank {pull.rank}." if pull.rank != pull.rank_at_start else ""
    if pull.unbeatable:
        return f"{refusal}: {_reason(view, pull, pull.place)}.{best}"
    return f"{refusal}.{best or ' None lifts it at all.'}"


def _at(rank: int | None) -> str:
    return "first" if rank == 1 else f"at rank {rank}"


def _label(view: DocumentView, place: int) -> str:
    cell = view.cells.chosen(np.array([place]))
    mark = view.decisions.by_cell(view.document).get(int(cell.places[0]))
    return f"“{mark.label if mark else term_names(view.counts).shown(cell.terms)[0]}”"


def _reason(view: DocumentView, pull: Pull, place: int) -> str:
    count, df = view.cells.count, view.cells.quantity("df", pull.start.df_threshold)
    # The plainest case first: a word that is ahead in both.
    rivals = sorted(pull.unbeatable, key=lambda at: int(count[at] == count[place]) + int(df[at] == df[place]))
    if pull.wanted > 1:
        named = [f"{_label(view, at)} (count {count[at]:,}, df {df[at]:,})" for at in rivals[:_MOST_NAMED]]
        more = [plural(len(rivals) - len(named), "more word")] if len(rivals) > len(named) else []
        own = f"count {count[place]:,}, df {df[place]:,}"
        return f"{listed(named + more)} are at least as frequent and as rare as it is ({own})"
    rival = rivals[0]
    frequent, rare = f"as frequent (count {count[place]:,})", f"as rare (df {df[place]:,})"
    if count[rival] > count[place]:
        frequent = f"more frequent (count {count[rival]:,} against {count[place]:,})"
    if df[rival] < df[place]:
        rare = f"rarer (df {df[rival]:,} against {df[place]:,})"
    reason = f"{_label(view, rival)} is {frequent} and {rare}"
    if (count[rival], df[rival]) != (count[place], df[place]):
        return reason
    scores = Scored(view.cells.chosen(np.array([rival, place])), pull.start).before_norm
    is_tied = shared_ranks(scores).max() == 1
    return f"{reason}, and {'wins the tie' if is_tied else 'the sliders beyond tf-idf favour it'}"
