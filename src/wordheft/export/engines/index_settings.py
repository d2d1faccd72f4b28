"""The body of a request that creates an index, with a plain account of how it differs from wordheft."""

from __future__ import annotations

import json
from dataclasses import dataclass

from wordheft.counts.counts import Counts
from wordheft.export.engines import analyser
from wordheft.export.engines.similarity import nearest_expressible, obstacles, similarity
from wordheft.ranking.narration import weighting_name
from wordheft.ranking.recipe import Recipe
from wordheft.scoring.weighting import Weighting
from wordheft.text.languages.catalogue import LANGUAGES
from wordheft.text.units.normaliser import Normaliser
from wordheft.wording import listed

ENGINES = {"opensearch": "OpenSearch", "elasticsearch": "Elasticsearch"}
FIELD = "text"

_ALWAYS = (
    "An engine keeps a document's length in one byte, so it is exact only up to 40 terms, and up to a ninth "
    "too low beyond that.",
    "Each shard has its own N and df, unless you search with search_type=dfs_query_then_fetch. N leaves out "
    "documents without any term, and takes in deleted ones until they are merged away.",
)
_BM25_SCALE = {
    "opensearch": "Before version 3, OpenSearch multiplies BM25 scores by k1 + 1, which changes no rank.",
    "elasticsearch": "Elasticsearch multiplies every BM25 score by k1 + 1, which changes no rank.",
}
_SCRIPTED = "A script is slower than the built-in BM25, and the engine also lists matches that score 0."


@dataclass(frozen=True)
class EngineExport:
    # The weighting that was asked for or, if there is a refusal, the nearest that the engine can express.
    weighting: Weighting
    refusal: str
    json: str
    differences: tuple[str, ...]

    @property
    def offer(self) -> str:
        return f"the nearest that it can, “{self.weighting.formula or weighting_name(self.weighting)}”"


def engine_export(engine: str, recipe: Recipe, counts: Counts | None = None) -> EngineExport:
    """The counts, where there are any, tell the language."""
    words, weighting, refusal = recipe.words, nearest_expressible(recipe.weighting), ""
    reasons = obstacles(recipe.weighting)
    if recipe.reference not in (None, "these"):
        reasons.append("it takes N and df from its own index, never from a reference")
    if reasons:
        refusal = f"{ENGINES[engine]} cannot express this weighting, because {listed(reasons)}"
    named = words.language or (words.stop_words if words.stop_words in LANGUAGES else None)
    normaliser = Normaliser(words, counts.language if counts else named or "en")
    scoring = similarity(weighting)
    body = {
        "settings": {"similarity": {analyser.NAME: scoring}, "analysis": analyser.analysis(normaliser)},
        "mappings": {
            "properties": {FIELD: {"type": "text", "analyzer": analyser.NAME, "similarity": analyser.NAME}}
        },
    }
    differences = [
        *analyser.differences(normaliser),
        _BM25_SCALE[engine] if scoring["type"] == "BM25" else _SCRIPTED,
        *_ALWAYS,
    ]
    if counts and len(counts.languages.keys() - {None}) > 1:
        differences.insert(
            0, "These documents are in several languages, and the analyser is for the main one."
        )
    if not counts and not named:
        differences.insert(
            0, "No language was given, so the analyser is for English; --language sets another."
        )
    return EngineExport(
        weighting, refusal, json.dumps(body, indent=2, ensure_ascii=False), tuple(differences)
    )
