"""`wordheft report`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from wordheft.cli import flags
from wordheft.cli.contrast_command import comparison_of
from wordheft.cli.inputs import (
    inputs_of,
    paths_argument,
    project_of,
    read_counts,
    read_decisions,
    saved_project_in,
    with_flags,
)
from wordheft.cli.output import note, progress
from wordheft.errors import WordheftError
from wordheft.export.report.report_page import report_of
from wordheft.groups.comparison import contrast_of
from wordheft.project.project import Project
from wordheft.project.publishing import MOST_DOCUMENTS, USUAL_DOCUMENTS, offered_sliders
from wordheft.project.view import View
from wordheft.ranking.document_view import DocumentView
from wordheft.scoring.keyness import MEASURES
from wordheft.wording import plural, suggestion
from wordheft.writing import check_writable, write_file

_MOST_WORDS = 100


def _slider_ids(project: Project, typed: tuple[str, ...]) -> tuple[str, ...]:
    offered = offered_sliders(project.weighting, project.groups.comparison is not None)
    ids = {slider.label.replace(" ", "-"): slider.id for slider in offered}
    names = [name.strip().replace("_", "-").replace(" ", "-") for name in typed]
    for name in names:
        if name not in (*ids, "none"):
            raise WordheftError(f"This report has no slider “{name}”; {suggestion(name, [*ids, 'none'])}")
    return tuple(ids[name] for name in names if name in ids)


def _with_comparison(project: Project, given: dict[str, Any]) -> Project:
    saved = project.groups
    measure = saved.measure.changed(name=given["measure"] or saved.measure.name)
    return project.with_groups(comparison=comparison_of(given, saved.comparison), measure=measure)


@click.command()
@paths_argument
@click.option("--out", required=True, type=Path, metavar="FILE.html", help="The file to write.")
@click.option(
    "--document",
    "documents",
    multiple=True,
    metavar="NAME",
    help=f"A document to include; may be repeated. The first {USUAL_DOCUMENTS} by default.",
)
@click.option(
    "--slider",
    "sliders",
    multiple=True,
    metavar="NAME|none",
    help="A slider for the reader; may be repeated. idf-weight and rarity-boost by default.",
)
@click.option("--passages/--no-passages", default=None, help="Quote a passage for each keyword.")
@click.option("--name", metavar="TEXT", help="What the title calls the corpus.")
@click.option("--top", type=click.IntRange(1, _MOST_WORDS), metavar="N", help="How many words to list.")
@click.option("--by", metavar="LABEL", help="Also compare the groups of this label.")
@click.option("--bin", metavar="N", help="Put its numbers or dates into bins.")
@click.option("--target", metavar="VALUE", help="The group that the comparison opens on.")
@click.option("--against", metavar="VALUE", help="Its other side; the rest by default.")
@click.option("--measure", metavar="NAME", help=f"{', '.join(MEASURES)}.")
@flags.reading
@flags.words
@flags.weighting
@flags.listing
def report(
    paths: tuple[str, ...],
    out: Path,
    documents: tuple[str, ...],
    sliders: tuple[str, ...],
    passages: bool | None,
    name: str | None,
    top: int | None,
    **given: Any,
) -> None:
    """Write one HTML file in which a reader picks a document and moves sliders. It needs no network."""
    if len(documents) > MOST_DOCUMENTS:
        raise WordheftError(f"A report holds at most {MOST_DOCUMENTS} documents; name fewer.")
    saved = saved_project_in(paths, given)
    project, view = (with_flags(saved[0], given), saved[1]) if saved else (project_of(paths, given), View())
    check_writable(out, "The report", inputs_of(paths, given, project.recipe))
    project = _with_comparison(project, given)
    slider_ids = _slider_ids(project, sliders) if sliders else project.report.sliders

    counts = read_counts(project, given, for_keywords=True)
    project = project.settled_on(counts)
    if comparison := project.groups.comparison:
        # The report would leave out a comparison that does not work, and not say why.
        contrast_of(counts, comparison, project.listing)
    places = [counts.corpus.index(document) for document in documents]
    places += [place for place, document in enumerate(counts.documents) if document == view.document]
    project = project.with_report(
        documents=tuple(counts.documents[place] for place in places[: len(documents)])
        or project.report.documents,
        sliders=slider_ids,
        has_passages=project.report.has_passages if passages is None else passages,
    )
    project = project.named(project.titles.corpus if name is None else name)

    opening, decisions = places[0] if places else 0, read_decisions(project, counts)
    made = report_of(project, DocumentView(counts, opening, top or view.top, project.listing, decisions))
    page = made.html(progress).encode(errors="replace")
    progress(1, "")
    write_file(out, page, "The report")
    held = f"{len(made.places):,} of {plural(len(counts.documents), 'document')}"
    note(f"Saved the report as {out} ({len(page) / 1e6:.1f} MB). Its reader can pick {held}.")
