"""Plain sentences on a weighting, and on what a change to it did."""

from __future__ import annotations

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import Ranking
from wordheft.ranking.word_traits import differing_traits
from wordheft.scoring.cells import Cells
from wordheft.scoring.formula import formula_of
from wordheft.scoring.presets import changes_from_preset, in_effect, nearest_preset
from wordheft.scoring.scores import Scored
from wordheft.scoring.typeset import as_text
from wordheft.scoring.variants import BEYOND, IDF, NORMS, SLIDERS, TF
from wordheft.scoring.weighting import Weighting
from wordheft.wording import listed, plural, that_apply

_PROPORTIONAL_TF = {"raw", "relative", "max"}
_PURE_LOG_IDF = {"log", "padded", "max", "probabilistic", "bm25", "none", "inverse"}


def weighting_name(weighting: Weighting) -> str:
    """Such as “classic” or “classic with idf weight 1.5”."""
    if weighting.formula:
        return "your formula"
    weighting = in_effect(weighting)
    name = nearest_preset(weighting)
    changes = [
        f"{SLIDERS[setting].label} {value:g}" if setting in SLIDERS else f"{setting} {value}"
        for setting, value in changes_from_preset(weighting, name).items()
    ]
    return f"{name} with {listed(changes)}" if changes else name


def describe_weighting(weighting: Weighting) -> str:
    parts = [TF[weighting.tf].meaning] if weighting.tf_weight else []
    weighs_rarity = weighting.idf_weight and IDF[weighting.idf].meaning
    parts += [IDF[weighting.idf].meaning] if weighs_rarity else []
    if weighting.formula:
        sentences = [f"A word scores by your own formula{_letter_values(weighting)}."]
    else:
        sentences = [
            f"A word scores by {', times '.join(parts)}."
            if parts
            else "Neither repetition nor rarity counts."
        ]
        if len(parts) == 2 and weighting.tf_weight != weighting.idf_weight:
            sentences.append(
                f"{'Rarity' if weighting.idf_weight > weighting.tf_weight else 'Repetition'} weighs more."
            )
        if weighting.rarity_boost and weighs_rarity:
            sentences.append("Rare words get a lift.")
    if weighting.df_threshold > 1:
        sentences.append(f"A document counts towards df from {weighting.df_threshold} mentions on.")
    if beyond := [slider.label for slider in BEYOND if weighting.position(slider)]:
        sentences.append(f"It also weighs {listed(beyond)}.")
    return " ".join([*sentences, NORMS[weighting.norm].meaning]).strip()


def how_chosen(counts: Counts, weighting: Weighting, is_decided: bool, document: str) -> str:
    """One sentence with no term of the trade. `document` says which is meant, as in “this document”."""
    n_others = counts.statistics.n_docs - 1
    others = f"the other {n_others:,}" if n_others > 1 else "the other one"
    elsewhere = counts.reference.label(counts) if counts.reference else others
    is_frequent = bool(weighting.tf_weight) and weighting.tf != "boolean"
    is_rare = bool(weighting.idf_weight and weighting.idf != "none" and n_others)
    times = weighting.df_threshold
    rare = f"rare in {elsewhere}" if times == 1 else f"seldom said {times} times or more in {elsewhere}"
    if weighting.formula:
        what = "score highest by your own formula"
    elif is_frequent and is_rare:
        what = f"are frequent in {document} and {rare}"
    elif is_frequent:
        what = f"are the most frequent in {document}, however common they are elsewhere"
    elif is_rare:
        what = f"occur in {document}, however seldom, and are {rare}"
    else:
        what = f"occur in {document}, and neither repetition nor rarity counts"
    leads = is_frequent and is_rare and not weighting.formula and weighting.tf_weight - weighting.idf_weight
    extras = that_apply(
        {
            f"more weight on {'repetition' if leads > 0 else 'rarity'}": leads,
            "a preference for what reads as a subject": weighting.keyphrase_shape,
            "further clues": not weighting.keyphrase_shape and any(map(weighting.position, BEYOND)),
        }
    )
    subject = "Apart from your own choices, these" if is_decided else "These"
    return f"{subject} keywords {what}{f', with {listed(extras)}' if extras else ''}."


def _letter_values(weighting: Weighting) -> str:
    values = [f"{letter} = {value:g}" for letter, value in weighting.letters]
    return f", with {listed(values)}" if values else ""


def formula_in_full(weighting: Weighting) -> str:
    """For wherever the sliders are not in sight."""
    return f"score = {as_text(formula_of(weighting).score)}{_letter_values(weighting)}"


def keywords_method(counts: Counts, weighting: Weighting) -> str:
    """To print with the keywords."""
    ranked = f"ranked by {formula_in_full(weighting)}."
    if weighting.formula or not (weighting.tf_weight and weighting.idf_weight) or weighting.idf == "none":
        return f"Each document’s keywords are {ranked}"
    among = f"in {counts.reference.label(counts)}" if counts.reference else "in the other documents"
    uses = "uses" if weighting.tf == "boolean" else "uses often"
    return (
        f"Keywords are the words that a document {uses} and that are rare {among} (tf-idf). They are {ranked}"
    )


def formula_warning(weighting: Weighting) -> str | None:
    """A question about a formula that works, but perhaps not as it was meant."""
    if "n" not in dict(weighting.letters):
        return None
    return "Did you mean N, the number of documents? A small n is a slider of your own."


def why_nothing_moved(before: Weighting, after: Weighting) -> str:
    changed = set(after.changes_from(before))
    unexplained = set(changed)
    reasons = []

    def explains(settings: set[str], holds: object, reason: str) -> None:
        if holds and settings & unexplained:
            unexplained.difference_update(settings)
            reasons.append(reason)

    built_in = not before.formula and not after.formula
    alone = built_in and not any(
        weighting.position(slider) for weighting in (before, after) for slider in BEYOND
    )
    explains({"norm", "slope"}, True, "a norm divides all of a document's scores by the same number")
    explains(
        {"tf"},
        built_in and {before.tf, after.tf} <= _PROPORTIONAL_TF,
        "raw, relative and max only rescale a document's counts",
    )
    explains(
        {"base"},
        built_in and after.idf in _PURE_LOG_IDF and "log" not in TF[after.tf].expression,
        "the base of the logarithm only rescales every score",
    )
    explains(
        {"tf_weight", "idf_weight"},
        alone
        and not after.rarity_boost
        and all(weighting.tf_weight or weighting.idf_weight for weighting in (before, after))
        and np.isclose(before.tf_weight * after.idf_weight, after.tf_weight * before.idf_weight),
        "only the ratio of the two weights matters, and it is the same",
    )
    explains(
        # The boost then adds the same to every word, unless a further factor multiplies it.
        {"idf_weight", "df_threshold"} | ({"rarity_boost"} if alone else set()),
        built_in and (after.idf == "none" or after.idf_weight == before.idf_weight == 0),
        "rarity is being ignored",
    )
    explains({"tf_weight"}, built_in and after.tf == "boolean", "under boolean every tf is 1, to any power")
    if unexplained or not reasons:
        return "the change does not reorder these words."
    return f"{listed(reasons)}."


def why_no_keywords(counts: Counts, weighting: Weighting, document: int, listing: ListOptions) -> str:
    scored = Scored(Cells.of_document(counts, document), weighting)
    if not len(scored.cells):
        return "The word filters leave nothing of this document. Choose another, or loosen the word options."
    if scored.before_norm.any() and listing.hides_words:
        if not listing.hidden:
            return "Every keyword of this document is a name. Switch off “Hide names” to see them."
        return "Every keyword of this document is hidden. Bring some back to see them."
    if weighting.formula:
        return "Your formula gives 0 for every word of this document. Change it, or go back to a preset."
    if counts.statistics.n_docs == 1:
        return (
            "With one document, every word is in every document, so its idf is 0. "
            "Compare it with everyday language, split it into parts, or rank its words by how they cluster."
        )
    return (
        f"Every word of this document is so widespread that the {weighting.idf} idf gives it 0. "
        "Choose the smooth idf, which never reaches 0, or add documents that differ."
    )


def why_empty(view: DocumentView, weighting: Weighting) -> str:
    """Of a list as it is handed in."""
    if view.is_done:
        return "This list was finished with no keyword on it."
    if view.own_decisions and len(view.ranking(weighting)):
        return "Every keyword of this document has been rejected."
    return why_no_keywords(view.counts, weighting, view.document, view.listing)


def against_baseline(document_view: DocumentView, ranking: Ranking, baseline: Weighting) -> str:
    """`ranking` is that of the view's keywords."""
    weighting = ranking.scored.weighting
    if in_effect(weighting) == in_effect(baseline):
        return "Move a slider to see which words rise and fall."
    cells = Cells.of_document(document_view.counts, document_view.document)
    ranking, tie = ranking.above_tie, ranking.tie
    if tie and not len(ranking):
        return f"{plural(len(tie), 'word')} share the top score, so none of them ranks above another."
    standing = document_view.keyword_standing(baseline, cells.terms)
    before, now = standing.rank, np.zeros_like(standing.rank)
    now[np.searchsorted(cells.terms, ranking.cells.terms)] = ranking.rank
    was_top, is_top = standing.is_top, now > 0
    came, left = is_top & ~was_top, was_top & ~is_top

    def compared(these: np.ndarray, those: np.ndarray, others: str) -> str:
        traits = differing_traits(
            *(Scored(cells.chosen(np.flatnonzero(each)), weighting) for each in (these, those))
        )
        return traits and f"{'typically ' if these.sum() > 1 else ''}{traits} than {others}"

    if new := int(came.sum()):
        fact = f"{new} of the top {len(ranking)} {'is' if new == 1 else 'are'} new"
        how = compared(came, left, "what dropped out") if left.any() else ""
        return f"{fact}: {how}." if how else f"{fact}."
    if tie and (is_displaced := left & ~(is_tied := np.isin(cells.terms, tie.terms))).any():
        fact = f"A tie of {plural(len(tie), 'word')} has pushed {is_displaced.sum()} off the list"
        how = compared(is_tied, is_displaced, "what dropped out")
        return f"{fact}. The tied words are {how}." if how else f"{fact}."
    if tie and left.any():
        return f"No word is new, but the tie at the end has taken in {left.sum()} of the baseline's."
    if left.any():
        return (
            f"No word is new, but the list has lost {plural(int(left.sum()), 'word')} that the baseline has."
        )
    rose, fell = is_top & (now < before), is_top & (now > before)
    if not rose.any():
        return f"The order is the baseline's: {why_nothing_moved(baseline, weighting)}"
    fact = f"No word is new, but {int((rose | fell).sum())} changed places"
    how = compared(rose, fell, "what fell")
    return f"{fact}. What rose is {how}." if how else f"{fact}."
