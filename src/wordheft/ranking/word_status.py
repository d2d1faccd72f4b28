"""Where a typed word stands in a document's list or, if it is not there, why not and what would help."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.absence import Absence, Cause, options_that_count, why_missing
from wordheft.counts.lookup.places import documents_holding
from wordheft.counts.lookup.term_lookup import TermLookup, TypedTerm, look_up, near_spellings
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.lookup.wildcards import why_unusable, wildcard_sentence
from wordheft.ranking.bursts import BY_BURST
from wordheft.ranking.decisions import NO_DECISIONS, Mark, sameness
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.explanation import cell_of
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored
from wordheft.scoring.weighting import Weighting
from wordheft.text.word_options import MAX_PHRASE_WORDS, WordOptions
from wordheft.wording import capitalised, listed, plural, readable, that_apply

# With these the text has something else in its place, or nothing.
_ABSENT = (Cause.NEVER_OCCURS, Cause.INSIDE_WORDS, Cause.ADDRESS, Cause.OTHER_CASE, Cause.PARTED)
_ALTERNATIVES = 5


@dataclass(frozen=True)
class Remedy:
    """A change after which the word is counted, or listed. The label holds no text of the user's."""

    label: str
    words: WordOptions
    listing: ListOptions


@dataclass(frozen=True)
class WordStatus:
    sentence: str
    # Its term, if it has one anywhere in the corpus.
    term: int | None = None
    remedy: Remedy | None = None
    # Terms to look at in its place.
    alternatives: tuple[str, ...] = ()
    # What the user has decided about it in this document.
    mark: Mark | None = None


def word_meant(document_view: DocumentView, text: str) -> str:
    """What a text stands for: itself, unless the document has it only as the name given to a keyword."""
    mark = _mark_on(document_view, text)
    is_name = mark and mark.name.casefold() == text.casefold()
    is_own = isinstance(sameness(document_view.counts, document_view.document, text), int)
    return mark.word if mark and is_name and not is_own else text


def word_status(document_view: DocumentView, weighting: Weighting, text: str) -> WordStatus:
    text = word_meant(document_view, text.strip())
    if not (mark := _mark_on(document_view, text)):
        return _undecided(document_view, weighting, text)
    by_formula = _undecided(replace(document_view, decisions=NO_DECISIONS), weighting, text)
    if not mark.is_good:
        sentence = f"You rejected “{mark.word}” here, so it is not listed. By the formula alone, "
        return WordStatus(sentence + by_formula.sentence, by_formula.term, mark=mark)

    keywords = document_view.keywords(weighting).of(document_view.document)
    keyword = next(each for each in keywords if each.mark and each.label == mark.label)
    sentence = (
        f"You {mark.kind} “{mark.word}”{f' to “{mark.name}”' * bool(mark.name)} in this document, "
        f"and it is at rank {keyword.rank:,}"
    )
    if keyword.row is None:
        return replace(by_formula, sentence=f"{sentence}, with no score: {by_formula.sentence}", mark=mark)
    counts, document = document_view.counts, document_view.document
    is_scored = sameness(counts, document, text) == sameness(counts, document, keyword.word)
    return WordStatus(f"{sentence}.", by_formula.term, None, () if is_scored else (keyword.word,), mark)


def _mark_on(document_view: DocumentView, text: str) -> Mark | None:
    """That on the word, or else on the keyword that has been given it as its name."""
    same = partial(sameness, document_view.counts, document_view.document)
    # Of several forms that are kept, the latest is listed.
    marks = [each.mark for each in reversed(document_view.decisions.of(document_view.document))]
    on_word = [mark for mark in marks if same(mark.word) == same(text)]
    on_name = [mark for mark in marks if mark.is_good and mark.name and same(mark.name) == same(text)]
    # A name is listed even where the word that is spelt like it was rejected.
    return min([*on_word, *on_name], key=lambda mark: not mark.is_good, default=None)


def _undecided(document_view: DocumentView, weighting: Weighting, text: str) -> WordStatus:
    counts, document = document_view.counts, document_view.document
    if TermLookup(counts).is_wildcard(text):
        fitting = term_names(counts).shown(TermLookup(counts).find_all(text)[:_ALTERNATIVES])
        return WordStatus(wildcard_sentence(counts, text), alternatives=tuple(fitting))
    term = look_up(counts, text, document).term
    cell = None if term is None else cell_of(counts, document, term)
    if cell is None:
        return _uncounted(document_view, text)
    how, remedy = _in_list(document_view, weighting, cell)
    return WordStatus(f"{_subject(counts, text, int(cell.terms[0]))} {how}.", term, remedy)


def left_out_sentence(counts: Counts, left_out: list[TypedTerm]) -> str:
    def reason(text: str) -> str:
        is_wildcard = TermLookup(counts).is_wildcard(text)
        return why_unusable(counts, text) if is_wildcard else _reason(counts, why_missing(counts, text), "")

    reasons = [f"“{each.typed}” {reason(each.typed)}" for each in left_out]
    return f"Left out of the search: {'; '.join(reasons)}." if reasons else ""


def is_in_the_texts(counts: Counts, text: str) -> bool:
    """Whether it is counted or not, and also in a passage that is left out."""
    if documents_holding(counts, text).any():
        return True
    return why_missing(counts, text).cause in (Cause.LEFT_OUT, Cause.INSIDE_MERGE)


def _quoted(texts: Iterable[str]) -> str:
    return listed([f"“{text}”" for text in texts] or [""])


def _subject(counts: Counts, text: str, term: int) -> str:
    """The word as a sentence's subject, with the name that it is listed by if that differs."""
    shown, written, fold = (
        term_names(counts).shown([term])[0],
        term_names(counts).written([term])[0],
        str.casefold,
    )
    if fold(shown) == fold(text):
        return f"“{text}”"
    link = "is renamed to" if fold(written) == fold(text) else "is counted together with"
    return f"“{text}” {link} “{shown}”, which"


def _in_list(document_view: DocumentView, weighting: Weighting, cell: Cells) -> tuple[str, Remedy | None]:
    counts, listing, term = document_view.counts, document_view.listing, int(cell.terms[0])
    scored = Scored(cell, weighting)
    is_by_burst = not scored.before_norm[0] and counts.statistics.n_docs == 1
    if not scored.before_norm[0] and not is_by_burst:
        return _why_nought(scored, weighting) + _clustering(document_view, cell), None
    ranked_by = BY_BURST if is_by_burst else weighting
    if not Scored(cell, ranked_by).before_norm[0]:
        why = "occurs fewer than four times" if cell.count[0] < 4 else "is spread too evenly"
        return f"{why} to have a burst score, and in a single document the formula gives it 0", None
    if (standing := document_view.standing(ranked_by, cell.terms)[0]).rank:
        if is_by_burst:
            burst = readable(float(scored["burst"][0]))
            return (
                f"is at {standing.phrase()} by its burst score of {burst}, "
                "which says how strongly it clusters. With one document, the formula itself gives it 0"
            ), None
        if document_view.is_done:
            return (
                "is not listed, since this document is done and lists only the keywords that you kept",
                None,
            )
        standing = document_view.keyword_standing(weighting, cell.terms)[0]
        if standing.is_top:
            return f"is at {standing.phrase()} in this document", None
        where = "below the top {}" if standing.rank > standing.top else "in a tie that runs past the top {}"
        return f"is at {standing.phrase()}, {where.format(standing.top)}", None

    others = tuple(word for word in listing.hidden if term not in TermLookup(counts).find_all(word))
    shown = replace(listing, hidden=others)
    if is_a_name := is_hidden(counts, shown)[term]:
        shown = replace(shown, kept_names=(*shown.kept_names, *term_names(counts).shown([term])))
    if not replace(document_view, listing=shown).standing(ranked_by, cell.terms).rank[0]:
        shown = replace(shown, drop_repeats=False, one_entry=False)
    if is_a_name or others != listing.hidden:
        label = (
            "Bring it back" if shown.thins_phrases == listing.thins_phrases else "List it, and all phrases"
        )
        how = "is hidden" if others != listing.hidden else "is taken for a name, and “Hide names” is on"
        return f"{how}, which keeps it off the lists and changes no score", Remedy(
            label, counts.options, shown
        )
    remedy = Remedy("List phrases and their parts", counts.options, shown)
    kin = _listed_kin(document_view, ranked_by, term)
    if kin and (mark := _mark_on(document_view, kin)) and not mark.is_good:
        return f"is not listed, because it goes with “{kin}”, which you rejected", remedy
    if not listing.one_entry:
        return (
            f"only repeats part of a better-ranked phrase{f', “{kin}”' * bool(kin)}, so it is dropped",
            remedy,
        )
    other = f"“{kin}”" if kin else "a phrase that holds it, or a part of it,"
    return f"is not listed, because each idea gets one entry and {other} stands for this one", remedy


def _why_nought(scored: Scored, weighting: Weighting) -> str:
    # The idf is to blame only if the word would score with another.
    otherwise = Scored(scored.cells, weighting.changed(idf="none")).before_norm[0]
    if scored.part(scored.formula.idf)[0] or not otherwise:
        return "scores 0 under this formula, so it is not a keyword"
    spread = f"{int(scored['df'][0]):,} of {plural(scored.cells.counts.statistics.n_docs, 'document')}"
    return f"is in {spread}, so its idf is 0 and it is not a keyword, however often it occurs"


def _clustering(document_view: DocumentView, cell: Cells) -> str:
    standing = document_view.standing(BY_BURST, cell.terms)[0]
    return f". It does cluster, and is at {standing.phrase()} under Bursts" if standing.is_top else ""


def _listed_kin(document_view: DocumentView, weighting: Weighting, term: int) -> str:
    """The best listed term that holds this one or, where an idea has one entry, is a part of it."""
    counts = document_view.counts
    terms = Cells.of_document(counts, document_view.document).terms
    ranks = document_view.standing(weighting, terms).rank
    terms = terms[ranks > 0][np.argsort(ranks[ranks > 0], kind="stable")]

    def spelled_out(units: np.ndarray) -> str:
        return "".join(f"<{unit}>" for unit in units.tolist() if unit)

    own = spelled_out(counts.term_index.units[[term]][0])
    for other, units in zip(terms.tolist(), map(spelled_out, counts.term_index.units[terms]), strict=True):
        if own in units or (document_view.listing.one_entry and units in own):
            return term_names(counts).shown([other])[0]
    return ""


def _uncounted(document_view: DocumentView, text: str) -> WordStatus:
    counts, document = document_view.counts, document_view.document
    term, absence, scope = look_up(counts, text).term, why_missing(counts, text, document), "in this document"
    within: int | None = document
    sentence = f"“{text}” {_reason(counts, absence, scope)}."
    if term is not None:
        sentence += f" It is counted in {plural(int(counts.df[term]), 'other document')}."
    elif absence.cause in _ABSENT and not absence.lifted:
        if counts.is_filtered and not is_in_the_texts(counts, text) and is_in_the_texts(counts.whole, text):
            return WordStatus(f"“{text}” occurs only in documents that the filter hides.")
        anywhere = why_missing(counts, text)
        if anywhere.cause == Cause.NEVER_OCCURS:
            sentence = f"“{text}” {_reason(counts, anywhere, '')}."
        elif anywhere.cause != absence.cause:
            sentence += f" Elsewhere it {_reason(counts, anywhere, '')}."
            absence, within = anywhere, None

    options = options_that_count(counts, text, within)
    remedy = Remedy(_label(counts.options, options), options, document_view.listing) if options else None
    instead = absence.evidence if absence.cause in (*_ABSENT, Cause.INSIDE_MERGE) else ()
    alternatives = [word for word in instead if TermLookup(counts).find(word) is not None]
    alternatives += near_spellings(counts, text) if absence.cause in _ABSENT else ()
    return WordStatus(sentence, term, remedy, tuple(dict.fromkeys(alternatives))[:_ALTERNATIVES])


def _reason(counts: Counts, absence: Absence, scope: str) -> str:
    """Completes “<word> …”."""
    options, evidence, stands = counts.options, _quoted(absence.evidence), f"stands {scope}".strip()
    if absence.word:
        return _about_one_word(absence)
    if absence.cause == Cause.TOO_MANY_WORDS:
        if absence.size > MAX_PHRASE_WORDS:
            return f"has {absence.size} words, and no phrase of more than {MAX_PHRASE_WORDS} can be counted"
        counted = "single words" if options.phrases == 1 else f"phrases of up to {options.phrases} words"
        return f"has {absence.size} words, and only {counted} are being counted"
    if absence.cause in (Cause.TOO_RARE, Cause.TOO_COMMON):
        reference = counts.reference
        among = f" of {reference.label(counts)}" if reference and reference.stands_alone else ""
        if absence.cause == Cause.TOO_RARE:
            return f"is in too few documents{among} for the minimum df of {options.min_df:g}"
        return f"is in too many documents{among} for the maximum df of {options.max_df:g}"
    corpus = "the documents that the filter leaves" if counts.corpus.filters else "this corpus"
    return {
        Cause.NOT_A_WORD: "holds nothing that counts as a word",
        Cause.NEVER_OCCURS: f"does not occur {scope}" if scope else f"never occurs in {corpus}",
        Cause.INSIDE_WORDS: f"{stands} only within {evidence}",
        Cause.ADDRESS: (f"{stands} only within {evidence}, and" if evidence else "is an address, and")
        + " web and e-mail addresses are not counted",
        Cause.OTHER_CASE: f"{stands} only as {evidence}, "
        + ("and letter case is being kept" if options.keep_case else "which counts as another word"),
        Cause.PARTED: f"{stands} only across punctuation or the end of a line, which no phrase crosses",
        Cause.INSIDE_MERGE: f"{stands} only within what you merged into {evidence}",
        Cause.LEFT_OUT: f"{stands} only in text that is left out, such as {listed(absence.evidence or [''])}",
        Cause.DENIED: f"{stands} only where a negation denies it, and phrases keep the two together",
        Cause.DENIES_NOTHING: f"{stands} only in a turn of speech such as “not only”, which makes no term",
        Cause.STOP_PHRASE: f"{stands} only where your stop list takes out {evidence}",
    }[absence.cause]


def _about_one_word(absence: Absence) -> str:
    """Where a filter drops the word itself, or one word of a phrase."""
    is_listed_itself = [entry.casefold() for entry in absence.evidence] == [absence.word.casefold()]
    own = (
        "on your stop list"
        if is_listed_itself
        else f"stopped by {_quoted(absence.evidence)} on your stop list"
    )
    if absence.size == 1:
        return {
            Cause.STOP_WORD: "is on the built-in stop list, so it is not counted",
            Cause.OWN_STOP_WORD: f"is {own}, so it is not counted",
            Cause.NUMBER: "is a number, and numbers are not being counted",
            Cause.TOO_SHORT: "is a single letter, and those are not counted",
        }[absence.cause]
    word, edge = f"“{absence.word}”", "starts" if absence.place == 0 else "ends"
    return {
        Cause.STOP_WORD: f"{edge} with the stop word {word}, which no counted phrase does",
        Cause.OWN_STOP_WORD: f"{edge} with {word}, which is {own}, so it is not counted as a phrase",
        Cause.NUMBER: f"holds the number {word}, and numbers are not being counted",
        Cause.TOO_SHORT: f"holds the single letter {word}, which no counted phrase does",
    }[absence.cause]


def _label(before: WordOptions, after: WordOptions) -> str:
    taken_off = len(before.extra_stop_words) - len(after.extra_stop_words)
    kept = len(after.kept_words) - len(before.kept_words)
    steps = {
        f"take {'that entry' if taken_off == 1 else 'those entries'} off your stop list": taken_off,
        f"count {'this stop word' if kept == 1 else 'these stop words'}": kept,
        "count that text too": before.leave_out != after.leave_out,
        "ignore letter case": before.keep_case != after.keep_case,
        "undo that merge": before.merges != after.merges,
        "count numbers": before.keep_numbers != after.keep_numbers,
        f"count phrases of up to {after.phrases} words": before.phrases < after.phrases,
        "count single words only": before.phrases > after.phrases,
        "lift the minimum df": before.min_df != after.min_df,
        "lift the maximum df": before.max_df != after.max_df,
    }
    return capitalised(listed(that_apply(steps)))
