"""Spellings that writers use for one and the same word, such as ёлка and елка."""

import re
import unicodedata
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import TEXT, utf8

_GREEK = map(chr, [*range(0x386, 0x3CF), *range(0x1F00, 0x1FFD)])
_PLAIN_LETTERS = {
    # Greek drops its accents in capitals.
    **{letter: unicodedata.normalize("NFD", letter)[0] for letter in _GREEK if letter.isalpha()},
    **dict(zip("ςёЁșȘțȚ", "σеЕşŞţŢ", strict=True)),
    # Persian and Arabic keyboards differ in yeh and kaf, and a hamza on alef or heh is often left out.
    "\u06cc": "\u064a",
    "\u06a9": "\u0643",
    **dict.fromkeys("\u0623\u0625\u0671", "\u0627"),
    "\u06c0": "\u0647",
    # Arabic and Hebrew vowel signs.
    **dict.fromkeys(map(chr, [*range(0x64B, 0x656), 0x670, *range(0x591, 0x5BE)]), ""),
    **dict.fromkeys("\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7", ""),
    # The Hebrew geresh and gershayim, and the Yiddish double letters.
    "\u05f3": "'",
    "\u05f4": '"',
    **{"\u05f0": "וו", "\u05f1": "וי", "\u05f2": "יי"},
}
_LETTERS = "".join(old for old, new in _PLAIN_LETTERS.items() if old != new)
_LETTER = re.compile(f"[{_LETTERS}]")
_RUSSIAN_STRESS = re.compile("\u0301(?<=[Ѐ-џ]\u0301)")
_TYPED_GERSHAYIM = re.compile("(?:''|”)(?=[א-ת])")
# Yeh is often written without its dots. But only they tell the name Ali from the stop word for "on".
_DOTLESS_YEH = re.compile("\u0649(?<!\u0639\u0644\u0649)")

# A word without any of these is in plain spelling already.
_SIGNS = _LETTERS + "\u0301\u0649" + "".join(map(chr, range(ord("א"), ord("ת") + 1)))
MAY_VARY = re.compile(f"[{_SIGNS}]")
_FIRST_TWO_BYTES = [int.from_bytes(sign.encode()[:2]) for sign in _SIGNS]


def plain_spelling(text: str) -> str:
    """What all the variants of a word have in common. It is no spelling to show. Case stays as it is."""
    if not MAY_VARY.search(text):
        return text
    text, place = _RUSSIAN_STRESS.sub("", text), 0
    # One pass for each different letter is many times quicker on a long text than `str.translate`.
    while found := _LETTER.search(text, place):
        text, place = text.replace(found[0], _PLAIN_LETTERS[found[0]]), found.start()
    return _DOTLESS_YEH.sub("\u064a", _TYPED_GERSHAYIM.sub('"', text))


def each_plain(words: list[str]) -> list[str]:
    return plain_spelling("\n".join(words)).split("\n") if words else []


def plain_spellings(words: pa.Array) -> pa.Array:
    """The same for an array, of which only the words that may vary go through Python."""
    data, starts = utf8(words)
    places = np.flatnonzero(data >= min(_FIRST_TWO_BYTES) >> 8)
    places = places[np.isin(data[places].astype(np.int32) << 8 | data[places + 1], _FIRST_TWO_BYTES)]
    if not len(places):
        return words
    may_vary = np.zeros(len(words), bool)
    may_vary[np.searchsorted(starts, places, side="right") - 1] = True
    changed = changed_at_once(words.filter(may_vary), plain_spelling)
    return pc.replace_with_mask(words, pa.array(may_vary), changed)


def changed_at_once(words: pa.Array, change: Callable[[str], str]) -> pa.Array:
    """As one long string, since a call for each word would take longer."""
    text = pc.binary_join(pa.LargeListArray.from_arrays([0, len(words)], words), pa.scalar("\n", TEXT))
    return pc.split_pattern(pa.array([change(text[0].as_py())], TEXT), "\n").values
