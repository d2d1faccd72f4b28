"""The option groups that the commands share, and what they mean."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from functools import reduce
from typing import Any

import click

from wordheft.cli.output import note
from wordheft.corpus.labels.label import LABEL_FORMATS
from wordheft.corpus.read_options import TABLE_ROLES, ReadOptions
from wordheft.counts.lookup.theme import Theme, checked_themes, typed_entries
from wordheft.errors import WordheftError
from wordheft.files.text_layouts import TXT_LAYOUTS
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.recipe import Recipe, in_place_of, open_recipe
from wordheft.ranking.retired_noun import MIGRATION_NOTE
from wordheft.scoring.presets import PRESETS, preset
from wordheft.scoring.variants import IDF, NORMS, SLIDERS, TF, WEIGHT_SLIDERS
from wordheft.scoring.weighting import SETTINGS, Weighting
from wordheft.text.leave_out.kinds import KINDS
from wordheft.text.word_options import WordOptions, word_options
from wordheft.wording import suggestion

Decorator = Callable[[Any], Any]
# The flags that can name a file to read.
FILE_FLAGS = ("recipe", "reference", "stop_words", "queries", "judgements")


def _together(*decorators: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _switch(name: str, help: str) -> Decorator:
    # With no default, so that a flag which is not given leaves the recipe's choice alone.
    return click.option(f"--{name}/--no-{name}", default=None, help=help)


def _slider(name: str) -> Decorator:
    slider = SLIDERS[name]
    help = f"{slider.low} to {slider.high}: {slider.meaning}."
    return click.option(f"--{name.replace('_', '-')}", type=float, metavar="X", help=help)


reading = _together(
    click.option("--encoding", metavar="NAME", help="The files' encoding; detected by default."),
    click.option(
        "--text-column", multiple=True, metavar="NAME", help="A table's text column; may be repeated."
    ),
    click.option("--id-column", metavar="NAME", help="The column that names a table's rows."),
    click.option(
        "--group-by", metavar="NAME", help="Join the texts that share a column's value, or a “folder”."
    ),
    click.option(
        "--split", metavar="paragraphs|WORDS", help="Cut texts into paragraphs or runs of so many words."
    ),
    click.option(
        "--where",
        multiple=True,
        metavar="'LABEL OP VALUE'",
        help="Keep some documents, as in 'year >= 1945' or 'holds freedom'; may be repeated.",
    ),
    click.option(
        "--name-from", multiple=True, metavar="LABEL", help="Name documents by it; may be repeated."
    ),
    click.option(
        "--label-format", multiple=True, metavar="LABEL=FORMAT", help=f"{', '.join(LABEL_FORMATS)}."
    ),
    click.option(
        "--header-rows", type=int, metavar="N", help="The rows of a table's header; detected by default."
    ),
    click.option("--keep-markup", is_flag=True, help="Leave HTML tags and entities in a table's cells."),
    click.option(
        "--txt-as",
        multiple=True,
        metavar="[FILE=]KIND",
        help=f"{', '.join(TXT_LAYOUTS)}; detected by default.",
    ),
    click.option(
        "--table-as",
        multiple=True,
        metavar="[FILE=]KIND",
        help=f"{' or '.join(TABLE_ROLES)}, for a table that names the other files; detected by default.",
    ),
    click.option(
        "--full-folders", is_flag=True, help="Among several folders, label a subfolder with its folder too."
    ),
    click.option("--turns", is_flag=True, help="Make each turn of a transcript a document."),
)
words = _together(
    click.option(
        "--recipe", metavar="FILE|keyphrases", help="A saved or the built-in recipe; other flags override it."
    ),
    _switch("keep-case", "Tell capitals from small letters."),
    click.option(
        "--stop-words", metavar="auto|none|CODE|FILE", help="The words to leave out; auto by default."
    ),
    click.option(
        "--leave-out", multiple=True, metavar="KIND", help=f"{', '.join(KINDS)} or none; may be repeated."
    ),
    click.option(
        "--language", metavar="CODE", help="One language for all; by default each document's is detected."
    ),
    _switch("stem", "Merge the forms of a word by their stem."),
    _switch("lemmas", "Merge the forms of a word by their dictionary form."),
    click.option(
        "--merge", multiple=True, metavar="NAME=OTHER", help="Count words or phrases as one; may be repeated."
    ),
    click.option("--rename", multiple=True, metavar="TERM=NAME", help="Show a term by another name."),
    click.option("--phrases", type=int, metavar="N", help="Count phrases of up to N words, from 1 to 4."),
    _switch("keep-numbers", "Count numbers as words."),
    click.option("--tokens", metavar="words|sklearn", help="How words are cut."),
    click.option(
        "--min-df", type=float, metavar="X", help="Drop rarer terms; below 1, a share of the documents."
    ),
    click.option(
        "--max-df", metavar="X", type=str, help="Drop commoner terms; up to 1.0, a share of the documents."
    ),
)
formula = _together(
    click.option("--preset", metavar="NAME", help=f"{', '.join(PRESETS)} or smart:XYZ."),
    click.option("--tf", metavar="NAME", help=f"{', '.join(TF)}."),
    click.option("--idf", metavar="NAME", help=f"{', '.join(IDF)}."),
    click.option("--norm", metavar="NAME", help=f"{', '.join(NORMS)}."),
    *map(_slider, (*WEIGHT_SLIDERS, "df_threshold")),
    click.option("--formula", metavar="TEXT", help="Your own formula, such as 'sqrt(count) * idf^2'."),
    click.option(
        "--set",
        multiple=True,
        metavar="NAME=X",
        help="Any other setting or letter, such as k1=1.5 or base=2.",
    ),
)
reference = click.option(
    "--reference",
    metavar="everyday|FILE|all|these",
    help="Take rarity from everyday language, a saved reference, or all documents before --where.",
)
weighting = _together(formula, reference)
listing = _together(
    _switch("drop-repeats", "Drop a keyword that only repeats part of a better-ranked phrase."),
    _switch("one-entry", "List a phrase or a part of it, never both."),
    _switch("hide-names", "Leave the names of people, places and firms off the lists."),
)

groups = _together(
    click.option("--by", metavar="LABEL", help="The label whose values are the groups."),
    click.option(
        "--bin", metavar="N", help="Put numbers or dates into bins: a width, or decade, year, month…"
    ),
)
theme = click.option(
    "--theme",
    multiple=True,
    metavar="NAME=WORDS",
    help="Words, phrases and wildcards, as in 'Bags=bag*,lost luggage'; may be repeated.",
)
table_format = click.option(
    "--format", type=click.Choice(["table", "csv", "json"], case_sensitive=False), default="table"
)


def output(top: int) -> Decorator:
    return _together(
        click.option(
            "--top",
            type=click.IntRange(1),
            default=top,
            show_default=True,
            metavar="N",
            help="How many to list.",
        ),
        table_format,
    )


def read_options(given: Mapping[str, Any], base: ReadOptions) -> ReadOptions:
    flags = ReadOptions(
        given["text_column"],
        given["id_column"],
        given["group_by"],
        given["split"],
        header_rows=given["header_rows"],
        keep_markup=given["keep_markup"],
        txt_as=given["txt_as"],
        turns=given["turns"],
        label_formats=given["label_format"],
        name_from=given["name_from"],
        table_as=given["table_as"],
        full_folders=given["full_folders"],
    )
    unset = vars(ReadOptions())
    return replace(base, **{name: value for name, value in vars(flags).items() if value != unset[name]})


def _number(name: str, typed: str) -> float:
    try:
        return int(typed) if typed.strip().isdecimal() else float(typed)
    except ValueError:
        raise WordheftError(f"{name} must be a number, such as 2 or 0.5, not “{typed}”.") from None


def _parts(flag: str, typed: str) -> list[str]:
    parts = [part.strip() for part in typed.split("=")]
    if not all(parts) or len(parts) < 2 or (flag == "rename" and len(parts) > 2):
        example = "United States=U.S.=USA" if flag == "merge" else "Rd=Road"
        raise WordheftError(f"Write --{flag} as in “{example}”, not “{typed}”.")
    return parts


def _themes(flags: Iterable[str], saved: tuple[Theme, ...]) -> tuple[Theme, ...]:
    """A flag adds a theme, or takes the place of a saved one of its name."""
    typed = []
    for flag in flags:
        name, equals, words = flag.partition("=")
        if not equals:
            raise WordheftError(f"Write --theme with a name, as in 'Bags=bag*,lost luggage', not “{flag}”.")
        typed.append(Theme(name, typed_entries(words)))
    return tuple({theme.name.casefold(): theme for theme in (*saved, *checked_themes(typed))}.values())


def _with_setting(weighting: Weighting, setting: str) -> Weighting:
    name, _, typed = (part.strip() for part in setting.partition("="))
    name, letters = name.replace("-", "_"), dict(weighting.letters)
    if not typed:
        raise WordheftError(f"Write --set as NAME=X, such as k1=1.5, not “{setting}”.")
    if name in letters:
        return weighting.changed(letters=letters | {name: _number(name, typed)})
    if name not in SETTINGS:
        raise WordheftError(f"--set knows no “{name}”; {suggestion(name, [*letters, *SETTINGS])}")
    return weighting.changed(**{name: _number(name, typed) if name in SLIDERS else typed})


def recipe_of(given: Mapping[str, Any], base: Recipe) -> Recipe:
    given = {name: value for name, value in given.items() if value is not None}
    recipe = in_place_of(base, open_recipe(given["recipe"])) if "recipe" in given else base
    if recipe.is_migrated:
        note(MIGRATION_NOTE)

    word_flags = {field.name: given[field.name] for field in fields(WordOptions) if field.name in given}
    if word_flags.get("leave_out") == ():
        del word_flags["leave_out"]
    if "stop_words" in word_flags:
        # The flag names the whole list, so the recipe's additions and exceptions go too.
        word_flags |= {"extra_stop_words": (), "kept_words": ()}
    for flag in ("merge", "rename"):
        if groups := [_parts(flag, typed) for typed in given.get(flag, ())]:
            word_flags[f"{flag}s"] = [*getattr(recipe.words, f"{flag}s"), *groups]
    if "max_df" in word_flags:
        # As in scikit-learn, 1 is one document and 1.0 is all of them.
        word_flags["max_df"] = _number("--max-df", word_flags["max_df"])

    weighting = preset(given["preset"]) if "preset" in given else recipe.weighting
    weighting = weighting.changed(**{name: given[name] for name in SETTINGS if name in given})
    weighting = reduce(_with_setting, given.get("set", ()), weighting)

    list_flags = {field.name: given[field.name] for field in fields(ListOptions) if field.name in given}
    return Recipe(
        word_options(recipe.words, **word_flags),
        weighting,
        replace(recipe.listing, **list_flags),
        given.get("reference", recipe.reference),
        # Flags can make a recipe one for keyphrases.
        recipe.keyphrases if recipe.keyphrases or weighting == recipe.weighting else None,
        themes=_themes(given.get("theme", ()), recipe.themes),
    )
