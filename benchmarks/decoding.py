"""How often a file is decoded rightly, and how sure the detector is when it is wrong.

    python benchmarks/decoding.py FOLDER

FOLDER holds UTF-8 texts whose names end in a language code, such as udhr_de.txt.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import chardet

from wordheft.files.loading import load
from wordheft.files.sources import Upload

LEGACY = {
    "ar": ["cp1256"], "de": ["cp1252"], "fr": ["cp1252"], "ja": ["cp932", "euc-jp"], "ko": ["cp949"],
    "ru": ["cp1251", "koi8-r", "cp866"], "th": ["cp874"], "tr": ["cp1254"], "zh": ["gb18030"],
}  # fmt: skip
ACCENTED = ["Müller", "Zürich", "café", "naïve", "Händel", "São", "Straße", "señor"]


def cases(folder: Path) -> Iterator[tuple[str, bytes, str]]:
    """Each file's kind, its bytes and its true encoding."""
    chance = random.Random(1)
    for path in sorted(folder.glob("*.txt")):
        language, whole = path.stem[-2:], path.read_text(encoding="utf-8")
        for length in (60, 300, 3000) * 10:
            start = chance.randrange(max(len(whole) - length, 1))
            text, cut = whole[start : start + length], chance.randrange(length)
            yield "UTF-8", text.encode(), "utf-8"
            for encoding in LEGACY.get(language, ()):
                yield "an older encoding", text.encode(encoding, "ignore"), encoding
            if language == "en":
                accented = f"{text[:cut]} {chance.choice(ACCENTED)} {text[cut:]}"
                yield "English in Windows-1252 with one accent", accented.encode("cp1252", "ignore"), "cp1252"
            elif not text.isascii():
                stray = text[:cut].encode() + chance.choice([b"\x92", b"\xe9", b"\xff"]) + text[cut:].encode()
                yield "UTF-8 with a BOM and a stray byte", b"\xef\xbb\xbf" + stray, "utf-8"
                where = "Western European" if LEGACY.get(language) == ["cp1252"] else "other"
                yield f"UTF-8 with a stray byte, {where}", stray, "utf-8"


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    outcomes: dict[str, list[str]] = defaultdict(list)
    surest_mistake = 0.0
    for kind, data, encoding in cases(parser.parse_args().folder):
        [file] = load([Upload("a.txt", data)])
        text = file.block[file.row].as_py() if file.block else ""
        # A stray byte may cost the word that it stands in.
        if (words(data.decode(encoding, "ignore")) - words(text)).total() <= ("stray" in kind):
            outcomes[kind].append("right")
        else:
            outcomes[kind].append("noted" if file.is_encoding_unsure or file.reason else "silent")
            confidence = chardet.detect(data)["confidence"]
            surest_mistake = max(surest_mistake, confidence)
    print(f"{'':42} right  wrong, with a note  wrong, in silence")
    for kind, found in outcomes.items():
        print(f"{kind:42} {found.count('right'):5} {found.count('noted'):19} {found.count('silent'):18}")
    print(f"The highest confidence in a wrong answer was {surest_mistake:.2f}.")


if __name__ == "__main__":
    main()
