"""Name a corpus's language by its script, or else by the function words among its commonest words."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pyarrow as pa
import regex

from wordheft.counting.languages import ELISIONS, LANGUAGES, stop_list
from wordheft.counting.rules import fold

_WORDS_READ = 500
# Where the evidence is even, the language with more writers wins.
_LIKELIEST = ("en", "es", "fr", "de", "pt", "it", "nl", "ru", "ar", "hi", "sv", "da")
_SCRIPT = regex.compile(
    r"(?P<ja>[\p{Hiragana}\p{Katakana}])|(?P<zh>\p{Han})|(?P<ko>\p{Hangul})|(?P<th>\p{Thai})"
    r"|(?P<el>\p{Greek})|(?P<hy>\p{Armenian})|(?P<ta>\p{Tamil})"
)


def detect_language(words: pa.Array, frequency: np.ndarray) -> str | None:
    """None where the evidence is too thin."""
    common = np.argpartition(-frequency, min(_WORDS_READ, len(words) - 1))[:_WORDS_READ]
    sample: Counter[str] = Counter()
    for word, times in zip(words.take(common).to_pylist(), frequency[common].tolist(), strict=True):
        if word[:1].isalpha():
            sample[fold(word)] += times
    return _by_script(sample) or _by_function_words(sample, int(frequency.sum()))


def _by_script(sample: Counter[str]) -> str | None:
    scripts: Counter[str] = Counter()
    for word, times in sample.items():
        if script := _SCRIPT.match(word):
            scripts[script.lastgroup] += times
    # Japanese is written with Chinese characters too, but never without kana.
    if scripts["ja"] * 10 > scripts["zh"]:
        scripts["ja"] += scripts.pop("zh", 0)
    return next((code for code, times in scripts.items() if times * 2 > sample.total()), None)


@cache
def _languages_of_words() -> dict[str, list[str]]:
    languages = defaultdict(list)
    for code in LANGUAGES:
        for word in stop_list(code):
            languages[word].append(code)
    return dict(languages)


def _by_function_words(sample: Counter[str], n_words: int) -> str | None:
    hits: defaultdict[str, float] = defaultdict(float)
    evidence: defaultdict[str, float] = defaultdict(float)
    kinds: Counter[str] = Counter()
    for word, times in sample.items():
        codes = _languages_of_words().get(word, [])
        is_elided = not codes and "'" in word
        if is_elided:
            codes = [code for code, elision in ELISIONS.items() if elision.match(word)]
        is_letter = len(word) == 1 and word.isascii()
        for code in codes:
            # A lone letter may as well be an initial or a variable, and a word of many languages says little.
            hits[code] += times / 2 if is_letter else times
            evidence[code] += 0 if is_letter else times / (1 if is_elided else len(codes))
            kinds[code] += 1
    best = max([*_LIKELIEST, *sorted(hits)], key=lambda code: hits[code])
    # Two short words can match by chance, unless they are rare across languages or English.
    least_evidence = 0.5 if hits[best] >= 3 or best == "en" else 1
    is_enough = hits[best] >= max(1.5, 0.08 * n_words) and evidence[best] >= least_evidence
    return best if is_enough and kinds[best] >= min(12, len(sample) // 15) else None
