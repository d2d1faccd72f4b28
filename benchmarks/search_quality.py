"""nDCG@10 of search with the bm25 preset on SciFact, beside bm25s in the same run.

    python benchmarks/search_quality.py SCIFACT_FOLDER

The folder holds corpus.jsonl (id, title, text), queries.jsonl (id, text) and qrels.tsv.
"""

import argparse
import csv
import json
import sys
from collections import defaultdict
from math import log2
from pathlib import Path
from statistics import mean

import bm25s
import Stemmer

import wordheft

TOP = 10
TARGET = 67


def records(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def judgments(path):
    relevance = defaultdict(dict)
    with path.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            relevance[row["query-id"]][row["corpus-id"]] = int(row["score"])
    return relevance


def gain(grades):
    return sum(grade / log2(rank + 1) for rank, grade in enumerate(grades[:TOP], 1))


def ndcg(found, relevant):
    return gain([relevant.get(name, 0) for name in found]) / gain(sorted(relevant.values(), reverse=True))


def by_wordheft(texts, queries):
    corpus = wordheft.Corpus.from_texts(texts)
    counts = wordheft.count(corpus, stop_words="en", language="en", stem=True, tokens="sklearn")
    return [list(wordheft.search(counts, "bm25", query, TOP).document) for query in queries]


def by_bm25s(texts, queries):
    cutting = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    weighting, names = wordheft.preset("bm25"), list(texts)
    index = bm25s.BM25(method="lucene", k1=weighting.k1, b=weighting.b)
    index.index(bm25s.tokenize(list(texts.values()), **cutting), show_progress=False)
    found, _ = index.retrieve(bm25s.tokenize(queries, **cutting), k=TOP, show_progress=False)
    return [[names[at] for at in row] for row in found]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    texts = {row["id"]: f"{row['title']}\n\n{row['text']}" for row in records(folder / "corpus.jsonl")}
    relevance = judgments(folder / "qrels.tsv")
    asked = {row["id"]: row["text"] for row in records(folder / "queries.jsonl")}
    queries = [asked[name] for name in relevance]

    print(f"{len(texts):,} documents, {len(queries)} queries")
    scores = {}
    for name, run in (("wordheft", by_wordheft), (f"bm25s {bm25s.__version__}", by_bm25s)):
        scores[name] = 100 * mean(map(ndcg, run(texts, queries), relevance.values()))
        print(f"{name:14} nDCG@{TOP} = {scores[name]:.1f}")
    if scores["wordheft"] < TARGET:
        sys.exit(f"wordheft is below the target of {TARGET}.")


if __name__ == "__main__":
    main()
