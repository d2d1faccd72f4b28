"""What a word is, in plain Python. Every faster route must give what this one gives."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Literal

import regex

from wordheft.text.spelling_variants import plain_spelling

# scikit-learn lowers a text before it cuts it, which now and then moves the cuts.
Cutting = Literal["words", "sklearn", "sklearn-lowered"]
Found = tuple[int, int, str]

# What stands between a word and the one before it.
TOUCHING, SPACE, BREAK = 0, 1, 2

BLANKS = "".join(map(chr, range(14))) + " "
SPACES = BLANKS + "\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200C)))

_SAME_SIGN = {
    **dict.fromkeys("’‘ʼ´＇", "'"),
    **dict.fromkeys("\u2010\u2011\x1e", "-"),
    **dict.fromkeys("\x1f\ufffe", "\xad"),
    # Joiners, direction marks, the byte order mark and the Arabic stretching stroke spell nothing.
    **dict.fromkeys("\u200d\u200e\u200f\u2060\ufeff\u061c\u0640\ufe0e\ufe0f", ""),
}
# Ligatures, subscript digits, and wide, narrow, positional and mathematical letters. Full NFKC would
# also weld ™ and footnote marks to their word, and take Thai vowels apart.
_VARIANT = "ĲĳſǄ-ǌ₀-₉\u2f00-\u2fd5\ufb00-\ufdf9\ufe70-\ufefc０-９Ａ-Ｚａ-ｚ\uff66-\uffdc\U0001d400-\U0001d7ff"
_UNTIDY = re.compile(f"[{''.join(_SAME_SIGN)}{_VARIANT}]")

_UNSPACED_SCRIPTS = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_UNSPACED = rf"[[{_UNSPACED_SCRIPTS}]&&[\p{{L}}\p{{Nl}}]]"
_LETTER = rf"[[\p{{L}}\p{{Nl}}--[{_UNSPACED_SCRIPTS}]]\p{{Nd}}]"
_INSIDE = rf"[a-z{_LETTER}\p{{M}}]"
MAX_INDENT = 100
_LINE_BREAK = rf"[ \t]{{,{MAX_INDENT}}}+(?:\r\n|\n|\r)[ \t]{{,{MAX_INDENT}}}+"
# After these, a hyphen at the end of a line stands for a shared ending: "Hafen- und Fährbetrieb".
_CONJUNCTION = rf"(?:und|oder|bzw|beziehungsweise|sowie|and|or|och|og|eller)(?!{_INSIDE})"
_HEBREW = r"[א-ת]\p{M}*+"
# The mark of an acronym. After a prefix and before several letters, the same sign opens a quotation.
_GERSHAYIM = (
    rf"""(?=["״”'])(?<={_HEBREW})(?:(?<!\b[ובהלכמש]{{1,3}})|(?=\W++{_HEBREW}(?!{_INSIDE})))"""
    rf"""(?:["״”]|'')(?={_HEBREW})"""
)
_JOINT = "|".join(
    [
        rf"-(?:{_LINE_BREAK}(?!{_CONJUNCTION}))?",
        r"['׳_\u200c]",
        _GERSHAYIM,
        rf"\xad++-?(?:{_LINE_BREAK})?",
        r"[.,](?<=\d.)(?=\d)",
        rf"[:*](?<=\p{{Ll}}.)(?=[iI]nnen|[iI]n(?!{_INSIDE}))",
        r"&(?<=\p{Lu}.)(?=\p{Lu})",
        r"·(?<=[lL].)(?=[lL])",
    ]
)
# U.S., e.g., Ph.D. and B.Sc., but not the "D.The" of a missing space.
_PART = r"(?:\p{Lu}\p{Ll}{1,3}|\p{Lu}\p{Lu}|[\p{Lu}\p{Ll}])"
_ABBREVIATION = (
    rf"(?:{_PART}\.){{1,7}}(?:[\p{{Lu}}\p{{Ll}}](?!{_INSIDE})\.?|(?<=\b.\.)\p{{Lu}}\p{{Ll}}{{1,3}}\.)"
)
# C++, C#, Node.js, ASP.NET and Amazon.com.
_SIGN_AFTER = (
    r"(?<=\p{L})\+\+(?![+\p{Latin}])|(?<=\b[A-Za-z])#(?![#\dA-Za-z])"
    r"|\.(?:js|JS|NET|Net|net|com|org|io|IO|ai)(?![\dA-Za-z])"
)
_DOT_NET = rf"(?<![.{_LETTER}])\.(?:NET|Net|net)(?![\dA-Za-z])"
_RUN = rf"(?:(?=.{{1,4}}\.){_ABBREVIATION}|{_LETTER}{_INSIDE}*+(?:(?=[+#.])(?:{_SIGN_AFTER}))?|{_DOT_NET})"
# Korean writes a particle right after a name, whatever sign that ends in.
_WORD = regex.compile(
    rf"{_RUN}(?:(?:{_JOINT}|(?=\p{{Hangul}})){_RUN})*+|({_UNSPACED}[{_UNSPACED}\p{{M}}]*+)", regex.V1
)
_SPLIT_SYLLABLE = regex.compile(rf"\xad|(?<=\p{{Ll}}\p{{M}}*)-{_LINE_BREAK}(?=\p{{Ll}})|[ \t\r\n]")
# Without a scheme or a path, only endings that are no everyday word tell a link from a missing space.
_TOP_DOMAINS = (
    "com|org|net|edu|gov|mil|info|biz|io|eu|uk|de|fr|nl|ch|ca|au|nz|ru|ua|jp|kr|cn|br|mx|pl|cz|dk|fi|tv|ly"
    r"|(?:com?|org|gov|gob|gv|ac)\.[a-z]{2}"
)
_LINK_WITHOUT_SCHEME = (
    r"(?<![\w.\-])(?!(?i:asp|ado|vb)\.net\b)(?:"
    rf"(?:[A-Za-z\d\-]++\.){{1,8}}(?:(?!js)[a-z]{{2}}|{_TOP_DOMAINS}|app|dev|link|news|page|site|social)"
    rf"(?::\d+)?/[!-~{_LETTER}]*"
    rf"|(?=[\d\-]*+[a-z])(?:[a-z\d\-]++\.){{1,8}}(?:{_TOP_DOMAINS})(?![\w\-])(?:[?#:][!-~]+)?)"
)
_ADDRESS = regex.compile(
    rf"(?:(?i:https?|ftps?|file)://|(?<!{_LETTER})(?i:www)\.(?={_LETTER}))[!-~{_LETTER}]+"
    rf"|(?<![{_LETTER}_.+\-])[{_LETTER}_.+\-]++@[{_LETTER}\-]++(?:\.[{_LETTER}\-]++)+"
    rf"|{_LINK_WITHOUT_SCHEME}",
    regex.V1,
)
_MAY_HOLD_ADDRESS = re.compile(r"@|://|\.\w\w|[wW]\.")
# No script stacks more marks on a letter (Unicode's stream-safe limit), and sorting thousands takes long.
_MOST_MARKS = 30
_SURPLUS_MARKS = regex.compile(rf"([\p{{M}}\uff9e\uff9f]{{{_MOST_MARKS}}})[\p{{M}}\uff9e\uff9f]++")
_CLUSTER = regex.compile(r"(?s).[\p{M}\p{Grapheme_Extend}\u1160-\u11ff]*")
_SKLEARN_WORD = re.compile(r"\b\w\w+\b")


def tidy(text: str) -> str:
    """One spelling for characters that a reader takes to be the same."""
    if text.isascii() and text.isprintable():
        return text
    if _UNTIDY.search(text := _composed(text)):
        text = _UNTIDY.sub(lambda sign: _SAME_SIGN.get(sign[0], unicodedata.normalize("NFKC", sign[0])), text)
        return _composed(text)
    return text


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", _SURPLUS_MARKS.sub(r"\1", text) if len(text) > _MOST_MARKS else text)


def lower_case(text: str, language: str | None = None) -> str:
    """Without the stray dot that Python leaves of İ. Turkish has a dotless i as well."""
    return (text.replace("I", "ı") if language == "tr" else text).replace("İ", "i").lower()


def fold(text: str, language: str | None = None) -> str:
    """The form in which words are compared: in lower case, and with one spelling for all variants."""
    return plain_spelling(lower_case(text, language))


def is_unspaced(text: str) -> bool:
    """Whether it has letters of a script that is written without spaces."""
    return bool(regex.search(_UNSPACED, text, regex.V1))


def addresses(text: str) -> list[str]:
    """The web and e-mail addresses in a text, which hold no words."""
    return _ADDRESS.findall(tidy(text))


def _find_words(text: str) -> Iterator[Found]:
    if _MAY_HOLD_ADDRESS.search(text):
        text = _ADDRESS.sub(lambda address: "/" * len(address[0]), text)
    for match in _WORD.finditer(text):
        word, (start, end) = match[0], match.span()
        if match.lastindex:
            for part in segment(word):
                yield start, (start := start + len(part)), part
        elif not word.isprintable():
            yield start, end, _composed(_SPLIT_SYLLABLE.sub("", word))
        elif word[-2:-1] == "." and word[-1].isalpha():
            # "U.S" is "U.S." without its last stop.
            yield start, end, f"{word}."
        else:
            yield start, end, word


def segment(text: str) -> Iterator[str]:
    """The words of a script that is written without spaces, by ICU's dictionaries."""
    from icu4py.breakers import WordBreaker

    return iter(WordBreaker(text, "und"))


def _find_sklearn(text: str) -> Iterator[Found]:
    return ((match.start(), match.end(), match[0]) for match in _SKLEARN_WORD.finditer(text))


def _lower_where_it_matters(text: str) -> str:
    # Only these two letters lower differently in a text than word by word.
    return text.lower() if "İ" in text or "Σ" in text else text


_STEPS: dict[Cutting, tuple[Callable[[str], str], Callable[[str], Iterator[Found]]]] = {
    "words": (tidy, _find_words),
    "sklearn": (str, _find_sklearn),
    "sklearn-lowered": (_lower_where_it_matters, _find_sklearn),
}


def cut(text: str, cutting: Cutting) -> tuple[list[str], list[int]]:
    """The words, and the gap before each of them and after the last."""
    prepare, find = _STEPS[cutting]
    text = prepare(text)
    words, gaps, done = [], [], 0
    for start, end, word in find(text):
        words.append(word)
        gaps.append((TOUCHING if done else SPACE) if start == done else _gap(text[done:start]))
        done = end
    gaps.append(_gap(text[done:]))
    return words, gaps


def _gap(between: str) -> int:
    return BREAK if between.strip(SPACES) else SPACE


def locate(text: str, cutting: Cutting) -> list[tuple[int, int]]:
    """Where each word of a text starts and ends in it."""
    prepare, find = _STEPS[cutting]
    prepared = prepare(text)
    if prepared == text:
        return [(start, end) for start, end, _ in find(text)]
    # Preparing changes a letter together with its marks, so each such cluster can be traced by itself.
    origins = [
        min(cluster.start() + n, cluster.end() - 1)
        for cluster in _CLUSTER.finditer(text)
        for n in range(len(prepare(cluster[0])))
    ]
    origins += [len(text)] * (len(prepared) + 1 - len(origins))
    return [(origins[start], origins[end]) for start, end, _ in find(prepared)]


def cut_words(text: str, tokens: Literal["words", "sklearn"] = "words") -> list[str]:
    """Every word of a text, before case is folded and any filter applies."""
    return cut(text, tokens)[0]
