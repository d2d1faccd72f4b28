"""Why a typed word or phrase is not counted, going by where it stands in the text and what became of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import islice

import numpy as np

from wordheft.arrays import among, batches
from wordheft.counts.counting import vocabulary_of
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.plain_search import plain_search
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.lookup.typed import classified, cut_typed, pattern_of
from wordheft.memo import memoised
from wordheft.text.leave_out.kinds import KINDS, Texts
from wordheft.text.tokens.pieces import BATCH_PIECES
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.negations import are_negations, term_edges
from wordheft.text.units.normaliser import Normaliser, WordKind
from wordheft.text.units.patterns import Pattern
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_options import MAX_PHRASE_WORDS, WordOptions
from wordheft.text.word_rules import BREAK, SPACE, addresses

_EXAMPLES = 3


class Cause(StrEnum):
    # It does not stand in the text as a word or phrase.
    NOT_A_WORD = auto()
    NEVER_OCCURS = auto()
    INSIDE_WORDS = auto()
    ADDRESS = auto()
    OTHER_CASE = auto()
    PARTED = auto()
    INSIDE_MERGE = auto()
    # It does, and a rule takes it out.
    LEFT_OUT = auto()
    STOP_WORD = auto()
    OWN_STOP_WORD = auto()
    STOP_PHRASE = auto()
    DENIED = auto()
    DENIES_NOTHING = auto()
    NUMBER = auto()
    TOO_SHORT = auto()
    TOO_MANY_WORDS = auto()
    TOO_RARE = auto()
    TOO_COMMON = auto()


_BY_NEIGHBOURS = (Cause.STOP_PHRASE, Cause.DENIED, Cause.DENIES_NOTHING)


@dataclass(frozen=True)
class Absence:
    cause: Cause
    # The word of a phrase that is to blame, as it is written there, and its place among the phrase's words.
    word: str = ""
    place: int = 0
    size: int = 1
    # What the text has instead, or the entries of the stop list that are to blame.
    evidence: tuple[str, ...] = ()
    # The options with this cause lifted, though another may remain. None if no option does that.
    lifted: WordOptions | None = None


@memoised(16)
def why_missing(counts: Counts, text: str, document: int | None = None) -> Absence:
    """For a word or phrase that is no term of this document or, with none given, of the corpus."""
    text = term_names(counts).original(text.strip())
    if absence := _AbsenceSearch(counts, counts.vocabulary, text, document).obstacle():
        return absence
    if any(counts.too_common.row_of(units) is not None for units in TermLookup(counts).units(text, document)):
        return Absence(Cause.TOO_COMMON, lifted=replace(counts.options, max_df=None))
    return Absence(Cause.TOO_RARE, lifted=replace(counts.options, min_df=1))


@memoised(16)
def options_that_count(counts: Counts, text: str, document: int | None = None) -> WordOptions | None:
    """Word options under which it does count there, with every cause lifted in turn, if there are any."""
    first = absence = why_missing(counts, text, document)
    text, tried = term_names(counts).original(text.strip()), {counts.options}
    while (options := absence.lifted) and options not in tried:
        tried.add(options)
        if counts.reference and not counts.reference.allows(options, counts.language):
            return None
        if first.cause in (Cause.TOO_RARE, Cause.TOO_COMMON):
            search = _AbsenceSearch(counts, counts.vocabulary, text, document)
            return search.within_limits(options)
        search = _AbsenceSearch(counts, _vocabulary_under(counts, options), text, document)
        if not (further := search.obstacle()):
            return search.within_limits(options)
        absence = further
    return None


def _vocabulary_under(counts: Counts, options: WordOptions) -> Vocabulary:
    whole = vocabulary_of(counts.whole.corpus, options, reference=counts.reference)
    return whole if counts.whole is counts else whole.select(counts.rows)


@dataclass(frozen=True)
class _Found:
    """Occurrences in one run of documents and one language."""

    documents: range
    tokens: Tokens
    starts: np.ndarray
    size: int
    normaliser: Normaliser

    @property
    def positions(self) -> np.ndarray:
        return self.starts[:, None] + np.arange(self.size)


@dataclass(frozen=True)
class _AbsenceSearch:
    """For one typed text, in a document or the whole corpus, under the options of one vocabulary."""

    counts: Counts
    vocabulary: Vocabulary
    text: str
    document: int | None

    @property
    def options(self) -> WordOptions:
        return self.vocabulary.normaliser.options

    def obstacle(self) -> Absence | None:
        """What keeps every occurrence from counting, the df limits apart."""
        if not cut_typed(self.vocabulary, self.text)[0]:
            return Absence(Cause.ADDRESS if addresses(self.text) else Cause.NOT_A_WORD)
        obstacle = None
        for found in self.occurrences():
            own = self._dropped_word(found) or self._stop_phrase(found) or self._length(found)
            own = own or self._negation(found)
            if own is None:
                return None
            obstacle = obstacle or own
            # Only other neighbours, or another language, can spare a later occurrence.
            if own.cause not in _BY_NEIGHBOURS and len(self.vocabulary.normalisers) == 1:
                break
        return obstacle or self._why_no_occurrence()

    def within_limits(self, options: WordOptions) -> WordOptions:
        """These options without the df limits that would still remove it."""
        if (options.min_df, options.max_df) == (1, None):
            return options
        if self.counts.reference:
            return replace(options, min_df=1, max_df=None)
        df = 0
        for found in replace(self, document=None).occurrences():
            if not self._dropped_word(found):
                df += len(np.unique(found.tokens.documents_at(found.starts[self._are_counted(found)])))
        least, most = options.df_range(len(self.counts.documents))
        is_mixed = len(self.vocabulary.normalisers) > 1
        # In a mixed corpus, other words of other languages may add to a stem's df.
        keeps_most = df <= most and not is_mixed
        return replace(
            options,
            min_df=options.min_df if df >= least else 1,
            max_df=options.max_df if keeps_most else None,
        )

    def _batches(self, pattern: Pattern) -> Iterator[range]:
        """Only the runs of documents that hold the pattern's rarest word."""
        vocabulary, stream = self.vocabulary, self.vocabulary.stream
        if self.document is not None:
            yield range(self.document, self.document + 1)
            return
        frequency, is_wanted = vocabulary.frequency(), np.zeros(len(vocabulary.words), bool)
        is_wanted[min(pattern.words, key=lambda words: frequency[words].sum())] = True
        holds = stream.lexicon.pieces_holding(is_wanted | bool(vocabulary.merges))
        for documents in batches(stream.pieces.starts, BATCH_PIECES // 4):
            if holds[stream.pieces.of(documents)[0]].any():
                yield documents

    def _normalisers(self) -> list[Normaliser]:
        vocabulary = self.vocabulary
        return vocabulary.normalisers if self.document is None else [vocabulary.normaliser_of(self.document)]

    def _search(self, pattern: Pattern, normaliser: Normaliser, as_written: bool = False) -> Iterator[_Found]:
        language = self.vocabulary.normalisers.index(normaliser)
        for documents in self._batches(pattern) if pattern.can_occur else ():
            merged = self.vocabulary.tokens(documents)
            written = merged.written or merged
            tokens = written if as_written else merged
            starts = pattern.starts_in(tokens)
            starts = starts[self.vocabulary.languages[written.words[tokens.to_written(starts)]] == language]
            if len(starts):
                yield _Found(documents, tokens, starts, len(pattern.words), normaliser)

    def occurrences(self) -> Iterator[_Found]:
        for normaliser in self._normalisers():
            pattern = pattern_of(self.vocabulary, self.text, normaliser, is_strict=True)
            yield from self._search(pattern._replace(gaps=[SPACE] * len(pattern.words)), normaliser)

    def _dropped_word(self, found: _Found) -> Absence | None:
        """A stop word may stand inside a phrase, but a lone letter or a number nowhere."""
        vocabulary, size = self.vocabulary, found.size
        words = found.tokens.words[found.positions[0]]
        kinds = vocabulary.kinds[vocabulary.unit_of[words]].tolist()
        if size > MAX_PHRASE_WORDS:
            return Absence(Cause.TOO_MANY_WORDS, size=size)
        is_negation = are_negations(vocabulary, words) & (WordKind.CONTENT in kinds)
        edges = [n for n in (0, size - 1) if not is_negation[n]]
        places = [n for n, kind in enumerate(kinds) if kind > WordKind.STOP_WORD or (kind and n in edges)]
        if not places:
            return None
        place = max(places, key=kinds.__getitem__)
        word = vocabulary.words[vocabulary.bare[words[place]]].as_py()
        absence = Absence(Cause[WordKind(kinds[place]).name], word, place, size)
        if kinds[place] == WordKind.NUMBER:
            return replace(absence, lifted=replace(self.options, keep_numbers=True))
        return self._stopped(absence, found.normaliser) if kinds[place] == WordKind.STOP_WORD else absence

    def _stopped(self, absence: Absence, normaliser: Normaliser) -> Absence:
        options, word = self.options, absence.word
        # A merge is stopped as a whole if any of its members is.
        members = self.vocabulary.merges.members_with(word) if self.vocabulary.merges else ()
        entries = normaliser.entries_stopping(members or (word,))
        if not entries:
            kept = (*options.kept_words, normaliser.lower(word))
            return replace(absence, lifted=replace(options, kept_words=kept))
        if members or not any(entry.has_wildcard for entry in entries):
            lifted = options.without_stop_words(entry.listed for entry in entries)
        else:
            lifted = replace(options, kept_words=(*options.kept_words, normaliser.lower(word)))
        evidence = tuple(entry.listed for entry in entries)
        return replace(absence, cause=Cause.OWN_STOP_WORD, evidence=evidence, lifted=lifted)

    def _stop_phrase(self, found: _Found) -> Absence | None:
        if not self.vocabulary.stop_phrases:
            return None
        covers = [
            (entry.listed, np.isin(found.positions, stopped).any(axis=1))
            for entry, stopped in self.vocabulary.stop_phrases_in(found.tokens)
            if len(stopped)
        ]
        n_covers = sum((covered for _, covered in covers), np.zeros(len(found.starts), int))
        if not n_covers.all():
            return None
        entries = tuple(dict.fromkeys(entry for entry, covered in covers if covered.any()))
        lifted = self.options.without_stop_words(entries)
        return Absence(Cause.STOP_PHRASE, size=found.size, evidence=entries, lifted=lifted)

    def _are_counted(self, found: _Found) -> np.ndarray:
        units, can_start, can_end = term_edges(self.vocabulary, found.tokens)
        return units[found.positions].all(axis=1) & can_start[found.starts] & can_end[found.positions[:, -1]]

    def _negation(self, found: _Found) -> Absence | None:
        if self._are_counted(found).any():
            return None
        first = found.positions[0]
        is_idiom = not term_edges(self.vocabulary, found.tokens).units[first].all()
        has_negation = are_negations(self.vocabulary, found.tokens.words[first[[0, -1]]]).any()
        cause = Cause.DENIES_NOTHING if is_idiom or has_negation else Cause.DENIED
        lifted = replace(self.options, phrases=1) if found.size == 1 else None
        return Absence(cause, size=found.size, lifted=lifted)

    def _length(self, found: _Found) -> Absence | None:
        if found.size <= self.options.phrases:
            return None
        return Absence(
            Cause.TOO_MANY_WORDS, size=found.size, lifted=replace(self.options, phrases=found.size)
        )

    def _why_no_occurrence(self) -> Absence:
        if not self.options.leave_out:
            return self.near_miss() or self._not_a_word_here()
        whole_text = _vocabulary_under(self.counts, replace(self.options, leave_out=()))
        search = replace(self, vocabulary=whole_text)
        if found := next(search.occurrences(), None):
            return self._left_out(whole_text, found)
        absence = search.near_miss() or self._not_a_word_here()
        return replace(
            absence, lifted=absence.lifted and replace(absence.lifted, leave_out=self.options.leave_out)
        )

    def _left_out(self, whole_text: Vocabulary, found: _Found) -> Absence:
        """The kinds of passage that hold its first occurrence."""
        at = int(found.tokens.documents_at(found.starts[0]))
        first, stop = found.tokens.to_written(found.starts[0] + np.array([0, found.size]))
        before = first - (found.tokens.written or found.tokens).starts[at]
        document = found.documents.start + at
        start, end = whole_text.stream.spans(document, [before], stop - first)[0]
        texts, row = Texts(self.counts.whole.corpus.texts), int(self.counts.rows[document])
        kinds = tuple(
            kind
            for kind in self.options.leave_out
            if any(a < end and start < b for a, b in next(islice(KINDS[kind].find(texts), row, None)))
        )
        others = tuple(kind for kind in self.options.leave_out if kind not in kinds)
        evidence = tuple(KINDS[kind].meaning for kind in kinds)
        return Absence(Cause.LEFT_OUT, evidence=evidence, lifted=replace(self.options, leave_out=others))

    def near_miss(self) -> Absence | None:
        for normaliser in self._normalisers():
            if (
                absence := self._inside_merge(normaliser)
                or self._other_case(normaliser)
                or self._parted(normaliser)
            ):
                return absence
        return None

    def _not_a_word_here(self) -> Absence:
        words = cut_typed(self.vocabulary, self.text)[0]
        inside_words, inside_addresses = plain_search(self.counts.corpus, words, self.document)
        if inside_words:
            return Absence(Cause.INSIDE_WORDS, evidence=inside_words[:_EXAMPLES])
        if inside_addresses:
            return Absence(Cause.ADDRESS, evidence=inside_addresses[:_EXAMPLES])
        return Absence(Cause.NEVER_OCCURS)

    def _inside_merge(self, normaliser: Normaliser) -> Absence | None:
        vocabulary = self.vocabulary
        if not vocabulary.merges or not vocabulary.merges.joins_words:
            return None
        words = cut_typed(vocabulary, self.text)[0]
        units = [pattern_of(vocabulary, word, normaliser, is_strict=True).words[0] for word in words]
        for found in self._search(Pattern(units, [SPACE] * len(units)), normaliser, as_written=True):
            merged = vocabulary.merges.in_tokens(found.tokens)
            touched = merged.from_written(found.positions.ravel())
            touched = touched[merged.to_written(touched + 1) - merged.to_written(touched) > 1]
            names = tuple(vocabulary.words.take(np.unique(merged.words[touched])).to_pylist())
            members = {member for name in names for member in vocabulary.merges.members_with(name)}
            others = tuple(group for group in self.options.merges if members.isdisjoint(group))
            if names:
                return Absence(
                    Cause.INSIDE_MERGE, evidence=names, lifted=replace(self.options, merges=others)
                )
        return None

    def _other_case(self, normaliser: Normaliser) -> Absence | None:
        vocabulary = self.vocabulary
        keys = normaliser.fold_all(vocabulary.keys)
        wanted = classified(vocabulary, cut_typed(vocabulary, self.text)[0], normaliser)
        alike = [among(keys, frozenset([normaliser.fold(key)]))[vocabulary.unit_of] for key, _ in wanted]
        pattern = Pattern(list(map(np.flatnonzero, alike)), [SPACE] * len(alike))
        for found in self._search(pattern, normaliser):
            lifted = replace(self.options, keep_case=False) if self.options.keep_case else None
            return Absence(Cause.OTHER_CASE, evidence=self._written(found), lifted=lifted)
        return None

    def _parted(self, normaliser: Normaliser) -> Absence | None:
        pattern = pattern_of(self.vocabulary, self.text, normaliser)
        size = len(pattern.words)
        if size > 1 and any(self._search(pattern._replace(gaps=[BREAK] * size), normaliser)):
            return Absence(Cause.PARTED, size=size)
        return None

    def _written(self, found: _Found) -> tuple[str, ...]:
        """Its commonest spellings."""
        rows, times = np.unique(found.tokens.words[found.positions], axis=0, return_counts=True)
        rows = self.vocabulary.bare[rows[np.argsort(-times, kind="stable")]]
        texts = (" ".join(self.vocabulary.words.take(row).to_pylist()) for row in rows[: 2 * _EXAMPLES])
        return tuple(dict.fromkeys(texts))[:_EXAMPLES]
