import struct
import zipfile

import pytest
from files.builders import corpus_of, saved, word_file, workbook, zipped

from wordheft.corpus.assembling import assemble
from wordheft.corpus.corpus import Corpus
from wordheft.corpus.read_options import ReadOptions
from wordheft.errors import WordheftError
from wordheft.files import limits
from wordheft.files.loading import load
from wordheft.files.sources import Upload


@pytest.fixture
def one_megabyte(monkeypatch):
    monkeypatch.setenv("WORDHEFT_MAX_TEXT_MB", "1")


def declaring(data, name, size):
    """The zip with a false size for one member in its directory."""
    entry = data.rindex(name.encode()) - 46
    return data[: entry + 24] + struct.pack("<I", size) + data[entry + 28 :]


def test_the_limits_are_a_gigabyte_and_a_million_documents():
    with pytest.raises(WordheftError, match="limit of 1 GB"):
        corpus_of({"a.zip": declaring(zipped({"a.txt": "ferry"}), "a.txt", 1_000_000_001)})
    limits.check_documents(1_000_000)
    with pytest.raises(WordheftError, match="limit of 1,000,000 documents"):
        limits.check_documents(1_000_001)


@pytest.mark.parametrize(
    "files",
    [
        {"a.zip": zipped({"a.txt": "ferry " * 100_000, "b.txt": "ferry " * 100_000})},
        {"a.docx": word_file("ferry " * 200_000)},
        {"a.xlsx": saved(workbook(Data=[[f"{n} " + "ferry " * 5000] for n in range(40)]))},
    ],
    ids=["zip", "docx", "xlsx"],
)
def test_too_much_is_refused_before_anything_is_unpacked(files, one_megabyte, monkeypatch):
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(WordheftError, match=r"limit of 1 MB.*WORDHEFT_MAX_TEXT_MB"):
        corpus_of(files)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.zip", declaring(zipped({"a.txt": "ferry " * 500_000}), "a.txt", 10)),
        ("a.docx", declaring(word_file("ferry " * 500_000), "word/document.xml", 10)),
        ("a.xlsx", declaring(saved(workbook(Data=[["text"], ["ferry"]])), "xl/worksheets/sheet1.xml", 10)),
    ],
    ids=["zip", "docx", "xlsx"],
)
def test_a_declared_size_is_not_trusted(name, data, one_megabyte):
    corpus = corpus_of({name: data, "good.txt": "wall"})
    assert corpus.documents == ("good.txt",)
    assert "damaged" in corpus.skipped[0].reason


def test_text_counts_as_it_is_after_decoding(one_megabyte):
    with pytest.raises(WordheftError, match="limit of 1 MB"):
        load([Upload("a.txt", "паром ".encode("cp1251") * 110_000)], encoding="cp1251")


def test_what_is_loaded_counts_and_stays(one_megabyte):
    upload = Upload("a.txt", b"ferry " * 100_000)
    files = load([upload])
    with pytest.raises(WordheftError, match="limit of 1 MB"):
        load([upload], already=files)
    assert assemble(files, ReadOptions()).text(0) == upload.data.decode()


@pytest.mark.parametrize(
    "make",
    [
        lambda n: corpus_of({"a.csv": "text\n" + "ferry\n" * n}),
        lambda n: corpus_of({"a.jsonl": '{"text": "ferry"}\n' * n}),
        lambda n: corpus_of({"a.zip": zipped({f"{i}.txt": "ferry" for i in range(n)})}),
        lambda n: corpus_of({"a.txt": "ferry " * n}, split=1),
        lambda n: corpus_of({"a.txt": "ferry\n\n" * n}, split="paragraphs"),
        lambda n: Corpus.from_texts(["ferry"] * n),
    ],
    ids=["rows", "records", "files", "runs", "paragraphs", "texts"],
)
def test_too_many_documents_are_refused(make, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENTS", 5)
    assert len(make(5)) == 5
    with pytest.raises(WordheftError, match="limit of 5 documents"):
        make(6)


def test_a_sheet_whose_cells_are_scattered_is_skipped():
    book = workbook(Data=[["text"], ["ferry"]])
    for place in range(3, 3000):
        book["Data"].cell(place, place, "x")
    with pytest.raises(WordheftError, match="spans too many cells"):
        corpus_of({"a.xlsx": saved(book)})


def test_a_wrong_setting_is_named(monkeypatch):
    monkeypatch.setenv("WORDHEFT_MAX_TEXT_MB", "lots")
    with pytest.raises(WordheftError, match="WORDHEFT_MAX_TEXT_MB is “lots”"):
        corpus_of({"a.txt": "ferry"})


def test_a_zip_of_too_many_files_is_refused_before_it_is_listed(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENTS", 5)
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 2)  # so that six files need Zip64
    data = zipped({f"{number}.txt": "ferry" for number in range(6)})
    monkeypatch.delattr(zipfile.ZipFile, "infolist")
    with pytest.raises(WordheftError, match="limit of 5 documents"):
        corpus_of({"a.zip": data})
