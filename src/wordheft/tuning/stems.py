"""What is left of a keyword when letter case and inflection do not matter."""

from collections.abc import Iterable

from wordheft.counting import cut_words, has_stemmer
from wordheft.counting.cutting.rules import fold
from wordheft.counting.languages import ELISIONS, ENDINGS, stems_of

Stems = tuple[str, ...]


def word_stems(words: list[str], language: str | None) -> list[str]:
    # A few short texts do not show their language, and English endings are the likeliest.
    language = language or "en"
    clitic = ELISIONS.get(language) or ENDINGS.get(language)
    forms = [fold(word, language) for word in words]
    if clitic:
        forms = [clitic.sub("", form) if "'" in form else form for form in forms]
    return stems_of(forms, language) if has_stemmer(language) else forms


def keyword_stems(keywords: Iterable[str], language: str | None, tokens: str = "words") -> dict[str, Stems]:
    cut = {text: cut_words(text, "sklearn" if tokens == "sklearn" else "words") for text in set(keywords)}
    words = list({word for each in cut.values() for word in each})
    stem_of = dict(zip(words, word_stems(words, language), strict=True))
    return {text: tuple(stem_of[word] for word in each) or (text,) for text, each in cut.items()}
