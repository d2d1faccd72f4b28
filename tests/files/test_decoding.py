import json
import struct
import zipfile
import zlib

import pytest
from files.builders import body, corpus_of, pdf, texts, zipped

from wordheft.files.decoding import encoding_name, guess

GERMAN = "Die Tür der Küche klemmt, und für den Käse fehlt das Öl. Der Bürgermeister prüft die Brücke.\n"
RUSSIAN = "Паром сегодня опаздывает, и начальник порта проверяет мост у старой пристани.\n"
ENGLISH = (
    "The council met on Monday to hear the report of the harbour master, who said that the wall had been "
    "leaking since the storm and that nobody had been asked to look at it before the end of the winter."
)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(GERMAN, "utf-8"), (GERMAN, "utf-16"), (RUSSIAN, "koi8-r"), (RUSSIAN, "cp1251"), (ENGLISH, "ascii")],
)
def test_the_encoding_is_detected(text, encoding):
    assert guess(f"1+1 {text}".encode(encoding)).encoding == encoding_name(encoding)


def test_mac_roman_is_read_rightly():
    assert texts(corpus_of({"a.txt": GERMAN.encode("mac-roman")})) == [GERMAN]


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("text", [GERMAN, RUSSIAN])
def test_a_stray_byte_after_a_bom_costs_one_character(name, text):
    line = text.replace(",", "")
    corpus = corpus_of({name: b"\xef\xbb\xbftext\n" + line.encode() + b"it\x92s\n" + line.encode()})
    assert "".join(texts(corpus)).count(line.strip()) == 2
    assert corpus.notes[0].startswith(f"{name}: 1 character could not be read as utf-8")


@pytest.mark.parametrize("text", [GERMAN, RUSSIAN, "今日はフェリーが遅れています。"])
def test_a_stray_byte_without_a_bom_is_never_misread_in_silence(text):
    corpus = corpus_of({"a.txt": text.encode() * 5 + b"\xe9 " + text.encode()})
    assert any(f"{corpus.files[0].encoding} is only a guess" in note for note in corpus.notes)


@pytest.mark.parametrize("stray", [b"\x92", b"\xe9", b"\x81"])
@pytest.mark.parametrize(
    "text", [GERMAN, "L’été, la forêt près du château était fermée à cause des élèves.\n"]
)
def test_western_text_with_a_stray_byte_keeps_its_other_lines(text, stray):
    [read] = texts(corpus_of({"a.txt": text.encode() * 3 + b"x" + stray + b" " + text.encode()}))
    assert read.count(text) >= 3


@pytest.mark.parametrize("word", ["Müller", "Göttingen", "Händel", "über", "café", "Straße", "£5"])
def test_english_with_one_umlaut_is_windows_1252(word):
    words = ENGLISH.split()
    written = [" ".join([*words[:place], word, *words[place:]]) for place in range(0, len(words), 4)]
    assert texts(corpus_of({f"{n}.txt": text.encode("cp1252") for n, text in enumerate(written)})) == written


def test_files_with_the_same_guess_share_a_note_and_sure_ones_have_none():
    files = {f"{number}.txt": "Öl".encode("cp1252") for number in range(5)}
    [note] = corpus_of(files | {"sure.txt": GERMAN, "plain.txt": ENGLISH}).notes
    assert note.startswith("“0.txt”, “1.txt”, “2.txt” and 2 more: the encoding")


@pytest.mark.parametrize(
    ("text", "misread_as"),
    [(GERMAN, "cp1252"), (GERMAN, "latin-1"), (GERMAN, "mac-roman"), ("Паром опаздывает", "cp1251")],
)
def test_doubly_encoded_text_is_mended_and_named(text, misread_as):
    corpus = corpus_of({"a.txt": "Schön.\n" + text.encode().decode(misread_as)})
    assert texts(corpus) == ["Schön.\n" + text]
    assert corpus.notes[0].startswith("a.txt: mended 1 line of doubly encoded text")


def test_doubly_encoded_cells_and_headers_are_mended():
    rows = [{"Größe": "groß", "content": GERMAN.strip() + " 😀"}]
    garbled = json.dumps(json.loads(json.dumps(rows, ensure_ascii=False).encode().decode("latin-1")))
    corpus = corpus_of({"a.json": garbled})
    assert (texts(corpus), list(corpus.metadata["Größe"])) == ([rows[0]["content"]], ["groß"])


def test_mending_keeps_the_pages():
    corpus = corpus_of({"a.pdf": pdf(body("KÃ¼che KÃ¼che TÃ¼r."), body("Keller."))})
    start = corpus.text(0).index("Keller")
    assert corpus.text(0).startswith("Küche Küche Tür")
    assert [corpus.page_at(0, start - 1), corpus.page_at(0, start)] == [1, 2]


@pytest.mark.parametrize(
    "text", ["«CAFÉ» et l’été…", "„Fuß“ und Maß…", "Він її бачив", "ÚŽAS, vášeň", "√2 ≈ 1.4"]
)
def test_sound_text_is_left_alone(text):
    corpus = corpus_of({"a.txt": text})
    assert (texts(corpus), corpus.notes) == ([text], ())


@pytest.mark.parametrize("name", ["run.txt", "run.log"])
def test_a_log_is_read_without_its_colour_codes(name):
    log = "\x1b[1;31mERROR\x1b[0m disk full\n\x1b[32mok\x1b(B\x1b[m\x1b[K ferry \x1b]0;title\x07left\n"
    assert texts(corpus_of({name: log})) == ["ERROR disk full\nok ferry left\n"]


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("iso-8859-5", "Паром"), ("iso-8859-15", "œuvre"), ("iso-8859-7", "Άλφα"), ("shift_jis", "議事録")],
)
def test_a_page_is_read_in_the_encoding_that_it_declares(encoding, word):
    assert texts(corpus_of({"a.html": f'<meta charset="{encoding}"><p>{word}'.encode(encoding)})) == [word]


def zip_named(*names):
    """Names as bytes, with no flag to say what they are."""
    stand_ins = {name: chr(65 + number) * len(name) for number, name in enumerate(names)}
    data = zipped(dict.fromkeys(stand_ins.values(), "ferry"), zipfile.ZIP_STORED)
    for name, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), name)
    return data


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp932", ["議事録表.txt"]),
        ("cp932", ["ソフト/報告書.txt", "資料.txt"]),
        ("cp866", ["Протокол.txt"]),
        ("cp850", ["Protokoll März.txt", "Übersicht.txt"]),
        ("cp852", ["Zápis z jednání.txt"]),
        ("gbk", ["会议记录.txt"]),
        ("cp949", ["회의록.txt"]),
    ],
)
def test_names_in_a_zip_from_windows(encoding, names):
    corpus = corpus_of({"a.zip": zip_named(*(name.encode(encoding) for name in names))})
    assert set(corpus.documents) == set(names)


def test_a_name_too_short_to_tell_still_loads():
    assert texts(corpus_of({"a.zip": zip_named("表.txt".encode("cp932"))})) == ["ferry"]


def test_a_zip_that_repeats_a_name_in_unicode_is_believed():
    member, name = zipfile.ZipInfo("_.txt"), "表.txt".encode()
    member.extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zlib.crc32(b"_.txt")) + name
    assert corpus_of({"a.zip": zipped({member: "ferry"})}).documents == ("表.txt",)
