"""What a contrast shows, in a sentence that is derived from its lists."""

from __future__ import annotations

import numpy as np

from wordheft.analysis.groups.contrast import Contrast, GroupRanking
from wordheft.analysis.ranking import hidden_terms
from wordheft.weighting.measures import Measure
from wordheft.wording import figure, listed, plural

_NAMED_WORDS = 3


def describe(measure: Measure) -> str:
    if measure.repeats == 1:
        repeats = ""
    elif measure.repeats == 0:
        repeats = " A document counts once, however often it repeats the word."
    else:
        repeats = f" A document adds its count to the power of {measure.repeats:g}."
    letters = "a and b are its counts on the two sides, and A and B their totals"
    return f"A word scores by {measure.variant.meaning}; {letters}.{repeats}"


def _leader(ranking: GroupRanking) -> str:
    term, word, own, other = ranking.terms[:1], ranking.words[0], ranking.own, ranking.other
    rate, other_rate = float(own.totals.rate(term)[0]), float(other.totals.rate(term)[0])
    if not other_rate:
        times = plural(int(own.totals.count[term][0]), "time")
        return f"“{word}” occurs {times} in {own.name} and never in {other.name}."
    if rate < 1.1 * other_rate:
        return f"“{word}” leads in {own.name}."
    return f"“{word}” is {figure(rate / other_rate, 2)} times as frequent in {own.name} as in {other.name}."


def _median_count(rankings: list[GroupRanking]) -> float:
    return float(np.median(np.concatenate([each.own.totals.count[each.terms] for each in rankings])))


def headline_sentence(contrast: Contrast, measure: Measure, baseline: Measure, top: int) -> str:
    sides = (contrast, contrast.swapped)
    now = [side.ranking(measure, top) for side in sides]
    if not any(map(len, now)):
        return "No word sets these groups apart."
    if measure.in_effect == baseline.in_effect:
        return " ".join(_leader(ranking) for ranking in now if len(ranking))
    before = [side.ranking(baseline, top) for side in sides]
    new = sorted(
        (place, ranking.words[place])
        for ranking, earlier in zip(now, before, strict=True)
        for place in np.flatnonzero(~np.isin(ranking.terms, earlier.terms)).tolist()
    )
    against = f"Against the baseline ({baseline.title})"
    if not new:
        if sum(map(len, now)) < sum(map(len, before)):
            return f"{against}, {plural(sum(map(len, before)) - sum(map(len, now)), 'word')} left the lists."
        is_same = all(np.array_equal(a.terms, b.terms) for a, b in zip(now, before, strict=True))
        return f"{against}, these are the same words in {'the same' if is_same else 'another'} order."
    named = listed(f"“{word}”" for _, word in new[:_NAMED_WORDS])
    of_all = plural(sum(map(len, now)), "word")
    sentence = (
        f"{against}, {len(new)} of {of_all} {'is' if len(new) == 1 else 'are'} new"
        f"{', such as' if len(new) > _NAMED_WORDS else ':'} {named}."
    )
    if any(map(len, before)) and (count := _median_count(now)) != (earlier_count := _median_count(before)):
        sentence += (
            f" The median count went {'up' if count > earlier_count else 'down'} from "
            f"{figure(earlier_count)} to {figure(count)}."
        )
    return sentence


def standing(contrast: Contrast, measure: Measure, term: int) -> str:
    """Which side a term is typical of, and its rank there or why it has none."""
    terms = np.array([term])
    word, score = f"“{contrast.counts.spellings(terms)[0]}”", float(contrast.scores(measure, terms)[0])
    if not (contrast.own.totals.count[term] or contrast.other.totals.count[term]):
        return f"{word} occurs on neither side."
    if not score:
        return f"{word} scores 0, so it is typical of neither side."
    side = contrast if score > 0 else contrast.swapped
    name, holders = side.own.name, int(side.own.totals.documents[term])
    if rank := int(side.ranks(measure, terms)[0]):
        return (
            f"{word} scores {figure(score)}, and ranks {rank:,} among the words that are typical of {name}."
        )
    if holders < side.least_documents(measure):
        reason = f"it is in {holders:,} of its documents, and {side.least_documents(measure)} are asked for"
    elif term in hidden_terms(contrast.counts, contrast.listing.hidden):
        reason = "it is hidden"
    else:
        reason = "it repeats a better-ranked entry"
    return f"{word} scores {figure(score)}, but is not listed for {name}: {reason}."
