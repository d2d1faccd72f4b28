"""What `wordheft export` prints, tried on a real OpenSearch that this script starts and stops.

    make opensearch [SCIFACT=FOLDER]

It compares every score on short documents, the terms of the analysers, and with SciFact also nDCG@10.
"""

import argparse
import json
import random
import sys
import warnings
from pathlib import Path
from statistics import mean

import pytrec_eval
from measures.opensearch_server import Refused, opensearch

import wordheft
from wordheft.counts.counting import count_with
from wordheft.export.engines import similarity
from wordheft.export.engines.analyser import NAME
from wordheft.export.engines.index_settings import engine_export
from wordheft.ranking.recipe import Recipe
from wordheft.retrieval.evaluation import evaluation_of
from wordheft.retrieval.judged import judged_of
from wordheft.scoring.presets import PRESETS
from wordheft.scoring.variants import IDF, LOG_BASES, TF
from wordheft.text.languages.catalogue import LANGUAGES
from wordheft.text.word_options import WordOptions

TOLERANCE = 1e-5
MOST_POINTS_APART = 1
SHARDS = 3
WORDS = [
    "ferry",
    "tide",
    "harbour",
    "budget",
    "school",
    "bridge",
    "orchard",
    "library",
    "council",
    "flood",
    "road",
    "market",
    "the",
    "of",
]
QUERIES = ["ferry", "tide harbour budget", "flood flood school", "the market of the orchard", "town"]
FORMULAS = [
    "a * sqrt(count) * log2(N / df + 1) ^ 2 / length ^ 0.3",
    "sign(count) * min(count, 3) * abs(-log10(df / (N + 1))) + exp(-length / avg_length)",
    "count * ln(1 / (N - df)) ^ 2",
]
REFUSED_FORMULAS = ["log(count / 5)", "1 / count", "count * length"]
SAMPLES = [
    (
        {"language": "en"},
        "The harbour’s sea-wall isn't 1,200.5 m long: see www.example.org or a@b.example, B12!",
    ),
    ({"language": "en", "stem": True, "keep_numbers": True}, "Ferries were sailing 12 times, generously."),
    ({"language": "en", "keep_case": True, "extra_stop_words": ["Ferry"]}, "The Ferry left The Hague."),
    ({"language": "en", "tokens": "sklearn"}, "The harbour's sea-wall isn't 1,200 m_long, naïvely."),
    ({"language": "fr", "stem": True}, "L'État et les écoles jusqu'à l’université d'Orléans."),
    ({"language": "de", "stem": True}, "Die Häuser der Straße und ihre Nord-Süd-Verbindungen."),
    ({"language": "tr"}, "İstanbul'da IRMAK ve köprüler."),
    ({"language": "ru", "stem": True}, "Паромы и мосты в городе."),
]


def fill(client, index, body, texts, fields=("text",), shards=1):
    body["settings"] |= {"number_of_shards": shards, "number_of_replicas": 0}
    client.send("PUT", index, body)
    lines = [
        line for id, text in texts.items() for line in ({"index": {"_id": id}}, dict.fromkeys(fields, text))
    ]
    if client.send("POST", f"{index}/_bulk?refresh=true", lines)["errors"]:
        sys.exit(f"OpenSearch did not take the documents of {index}.")


def hits(client, index, queries, size, field="text", search_type="query_then_fetch"):
    searches = ({"query": {"match": {field: query}}, "size": size, "_source": False} for query in queries)
    lines = [line for search in searches for line in ({"search_type": search_type}, search)]
    responses = client.send("POST", f"{index}/_msearch", lines)["responses"]
    return [{hit["_id"]: hit["_score"] for hit in response["hits"]["hits"]} for response in responses]


def body_for(weighting, words, counts=None):
    return json.loads(engine_export("opensearch", Recipe(words, weighting), counts).json)


def weightings():
    """Every pair of variants, presets, sliders and formulas; for one that cannot be exported, the nearest."""
    wanted = [wordheft.preset(tf=tf, idf=idf) for tf in TF for idf in IDF]
    wanted += [row.weighting for row in PRESETS.values()]
    wanted += [wordheft.preset(tf="double-log", idf="smooth", base=base) for base in LOG_BASES]
    wanted += [wordheft.preset("bm25", k1=k1, b=b) for k1, b in ((0, 0), (0.9, 0.4), (3, 1))]
    wanted += [wordheft.preset("bm25", tf_weight=0.65, idf_weight=2.5, k1=2, b=0.3)]
    wanted += [wordheft.preset(tf="boolean", rarity_boost=2), wordheft.preset(norm="pivoted", tf="log")]
    wanted += [wordheft.preset(formula=formula) for formula in FORMULAS]
    return list(dict.fromkeys(map(similarity.nearest_expressible, wanted)))


def scores_agree(client):
    draw = random.Random(0)
    weights = range(len(WORDS), 0, -1)
    texts = {
        str(id): " ".join(["town", *draw.choices(WORDS, weights, k=draw.randint(1, 38))]) for id in range(40)
    }
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en")
    # One field for each weighting, since an index for each would take minutes.
    fields = {f"field{at}": weighting for at, weighting in enumerate(weightings())}
    bodies = {field: body_for(weighting, counts.options) for field, weighting in fields.items()}
    body = body_for(wordheft.preset("bm25"), counts.options)
    for field, own in bodies.items():
        body["settings"]["similarity"][field] = own["settings"]["similarity"][NAME]
        body["mappings"]["properties"][field] = own["mappings"]["properties"]["text"] | {"similarity": field}
    fill(client, "short", body, texts, fields)
    worst, n_scores = 0, 0
    for field, weighting in fields.items():
        for query, theirs in zip(QUERIES, hits(client, "short", QUERIES, len(texts), field), strict=True):
            found = wordheft.search(counts, weighting, query, None)
            ours = dict(zip(found.document, found.score, strict=True))
            for id in ours.keys() | theirs.keys():
                own, other = ours.get(id, 0), theirs.get(id, 0)
                worst, n_scores = max(worst, abs(own - other) / (max(own, other) or 1)), n_scores + 1
    print(f"{len(fields)} weightings, {n_scores:,} scores: the largest relative difference is {worst:.1e}")
    return worst <= TOLERANCE


def refusals_agree(client):
    agreeing = 0
    for formula in REFUSED_FORMULAS:
        weighting = wordheft.preset(formula=formula)
        try:
            client.send(
                "PUT", "refused", {"settings": {"similarity": {NAME: similarity.similarity(weighting)}}}
            )
            client.send("DELETE", "refused")
        except Refused as refusal:
            agreeing += "Similarit" in str(refusal) and bool(similarity.obstacles(weighting))
    print(
        f"{agreeing} of {len(REFUSED_FORMULAS)} formulas that wordheft refuses are refused by the engine too"
    )
    return agreeing == len(REFUSED_FORMULAS)


def analysed(client, words, text):
    parts = body_for(wordheft.preset("bm25"), words)["settings"]["analysis"]
    request = {kind: list(parts[kind].values()) for kind in ("char_filter", "filter")}
    response = client.send(
        "POST", "_analyze", request | {"tokenizer": parts["tokenizer"][NAME], "text": text}
    )
    return [token["token"] for token in response["tokens"]]


def terms_agree(client):
    agreeing = 0
    for options, text in SAMPLES:
        words = WordOptions(**options)
        theirs = sorted(set(analysed(client, words, text)))
        ours = sorted(count_with(wordheft.Corpus.from_texts([text]), words).terms)
        agreeing += ours == theirs
        if ours != theirs:
            print(f"  {options}: wordheft has {ours}, and the engine {theirs}")
    for language in LANGUAGES:
        analysed(client, WordOptions(language=language, stem=True), "ferry")
    print(
        f"{agreeing} of {len(SAMPLES)} samples give the same terms; {len(LANGUAGES)} languages' analysers run"
    )
    return agreeing == len(SAMPLES)


def quality_agrees(client, folder):
    corpus = wordheft.read(folder, text_column=["title", "text"])
    texts = {name: corpus.text(at) for at, name in enumerate(corpus.documents)}
    queries = corpus.query_set.texts
    grades = {
        id: {name: int(grade) for name, grade in of.items()} for id, of in corpus.query_set.grades.items()
    }
    judge, gaps = pytrec_eval.RelevanceEvaluator(grades, {"ndcg_cut.10"}), []
    counts = wordheft.count(corpus, stem=True)
    scripted = wordheft.preset("bm25", tf_weight=1.3, idf="log", k1=1.5)
    for index, weighting in (("built-in", wordheft.preset("bm25")), ("scripted", scripted)):
        ours = 100 * evaluation_of(counts, judged_of(corpus, ())).means(weighting)["ndcg@10"]
        fill(client, index, body_for(weighting, counts.options, counts), texts, shards=SHARDS)
        for search_type in ("query_then_fetch", "dfs_query_then_fetch"):
            run = dict(
                zip(queries, hits(client, index, queries.values(), 10, "text", search_type), strict=True)
            )
            measured = judge.evaluate(run)
            theirs = 100 * mean(measured.get(id, {}).get("ndcg_cut_10", 0) for id in grades)
            print(
                f"SciFact, {index}, {SHARDS} shards, {search_type}: nDCG@10 {theirs:.2f}, wordheft {ours:.2f}"
            )
            gaps.append(abs(ours - theirs))
    return max(gaps) <= MOST_POINTS_APART


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("environment", type=Path, help="a conda environment that holds opensearch")
    parser.add_argument("scifact", type=Path, nargs="?", help="a folder with SciFact's three files")
    arguments = parser.parse_args()
    # One of the formulas divides by zero on purpose.
    warnings.filterwarnings("ignore", "The formula runs into")
    with opensearch(arguments.environment) as client:
        print(f"OpenSearch {client.send('GET', '')['version']['number']}")
        passed = [scores_agree(client), refusals_agree(client), terms_agree(client)]
        if arguments.scifact:
            passed.append(quality_agrees(client, arguments.scifact))
    if not all(passed):
        sys.exit("OpenSearch and wordheft disagree.")


if __name__ == "__main__":
    main()
