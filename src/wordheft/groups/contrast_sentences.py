"""What a contrast shows and when not to trust it, in sentences that are derived from its lists."""

from __future__ import annotations

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.groups.chance import ONE_IN, are_too_few
from wordheft.groups.contrast import Contrast, GroupRanking
from wordheft.ranking.hiding import is_hidden, why_hidden
from wordheft.scoring.keyness import Measure
from wordheft.wording import listed, plural, readable, that_apply

_NAMED_WORDS = 3
_FEW_JOINED_DOCUMENTS = 12


def contrast_method(contrast: Contrast, measure: Measure) -> str:
    """How the lists were made and how chance was judged, to print with them."""
    own, other = (f"{side.name} ({side.size})" for side in (contrast.own, contrast.other))
    return f"The words of {own} were compared with those of {other} {_how(contrast, measure)}"


def overview_method(contrast: Contrast, label: str, measure: Measure) -> str:
    """The same for every group in turn, of which this is one."""
    sides = f"each group by {label} were compared with {contrast.other.name}"
    return f"The words of {sides} {_how(contrast, measure)}"


def _how(contrast: Contrast, measure: Measure) -> str:
    own_sliders = [f"{name} {getattr(measure, name):g}" for name in measure.variant.parameters]
    long, repeats = measure.long_documents, measure.repeats
    settings = {
        "no document outweighing a typical one": long == 0 and repeats > 0,
        f"long documents partly scaled down ({long:g})": 0 < long < 1 and repeats > 0,
        "each document counting once for a word": repeats == 0,
        f"each document's count raised to the power of {repeats:g}": 0 < repeats < 1,
        f"only words of {measure.least_documents} or more documents listed": measure.least_documents > 2,
    }
    used = [*own_sliders, *that_apply(settings)]
    method = f"by {measure.name} ({measure.variant.source}){f', with {listed(used)}' if used else ''}."
    if not contrast.can_shuffle:
        return method
    return (
        f"{method} A word is beyond chance if at most 1 in {ONE_IN} shuffles of the groups among the "
        "documents gives any word as much evidence."
    )


def describe_contrast(measure: Measure) -> str:
    """What the formula's letters mean."""
    letters = "a and b are its counts on the two sides, and A and B their totals"
    return f"A word scores by {measure.variant.meaning}; {letters}."


def describe_counts(measure: Measure) -> str:
    """What the sliders make of a count, as an addition to “its count in …”."""
    scaled = ", with long documents scaled down" * (measure.long_documents < 1 and measure.repeats > 0)
    return scaled + f", each document adding count ^ {measure.repeats:g}" * (measure.repeats != 1)


def _n_beyond_chance(contrast: Contrast, measure: Measure, top: int) -> int:
    sides = (contrast, contrast.swapped)
    return sum(side.n_beyond_chance(side.ranking(measure, top).shown_terms) for side in sides)


def chance_sentence(contrast: Contrast, measure: Measure, top: int) -> str:
    """How many of the words on both sides are beyond chance. Against a reference there is no such claim."""
    if not contrast.can_shuffle:
        return ""
    sides = (contrast, contrast.swapped)
    if n_beyond := _n_beyond_chance(contrast, measure, top):
        n_listed = sum(len(side.ranking(measure, top).shown_terms) for side in sides)
        if n_beyond == n_listed:
            return "Every word listed is beyond chance."
        return (
            f"Of these {n_listed:,} words, {n_beyond:,} {_are(n_beyond)} beyond chance; the others are paler."
        )
    sizes = contrast.own.totals.n_documents, contrast.other.totals.n_documents
    if are_too_few(*sizes):
        return (
            f"No word is beyond chance: with {plural(sizes[0], 'document')} against {sizes[1]:,}, "
            "no difference can be told from it."
        )
    if elsewhere := sum(side.n_beyond_chance() for side in sides):
        are = _are(elsewhere)
        return f"No word listed is beyond chance, though {plural(elsewhere, 'other word')} {are}."
    return "No word is beyond chance: dividing these documents at random often gives differences as large."


def none_beyond_chance(contrast: Contrast, measure: Measure, top: int) -> str:
    """The sentence that says so, if that is the case."""
    return "" if _n_beyond_chance(contrast, measure, top) else chance_sentence(contrast, measure, top)


def _are(number: int) -> str:
    return "is" if number == 1 else "are"


def _leader(ranking: GroupRanking) -> str:
    """The best word that can be quoted, if there is one."""
    if ranking.tie and ranking.tie.rank == 1:
        return f"In {ranking.own.name}, {plural(len(ranking.tie), 'word')} share the top score."
    is_sure = ranking.above_tie.beyond_chance
    if is_sure is not None and not is_sure.any():
        return ""
    place = 0 if is_sure is None else int(is_sure.argmax())
    term, word, own, other = ranking.terms[[place]], ranking.words[place], ranking.own, ranking.other
    rate, other_rate = float(own.totals.rate(term)[0]), float(other.totals.rate(term)[0])
    if not other_rate:
        times = plural(int(own.totals.count[term][0]), "time")
        return f"“{word}” occurs {times} in {own.name} and never in {other.name}."
    if rate < 1.1 * other_rate:
        return f"“{word}” is typical of {own.name}."
    return f"“{word}” is {readable(rate / other_rate, 2)} times as frequent in {own.name} as in {other.name}."


def _median_count(rankings: list[GroupRanking]) -> float:
    return float(np.median(np.concatenate([each.own.totals.count[each.terms] for each in rankings])))


def headline_sentence(contrast: Contrast, measure: Measure, baseline: Measure, top: int) -> str:
    sides = (contrast, contrast.swapped)
    now = [side.ranking(measure, top) for side in sides]
    if not any(map(len, now)):
        return "No word sets these groups apart."
    is_ranked = any(len(ranking.above_tie) for ranking in now)
    if measure.in_effect == baseline.in_effect or not is_ranked:
        said = [_leader(ranking) for ranking in now if len(ranking)]
    else:
        before = [side.ranking(baseline, top).above_tie for side in sides]
        said = [_changes([ranking.above_tie for ranking in now], before, baseline)]
    chance = chance_sentence(contrast, measure, top)
    is_any_sure = _n_beyond_chance(contrast, measure, top)
    return " ".join(filter(None, [*said, chance] if is_any_sure else [chance, *said]))


def _changes(now: list[GroupRanking], before: list[GroupRanking], baseline: Measure) -> str:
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
        f"{against}, {len(new)} of {of_all} {_are(len(new))} new"
        f"{', such as' if len(new) > _NAMED_WORDS else ':'} {named}."
    )
    if any(map(len, before)) and (count := _median_count(now)) != (earlier_count := _median_count(before)):
        sentence += (
            f" The median count went {'up' if count > earlier_count else 'down'} from "
            f"{readable(earlier_count)} to {readable(count)}."
        )
    return sentence


def word_in_contrast(contrast: Contrast, measure: Measure, term: int, top: int) -> str:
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
    if (standing := side.standing(measure, terms, top, shares_ties=True)[0]).rank:
        among = f"among the words that are typical of {name}"
        return (
            f"{word} scores {readable(score)}, and is at {standing.phrase()} {among}.{_verdict(side, term)}"
        )
    if holders < side.least_documents(measure):
        reason = f"it is in {holders:,} of its documents, and {side.least_documents(measure)} are asked for"
    elif is_hidden(contrast.counts, contrast.listing)[term]:
        reason = why_hidden(contrast.counts, contrast.listing, term)
    else:
        reason = "it repeats a better-ranked entry"
    return f"{word} scores {readable(score)}, but is not listed for {name}: {reason}."


def _verdict(side: Contrast, term: int) -> str:
    if side.is_beyond_chance is None:
        return ""
    return " That is beyond chance." if side.is_beyond_chance[term] else " That may be chance."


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
