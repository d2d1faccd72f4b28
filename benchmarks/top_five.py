"""From a CSV to every row's five best keywords, as one process that prints its peak memory in bytes (Linux).

    python benchmarks/top_five.py words|keyphrases|sklearn CSV [CAP_IN_BYTES]

The cap is on all the memory that the process asks for, whether it comes to use it or not.
"""

import os
import resource
import sys
from pathlib import Path

TOP = 5


def words(path: str) -> int:
    import wordheft

    return len(wordheft.keywords(wordheft.count(wordheft.read(path)), "classic", TOP))


def keyphrases(path: str) -> int:
    import wordheft

    return len(wordheft.load_recipe("keyphrases").keywords(wordheft.read(path), TOP))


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
        resource.setrlimit(resource.RLIMIT_DATA, (int(cap), int(cap)))
        os.environ["WORDHEFT_MAX_MEMORY_MB"] = str(int(cap) / 1e6)
    if not {"words": words, "keyphrases": keyphrases, "sklearn": sklearn}[tool](path):
        sys.exit("There are no keywords.")
    print(int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
