import json
import struct
import zipfile
import zlib

import pytest
from files.builders import body, corpus_of, pdf, texts, zipped

from wordheft.files.decoding import encoding_name, guess
from wordheft.files.encoding_choices import readings, telling_line
from wordheft.files.loading import LoadedFile, load, load_settled
from wordheft.files.sources import Upload
from wordheft.progress import silent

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


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("stray", [b"\x92", b"\xe9", b"\x81"])
@pytest.mark.parametrize("text", [GERMAN, RUSSIAN, "今日はフェリーが遅れています。\n", f"{ENGLISH} Café\n"])
def test_utf8_with_a_stray_byte_keeps_its_words_and_is_called_a_guess(text, stray, name):
    line = text.replace(",", "")
    corpus = corpus_of({name: b"text\n" + line.encode() * 3 + b"x" + stray + b" " + line.encode()})
    assert "".join(texts(corpus)).count(line.strip()) == 4
    assert corpus.notes[0].startswith(f"{name}: the encoding utf-8 is only a guess, and 1 character could")


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_replacement_character_that_the_file_holds_is_no_error(name, encoding):
    corpus = corpus_of({name: "text\nThe caf\ufffd is shut for the winter\n".encode(encoding)})
    assert "caf\ufffd" in corpus.text(0)
    assert not [note for note in corpus.notes if "encoding" in note]


def test_only_the_bytes_that_do_not_fit_are_counted():
    [file] = load([Upload("a.txt", "caf\ufffd é\ufffd ".encode("utf-8-sig") * 100_000 + b"it\x92s")])
    assert file.lost == 1


def test_a_file_of_a_saved_project_is_not_refused_as_binary():
    [fresh] = load([Upload("a.log", b"\x1b[31mERROR\x1b[0m disk full\n" * 9 + b"\0")])
    saved = LoadedFile(fresh.name, fresh.entry)
    load_settled([saved], silent)
    assert fresh.reason and saved.block[saved.row].as_py().startswith("ERROR disk full\n")


def test_utf16_that_is_chosen_needs_no_byte_order_mark():
    [file] = load([Upload("a.txt", GERMAN.encode("utf-16-le"))], encoding="utf-16")
    assert (file.block[file.row].as_py(), file.lost) == (GERMAN, 0)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(GERMAN, "cp1252"), (RUSSIAN, "cp1251"), (RUSSIAN, "koi8-r"), (GERMAN * 2, "utf-16-le")],
)
def test_a_right_guess_has_no_note_though_ids_outweigh_the_prose(text, encoding):
    written = "".join(f"R{number**7:x} 2023-04-14 10:00 {text[:30]}\n" for number in range(90, 140))
    corpus = corpus_of({"a.txt": written.encode(encoding)})
    assert (texts(corpus), corpus.notes) == ([written], ())


@pytest.mark.parametrize(
    ("text", "encoding"), [(GERMAN, "utf-8"), (GERMAN, "mac-roman"), (RUSSIAN, "cp1251")]
)
def test_the_offered_readings_differ_and_one_is_right(text, encoding):
    data = f"{ENGLISH}\r\n".encode() * 50 + b"it\x92s\r\n" + text.encode(encoding)
    found = readings(telling_line(data), "iso8859-4")
    assert next(iter(found)) == "iso8859-4"
    assert len(set(found.values())) == len(found)
    assert text.startswith(found[encoding_name(encoding)]) and not found[encoding_name(encoding)].isascii()


@pytest.mark.parametrize("word", ["Müller", "Göttingen", "Händel", "über", "café", "Straße", "£5"])
def test_english_with_one_umlaut_is_windows_1252(word):
    words = ENGLISH.split()
    written = [" ".join([*words[:place], word, *words[place:]]) for place in range(0, len(words), 4)]
    assert texts(corpus_of({f"{n}.txt": text.encode("cp1252") for n, text in enumerate(written)})) == written


def test_files_with_the_same_guess_share_a_note_and_sure_ones_have_none():
    files = {f"{number}.txt": "Öl für".encode() + b"\x92" for number in range(5)}
    [note] = corpus_of(files | {"sure.txt": GERMAN, "plain.txt": ENGLISH}).notes
    assert note.startswith("“0.txt”, “1.txt”, “2.txt” and 2 more: the encoding")


@pytest.mark.parametrize(
    ("text", "misread_as"),
    [(GERMAN, "cp1252"), (GERMAN, "latin-1"), (GERMAN, "mac-roman"), ("Паром опаздывает", "cp1251")],
)
def test_doubly_encoded_text_is_mended_and_named(text, misread_as):
    corpus = corpus_of({"a.txt": "Schön.\n" + text.encode().decode(misread_as)})
    assert texts(corpus) == ["Schön.\n" + text]
    assert corpus.notes[0].startswith("a.txt: mended 1 line with garbled letters")


def test_windows_signs_that_became_control_codes_are_mended():
    assert texts(corpus_of({"a.txt": "Milo\x9a said \x93no\x94"})) == ["Miloš said “no”"]


@pytest.mark.parametrize("code_page", [1252, 1251])
@pytest.mark.parametrize("text", [GERMAN.strip(), RUSSIAN.strip(), "She said “no” to the café."])
def test_utf8_that_a_script_wrote_into_rtf_is_read(text, code_page):
    assert texts(corpus_of({"a.rtf": f"{{\\rtf1\\ansi\\ansicpg{code_page} {text}\\par}}".encode()})) == [text]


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


@pytest.mark.parametrize(
    "declaration",
    [
        '<meta http-equiv=Content-Type content="text/html; charset=macintosh">',
        "<META CHARSET='Macintosh'>",
        '<?xml version="1.0" encoding="MacRoman"?>',
    ],
)
def test_a_page_from_a_mac_is_read_as_it_declares(declaration):
    corpus = corpus_of({"a.htm": f"{declaration}<p>The café is shut".encode("mac-roman")})
    assert (texts(corpus), corpus.notes) == (["The café is shut"], ())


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
