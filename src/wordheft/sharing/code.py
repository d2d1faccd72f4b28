"""Python that reproduces the current setting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from wordheft.counting import WordOptions
from wordheft.errors import WordheftError
from wordheft.reading import ReadOptions
from wordheft.sharing.recipe import Recipe
from wordheft.weighting.presets import PRESETS, nearest_preset
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import BEYOND, SLIDERS, WEIGHT_SLIDERS
from wordheft.wording import listed

_LINE = 88
_PRINT_ROWS = """for name, row in zip(corpus.documents, csr_matrix(matrix)):
    best = sorted(zip(row.data, row.indices), key=lambda cell: -cell[0])[:10]
    print(name, {str(terms[term]): float(score) for score, term in best})
"""
_SKLEARN_TF = {"raw": {}, "log": {"sublinear_tf": True}, "boolean": {}}
_SKLEARN_IDF = {"smooth": {}, "log-plus-one": {"smooth_idf": False}, "none": {"use_idf": False}}


def _call(start: str, *arguments: str, **options: Any) -> str:
    written = [*arguments]
    for name, value in options.items():
        plain = dict(value) if name == "letters" else list(value) if isinstance(value, tuple) else value
        written.append(f"{name}={plain!r}")
    line = f"{start}({', '.join(written)})"
    return line if len(line) <= _LINE else f"{start}(\n" + "".join(f"    {part},\n" for part in written) + ")"


def _changed(settings: Any) -> dict[str, Any]:
    defaults = asdict(type(settings)())
    return {name: value for name, value in asdict(settings).items() if value != defaults[name]}


def _read(paths: Sequence[str], reading: ReadOptions) -> str:
    options = {
        name.replace("text_columns", "text_column"): value for name, value in _changed(reading).items()
    }
    return _call("corpus = wordheft.read", *map(repr, paths), **options)


def _count(words: WordOptions) -> str:
    return _call("counts = wordheft.count", "corpus", **_changed(words))


def wordheft_code(recipe: Recipe, paths: Sequence[str], reading: ReadOptions, top: int) -> str:
    name = nearest_preset(recipe.scheme)
    lines = [
        "import wordheft\n",
        _read(paths, reading),
        _count(recipe.words),
        _call(
            "weighting = wordheft.preset", repr(name), **recipe.scheme.changes_from(PRESETS[name].weighting)
        ),
        _call("table = wordheft.keywords", "counts", "weighting", top=top, **_changed(recipe.listing)),
        "print(table.to_string(index=False))",
    ]
    return "\n".join(lines) + "\n"


def _sklearn_tf(weighting: Weighting) -> str:
    # These two only rescale a document, which a norm undoes.
    return "raw" if weighting.tf in ("relative", "max") and weighting.norm in ("l1", "l2") else weighting.tf


def _beyond_sklearn(weighting: Weighting) -> list[str]:
    if weighting.formula:
        return ["a typed formula"]
    tf, neutral = _sklearn_tf(weighting), Weighting()
    sliders = [*(SLIDERS[name] for name in (*WEIGHT_SLIDERS, "df_threshold")), *BEYOND]
    lacking = {
        f"the {tf} tf": tf not in _SKLEARN_TF,
        f"the {weighting.idf} idf": weighting.idf not in _SKLEARN_IDF,
        f"logarithms to base {weighting.base}": weighting.base != "e"
        and (tf == "log" or weighting.idf != "none"),
        "the pivoted norm": weighting.norm == "pivoted",
    } | {
        f"{slider.label} {weighting.position(slider):g}": weighting.position(slider)
        != neutral.position(slider)
        for slider in sliders
    }
    return [what for what, lacks in lacking.items() if lacks]


def sklearn_code(recipe: Recipe, paths: Sequence[str], reading: ReadOptions) -> str:
    weighting, words = recipe.scheme, recipe.words
    if lacking := _beyond_sklearn(weighting):
        raise WordheftError(
            f"scikit-learn cannot express {listed(lacking, 'or')}; "
            "start from the sklearn preset to get code for it."
        )
    tf = _sklearn_tf(weighting)
    options: dict[str, Any] = _SKLEARN_TF[tf] | _SKLEARN_IDF[weighting.idf]
    if weighting.norm != "l2":
        options["norm"] = None if weighting.norm == "none" else weighting.norm

    own_cutting = WordOptions(tokens="sklearn", stop_words="none")
    if replace(words, keep_case=False, keep_numbers=False, language=None) == own_cutting:
        options |= {"binary": True} if tf == "boolean" else {}
        options |= {"lowercase": False} if words.keep_case else {}
        tool = "TfidfVectorizer"
        lines = [
            "texts = [corpus.text(index) for index in range(len(corpus))]",
            _call(f"vectorizer = {tool}", **options),
            "matrix = vectorizer.fit_transform(texts)",
            "terms = vectorizer.get_feature_names_out()",
        ]
    else:
        tool = "TfidfTransformer"
        lines = [
            "# scikit-learn cuts and filters words differently, so wordheft counts and scikit-learn weighs.",
            _count(words),
            _call(f"transformer = {tool}", **options),
            f"matrix = transformer.fit_transform(counts.matrix{'.sign()' if tf == 'boolean' else ''})",
            "terms = counts.terms",
        ]
    imports = (
        "import wordheft\nfrom scipy.sparse import csr_matrix\nfrom sklearn.feature_extraction.text "
        f"import {tool}\n"
    )
    return "\n".join([imports, _read(paths, reading), *lines, _PRINT_ROWS])
