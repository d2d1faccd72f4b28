"""What a contrast shows and when not to trust it, in sentences that are derived from its lists."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.groups.contrast import Contrast, GroupRanking, Size
from wordheft.ranking.hiding import is_hidden, why_hidden
from wordheft.scoring.keyness import Measure
from wordheft.wording import listed, plural, readable

_NAMED_WORDS = 3
# Rules of thumb. With fewer documents, a list shows their subjects; with fewer words, it shows chance.
FEWEST_DOCUMENTS = 5
FEWEST_WORDS = 1000
_MOST_NAMED = 4
_FEW_JOINED_DOCUMENTS = 12


def describe_contrast(measure: Measure) -> str:
    if measure.repeats == 1:
        repeats = ""
    elif measure.repeats == 0:
        repeats = " A document counts once, however often it repeats the word."
    else:
        repeats = f" A document adds its count to the power of {measure.repeats:g}."
    letters = "a and b are its counts on the two sides, and A and B their totals"
    return f"A word scores by {measure.variant.meaning}; {letters}.{repeats}"


def _leader(ranking: GroupRanking) -> str:
    if ranking.tie and ranking.tie.rank == 1:
        return f"In {ranking.own.name}, {plural(len(ranking.tie), 'word')} share the top score."
    term, word, own, other = ranking.terms[:1], ranking.words[0], ranking.own, ranking.other
    rate, other_rate = float(own.totals.rate(term)[0]), float(other.totals.rate(term)[0])
    if not other_rate:
        times = plural(int(own.totals.count[term][0]), "time")
        return f"“{word}” occurs {times} in {own.name} and never in {other.name}."
    if rate < 1.1 * other_rate:
        return f"“{word}” leads in {own.name}."
    return f"“{word}” is {readable(rate / other_rate, 2)} times as frequent in {own.name} as in {other.name}."


def _median_count(rankings: list[GroupRanking]) -> float:
    return float(np.median(np.concatenate([each.own.totals.count[each.terms] for each in rankings])))


def headline_sentence(contrast: Contrast, measure: Measure, baseline: Measure, top: int) -> str:
    sides = (contrast, contrast.swapped)
    now = [side.ranking(measure, top) for side in sides]
    if not any(map(len, now)):
        return "No word sets these groups apart."
    if measure.in_effect == baseline.in_effect or not any(len(ranking.above_tie) for ranking in now):
        return " ".join(_leader(ranking) for ranking in now if len(ranking))
    now = [ranking.above_tie for ranking in now]
    before = [side.ranking(baseline, top).above_tie for side in sides]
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
            f"{readable(earlier_count)} to {readable(count)}."
        )
    return sentence


def word_in_contrast(contrast: Contrast, measure: Measure, term: int) -> str:
    """Which side a term is typical of, and its rank there or why it has none."""
    terms = np.array([term])
    word, score = (
        f"“{term_names(contrast.counts).shown(terms)[0]}”",
        float(contrast.scores(measure, terms)[0]),
    )
    if not (contrast.own.totals.count[term] or contrast.other.totals.count[term]):
        return f"{word} occurs on neither side."
    if not score:
        return f"{word} scores 0, so it is typical of neither side."
    side = contrast if score > 0 else contrast.swapped
    name, holders = side.own.name, int(side.own.totals.documents[term])
    # Against a list of no places, every tie shares its rank.
    if (standing := side.standing(measure, terms, 0)[0]).rank:
        among = f"among the words that are typical of {name}"
        return f"{word} scores {readable(score)}, and is at {standing.phrase()} {among}."
    if holders < side.least_documents(measure):
        reason = f"it is in {holders:,} of its documents, and {side.least_documents(measure)} are asked for"
    elif is_hidden(contrast.counts, contrast.listing)[term]:
        reason = why_hidden(contrast.counts, contrast.listing, term)
    else:
        reason = "it repeats a better-ranked entry"
    return f"{word} scores {readable(score)}, but is not listed for {name}: {reason}."


def is_too_small(size: Size) -> bool:
    return size.n_documents < FEWEST_DOCUMENTS or size.n_words < FEWEST_WORDS


def too_small_note(sizes: Iterable[Size]) -> str:
    small = list({size.name: f"“{size.name}” ({size})" for size in sizes if is_too_small(size)}.values())
    if not small:
        return ""
    named = small if len(small) <= _MOST_NAMED else [*small[:3], f"{len(small) - 3:,} more groups"]
    return (
        f"{listed(named)} {'is' if len(small) == 1 else 'are'} too small to tell: below {FEWEST_DOCUMENTS} "
        f"documents or {FEWEST_WORDS:,} words, a list may be chance or the subject of one text."
    )


def why_nothing_is_typical(contrast: Contrast, measure: Measure) -> str:
    own, other = contrast.own, contrast.other
    for side in (own, other):
        if not side.totals.count.any() and not side.totals.count_elsewhere:
            return f"The word options leave no word in “{side.name}”; loosen them, or choose other groups."
    if len(contrast.ranking(measure.changed(least_documents=1), 1)):
        return (
            f"No word that is typical of “{own.name}” occurs in {contrast.least_documents(measure)} of its "
            "documents; lower “least documents”."
        )
    if len(Contrast(contrast.counts, own, other).ranking(measure.changed(least_documents=1), 1)):
        return f"Every word that is typical of “{own.name}” is hidden; bring some back."
    return f"No word is more frequent in “{own.name}” than in “{other.name}”; choose other groups."


def joined_note(counts: Counts, label: str) -> str:
    """For texts that a label joined into so few documents that tf-idf passes over their differences."""
    n_documents = len(counts.whole.documents)
    if not 2 <= n_documents <= _FEW_JOINED_DOCUMENTS:
        return ""
    return (
        f"The texts are joined by “{label}” into {n_documents} documents. Keywords do not show what sets "
        "those apart, as a word that all of them use is never rare."
    )
