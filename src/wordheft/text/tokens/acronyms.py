"""Tell the acronyms WHO, IT and US from function words that are only written in capitals."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from wordheft.arrays import (
    among,
    batches,
    bytes_at,
    count_cells,
    distinct,
    joined_ranges,
    matching,
    to_numpy,
)
from wordheft.text.languages.catalogue import lists_holding
from wordheft.text.tokens.lexicon import Lexicon, with_own_numbers
from wordheft.text.tokens.pieces import Pieces
from wordheft.text.word_rules import BREAK

# A longer function word in capitals is stressed, as in "VERY late".
_MOST_LETTERS, _MOST_BYTES = 3, 6
# These too are far more often stressed, or the first word of a chapter, than an acronym.
_STRESSED = (
    "ALL AM AND ANY ARE BE BUT BY DID DO FOR HE IF IN IS MY NO NOT OF ON OR OUR SO THE TO TOO WAS WE YOU"
)
_IN_CAPITALS = regex.compile(r"\D*\p{Lu}\D*\p{Lu}\D*")
_NO_ACRONYM = regex.compile(rf"\p{{Lu}}{{5}}|^\PL*(?:{_STRESSED.replace(' ', '|')})\PL*$")
# Any other stop word needs evidence from its document to pass for an acronym.
_WELL_KNOWN = "AI CE EU IT MIT OM OS PO SA UN US WHO ЕС ПО"
_IN_BRACKETS = r"\(\p{Lu}+[),;]"
# Only those that no language has as a pronoun or a verb before a word that it might stress.
_ARTICLE = r"(?i)^\PL*(?:the|des|vom|beim|zum|zur|le|au|el|del|al)\s+$"
_SEVERAL_TIMES, _ONE_IN = 3, 4
# A writer who stresses so many different words is taken to stress WHO and US too.
_HABIT = 2
_REACH = 3
_AT_ONCE = 250_000


@cache
def possible_acronyms() -> frozenset[str]:
    """The words that are spelled like a stop word of some language, but in an acronym's capitals."""
    short = {word.upper() for word in lists_holding() if 1 < len(word) <= _MOST_LETTERS and word.isalpha()}
    short = set(filter(str.isupper, short)).difference(_STRESSED.split())
    return frozenset(short.union(f"{word}'s" for word in short))


def with_acronyms(pieces: Pieces, lexicon: Lexicon) -> tuple[Pieces, Lexicon]:
    first = bytes_at(lexicon.words, 0)
    is_short = to_numpy(pc.binary_length(lexicon.words)) <= _MOST_BYTES
    short = np.flatnonzero(is_short & ((first < ord("a")) | (first > ord("z"))))
    shaped = short[to_numpy(pc.utf8_is_upper(pc.utf8_slice_codeunits(lexicon.words.take(short), 0, 2)))]
    is_possible = np.zeros(len(lexicon.words), bool)
    is_possible[shaped] = list(map(possible_acronyms().__contains__, lexicon.words.take(shaped).to_pylist()))
    if not is_possible.any():
        return pieces, lexicon
    holds_one = lexicon.pieces_holding(is_possible)
    parts = range(0, len(pieces.ids), _AT_ONCE)
    places = np.concatenate([n + np.flatnonzero(holds_one.take(pieces.ids[n : n + _AT_ONCE])) for n in parts])
    parts = range(0, len(places), _AT_ONCE)
    places = places[~np.concatenate([_is_shouted(pieces, lexicon, places[n : n + _AT_ONCE]) for n in parts])]
    possible = np.flatnonzero(is_possible)
    places = places[~_is_stressed(pieces, lexicon, places, possible)] if len(places) else places
    if len(ids := pieces.ids[places]):
        pieces, lexicon = with_own_numbers(pieces, lexicon, ids, acronyms=possible)
        pieces.ids[places] = ids
    return pieces, lexicon


def _is_stressed(pieces: Pieces, lexicon: Lexicon, places: np.ndarray, possible: np.ndarray) -> np.ndarray:
    """Whether the capitals of each of these pieces are for stress. Only its own document has a say."""
    ids = pieces.ids[places]
    inside = joined_ranges(lexicon.starts[ids], lexicon.sizes[ids])
    found = np.flatnonzero(np.isin(lexicon.piece_words[inside], possible))
    owners = np.repeat(np.arange(len(places)), lexicon.sizes[ids])[found]
    written = lexicon.words.take(lexicon.piece_words[inside[found]])
    spellings, numbers = distinct(pc.utf8_lower(pc.replace_substring(written, "'s", "")))
    at = places[owners]
    documents = np.searchsorted(pieces.starts, at, side="right") - 1
    # From here on, a cell is one word in one document.
    cells, cell_of, times = np.unique(
        documents * len(spellings) + numbers, return_inverse=True, return_counts=True
    )
    in_documents, words = np.divmod(cells, len(spellings))

    is_defined = np.bincount(cell_of, matching(pieces.texts.take(ids[owners]), _IN_BRACKETS)) > 0
    follows_article = matching(pieces.texts.take(pieces.ids[at - 1]), _ARTICLE) & (
        at > pieces.starts[documents]
    )
    is_noun = is_defined | (_ONE_IN * np.bincount(cell_of, follows_article) >= times)
    is_known = among(spellings, _WELL_KNOWN.lower().split())[words]
    is_odd = ~is_noun & ~is_known
    # Counting the small letters takes time, so it is done only where it can change the verdict.
    may_stress = np.bincount(in_documents, is_odd)[in_documents] >= _HABIT
    is_asked = may_stress | (is_odd & (times >= _SEVERAL_TIMES))
    small = np.zeros(len(cells), np.int64)
    if is_asked.any():
        small[is_asked] = _times_written(
            pieces, lexicon, in_documents[is_asked], spellings.take(words[is_asked])
        )
    recurs = (times >= _SEVERAL_TIMES) & (_ONE_IN * times >= small)
    is_rarer = small > times
    has_habit = np.bincount(in_documents, is_odd & is_rarer & ~recurs)[in_documents] >= _HABIT
    is_acronym = is_noun | ((is_known | recurs) & ~(has_habit & is_rarer))
    return np.bincount(owners, is_acronym[cell_of]) == 0


def _times_written(pieces: Pieces, lexicon: Lexicon, documents: np.ndarray, words: pa.Array) -> np.ndarray:
    """How often each of these documents, which are in order, starts a piece with its word."""
    wanted, numbers = distinct(words)
    of_words = to_numpy(pc.index_in(lexicon.words, wanted).fill_null(-1))
    of_pieces = of_words[lexicon.piece_words.take(lexicon.starts[:-1], mode="clip")]
    holds_one, times = (of_pieces >= 0) & (lexicon.sizes > 0), np.zeros(len(documents), np.int64)
    for batch in batches(pieces.starts, _AT_ONCE):
        asked = slice(*np.searchsorted(documents, [batch.start, batch.stop]))
        if asked.start < asked.stop:
            ids, starts = pieces.of(batch)
            found = np.flatnonzero(holds_one.take(ids))
            rows = np.searchsorted(starts, found, side="right") - 1
            table = count_cells(rows, of_pieces[ids[found]], (len(batch), len(wanted)))
            times[asked] = np.ravel(table[documents[asked] - batch.start, numbers[asked]])
    return times


def _is_shouted(pieces: Pieces, lexicon: Lexicon, places: np.ndarray) -> np.ndarray:
    """Whether each of these pieces is part of a sentence, a heading or a name in capitals."""
    around = places + np.arange(-_REACH, _REACH + 1)[:, None]
    documents = np.searchsorted(pieces.starts, places, side="right") - 1
    is_inside = (around >= pieces.starts[documents]) & (around < pieces.starts[documents + 1])
    ids = pieces.ids.take(around, mode="clip")
    is_met = np.zeros(len(pieces.texts), bool)
    is_met[ids] = True
    met = np.flatnonzero(is_met)
    texts = pieces.texts.take(met)
    upper = met[to_numpy(pc.utf8_is_upper(texts))]
    upper_texts = pieces.texts.take(upper).to_pylist()

    def are(chosen: np.ndarray) -> np.ndarray:
        is_chosen = np.zeros(len(pieces.texts), bool)
        is_chosen[chosen] = True
        return is_chosen[ids] & is_inside

    is_small = are(met[to_numpy(pc.not_equal(pc.utf8_upper(texts), texts))])
    in_capitals = are(upper[np.array([bool(_IN_CAPITALS.fullmatch(text)) for text in upper_texts], bool)])
    is_no_acronym = are(upper[np.array([bool(_NO_ACRONYM.search(text)) for text in upper_texts], bool)])
    # Row n tells whether nothing but a space parts the pieces of rows n and n + 1.
    opens = lexicon.piece_gaps.take(lexicon.starts[ids], mode="clip") == BREAK
    is_tied = ~(lexicon.ends_in_break[ids] | are(met[matching(texts, r"\t|\n\s*\n")]))[:-1] & ~opens[1:]

    def side(step: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Whether a word in capitals is next; whether that settles it; and whether small letters go on."""
        near, far = _REACH + step, _REACH + 2 * step
        to_near, to_far = is_tied[min(_REACH, near)], is_tied[min(near, far)]
        is_paired = to_near & in_capitals[near]
        settles = is_paired & (is_no_acronym[near] | (to_far & in_capitals[far]))
        return is_paired, settles, np.where(is_paired, to_far & is_small[far], to_near & is_small[near])

    is_paired, settles, goes_on = np.stack([side(-1), side(1)], axis=1)
    # Two acronyms may stand together within a sentence, as in "the US IT sector", but "ABOUT US" is no such.
    is_heading = is_paired.any(axis=0) & ~goes_on.any(axis=0)
    among_capitals = ~is_small.any(axis=0) & np.delete(in_capitals, _REACH, axis=0).any(axis=0)
    return settles.any(axis=0) | is_paired.all(axis=0) | is_heading | among_capitals
