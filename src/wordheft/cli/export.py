"""`wordheft export`."""

from __future__ import annotations

from typing import Any

import click

from wordheft.cli import options
from wordheft.cli.output import note
from wordheft.errors import WordheftError
from wordheft.sharing.engines import ENGINES, engine_export
from wordheft.sharing.recipe import Recipe
from wordheft.weighting.presets import preset


@click.command()
@click.argument("engine", type=click.Choice(list(ENGINES), case_sensitive=False))
@click.option("--nearest", is_flag=True, help="If the engine cannot express the weighting, take the nearest.")
@options.words
@options.weighting
def export(engine: str, nearest: bool, **given: Any) -> None:
    """Print an engine's index settings as JSON, for BM25 unless another weighting is given."""
    recipe = options.recipe_of(given, Recipe(scheme=preset("bm25")))
    exported = engine_export(engine, recipe)
    if exported.refusal:
        if not nearest:
            raise WordheftError(f"{exported.refusal}; add --nearest to export {exported.offer}.")
        note(f"{exported.refusal}; these settings are for {exported.offer}.")
    for sentence in exported.differences:
        note(sentence)
    click.echo(exported.json.encode())
