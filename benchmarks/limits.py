"""Time and peak memory of each refusal, and of large loads, under a memory cap (Linux).

    python benchmarks/limits.py [PATH...]

The inputs are made in a temporary folder. PATHs, if given, are loaded as one more corpus.
"""

import argparse
import json
import os
import random
import resource
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from measures.resident import highest

CAP_MB = 800
MEGABYTE_OF_TEXT = b"the ferry " * 100_000


def bomb(path: Path, member: str, megabytes: int = 1400, megabyte: bytes = MEGABYTE_OF_TEXT) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open(member, "w") as stream:
        for _ in range(megabytes):
            stream.write(megabyte)
    return path


def understated(honest: Path, path: Path) -> Path:
    """A copy whose directory says that its one member holds 1,000 bytes."""
    data = bytearray(honest.read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 1000)
    path.write_bytes(data)
    return path


def written(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    return path


def short_texts(count: int) -> list[str]:
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdefghiklmnoprstuä", k=chance.randint(2, 9))) for _ in range(20_000)]
    return [" ".join(chance.choices(words, k=100)) for _ in range(count)]


def linked(path: Path, name: str) -> Path:
    path.with_name(name).hardlink_to(path)
    return path.with_name(name)


def prose_cases(folder: Path) -> Iterator[tuple[str, Path, str]]:
    honest = bomb(folder / "bomb.odt", "content.xml")
    for ending in ("docx", "odt", "pptx", "epub"):
        yield f"{ending.upper()} that unpacks to 1.4 GB", linked(honest, f"large.{ending}"), ""
    yield "ODT of 1.4 GB, declaring 1 kB", understated(honest, folder / "false.odt"), ""
    yield "ODT of 900 MB of empty tags", bomb(folder / "tags.odt", "content.xml", 900, b"<a/>" * 250_000), ""
    for ending in ("xml", "rtf"):
        with (folder / f"large.{ending}").open("wb") as file:
            file.truncate(1_400_000_000)
        yield f"{ending.upper()} of 1.4 GB", folder / f"large.{ending}", ""
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "ferry"}">' for n in range(10))
    yield (
        "XML whose entities grow to 5 GB",
        written(folder / "a.xml", f"<!DOCTYPE a [{entities}]><a>&e9;</a>"),
        "",
    )
    yield "XML nested 10,000,000 deep", written(folder / "deep.xml", "<a>" * 10_000_000), ""
    yield "RTF nested 10,000,000 deep", written(folder / "deep.rtf", r"{\rtf1" + "{" * 10_000_000), ""


def table_cases(folder: Path) -> Iterator[tuple[str, Path, str]]:
    import openpyxl
    import pyarrow as pa
    import pyarrow.parquet as pq

    yield "ODS that unpacks to 1.4 GB", linked(folder / "bomb.odt", "large.ods"), ""
    yield "ODS of 900 MB of empty tags", linked(folder / "tags.odt", "tags.ods"), ""
    repeats = pa.DictionaryArray.from_arrays([0] * 10_000, [MEGABYTE_OF_TEXT.decode()])
    pq.write_table(pa.table({"text": repeats}), folder / "a.parquet")
    yield "Parquet that unpacks to 10 GB", folder / "a.parquet", ""
    for stray in ("XFD1048576", "XFD2"):
        book = openpyxl.Workbook()
        for row in (["text"], *[["the ferry"]] * 5000):
            book.active.append(row)
        book.active[stray] = "x"
        book.save(folder / f"{stray}.xlsx")
        yield f"XLSX with a cell at {stray}", folder / f"{stray}.xlsx", ""
    array = json.dumps([{"id": 1234, "stars": 5, "text": "the ferry"}] * 1_100_000)
    yield "JSON array of 1,100,000 records", written(folder / "array.json", array), ""
    records = json.dumps([{"text": "the ferry", f"key {number}": "x"} for number in range(5000)])
    yield "5,000 records with a key each", written(folder / "keys.json", records), ""


def cases(folder: Path) -> Iterator[tuple[str, Path, str]]:
    """Each case's label, its file and how it is split."""
    honest = bomb(folder / "bomb.zip", "a.txt")
    yield "zip that unpacks to 1.4 GB", honest, ""
    yield "the same, declaring 1 kB", understated(honest, folder / "false.zip"), ""
    yield "XLSX of 1.4 GB, declaring 1 kB", understated(honest, folder / "false.xlsx"), ""
    yield from prose_cases(folder)
    yield from table_cases(folder)
    yield "CSV of 1,100,000 rows", written(folder / "a.csv", "id,text\n" + "1,the ferry\n" * 1_100_000), ""
    yield (
        "JSON Lines of 1,100,000 records",
        written(folder / "a.jsonl", '{"text": "the ferry"}\n' * 1_100_000),
        "",
    )
    with zipfile.ZipFile(folder / "many.zip", "w") as archive:
        for number in range(1_100_000):
            archive.writestr(f"{number}.txt", "ferry")
    yield "zip of 1,100,000 files", folder / "many.zip", ""
    book = written(folder / "book.txt", "The ferry.\n\n" * 1_100_000)
    yield "split into 1,100,000 paragraphs", book, "paragraphs"
    yield "split into 1,100,000 runs of words", book, "2"
    texts = short_texts(100_000)
    rows = "".join(f"{number},{text}\n" for number, text in enumerate(texts))
    yield "CSV of 100,000 rows", written(folder / "rows.csv", f"id,text\n{rows}"), ""
    unclosed = f'id,text\n0,"the ferry\n{rows}'
    yield "the same, with a stray quote", written(folder / "stray.csv", unclosed), ""
    with zipfile.ZipFile(folder / "files.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(texts):
            archive.writestr(f"{number}.txt", text)
    yield "zip of 100,000 files", folder / "files.zip", ""


def peak_megabytes() -> float:
    return highest(os.getpid()) / 1e6


def measure(paths: list[str], split: str) -> None:
    """Runs in a process of its own, so that the peak is this case's alone."""
    from wordheft.corpus.assembling import assemble
    from wordheft.corpus.read_options import ReadOptions
    from wordheft.corpus.reading import read
    from wordheft.errors import WordheftError
    from wordheft.files.loading import load
    from wordheft.files.sources import Upload

    assemble(load([Upload("warm-up.csv", b"id,text\n1,the ferry")]), ReadOptions())
    idle = peak_megabytes()
    reserved = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (reserved + CAP_MB * 10**6,) * 2)
    start = time.process_time()
    try:
        outcome = f"loaded {read(paths, split=split or None).texts.nbytes / 1e6:.0f} MB of text"
    except WordheftError as error:
        outcome = f"refused: {error}"
    print(json.dumps([time.process_time() - start, peak_megabytes(), peak_megabytes() - idle, outcome]))


def report(label: str, paths: list[str], split: str) -> None:
    command = [sys.executable, __file__, "--measure", "--split", split, *paths]
    seconds, peak, added, outcome = json.loads(
        subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    )
    print(f"{label:36} {seconds:7.2f} {peak:8.0f} {added:10.0f}  {outcome}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*")
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--split", default="", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        measure(arguments.paths, arguments.split)
        return
    print(f"{'':36}   CPU s  peak MB above idle  (each may allocate {CAP_MB} MB more than when idle)")
    if arguments.paths:
        report("the given corpus", arguments.paths, "")
    with tempfile.TemporaryDirectory() as folder:
        for label, path, split in cases(Path(folder)):
            report(label, [str(path)], split)


if __name__ == "__main__":
    main()
