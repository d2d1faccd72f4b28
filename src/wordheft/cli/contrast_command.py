"""`wordheft contrast`."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from typing import Any

import click
import pandas as pd

from wordheft.cli import flags
from wordheft.cli.inputs import note_copies, paths_argument, project_of, read_counts
from wordheft.cli.output import note, print_table
from wordheft.errors import WordheftError
from wordheft.groups.comparison import (
    Comparison,
    against_reference,
    blank_note,
    comparison_named,
    contrasts_of,
    usual_other,
)
from wordheft.groups.contrast_sentences import why_nothing_is_typical
from wordheft.scoring.keyness import MEASURE_SLIDERS, MEASURES, Measure
from wordheft.wording import suggestion

_MOST_EMPTY_GROUPS_EXPLAINED = 3


def _with_slider(measure: Measure, setting: str) -> Measure:
    name, _, typed = (part.strip() for part in setting.partition("="))
    name = name.lower().replace("-", "_").replace(" ", "_")
    if name not in MEASURE_SLIDERS:
        raise WordheftError(f"--set knows no “{name}”; {suggestion(name, MEASURE_SLIDERS)}")
    try:
        position = float(typed)
    except ValueError:
        raise WordheftError(f"Write --set as NAME=X, such as repeats=0.5, not “{setting}”.") from None
    if MEASURE_SLIDERS[name] not in measure.sliders():
        note(f"{measure.name} has no {name}, so “{setting}” changes nothing; see --measure.")
    return measure.changed(**{name: position})


def comparison_of(given: dict[str, Any], saved: Comparison | None) -> Comparison | None:
    flags = {name: given[name] for name in ("bin", "target", "against")}
    if saved and given["by"] is None:
        return replace(saved, **{name: flag for name, flag in flags.items() if flag})
    return comparison_named(given["by"], **flags)


@click.command()
@paths_argument
@flags.groups
@click.option("--target", metavar="VALUE", help="Only this group; every group in turn by default.")
@click.option("--against", metavar="VALUE", help="The other side: a group, or by default the rest.")
@click.option("--measure", metavar="NAME", help=f"{', '.join(MEASURES)}; the first by default.")
@click.option(
    "--set", "settings", multiple=True, metavar="NAME=X", help=f"A slider: {', '.join(MEASURE_SLIDERS)}."
)
@flags.output(top=20)
@flags.reading
@flags.words
@flags.reference
@flags.listing
def contrast(
    paths: tuple[str, ...],
    measure: str | None,
    settings: tuple[str, ...],
    top: int,
    format: str,
    **given: Any,
) -> None:
    """List the words that set each group of documents apart."""
    project = project_of(paths, given)
    saved = project.groups
    chosen = reduce(_with_slider, settings, saved.measure.changed(name=measure or saved.measure.name))
    comparison = comparison_of(given, saved.comparison)
    counts, listing = read_counts(project, given), project.listing
    contrasts = (
        contrasts_of(counts, comparison, listing) if comparison else [against_reference(counts, listing)]
    )

    tables, reasons = [], list[str]()
    for each in contrasts:
        ranking = replace(each, lists_parts=given["one_entry"] is False).ranking(chosen, top)
        tables.append(ranking.table())
        if not len(ranking) and len(reasons) < _MOST_EMPTY_GROUPS_EXPLAINED:
            reasons.append(why_nothing_is_typical(each, chosen))
    if comparison and counts.reference and comparison.against is None:
        note(f"Groups are set against {usual_other(counts)}; see --against.")
    if comparison and (blanks := blank_note(counts, comparison)):
        note(f"{blanks} See --where and --against.")
    note_copies(counts)
    for sentence in reasons:
        note(sentence)
    table = pd.concat(tables, ignore_index=True)
    if len(verdicts := table["beyond_chance"].dropna()) and not verdicts.any():
        note("No word listed is beyond chance.")
    print_table(table, format)
