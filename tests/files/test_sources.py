import zipfile

import pytest
from files.builders import body, corpus_of, pdf, texts, word_file, zipped
from hypothesis import given
from hypothesis import strategies as st

from wordheft.corpus.assembling import assemble
from wordheft.corpus.read_options import ReadOptions
from wordheft.corpus.reading import read
from wordheft.errors import WordheftError
from wordheft.files.encoding_choices import COMMON_ENCODINGS
from wordheft.files.formats import ENDINGS
from wordheft.files.loading import load, with_encoding
from wordheft.files.sources import Upload

GERMAN = "Die Fähre kommt spät, und der Bürgermeister prüft „die Größe“ der Brücke.\n"


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def test_a_folder_may_mix_encodings(tmp_path):
    encodings = ("cp1252", "utf-16", "utf-16-le", "utf-8", "utf-8-sig")
    corpus = read(
        write(tmp_path, {f"{n}.txt": GERMAN.replace("\n", "\r\n").encode(e) for n, e in enumerate(encodings)})
    )
    assert texts(corpus) == [GERMAN] * 5
    assert [file.encoding for file in corpus.files] == [
        "windows-1252",
        "utf-16",
        "utf-16-le",
        "utf-8",
        "utf-8",
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ferry wall " * 46_000 + "ö", "utf-8"),
        ("Die Fähre kommt", "cp1252"),
        ("EU\x1eBürger", "cp1252"),
        ("plain words", "ascii"),
        ("Паром сегодня опаздывает, и начальник порта проверяет мост.", "koi8-r"),
        ("今日はフェリーが遅れているので、港長が橋を調べています。", "cp932"),
    ],
    ids=lambda value: value[:12],
)
def test_the_encoding_is_detected(text, encoding):
    corpus = corpus_of({"a.txt": text.encode(encoding)})
    assert texts(corpus) == [text]
    assert corpus.files[0].encoding in COMMON_ENCODINGS


def test_an_encoding_can_be_set_for_all_files_or_one():
    data = "año".encode("cp850")
    upload = Upload("all.zip", zipped({"a.txt": data, "b.txt": data}))
    first, second = load([upload], encoding="UTF8", encodings={"b.txt": "cp850"})
    assert "a.txt: 1 character could not be read as utf-8" in assemble([first], ReadOptions()).notes[0]
    assert texts(assemble([with_encoding(first, "cp850"), second], ReadOptions())) == ["año", "año"]
    with pytest.raises(WordheftError, match="“zlib” is not a known encoding"):
        load([upload], encoding="zlib")


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_file_cut_off_inside_a_character_keeps_the_rest(name):
    corpus = corpus_of({name: ("text\n" + "die Fähre\n" * 9 + "spä").encode()[:-1]})
    assert "".join(texts(corpus)).count("Fähre") == 9
    assert "1 character could not be read" in corpus.notes[0]


def test_clutter_is_ignored_and_endings_match_in_any_case(tmp_path):
    files = {
        "REPORT.TXT": "ferry",
        "__MACOSX/._x.txt": "x",
        "._x.txt": "x",
        ".DS_Store": "x",
        "~$a.docx": "x",
    }
    for corpus in (corpus_of({"MAC.ZIP": zipped(files)}), read(write(tmp_path, files))):
        assert (corpus.documents, corpus.skipped) == (("REPORT.TXT",), ())


def test_a_zip_from_a_mac_keeps_the_accents_of_its_names():
    data = zipped({"Fa??hre.txt": "ferry"}).replace(b"??", "\u0308".encode())
    assert corpus_of({"mac.zip": data}).documents == ("Fähre.txt",)


def test_subfolders_tell_files_apart_and_become_a_label(tmp_path):
    files = {"2024/minutes.txt": "wall", "2023/minutes.txt": "ferry", "2023/10.txt": "b", "2023/9.txt": "a"}
    for corpus in (corpus_of({"all.zip": zipped(files)}), read(write(tmp_path, files))):
        assert corpus.documents == ("2023/9.txt", "2023/10.txt", "2023/minutes.txt", "2024/minutes.txt")
        assert list(corpus.metadata["folder"]) == ["2023", "2023", "2023", "2024"]
    assert read([tmp_path / "2023", tmp_path / "2024"], group_by="folder").documents == ("2023", "2024")


def test_two_uploads_of_one_name_are_two_documents():
    files = load([Upload("minutes.txt", b"ferry"), Upload("minutes.txt", b"wall")])
    files += load([Upload("minutes.txt", b"gate")], already=files)
    assert assemble(files, ReadOptions()).documents == ("minutes.txt", "minutes.txt (2)", "minutes.txt (3)")
    assert texts(assemble([files[0], files[2]], ReadOptions())) == ["ferry", "gate"]


def test_assembling_copies_no_text():
    files = load([Upload(f"{number}.txt", b"ferry") for number in range(50)])
    first, second = (assemble(files, ReadOptions()).texts for _ in range(2))
    assert first.num_chunks == 1
    assert first.chunk(0).buffers()[2].address == second.chunk(0).buffers()[2].address


PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(40)
BAD_FILES = {
    "empty.txt": (b"", "it is empty"),
    "blank.txt": (b"\xef\xbb\xbf \r\n", "it is empty"),
    "photo.png": (PICTURE, "it is a picture"),
    "photo.txt": (PICTURE, "does not hold text"),
    "data.xyz": (b"ferry", "ending .xyz is unknown"),
    "old.doc": (b"x", "save it as DOCX"),
    "scan.pdf": (pdf([]), "may be a scan"),
    "locked.pdf": (pdf(body("The ferry"), locked=True), "locked with a password"),
    "damaged.pdf": (b"%PDF-1.4 ferry", "damaged"),
    "damaged.docx": (word_file("ferry")[:900], "damaged"),
    "locked.xlsx": (b"\xd0\xcf\x11\xe0" + bytes(40), "has a password"),
    "damaged.zip": (b"PK ferry", "damaged or not a zip"),
    "none.zip": (zipped({}), "empty zip"),
    "broken.jsonl": (b'{"text": "a"}\n{"text": }\n', "broken on line 2"),
    "cut.json": (b'[{"text": "a"},', "stops before the closing bracket"),
    "header.csv": (b"id,text\n", "no rows below its header"),
    "numbers.csv": (b"a,b\n1,2\n", "no text under “a”, “b”"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_skipped_with_its_reason_and_the_rest_loads(name):
    data, reason = BAD_FILES[name]
    corpus = corpus_of({"a.txt": "ferry", name: data, "z.txt": "wall"})
    assert corpus.documents == ("a.txt", "z.txt")
    assert texts(corpus) == ["ferry", "wall"]
    [skipped] = corpus.skipped
    assert skipped.name == name
    assert reason in skipped.reason


def test_an_archive_inside_an_archive_is_listed_but_a_zip_in_a_folder_is_opened(tmp_path):
    corpus = read(
        write(tmp_path, {"outer.zip": zipped({"a.txt": "ferry", "inner.zip": zipped({"b.txt": "wall"})})})
    )
    assert corpus.documents == ("outer.zip/a.txt",)
    assert corpus.skipped[0].name == "outer.zip/inner.zip"
    assert "inside an archive" in corpus.skipped[0].reason


def test_with_nothing_left_the_error_lists_the_reasons(tmp_path):
    with pytest.raises(WordheftError, match=r"a\.txt \(it is empty\), b\.png \(it is a picture\)"):
        corpus_of({"a.txt": "", "b.png": PICTURE})
    with pytest.raises(WordheftError, match="unusual method"):
        corpus_of({"a.zip": zipped({"a.txt": "ferry"}, zipfile.ZIP_BZIP2)})
    with pytest.raises(WordheftError, match="no files to read"):
        read(tmp_path)
    with pytest.raises(WordheftError, match="no file or folder"):
        read(tmp_path / "missing")


def test_names_stay_as_typed():
    names = ("![x](x.png).txt", "<b>x</b>.txt", "=1+1.txt")
    corpus = corpus_of(dict.fromkeys(names, "ferry"))
    assert corpus.documents == names
    assert "folder" not in corpus.metadata


def test_progress_rises_to_one():
    shares = []
    load([Upload(f"{n}.txt", b"ferry") for n in range(4)], progress=lambda share, step: shares.append(share))
    assert shares == [0, 0.25, 0.5, 0.75, 1]


@given(st.sampled_from(ENDINGS), st.one_of(st.binary(), st.text('ab ,;\t"\n[]{}:<>1').map(str.encode)))
def test_no_file_sinks_the_rest(ending, data):
    assert corpus_of({"good.txt": "ferry", f"odd{ending}": data}).text(0) == "ferry"
