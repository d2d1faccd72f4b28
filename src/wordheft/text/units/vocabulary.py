"""Group the words of a stream into the units that are counted. Number 0 of both is the empty string."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import (
    among,
    best_and_first,
    best_in_group,
    holding_byte,
    letter_pairs,
    matching,
    strings,
    to_numpy,
)
from wordheft.text.languages.catalogue import function_words
from wordheft.text.tokens.stream import Stream, Tokens
from wordheft.text.units.merges import Merges
from wordheft.text.units.normaliser import Normaliser, WordKind
from wordheft.text.units.numbering import UnitNaming, Units, usual_spellings
from wordheft.text.units.patterns import Pattern, starts_of_each, words_by_key
from wordheft.text.units.stop_entries import StopEntry, fitting, has_wildcard
from wordheft.text.word_options import MAX_PHRASE_WORDS


class Vocabulary:
    """`words` has those of the stream, then any that occur only with a clitic, then the merges' names."""

    def __init__(self, stream: Stream, normaliser: Normaliser, kept_hyphens: bytes) -> None:
        """`normaliser` is that of the main language. Unless the user chose it, documents may have another."""
        options = normaliser.options
        self.as_cut, self.kept_hyphens = stream, kept_hyphens
        stream = stream.with_hyphens(kept_hyphens)
        self.stream = stream if options.language else stream.by_language(normaliser.language)
        self.normaliser = normaliser
        self.normalisers = [
            normaliser,
            *(replace(normaliser, language=code) for code in self.stream.other_languages),
        ]
        self._gather_words()
        lowered = _joined([(at, each.lower_all(_some(self.words, at))) for each, at in self._by_language()])
        self.folded = normaliser.plain_all(lowered)

        keys, kinds = self._classified()
        self.stop_phrases = list(self._stop_phrases(keys))
        self.merges = Merges(self.normalisers, keys, kinds, self.languages) if options.merges else None
        if self.merges:
            keys, kinds = self.merges.applied_to(keys, kinds)
        written = self.words if options.keep_case else lowered
        plain = normaliser.plain_all(written) if options.keep_case else self.folded
        usual = usual_spellings(written, plain, self.frequency())
        # Of spellings that are equally common, one in lower case and of the commonest variant is shown.
        self.is_preferred = to_numpy(pc.equal(self.words, lowered)) & (usual.is_usual if usual else True)
        self.index = Units(keys, kinds, self._spelled(plain), usual)
        # Of each unit: its name in `Counts.terms`, what it is known by in any corpus, and its `Kind`.
        self.units, self.keys, self.kinds = self.index.names, self.index.keys, self.index.kinds
        self.unit_of = self.index.of_words
        self.is_content = self.kinds == WordKind.CONTENT
        self.commonest_word = self.commonest_words()

    def select(self, rows: np.ndarray) -> Vocabulary:
        """That of some documents. Units keep their numbers, so some of them no longer occur."""
        selected = copy(self)
        vars(selected).pop("n_words", None)
        selected.stream = self.stream.select(rows)
        selected.commonest_word = selected.commonest_words()
        return selected

    def normaliser_of(self, document: int) -> Normaliser:
        return self.normalisers[self.stream.language_numbers[document]]

    def documents_by_language(self) -> dict[Normaliser, int]:
        """The commonest first."""
        sizes = np.bincount(self.stream.language_numbers)
        return {self.normalisers[n]: int(sizes[n]) for n in np.argsort(-sizes, kind="stable") if sizes[n]}

    @property
    def stop_list(self) -> frozenset[str]:
        """Every entry in effect, in any of the languages."""
        return frozenset().union(*(normaliser.stop_list for normaliser in self.normalisers))

    def commonest_forms(self, units: np.ndarray) -> list[str]:
        return self.words.take(self.commonest_word[units]).to_pylist()

    def frequency(self) -> np.ndarray:
        """Of each word, with those that have a clitic counted under their bare spelling."""
        frequency = self.stream.frequency
        return np.bincount(self.bare[: len(frequency)], frequency, len(self.words))

    def _gather_words(self) -> None:
        lexicon, main = self.stream.lexicon, self.normaliser
        self.words, self.languages = lexicon.words, lexicon.languages
        tied: dict[int, tuple[str, int, bool]] = {}
        for language, (normaliser, at) in enumerate(self._by_language()):
            found = at[_with_clitics(_some(self.words, at), normaliser)]
            for word, text in zip(found.tolist(), self.words.take(found).to_pylist(), strict=True):
                if (bare := normaliser.bare(text)) != text:
                    tied[word] = (bare, language, bool(lexicon.is_acronym[word]))

        known = np.flatnonzero(among(self.words, frozenset(text for text, _, _ in tied.values())))
        traits = (self.words.take(known).to_pylist(), self.languages[known], lexicon.is_acronym[known])
        number_of = dict(zip(zip(*traits, strict=True), known.tolist(), strict=True))
        new = [each for each in dict.fromkeys(tied.values()) if each not in number_of]
        number_of |= {each: number for number, each in enumerate(new, len(self.words))}
        new += [(name, 0, False) for name, *_ in main.options.merges]

        self.words = pa.concat_arrays([self.words, strings(text for text, _, _ in new)])
        self.languages = np.append(self.languages, np.array([each[1] for each in new], np.uint8))
        self.is_acronym = np.append(lexicon.is_acronym, np.array([each[2] for each in new], bool))
        self.bare = np.arange(len(self.words), dtype=np.int32)
        self.bare[list(tied)] = [number_of[each] for each in tied.values()]

    def _by_language(self) -> list[tuple[Normaliser, np.ndarray]]:
        return [(each, np.flatnonzero(self.languages == n)) for n, each in enumerate(self.normalisers)]

    def _classified(self) -> tuple[pa.Array, np.ndarray]:
        """The key and kind of each word. One that occurs only under another number has those of word 0."""
        bare = np.where(self.frequency()[self.bare] > 0, self.bare, 0)
        parts, kinds = [], np.empty(len(bare), np.uint8)
        for normaliser, at in self._by_language():
            words = bare[at]
            folded = self.folded.take(words)
            written = self.words.take(words) if normaliser.options.keep_case else folded
            keys, kinds[at] = normaliser.classify(
                written,
                folded,
                self.is_acronym[words],
                self.stream.lemmas(normaliser.language),
            )
            parts.append((at, keys))
        return _joined(parts), kinds

    def _spelled(self, plain: pa.Array) -> UnitNaming | None:
        if not self.merges and not any(normaliser.has_roots for normaliser in self.normalisers):
            return None
        return UnitNaming(
            plain.take(self.bare), self.frequency(), self.normaliser.stop_words, self._merge_names
        )

    @property
    def _merge_names(self) -> list[int]:
        return self.merges.names if self.merges else []

    def commonest_words(self) -> np.ndarray:
        """Each unit's commonest spelling. A preferred one wins a tie, and then the one that is met first."""
        merit = 2 * self._frequency_of_spellings() + self.is_preferred
        merit[self._merge_names] = merit.max() + 1
        commonest = best_in_group(self.unit_of, merit, len(self.units)).astype(np.int32)
        is_best = merit == merit[commonest][self.unit_of]
        is_tied = np.bincount(self.unit_of[is_best], minlength=len(self.units)) > 1
        tied = np.flatnonzero(is_best & is_tied[self.unit_of])
        units, groups = np.unique(self.unit_of[tied], return_inverse=True)
        commonest[units] = tied[best_and_first(groups, merit[tied], self._first_places()[tied], len(units))]
        return commonest

    def _first_places(self) -> np.ndarray:
        """A spelling that occurs only with a clitic is met after all others."""
        written, occurs = self.stream.first_places(), self.stream.frequency > 0
        places = np.full(len(self.words), np.iinfo(np.int64).max)
        tied = np.flatnonzero(occurs & (self.bare[: len(occurs)] != np.arange(len(occurs))))
        np.minimum.at(places, self.bare[tied], written[tied].astype(np.int64) + written.max() + 1)
        np.copyto(places[: len(occurs)], written, where=occurs)
        return places

    def _frequency_of_spellings(self) -> np.ndarray:
        """The copies of a word that end up in one unit vote together."""
        frequency, originals = self.frequency(), self.stream.lexicon.originals
        copies = np.flatnonzero(originals != np.arange(len(originals)))
        voters = np.union1d(copies, originals[copies])
        pairs = originals[voters].astype(np.int64) * len(self.units) + self.unit_of[voters]
        _, groups = np.unique(pairs, return_inverse=True)
        frequency[voters] = np.bincount(groups, frequency[voters])[groups]
        return frequency

    @cached_property
    def sizes(self) -> np.ndarray:
        """The words in each unit's name, so that a phrase which is merged by hand is still a phrase."""
        sizes = np.ones(len(self.units), np.uint8)
        sizes[0] = 0
        for name in self._merge_names:
            sizes[self.unit_of[name]] = min(len(self.words[name].as_py().split()), MAX_PHRASE_WORDS)
        return sizes

    @cached_property
    def elides(self) -> np.ndarray:
        """For each word, whether the clitics of its language come first."""
        return np.array([normaliser.elides for normaliser in self.normalisers])[self.languages]

    @cached_property
    def outer_spellings(self) -> list[tuple[int, np.ndarray]]:
        """For a phrase's first and last place, each word without the clitic that would stand outside."""
        itself = np.arange(len(self.bare), dtype=np.int32)
        sides = ((0, self.elides), (-1, ~self.elides))
        return [(place, np.where(loses, self.bare, itself)) for place, loses in sides if loses.any()]

    @cached_property
    def is_capitalised(self) -> np.ndarray:
        """Whether each word starts with a capital, and is not all in them."""
        return matching(self.words, r"^\p{Lu}.*\p{Ll}")

    @cached_property
    def letter_pairs(self) -> np.ndarray:
        return letter_pairs(self.folded)

    @cached_property
    def is_function_word(self) -> np.ndarray:
        """Whether each word is one in its language, whatever the stop list in effect."""
        found = np.zeros(len(self.words), bool)
        for normaliser, at in self._by_language():
            if normaliser.language:
                found[at] = among(self.folded.take(self.bare[at]), function_words(normaliser.language))
        return found & ~self.is_acronym

    @cached_property
    def function_pieces(self) -> np.ndarray:
        is_whole = self.bare == np.arange(len(self.bare))
        return self.stream.pieces_that_are(self.is_function_word & is_whole)

    @property
    def needs_neighbours(self) -> bool:
        """Whether a word's neighbours matter to what is counted."""
        joins_words = self.merges is not None and self.merges.joins_words
        return self.normaliser.options.phrases > 1 or bool(self.stop_phrases) or joins_words

    def tokens(self, documents: range | np.ndarray) -> Tokens:
        written = self.stream.tokens(documents, self.function_pieces)
        return self.merges.in_tokens(written) if self.merges else written

    @cached_property
    def n_words(self) -> np.ndarray:
        """Each document's length in tokens, where a merged phrase is one word."""
        if not self.merges or not self.merges.joins_words:
            return self.stream.n_words
        return np.concatenate([np.diff(self.tokens(batch).starts) for batch in self.stream.batches])

    def _stop_phrases(self, keys: pa.Array) -> Iterator[tuple[StopEntry, Pattern]]:
        """They match in any case, and in any form where forms are merged."""
        if not self.normaliser.stop_phrases:
            return
        for normaliser, at in self._by_language():
            words = sorted({word for entry in normaliser.stop_phrases for word in entry.words})
            key_of = {
                w: normaliser.fold(k)
                for w, (k, _) in zip(words, normaliser.classify_typed(words), strict=True)
            }
            with_key = words_by_key(normaliser.fold_all(keys.take(at)), key_of.values())
            bare = self.folded.take(self.bare[at])
            fits = {
                word: at[fitting(bare, [normaliser.fold(word)]) if has_wildcard(word) else with_key[key]]
                for word, key in key_of.items()
            }
            for entry in normaliser.stop_phrases:
                if (pattern := Pattern([fits[word] for word in entry.words], entry.gaps)).can_occur:
                    yield entry, pattern

    def stop_phrases_in(self, tokens: Tokens) -> Iterator[tuple[StopEntry, np.ndarray]]:
        """Each stop phrase, with the positions of all its words."""
        found = starts_of_each([pattern for _, pattern in self.stop_phrases], tokens.written or tokens)
        for (entry, pattern), starts in zip(self.stop_phrases, found, strict=True):
            yield entry, tokens.from_written((starts[:, None] + np.arange(len(pattern.words))).ravel())

    @cached_property
    def _usable_unit_of(self) -> np.ndarray:
        return self.unit_of * (self.kinds[self.unit_of] <= WordKind.STOP_WORD)

    def usable_units(self, tokens: Tokens) -> np.ndarray:
        """The unit at each position, or 0 for a dropped number, a lone letter and a stop phrase."""
        units = self._usable_unit_of.take(tokens.words)
        for _, positions in self.stop_phrases_in(tokens) if self.stop_phrases else ():
            units[positions] = 0
        return units


def _with_clitics(words: pa.Array, normaliser: Normaliser) -> np.ndarray:
    """The words that may have one."""
    if normaliser.language == "ko":
        return np.flatnonzero(matching(words, r"\p{Hangul}$"))
    return holding_byte(words, ord("'"))


def _some(words: pa.Array, at: np.ndarray) -> pa.Array:
    return words if len(at) == len(words) else words.take(at)


def _joined(parts: list[tuple[np.ndarray, pa.Array]]) -> pa.Array:
    """Strings for all words, from those for the words of each language."""
    if len(parts) == 1:
        return parts[0][1]
    places, texts = zip(*parts, strict=True)
    return pa.concat_arrays(texts).take(np.argsort(np.concatenate(places), kind="stable"))
