"""Whether another checkout of wordheft gives the same results, to the last digit.

    python benchmarks/results_against.py OTHER_CHECKOUT CORPUS...

A CORPUS is a path, or several joined by +, such as a folder and its table of labels. Both checkouts run this
file, which uses only public names. The exit status is 1 if any table differs.
"""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

WORD_OPTIONS = [
    {},
    {"stem": True, "phrases": 3, "min_df": 2},
    {"lemmas": True, "max_df": 0.5, "leave_out": ["speaker-labels", "brackets", "recurring-lines"]},
    {"tokens": "sklearn", "stop_words": "none", "keep_case": True},
    {"reference": "everyday"},
]
PRESETS = ("classic", "rarity-boost", "sklearn", "bm25")
MEASURES = ("log-likelihood", "log-odds", "simple-maths")
TOP, QUERIES, MOST_GROUPS = 30, 10, 30


def tables(paths: list[str]) -> Iterator[tuple[str, str, object]]:
    """The kind of each table, how it was made, and the table."""
    import wordheft

    corpus = wordheft.read(paths)
    labels = [name for name, size in corpus.metadata.nunique().items() if 1 < size <= MOST_GROUPS]
    yield "keywords", "keyphrases", wordheft.load_recipe("keyphrases").keywords(corpus, TOP)
    # One document has nothing left under a limit on df.
    for options in (each for each in WORD_OPTIONS if len(corpus) > 1 or not {"min_df", "max_df"} & set(each)):
        counts = wordheft.count(corpus, **options)
        terms = [
            counts.terms[place] for place in (-counts.matrix.getnnz(axis=0)).argsort(kind="stable")[:300]
        ]
        yield "bursts", f"{options}", wordheft.bursts(counts, TOP)
        for preset in PRESETS:
            yield "keywords", f"{options} {preset}", wordheft.keywords(counts, preset, TOP, drop_repeats=True)
            for query in (" ".join(terms[n::100]) for n in range(QUERIES)):
                yield "search", f"{options} {preset} {query}", wordheft.search(counts, preset, query, TOP)
        for label in labels[:2]:
            for measure in MEASURES:
                table = wordheft.contrast(counts, label, TOP, measure=measure)
                yield "contrasts", f"{options} {label} {measure}", table


def digests(checkout: Path, corpus: str) -> dict[tuple[str, str], tuple[int, str]]:
    command = [sys.executable, __file__, "--digests", corpus]
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    lines = subprocess.check_output(command, env=environment, text=True).splitlines()
    return {(kind, how): (rows, digest) for kind, how, rows, digest in map(json.loads, lines)}


def main(other: str, *corpora: str) -> None:
    print("| corpus | result | tables | rows | tables that differ |\n|---|---|---|---|---|")
    differing = []
    for corpus in corpora:
        theirs, ours = (digests(each, corpus) for each in (Path(other), Path(__file__).parents[1]))
        name = Path(corpus.split("+")[0]).name
        for kind in sorted({kind for kind, _ in theirs | ours}):
            keys = [key for key in theirs | ours if key[0] == kind]
            differ = [f"{name}: {' '.join(key)}" for key in keys if theirs.get(key) != ours.get(key)]
            rows = sum(ours[key][0] for key in keys if key in ours)
            print(f"| {name} | {kind} | {len(keys)} | {rows:,} | {len(differ)} |", flush=True)
            differing += differ
    sys.exit("\n".join(differing) or 0)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--digests"]:
        for kind, how, table in tables(sys.argv[2].split("+")):
            print(json.dumps([kind, how, len(table), hashlib.sha256(table.to_csv().encode()).hexdigest()]))
    else:
        main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
