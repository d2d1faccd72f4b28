"""wordheft's speed and memory, with its peers in the same run, as Markdown tables (Linux).

    python benchmarks/performance.py SMALL [MORE...] [--only NAME,...]

SMALL is a file, folder or zip of about a million words; with MORE added, it is the large corpus.
Needs the `bench` extra, and Chromium on the PATH.
"""

import argparse
import os
import platform
import time
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

# Each is a module of `measures`.
PARTS = (
    "counting",
    "reranking",
    "scaling",
    "start",
    "memory",
    "home",
    "pages",
    "phrases",
    "classroom",
    "leaks",
)
LIBRARIES = ("wordheft", "streamlit", "scikit-learn", "gensim", "bm25s", "polars")


def chosen_parts(names: str) -> list[str]:
    if unknown := set(names.split(",")) - set(PARTS):
        raise argparse.ArgumentTypeError(f"no part is called {min(unknown)}; choose from {', '.join(PARTS)}")
    return names.split(",")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("small", type=Path, metavar="SMALL")
    parser.add_argument("more", type=Path, nargs="*", metavar="MORE")
    parser.add_argument("--only", type=chosen_parts, default=PARTS, metavar="NAME,...", help=", ".join(PARTS))
    arguments = parser.parse_args()

    # Imported here, since the processes that measure scaling import this file too.
    import psutil
    from measures.samples import Sample

    from wordheft import WordheftError

    started, load = time.perf_counter(), os.getloadavg()[0]
    try:
        samples = [Sample.read("small", [arguments.small])]
        if arguments.more:
            samples.append(Sample.read("large", [arguments.small, *arguments.more]))
    except WordheftError as error:
        parser.error(str(error))

    print(
        f"{psutil.cpu_count()} cores ({platform.machine()}), {psutil.virtual_memory().total / 1e9:.0f} GB, "
        f"load {load:.1f} at the start. Python {platform.python_version()}, "
        f"{', '.join(f'{name} {version(name)}' for name in LIBRARIES)}.\n"
    )
    for sample in samples:
        print(f"- {sample}")
    for part in arguments.only:
        import_module(f"measures.{part}").measure(samples)
    print(f"\nMeasured in {(time.perf_counter() - started) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
