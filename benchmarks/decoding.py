"""How often a file is read rightly, and how often the note about an unsure guess is missing or needless.

    python benchmarks/decoding.py FOLDER...

The folders hold UTF-8 texts whose names end in a language code, such as udhr_de.txt, and Universal
Dependencies treebanks whose names start with one, such as de_gsd-ud-test.conllu.gz.
"""

import argparse
import gzip
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from wordheft.files import decoding
from wordheft.files.loading import load
from wordheft.files.sources import Upload

WESTERN = ("de", "en", "es", "fr", "it", "nl", "pt")
OLDER = {
    "ar": ["cp1256"], "ja": ["cp932", "euc-jp"], "ko": ["cp949"], "pl": ["cp1250", "iso8859-2"],
    "ru": ["cp1251", "koi8-r", "cp866"], "th": ["cp874"], "tr": ["cp1254"], "zh": ["gb18030"],
}  # fmt: skip
ACCENTED = ["Müller", "Zürich", "café", "naïve", "Händel", "São", "Straße", "señor", "it’s", "“so”", "£5"]
OUTCOMES = ("right", "right, noted", "wrong, noted", "wrong, silent")


def languages(folders: list[Path]) -> Iterator[tuple[str, str]]:
    for path in sorted(path for folder in folders for path in folder.iterdir()):
        if path.suffix == ".txt":
            yield path.stem[-2:], path.read_text(encoding="utf-8")
        elif path.name.endswith("test.conllu.gz"):
            sentences = re.findall(r"^# text = (.*)", gzip.decompress(path.read_bytes()).decode(), re.M)
            yield path.name[:2], "\n".join(sentences)


def passages(whole: str, chance: random.Random) -> Iterator[str]:
    for length in (15, 60, 300, 3000) * 8:
        start = chance.randrange(max(len(whole) - length, 1))
        yield whole[start : start + length]
    for rows in (10, 300) * 4:  # like a table: a few words among ids and dates
        lines = chance.choices(whole.splitlines(), k=rows)
        yield "".join(f"R{chance.getrandbits(40):x} 2023-04-14 10:00 {line[:40]}\n" for line in lines)


def cases(folders: list[Path]) -> Iterator[tuple[str, bytes, str]]:
    """Each file's kind, its bytes and its true encoding. Files of ASCII alone are left out."""
    chance = random.Random(1)
    for language, whole in languages(folders):
        for text in passages(whole, chance):
            cut = chance.randrange(len(text))
            if language == "en":
                text = f"{text[:cut]} {chance.choice(ACCENTED)} {text[cut:]}"
            if text.isascii():
                continue
            yield "UTF-8", text.encode(), "utf-8"
            if language in WESTERN:
                yield "Windows-1252", text.encode("cp1252", "ignore"), "cp1252"
                kind = "Mac Roman, English with one accent" if language == "en" else "Mac Roman"
                yield kind, text.encode("mac-roman", "ignore"), "mac-roman"
            for encoding in OLDER.get(language, ()):
                yield "Another older encoding", text.encode(encoding, "ignore"), encoding
            stray = text[:cut].encode() + chance.choice([b"\x92", b"\xe9", b"\xff"]) + text[cut:].encode()
            yield "UTF-8 with a BOM and a stray byte", b"\xef\xbb\xbf" + stray, "utf-8"
            yield f"UTF-8 with a stray byte, {'Western' if language in WESTERN else 'other'}", stray, "utf-8"


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text))


def outcome(kind: str, data: bytes, encoding: str) -> str:
    [file] = load([Upload("a.txt", data)])
    text = file.block[file.row].as_py() if file.block else ""
    is_noted = bool(file.unsure_line or file.reason)
    # A stray byte may cost the word that it stands in.
    if (words(data.decode(encoding, "ignore")) - words(text)).total() <= ("stray" in kind):
        return "right, noted" if is_noted else "right"
    return "wrong, noted" if is_noted else "wrong, silent"


def show(rows: dict[str, Counter[str]]) -> None:
    print(f"{'':36}", *(f"{name:>14}" for name in OUTCOMES))
    for label, found in rows.items():
        print(f"{label:36}", *(f"{found[name]:14}" for name in OUTCOMES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    files = list(cases(parser.parse_args().folders))
    by_kind: dict[str, Counter[str]] = defaultdict(Counter)
    for case in files:
        by_kind[case[0]][outcome(*case)] += 1
    show(dict(sorted(by_kind.items())))
    by_threshold = {}
    for threshold in (0, 0.05, 0.1, 0.2, 0.3, 0.6):
        with patch.object(decoding, "_SURE", threshold):
            older = (case for case in files if case[2] != "utf-8")
            by_threshold[f"Older encodings, sure from {threshold}"] = Counter(outcome(*c) for c in older)
    show(by_threshold)


if __name__ == "__main__":
    main()
