"""Python that reproduces the current setting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from wordheft.corpus.labels.conditions import Where
from wordheft.corpus.read_options import ReadOptions, Triples
from wordheft.ranking.recipe import Recipe
from wordheft.references.before_filter import BEFORE_FILTER
from wordheft.references.named_references import THESE
from wordheft.scoring.presets import changes_from_preset, nearest_preset
from wordheft.scoring.weighting import Weighting

_LINE = 88
_SCORE_UNSEEN = """
# Text that it has not seen is scored with the same terms and rarities.
for row in vectorizer.transform(["Put a new text here."]):
    print(dict(zip(terms[row.indices], row.data.tolist())))
"""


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


def _nested(triples: Triples) -> dict[str, dict[str, str]]:
    nested: dict[str, dict[str, str]] = {}
    for outer, inner, value in triples:
        nested.setdefault(outer, {})[inner] = value
    return nested


def _read(paths: Sequence[str], reading: ReadOptions) -> str:
    options = {
        name.replace("text_columns", "text_column"): value for name, value in _changed(reading).items()
    }
    options |= {
        name: dict(options[name])
        for name in options.keys() & {"label_formats", "txt_as", "table_as", "renamed"}
    }
    options |= {name: _nested(options[name]) for name in options.keys() & {"label_values", "labels"}}
    options |= {"where": list(map(str, reading.where))} if reading.where else {}
    return _call("corpus = wordheft.read", *map(repr, paths), **options)


def _reference(recipe: Recipe) -> dict[str, str]:
    return {"reference": recipe.reference} if recipe.reference and recipe.reference != THESE else {}


def _preset(weighting: Weighting) -> tuple[str, dict[str, Any]]:
    name = nearest_preset(weighting)
    return name, changes_from_preset(weighting, name)


def wordheft_code(
    recipe: Recipe, paths: Sequence[str], reading: ReadOptions, top: int, where: Where = ()
) -> str:
    """`where` is the filter on the counts."""
    name, settings = _preset(recipe.weighting)
    lines = [
        "import wordheft\n",
        _read(paths, reading),
        _call("counts = wordheft.count", "corpus", **_changed(recipe.words), **_reference(recipe)),
        *[_call("counts = wordheft.select", "counts", repr(list(map(str, where))))] * bool(where),
        _call("weighting = wordheft.preset", repr(name), **settings),
        _call("table = wordheft.keywords", "counts", "weighting", top=top, **_changed(recipe.listing)),
        "print(table.to_string(index=False))",
    ]
    if recipe.themes:
        themes = "".join(f"    {theme.name!r}: {list(theme.words)!r},\n" for theme in recipe.themes)
        lines += [f"themes = {{\n{themes}}}", "print(wordheft.themes(counts, themes).to_string(index=False))"]
    return "\n".join(lines) + "\n"


def _selection(recipe: Recipe, where: Where) -> list[str]:
    counting = _call("counts = wordheft.count", "corpus", **_changed(recipe.words))
    return [counting, f"kept = wordheft.select(counts, {list(map(str, where))!r}).corpus"] if where else []


def sklearn_code(recipe: Recipe, paths: Sequence[str], reading: ReadOptions, where: Where = ()) -> str:
    name, settings = _preset(recipe.weighting)
    options = settings | _changed(recipe.words) | _reference(recipe)
    fitting = "fit_transform(kept)" if where else "fit_transform(corpus)"
    if where and recipe.reference == BEFORE_FILTER.name:
        fitting = "fit(corpus).transform(kept)"
    lines = [
        "import wordheft\n",
        _read(paths, reading),
        *_selection(recipe, where),
        "# A scikit-learn transformer: it also goes in a Pipeline or a grid search.",
        _call("vectorizer = wordheft.Vectorizer", preset=name, **options),
        f"matrix = vectorizer.{fitting}",
        "terms = vectorizer.get_feature_names_out()",
        _SCORE_UNSEEN,
    ]
    return "\n".join(lines)
