"""The details that it takes to repeat a result, beyond its own sentences of method.

They count the terms that the user took out or changed, and name none, since they are often people's names.
"""

from __future__ import annotations

from importlib.metadata import version

from wordheft.corpus.read_options import ReadOptions
from wordheft.counts.counts import Counts
from wordheft.counts.quantities import symbol
from wordheft.project.document_keys import by_names
from wordheft.ranking.decisions import NO_DECISIONS, Decisions
from wordheft.ranking.listing import ListOptions
from wordheft.references.everyday import CREDIT, DOCUMENT_WORDS, Everyday
from wordheft.scoring.expression import WorkedStep, names_in, walk
from wordheft.scoring.formula import formula_of
from wordheft.scoring.keyness import MEASURE_QUANTITIES, Measure, measure_tree
from wordheft.scoring.typeset import as_text
from wordheft.scoring.variants import MEANINGS
from wordheft.scoring.weighting import Weighting
from wordheft.text.languages.catalogue import LANGUAGES
from wordheft.text.leave_out.kinds import KINDS
from wordheft.text.units.normaliser import Normaliser
from wordheft.wording import capitalised, listed, plural, that_apply


def _were(number: int, noun: str) -> str:
    return f"{plural(number, noun)} {'was' if number == 1 else 'were'}"


def _documents(limit: float) -> str:
    return f"{limit * 100:g}% of the documents" if limit < 1 else plural(int(limit), "document")


def _word_steps(counts: Counts) -> list[str]:
    options = counts.options
    normalisers = list(counts.vocabulary.documents_by_language())
    lists = [LANGUAGES[code] for each in normalisers if (code := each.list_language)]
    by_lemma = [each for each in normalisers if each.has_lemmas]
    by_stem = [each for each in normalisers if each.has_roots and not each.has_lemmas]

    def words_in(some: list[Normaliser]) -> str:
        names = [LANGUAGES[str(each.language)] for each in some]
        return f"{listed(names)} words" if 0 < len(some) < len(normalisers) else "words"

    added, kept, merged = (
        len(options.extra_stop_words),
        len(options.kept_words),
        sum(map(len, options.merges)),
    )
    steps = {
        "words were cut as scikit-learn does": options.tokens == "sklearn",
        "letter case was kept" if options.keep_case else "letter case was ignored": True,
        "numbers were dropped": not options.keep_numbers and options.tokens != "sklearn",
        f"{listed(dict.fromkeys(lists or ['']))} stop words were removed": lists,
        f"{_were(added, 'further stop word')} removed": added,
        f"{_were(kept, 'stop word')} kept": kept,
        f"{words_in(by_lemma)} were merged by their dictionary forms (simplemma)": by_lemma,
        f"{words_in(by_stem)} were merged by their Snowball stems": by_stem,
        f"{merged:,} terms were merged by hand into {len(options.merges):,}": merged,
        f"phrases of up to {options.phrases} words were counted": options.phrases > 1,
        f"terms in fewer than {_documents(options.min_df)} were dropped": options.min_df != 1,
        f"terms in more than {_documents(options.max_df or 1)} were dropped": options.max_df,
    }
    return that_apply(steps)


def _reference_sentence(counts: Counts) -> str:
    if counts.reference is None:
        return ""
    label, documents = counts.reference.label(counts), plural(counts.statistics.n_docs, "document")
    if not isinstance(counts.reference, Everyday):
        lacking = "; a term that it lacks had df 1" * counts.reference.stands_alone
        return f"N, df and the mean length were those of {label} ({documents}){lacking}."
    return (
        f"Rarity was judged against {label}, as an imaginary corpus of {documents} of {DOCUMENT_WORDS} words "
        f"in which a word of frequency f has df = N (1 − exp(−{DOCUMENT_WORDS} f)), rounded and at least 1. "
        f"The frequencies are from {CREDIT}."
    )


def counting_details(counts: Counts, listing: ListOptions, reading: ReadOptions) -> str:
    """These hold for every result."""
    steps = listed(_word_steps(counts))
    parts = "paragraphs" if reading.split == "paragraphs" else f"runs of {reading.split} words"
    languages = [
        f"{size:,} {LANGUAGES.get(code or '', 'unknown')}" for code, size in counts.languages.items()
    ]
    renamed, hidden, kept = len(counts.options.renames), len(listing.hidden), len(listing.kept_names)
    relabelled = (label for _, label, _ in by_names(reading, counts.corpus).labels)
    edited_labels = list(dict.fromkeys([*(label for label, _, _ in reading.label_values), *relabelled]))
    left_out = [KINDS[kind].meaning for kind in counts.options.leave_out]
    sentences = {
        f"Words were counted with wordheft {version('wordheft')} in a corpus of "
        f"{plural(len(counts.documents), 'document')} and {plural(int(counts.n_words.sum()), 'word')}.": True,
        **{f"A filter kept {each}.": True for each in counts.corpus.filters},
        "Each turn of a transcript was a document.": reading.turns,
        f"By hand, values of {listed(edited_labels or [''])} were changed.": edited_labels,
        f"Texts were grouped by {reading.group_by}.": reading.group_by,
        f"Texts were split into {parts}.": reading.split,
        f"Before counting, {listed(left_out or [''])} were left out.": left_out,
        f"Each document's language was told by itself: {listed(languages)}.": len(languages) > 1,
        f"{capitalised(steps)}, which left {plural(counts.n_terms, 'distinct term')}.": True,
        _reference_sentence(counts): counts.reference,
        "Ties were broken by count and then by the term.": True,
        "Terms that only repeat part of a better-ranked phrase were not listed.": (
            listing.drop_repeats and not listing.one_entry
        ),
        "Of a phrase and the terms made of its words, only one was listed.": listing.one_entry,
        "Terms that were recognised as names of people, places or firms were not listed, "
        "which changed no score.": listing.hide_names,
        f"By hand, {_were(kept, 'name')} listed all the same.": listing.hide_names and kept,
        f"By hand, {_were(renamed, 'term')} renamed, which changed no score.": renamed,
        f"By hand, {_were(hidden, 'term')} hidden, which changed no score.": hidden,
    }
    return " ".join(that_apply(sentences))


def keyword_details(counts: Counts, weighting: Weighting, decisions: Decisions = NO_DECISIONS) -> str:
    tree, least = formula_of(weighting).score, weighting.df_threshold
    used = [f"{symbol(name)} is {meaning}" for name, meaning in MEANINGS.items() if name in names_in(tree)]
    peaks = {part for part in walk(tree) if isinstance(part, WorkedStep) and part.name == "peak"}
    used += [f"peak = {as_text(peak.body)}" for peak in peaks]
    used += [f"{letter} = {value:g}" for letter, value in weighting.letters]
    unscored = sum(each.cell is None for own in decisions.kept.values() for each in own)
    sentences = {
        f"A keyword's score was {as_text(tree)}{', where ' + '; '.join(used) if used else ''}.": True,
        f"A document counted towards df if it held the term at least {least} times.": least > 1,
        "A word in a passage that was left out still counted towards df.": (
            counts.held.matrix is not counts.matrix and not counts.reference
        ),
        f"{_were(unscored, 'keyword')} not among the document's counted terms, and had no score.": unscored,
    }
    return " ".join(that_apply(sentences))


def measure_details(measure: Measure) -> str:
    tree = measure_tree(measure)
    meanings = [f"{name} is {meaning}" for name, meaning in MEASURE_QUANTITIES.items()]
    parts = dict.fromkeys(part for part in walk(tree) if isinstance(part, WorkedStep))
    meanings += [f"{part.name} = {as_text(part.body)}" for part in parts]
    sliders = listed(f"“{slider.label}” at {measure.position(slider):g}" for slider in measure.sliders())
    return (
        f"Between two sides, a term's score was {as_text(tree, in_steps=True)}, where {listed(meanings)}. "
        f"The sliders were {sliders}."
    )
