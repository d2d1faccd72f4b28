"""How large the report of a corpus is and how long it takes, beside the time to read and count that corpus.

python benchmarks/live_report.py PATH...
"""

import sys
from time import process_time

import wordheft
from wordheft.counts.counting import count_with
from wordheft.export.report.report_page import Report
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.recipe import Recipe, load_recipe


def measure(name: str, recipe: Recipe, paths: list[str]) -> None:
    start = process_time()
    counts = count_with(wordheft.read(paths), recipe.words)
    counted = process_time()
    page = (
        Report(
            DocumentView(counts, 0, 15, recipe.listing),
            recipe.scheme,
            lists_keyphrases=bool(recipe.keyphrases),
        )
        .html()
        .encode()
    )
    print(
        f"{name}: {len(page) / 1e6:.1f} MB in {process_time() - counted:.1f} s of CPU, "
        f"after {counted - start:.1f} s to read and count"
    )


if __name__ == "__main__":
    measure("single words", Recipe(), sys.argv[1:])
    measure("keyphrases", load_recipe("keyphrases"), sys.argv[1:])
