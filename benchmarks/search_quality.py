"""Search on SciFact, beside bm25s in the same run: nDCG@10, the time to try a setting, and the time to tune.

    python benchmarks/search_quality.py SCIFACT_FOLDER

The folder holds corpus.jsonl (id, title, text), queries.jsonl (id, text) and qrels.tsv.
"""

import argparse
import sys
from pathlib import Path
from statistics import mean, median
from time import perf_counter, process_time

import bm25s
import pytrec_eval
import Stemmer

import wordheft
from wordheft.ranking.listing import ListOptions
from wordheft.retrieval.evaluation import evaluation_of
from wordheft.retrieval.judged import judged_of
from wordheft.tuning.climbing import Setting
from wordheft.tuning.query_tuner import tune_for_queries

TOP = 10
TARGET = 67
LEAST_SPEED_UP = 10
SETTINGS = [(0.9, 0.4), (1.5, 0.75), (2, 0.9), (0.5, 0.3), (1.1, 0.6)]


def ndcg(query_set, found):
    """By trec_eval, of a list of names for each query."""
    grades = {id: {name: int(grade) for name, grade in of.items()} for id, of in query_set.grades.items()}
    run = {
        id: {name: -rank for rank, name in enumerate(names)}
        for id, names in zip(query_set.texts, found, strict=True)
    }
    measured = pytrec_eval.RelevanceEvaluator(grades, {f"ndcg_cut.{TOP}"}).evaluate(run)
    return 100 * mean(measured.get(id, {}).get(f"ndcg_cut_{TOP}", 0) for id in grades)


def cut_by_bm25s(texts):
    return bm25s.tokenize(
        list(texts), stopwords="en", stemmer=Stemmer.Stemmer("english"), show_progress=False
    )


def by_bm25s(documents, queries, k1, b):
    index = bm25s.BM25(method="lucene", k1=k1, b=b)
    index.index(documents, show_progress=False)
    return index.retrieve(queries, k=TOP, show_progress=False)[0]


def seconds(work, *arguments):
    started = process_time()
    work(*arguments)
    return process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    corpus = wordheft.read(parser.parse_args().folder, text_column=["title", "text"])
    counts = wordheft.count(corpus, stop_words="en", language="en", stem=True, tokens="sklearn")
    bm25, query_set, judged = wordheft.preset("bm25"), corpus.query_set, judged_of(corpus, ())
    evaluation = evaluation_of(counts, judged)
    documents, queries = cut_by_bm25s(corpus.texts.to_pylist()), cut_by_bm25s(query_set.texts.values())
    print(f"{len(corpus):,} documents, {len(query_set.texts)} queries")

    searched = [wordheft.search(counts, bm25, text, TOP).document for text in query_set.texts.values()]
    theirs = [[corpus.documents[at] for at in row] for row in by_bm25s(documents, queries, bm25.k1, bm25.b)]
    quality = 100 * evaluation.means(bm25)["ndcg@10"]
    print(f"nDCG@{TOP}: wordheft {quality:.2f}, or {ndcg(query_set, searched):.2f} by trec_eval")
    print(f"nDCG@{TOP}: bm25s {bm25s.__version__} {ndcg(query_set, theirs):.2f}")

    # Both start from words that are cut already, and only wordheft also takes the four measures.
    turns = [
        (seconds(evaluation.means, bm25.changed(k1=k1, b=b)), seconds(by_bm25s, documents, queries, k1, b))
        for k1, b in SETTINGS
    ]
    ours, peer = map(median, zip(*turns, strict=True))
    print(
        f"A new setting: {1000 * ours:.0f} ms, {peer / ours:.0f} times bm25s's speed ({1000 * peer:.0f} ms)"
    )

    started, cpu_started = perf_counter(), process_time()
    verdict = tune_for_queries(counts, Setting(bm25, ListOptions()), judged).verdict
    print(f"Tuning: {perf_counter() - started:.0f} s, {process_time() - cpu_started:.0f} s of CPU. {verdict}")
    if quality < TARGET or peer / ours < LEAST_SPEED_UP:
        sys.exit(f"wordheft is below the target of {TARGET} points, or of {LEAST_SPEED_UP} times the speed.")


if __name__ == "__main__":
    main()
