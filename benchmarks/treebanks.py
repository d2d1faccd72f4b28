"""The treebanks of Universal Dependencies, and which of their sentences are for fitting."""

import gzip
from pathlib import Path
from typing import NamedTuple

_TREEBANKS = {
    "en": "English EWT",
    "de": "German GSD",
    "fr": "French GSD",
    "es": "Spanish GSD",
    "pt": "Portuguese Bosque",
    "pl": "Polish PUD",
    "it": "Italian PUD",
    "nl": "Dutch Alpino",
    "ru": "Russian GSD",
}
LANGUAGES = tuple(_TREEBANKS)


def credit(language: str) -> str:
    licence = "CC BY-SA 3.0" if language == "it" else "CC BY-SA 4.0"
    name = f"the Universal Dependencies treebank {_TREEBANKS[language]}"
    return f"{name}, labelled by its contributors ({licence})"


class Word(NamedTuple):
    """As it is written. A contraction such as "del" has the labels of its first part."""

    form: str
    word_class: str
    features: str
    relation: str
    # Where it starts in the sentence's text.
    offset: int
    # The place in the sentence of the word that it depends on, or -1.
    head: int


class Sentence(NamedTuple):
    text: str
    words: list[Word]


def sentences(folder: Path, language: str, held_out: bool) -> list[Sentence]:
    """The test file is held out. Where it is the only one, its second, fourth, sixth… sentences are."""
    (test,) = folder.glob(f"{language}_*-test.conllu.gz")
    dev = test.with_name(test.name.replace("-test", "-dev"))
    return _read(test if held_out else dev) if dev.is_file() else _read(test)[held_out::2]


def _read(path):
    blocks = gzip.decompress(path.read_bytes()).decode("utf-8").strip().split("\n\n")
    return [_sentence(block.split("\n")) for block in blocks]


def _sentence(lines):
    text = next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    by_number = {row[0]: row for row in rows}
    words, offset, place_of = [], 0, {0: -1}
    for number, form, *_ in rows:
        first, _, last = number.partition("-")
        if "." in number or int(first) in place_of:
            continue
        labels, offset = by_number[first], text.index(form, offset)
        place_of |= dict.fromkeys(range(int(first), int(last or first) + 1), len(words))
        words.append(Word(form, labels[3], labels[5], labels[7], offset, int(labels[6])))
        offset += len(form)
    return Sentence(text, [word._replace(head=place_of[word.head]) for word in words])
