"""What a real engine makes of the export is checked by `make opensearch`."""

import json
import re
from dataclasses import fields
from types import SimpleNamespace

import numpy as np
import pytest
import Stemmer
import wordfreq

import wordheft
from wordheft.counts.quantities import QUANTITIES
from wordheft.export.engines.index_settings import engine_export
from wordheft.export.engines.similarity import OPERATIONS, nearest_expressible, obstacles, similarity
from wordheft.ranking.recipe import Recipe
from wordheft.scoring.expression import FUNCTIONS
from wordheft.scoring.parser import FUNCTION_NAMES
from wordheft.scoring.presets import PRESETS
from wordheft.scoring.variants import BEYOND, IDF, NORMS, TF
from wordheft.text.word_options import WordOptions

BM25 = wordheft.preset("bm25")
TEXTS = ["tide tide ferry road", "tide road", "ferry ferry ferry quay road", "road"]
WEIGHTINGS = [
    *(row.weighting for row in PRESETS.values()),
    *(wordheft.preset(tf=tf, base="2", tf_weight=0.5) for tf in TF),
    *(wordheft.preset("bm25", idf=idf, idf_weight=2) for idf in IDF),
    *(wordheft.preset(tf="log", norm=norm) for norm in NORMS),
    *(wordheft.preset("bm25", **{slider.id: 1}) for slider in BEYOND),
    *(wordheft.preset(formula=f"count * idf * (1 + {name}) ^ -1") for name in QUANTITIES),
    wordheft.preset(formula="ä * min(count, 2) * abs(-exp(-length)) * log10(N - df) ^ 2", letters={"ä": 2}),
    wordheft.preset(formula="log(count / 2)"),
    wordheft.preset(formula="1e200 * 1e200 * count / max_count"),
    wordheft.preset(formula="peak + " * 60 + "1", tf="bm25"),
]


def run(script, **variables):
    """Painless, as far as the export uses it, is nearly Python."""
    *assignments, result = re.sub(r"\(double\) |double ", "", script).rstrip(";").split("; ")
    variables["Math"] = SimpleNamespace(**FUNCTIONS, log=np.log, pow=np.power)
    with np.errstate(all="ignore"):
        exec("\n".join(assignments), variables)
        if result == "return Double.isFinite(score) ? score : 0.0":
            return variables["score"] if np.isfinite(variables["score"]) else 0
        return eval(result.removeprefix("return "), variables)


@pytest.mark.filterwarnings("ignore:The formula runs into")
@pytest.mark.parametrize("wanted", WEIGHTINGS, ids=lambda weighting: repr(weighting)[:70])
def test_the_script_of_any_weighting_or_its_nearest_gives_wordhefts_scores(wanted):
    weighting = nearest_expressible(wanted)
    assert not obstacles(weighting)
    assert (weighting == wanted) == (not obstacles(wanted))
    exported = similarity(weighting)
    if exported["type"] == "BM25":
        assert weighting == BM25
        return
    counts = wordheft.count(wordheft.Corpus.from_texts(TEXTS))
    matrix, scores = counts.matrix.toarray().astype(float), wordheft.weights(counts, weighting).toarray()
    for document, term in zip(*matrix.nonzero(), strict=True):
        seen = {
            "query": SimpleNamespace(boost=1),
            "field": SimpleNamespace(docCount=len(TEXTS), sumTotalTermFreq=matrix.sum()),
            "term": SimpleNamespace(docFreq=np.float64(counts.df[term])),
        }
        doc = SimpleNamespace(freq=matrix[document, term], length=matrix[document].sum())
        weight = run(exported["weight_script"]["source"], **seen)
        score = run(exported["script"]["source"], weight=weight, doc=doc, **seen)
        assert score == pytest.approx(scores[document, term], rel=1e-12)


def test_every_operation_has_its_painless():
    assert OPERATIONS.keys() >= {*"+-*/^", "negate", *FUNCTION_NAMES} - {"log"}


def test_bm25_is_the_engines_own_until_a_slider_changes_its_shape():
    assert similarity(BM25.changed(k1=0.9, b=0.4, K=0.1)) == {"type": "BM25", "k1": 0.9, "b": 0.4}
    assert similarity(BM25.changed(idf_weight=1.5))["type"] == "scripted"


@pytest.mark.parametrize(
    ("changes", "reason", "nearest"),
    [
        ({"tf": "max", "idf": "log"}, "does not see max_count", "count / sqrt(length) * ln(N / df)"),
        ({"tf": "raw", "idf": "none", "norm": "l1"}, "does not see L1", "count / length"),
        ({"df_threshold": 3}, "has no df threshold", None),
        ({"early_words": 1}, "does not see first", None),
        ({"formula": "ln(count / 2)"}, "refuses scores below 0", "max(0, ln(count / 2))"),
        ({"formula": "1 / count"}, "fall as the count rises", None),
        ({"formula": "count * length"}, "rise with the document's length", None),
    ],
)
def test_what_an_engine_cannot_express_is_named_with_the_nearest_that_it_can(changes, reason, nearest):
    exported = engine_export("opensearch", Recipe(weighting=BM25.changed(**changes)))
    assert reason in exported.refusal
    assert exported.weighting == (wordheft.preset(formula=nearest) if nearest else BM25)


def test_a_reference_cannot_be_exported():
    # A new part of a recipe needs a decision on what an engine makes of it.
    assert [field.name for field in fields(Recipe) if field.compare] == [
        "words",
        "weighting",
        "listing",
        "reference",
        "keyphrases",
        "themes",
    ]
    exported = engine_export("opensearch", Recipe(weighting=BM25, reference="everyday"))
    assert (exported.weighting, "its own index" in exported.refusal) == (BM25, True)


def test_nothing_typed_becomes_script_or_pattern():
    words = WordOptions(language="de", extra_stop_words=("Zebra", '"); zebra("', "_english_", "zebra.*"))
    body = json.loads(engine_export("opensearch", Recipe(words, wordheft.preset(formula="ß * count"))).json)
    stop_words = body["settings"]["analysis"]["filter"]["wordheft_stop_words"].pop("stopwords")
    assert "und" in stop_words
    assert [word for word in stop_words if "zebra" in word] == ["zebra"]
    assert all(re.fullmatch(r"[^\W_][\w'.-]*", word) for word in stop_words)
    assert not re.search("zebra|ß", json.dumps(body, ensure_ascii=False), re.I)


def test_word_options_without_a_counterpart_are_named():
    carried = WordOptions(
        True, "de", ("quay",), ("und",), "de", stem=True, keep_numbers=True, renames=[("a", "b")]
    )
    assert "cannot express" not in " ".join(engine_export("elasticsearch", Recipe(carried, BM25)).differences)
    words = WordOptions(phrases=2, min_df=3, lemmas=True, extra_stop_words=("sea wall", "vice*"))
    said = " ".join(engine_export("elasticsearch", Recipe(words, BM25)).differences)
    for part in (
        "options phrases and min_df",
        "stems take their place",
        "2 entries of yours, such as “sea wall”",
        "for English",
        "k1 + 1",
    ):
        assert part in said


@pytest.mark.parametrize(("language", "told"), [("nl", "40% of common words"), ("en", "a few words")])
def test_it_says_how_far_the_stems_differ(language, told):
    exported = engine_export("opensearch", Recipe(WordOptions(language=language, stem=True), BM25))
    assert told in " ".join(exported.differences)


def test_the_figure_for_dutch_is_that_of_the_two_algorithms():
    words = wordfreq.top_n_list("nl", 10_000)
    ours, theirs = (np.array(Stemmer.Stemmer(name).stemWords(words)) for name in ("dutch", "dutch_porter"))
    assert (ours != theirs).mean() == pytest.approx(0.4, abs=0.03)
