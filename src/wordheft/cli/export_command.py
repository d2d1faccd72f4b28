"""`wordheft export`."""

from __future__ import annotations

from typing import Any

import click

from wordheft.cli import flags
from wordheft.cli.output import note
from wordheft.errors import WordheftError
from wordheft.export.engines.index_settings import ENGINES, engine_export
from wordheft.ranking.recipe import Recipe
from wordheft.scoring.presets import preset


@click.command()
@click.argument("engine", type=click.Choice(list(ENGINES), case_sensitive=False))
@click.option("--nearest", is_flag=True, help="If the engine cannot express the weighting, take the nearest.")
@flags.words
@flags.weighting
def export(engine: str, nearest: bool, **given: Any) -> None:
    """Print an engine's index settings as JSON, for BM25 unless another weighting is given."""
    recipe = flags.recipe_of(given, Recipe(weighting=preset("bm25")))
    exported = engine_export(engine, recipe)
    if exported.refusal:
        if not nearest:
            raise WordheftError(f"{exported.refusal}; add --nearest to export {exported.offer}.")
        note(f"{exported.refusal}; these settings are for {exported.offer}.")
    for sentence in exported.differences:
        note(sentence)
    click.echo(exported.json.encode())
