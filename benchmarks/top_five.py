"""From a CSV to every row's five best keywords, as one process that prints its peak memory in bytes (Linux).

    python benchmarks/top_five.py words|keyphrases|sklearn CSV [CAP_IN_BYTES]

While keyphrases are read and counted, the system enforces the cap. It also counts memory that has been given
back or never used, so for the lists that follow, the cap is only wordheft's own limit.
"""

import os
import resource
import sys

from measures.resident import highest

TOP = 5


def set_cap(n_bytes: int) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (n_bytes, resource.RLIM_INFINITY))


def words(path: str) -> int:
    import wordheft

    return len(wordheft.keywords(wordheft.count(wordheft.read(path)), "classic", TOP))


def keyphrases(path: str) -> int:
    import wordheft

    recipe = wordheft.load_recipe("keyphrases")
    counts = recipe.count(wordheft.read(path))
    set_cap(resource.RLIM_INFINITY)
    return len(wordheft.keywords(counts, recipe.weighting, TOP, one_entry=True))


def sklearn(path: str) -> int:
    """It gives only lists of terms, and no table with their scores."""
    import pandas as pd
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer()
    matrix = vectorizer.fit_transform(pd.read_csv(path)["text"])
    terms, rows = vectorizer.get_feature_names_out(), map(slice, matrix.indptr[:-1], matrix.indptr[1:])
    return sum(
        map(len, [terms[matrix.indices[row][(-matrix.data[row]).argsort()[:TOP]]].tolist() for row in rows])
    )


def main(tool: str, path: str, cap: str | None = None) -> None:
    if cap:
        set_cap(int(cap))
        os.environ["WORDHEFT_MAX_MEMORY_MB"] = str(int(cap) / 1e6)
        # Arrow's allocator would set a gigabyte aside at a time, which the cap would count unused.
        os.environ["MIMALLOC_ARENA_RESERVE"] = "32MiB"
    if not {"words": words, "keyphrases": keyphrases, "sklearn": sklearn}[tool](path):
        sys.exit("There are no keywords.")
    print(highest(os.getpid()))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
