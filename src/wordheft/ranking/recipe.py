"""A recipe: the word options, the weighting and the themes, as a small TOML file."""

from __future__ import annotations

import os
import tomllib
import warnings
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
import tomli_w

from wordheft.corpus.corpus import Corpus
from wordheft.counts.counting import count_with
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.theme import Theme, checked_themes, themes_from
from wordheft.errors import WordheftError
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import EVERYTHING, keywords
from wordheft.ranking.retired_noun import MIGRATION_NOTE, migrate_noun
from wordheft.references.named_references import open_reference
from wordheft.scoring.presets import preset
from wordheft.scoring.weighting import Weighting
from wordheft.text.word_options import WordOptions
from wordheft.wording import suggestion

VERSION = 3
MAX_BYTES = 2_000_000
_HEAD = ("reference", "keyphrases")
_SECTIONS: dict[str, type] = {"words": WordOptions, "weighting": Weighting, "list": ListOptions}


class NewerVersionError(WordheftError):
    """Nothing is wrong with the recipe or link; this release is too old for it."""


@dataclass(frozen=True)
class Recipe:
    """Everything that decides a corpus's keywords and themes, apart from the corpus."""

    words: WordOptions = field(default_factory=WordOptions)
    weighting: Weighting = field(default_factory=Weighting)
    listing: ListOptions = EVERYTHING
    # "these", "everyday", "all", or the file of a saved one.
    reference: str | None = None
    # Whether the app is in its mode for keyphrases. It changes no result. Left out, it is told from the rest.
    keyphrases: bool | None = None
    # Whether it was stored with settings that have since been replaced, which the user is told.
    is_migrated: bool = field(default=False, compare=False, repr=False)
    themes: tuple[Theme, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "themes", checked_themes(self.themes))
        is_meant = self.weighting.keyphrase_shape > 0 if self.keyphrases is None else self.keyphrases
        object.__setattr__(self, "keyphrases", is_meant and self.words.phrases > 1)

    @property
    def scheme(self) -> Weighting:
        """The weighting, by the name of the argument that takes it."""
        return self.weighting

    def count(self, corpus: Corpus) -> Counts:
        """Count a corpus's terms with the recipe's word options and reference.

        Parameters
        ----------
        corpus : Corpus
            From `read` or `Corpus.from_texts`.

        Returns
        -------
        Counts
            As from `wordheft.count`.

        Examples
        --------
        >>> corpus = wordheft.Corpus.from_texts(["The harbour wall is low, so we mend the harbour wall."])
        >>> "harbour wall" in wordheft.load_recipe("keyphrases").count(corpus).terms
        True
        """
        if not isinstance(corpus, Corpus):
            raise WordheftError(
                f"A recipe applies to a corpus, not to {type(corpus).__name__}; make one with wordheft.read."
            )
        return count_with(corpus, self.words, reference=open_reference(self.reference))

    def keywords(self, corpus: Corpus, top: int | None = 20, document: str | None = None) -> pd.DataFrame:
        """List each document's keywords as the recipe counts, weighs and lists them.

        Parameters
        ----------
        corpus : Corpus
            From `read` or `Corpus.from_texts`.
        top : int or None, default 20
            The length of each list; None lists all.
        document : str, optional
            The name of the one document to list.

        Returns
        -------
        DataFrame
            As from `wordheft.keywords`.

        Examples
        --------
        >>> corpus = wordheft.Corpus.from_texts(["The harbour wall is low, so we mend the harbour wall."])
        >>> wordheft.load_recipe("keyphrases").keywords(corpus, top=1)["term"].tolist()
        ['harbour wall']
        """
        return keywords(self.count(corpus), self.weighting, top, document, **asdict(self.listing))


KEYPHRASES = Recipe(WordOptions(stem=True, phrases=4), preset("keyphrases"), ListOptions(one_entry=True))
BUILT_IN = {"keyphrases": KEYPHRASES}


def in_place_of(earlier: Recipe, recipe: Recipe) -> Recipe:
    """A recipe that names no reference, or has no themes, leaves those that were chosen."""
    reference, themes = recipe.reference or earlier.reference, recipe.themes or earlier.themes
    return replace(recipe, reference=reference, themes=themes)


def without_own_words(recipe: Recipe) -> Recipe:
    """For a page that is handed on. What a user takes out or renames is often what others must not see."""
    words = replace(recipe.words, extra_stop_words=(), kept_words=(), merges=(), renames=())
    return replace(recipe, words=words, listing=replace(recipe.listing, hidden=(), kept_names=()), themes=())


def as_table(settings: Any) -> dict[str, Any]:
    """Every setting, defaults too, so that what is stored does not hang on a later release's defaults."""
    table = {name: value for name, value in asdict(settings).items() if value is not None}
    if letters := table.pop("letters", None):
        table["letters"] = dict(letters)
    return table


def from_table(kind: type, table: object, section: str) -> Any:
    if not isinstance(table, Mapping):
        raise WordheftError(f"“{section}” must be a section of the recipe, written [{section}].")
    defaults = {setting.name: setting.default for setting in fields(kind)}
    _refuse_unknown(table, defaults, f" under [{section}]")
    for name, value in table.items():
        default = defaults[name]
        if isinstance(default, bool) and not isinstance(value, bool):
            raise WordheftError(f"Set “{name}” in the recipe to true or false, not {value!r}.")
        if isinstance(value, bool) and not isinstance(default, bool):
            raise WordheftError(f"“{name}” in the recipe is no switch; give it a value, or leave it out.")
        if name == "stop_words" and isinstance(value, list):
            raise WordheftError(
                "“stop_words” in the recipe names a language; list your own under “extra_stop_words”."
            )
        is_words = isinstance(value, list) and all(isinstance(word, str) for word in value)
        if name == "letters" and not isinstance(value, Mapping):
            raise WordheftError(
                f"Write the letters in the recipe under [{section}.letters], such as a = 1.5."
            )
        if default == () and name not in ("letters", "merges", "renames") and not is_words:
            raise WordheftError(f'Write “{name}” in the recipe as a list of words, such as ["one", "two"].')
    try:
        return kind(
            **{name: tuple(value) if isinstance(value, list) else value for name, value in table.items()}
        )
    except WordheftError:
        raise
    except (TypeError, ValueError, AttributeError) as error:
        raise WordheftError(
            f"A value under [{section}] is of the wrong kind; compare it with a saved recipe."
        ) from error


def _refuse_unknown(table: Mapping[str, Any], known: Collection[str], place: str) -> None:
    for name in table:
        if name not in known:
            homes = [home for home, kind in _SECTIONS.items() if name in {each.name for each in fields(kind)}]
            way_out = f"move it under [{homes[0]}]." if homes else suggestion(name, known)
            way_out = "move it to the top, under the version." if name in _HEAD else way_out
            raise WordheftError(f"The recipe has an unknown key “{name}”{place}; {way_out}")


def recipe_tables(recipe: Recipe) -> dict[str, Any]:
    parts = (recipe.words, recipe.weighting, recipe.listing)
    head = {"version": VERSION} | {
        name: value for name in _HEAD if (value := getattr(recipe, name)) is not None
    }
    tables = head | {name: as_table(part) for name, part in zip(_SECTIONS, parts, strict=True)}
    themes = {theme.name: theme.words for theme in recipe.themes}
    return tables | ({"themes": themes} if themes else {})


def recipe_from_tables(tables: Mapping[str, Any]) -> Recipe:
    version = tables.get("version")
    if isinstance(version, str | float):
        raise WordheftError(
            f"Write the recipe's version as a bare whole number, as in “version = {VERSION}”."
        )
    if type(version) is not int or version < 1:
        raise WordheftError(f"The recipe names no version; put “version = {VERSION}” on its first line.")
    if version > VERSION:
        raise NewerVersionError(
            f"The recipe is of version {version}, "
            f"and this wordheft reads up to version {VERSION}; update wordheft."
        )
    _refuse_unknown(tables, ["version", *_HEAD, *_SECTIONS, "themes"], "")
    reference = tables.get("reference")
    if not isinstance(reference, str | None):
        raise WordheftError(
            'Write the recipe\'s reference as a name, such as reference = "everyday", under its version.'
        )
    if not isinstance(keyphrases := tables.get("keyphrases"), bool | None):
        raise WordheftError(f"Set “keyphrases” in the recipe to true or false, not {keyphrases!r}.")
    is_migrated = migrate_noun(tables, "recipe", version)
    words, weighting, listing = (
        from_table(kind, tables.get(name, {}), name) for name, kind in _SECTIONS.items()
    )
    if not isinstance(themes := tables.get("themes", {}), Mapping):
        raise WordheftError('Write each theme on a line under [themes], such as Bags = ["bag", "luggage"].')
    return Recipe(words, weighting, listing, reference or None, keyphrases, is_migrated, themes_from(themes))


def write_recipe(recipe: Recipe) -> str:
    """The file holds the opening as a number, so a measured one must have been settled."""
    tables = recipe_tables(recipe)
    del tables["weighting"]["measures_opening"]
    return "# A wordheft recipe. Load it in the app, or pass it with --recipe.\n" + tomli_w.dumps(tables)


def read_recipe(data: bytes) -> Recipe:
    if len(data) > MAX_BYTES:
        raise WordheftError(
            f"A recipe is at most {MAX_BYTES // 10**6} MB; check that this is the right file."
        )
    try:
        tables = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise WordheftError(
            "The recipe is not UTF-8 text, as TOML must be; save it again as UTF-8."
        ) from None
    except (ValueError, RecursionError) as error:
        raise WordheftError(
            f"The recipe is not valid TOML: {error}; mend that line or save it again."
        ) from None
    return recipe_from_tables(tables)


def load_recipe(path: str | PathLike[str]) -> Recipe:
    """Open a saved recipe, or the built-in one.

    Parameters
    ----------
    path : str or path
        A recipe's TOML file, or "keyphrases" for the built-in recipe. A file of that name comes first.

    Returns
    -------
    Recipe
        Its `count` and `keywords` apply it to a corpus, and its `scheme` is the weighting.

    Warns
    -----
    UserWarning
        If the file uses a retired setting, which is then migrated.

    Examples
    --------
    >>> recipe = wordheft.load_recipe("keyphrases")
    >>> recipe.words.phrases, recipe.scheme.keyphrase_shape
    (4, 1.5)
    """
    recipe = open_recipe(path)
    if recipe.is_migrated:
        warnings.warn(f"{path}: {MIGRATION_NOTE}", stacklevel=2)
    return recipe


def open_recipe(path: str | PathLike[str]) -> Recipe:
    """As `load_recipe`, for a caller that tells of a migration in its own way."""
    if not isinstance(path, str | PathLike):
        raise WordheftError(f"Give the path of a recipe file, not {type(path).__name__}.")
    if isinstance(path, str) and path.lower() in BUILT_IN and not Path(path).is_file():
        return BUILT_IN[path.lower()]
    try:
        with Path(path).expanduser().open("rb") as file:
            recipe = read_recipe(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise WordheftError(
            f"The recipe “{path}” cannot be opened ({error.strerror}); "
            "check its path, or name the built-in “keyphrases”."
        ) from None
    # The reference that a recipe names is looked for beside it first.
    if recipe.reference and os.path.isfile(beside := Path(path).expanduser().parent / recipe.reference):
        return replace(recipe, reference=str(beside))
    return recipe


def with_relative_reference(recipe: Recipe, path: Path) -> Recipe:
    """With its reference's path as seen from the folder of the recipe file, so that the two can move."""
    reference = Path(recipe.reference or "").expanduser()
    if not reference.is_file():
        return recipe
    with suppress(ValueError):  # on another drive
        reference = Path(os.path.relpath(reference, path.parent))
    return replace(recipe, reference=reference.as_posix())
