"""wordheft's speed, each measure beside its reference in the same run, as a Markdown table (Linux).

    python benchmarks/performance.py SMALL [MORE...] [--only NAME,...] [--released CHECKOUT]

SMALL is a file, folder or zip of about a million words; with MORE added, it is the large corpus.
Needs the `bench` extra, and Chromium on the PATH.
"""

import argparse
import os
import platform
import time
from importlib import import_module
from importlib.metadata import version
from inspect import signature
from pathlib import Path

from measures.report import COLUMNS, print_table

# Each is a module of `measures`.
PARTS = (
    *("drags", "keeping", "usage", "start", "reading", "counting", "short_rows", "phrases"),
    *("classroom", "scaling", "capped"),
)
LIBRARIES = ("wordheft", "streamlit", "pandas", "scikit-learn")


def chosen_parts(names: str) -> list[str]:
    if unknown := set(names.split(",")) - set(PARTS):
        raise argparse.ArgumentTypeError(f"no part is called {min(unknown)}; choose from {', '.join(PARTS)}")
    return names.split(",")


def rows_of(part: str, samples: list, released: Path | None):
    rows = import_module(f"measures.{part}").rows
    return rows(samples, released) if "released" in signature(rows).parameters else rows(samples)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("small", type=Path, metavar="SMALL")
    parser.add_argument("more", type=Path, nargs="*", metavar="MORE")
    parser.add_argument("--only", type=chosen_parts, default=PARTS, metavar="NAME,...", help=", ".join(PARTS))
    parser.add_argument("--released", type=Path, metavar="CHECKOUT", help="the last release, to compare with")
    arguments = parser.parse_args()
    released = arguments.released and arguments.released.resolve()
    if released and not (released / "src" / "wordheft").is_dir():
        parser.error(f"{released} is no checkout of wordheft")

    # Imported here, since the workers import this file too, and may need another wordheft.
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
    print(*(f"- {sample}" for sample in samples), "", sep="\n")
    print_table(COLUMNS, (row.cells() for part in arguments.only for row in rows_of(part, samples, released)))
    print(f"\nMeasured in {(time.perf_counter() - started) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
