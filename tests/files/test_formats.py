"""What holds for any format: the advice on a file that is not read, and Project Gutenberg's licence."""

import pytest
from files.builders import corpus_of, texts, zipped


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("NOTES", "The weir is closed.", "rename it to end in .txt"),
        ("notes.old", "[Monday] Café shut.".encode("utf-16"), "rename it to end in .txt"),
        ("Inbox.bak", "From a Tue May 13 09:10:00 2025\nFrom: a\nTo: b\nSubject: c\n\nEels.", "end in .mbox"),
        ("survey.sav", b"$FL2\x00\x00\x02", "in the program that made it"),
        ("paper.tex", "\\documentclass{article}", "in the program that made it"),
        ("work.ipynb", '{"cells": []}', "in the program that made it"),
        ("diary.ics", "BEGIN:VCALENDAR", "in the program that made it"),
        ("letter.doc", b"\xd0\xcf\x11\xe0", "save it as DOCX"),
        ("letter.msg", b"\xd0\xcf\x11\xe0", "as EML"),
    ],
)
def test_only_plain_text_is_to_be_renamed(name, data, advice):
    reason = corpus_of({name: data, "a.txt": "eels"}).skipped[0].reason
    assert advice in reason and (".txt" in reason) == (".txt" in advice)


STORY = "The ferryman slept.\n\nThe river rose."
HEADER = "The Project Gutenberg eBook of The Ferry\n\nRelease date: 2001\n\n"
START = "*** START OF THE PROJECT GUTENBERG EBOOK THE\nFERRY ***\n\n"
LICENCE = "\n\n***END OF THE PROJECT GUTENBERG EBOOK THE FERRY***\n\nDonations are welcome.\n"
BOOK = HEADER + START + STORY + LICENCE


def page(text):
    return "".join(f"<p>{paragraph}</p>" for paragraph in text.split("\n\n"))


EPUB = {
    "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
    "book.opf": '<package><item id="a" href="a.html"/><item id="b" href="b.html"/>'
    '<itemref idref="a"/><itemref idref="b"/></package>',
    "a.html": page(HEADER + START + STORY),
    "b.html": page(LICENCE),
}
BOOKS = {
    "windows.txt": BOOK.replace("\n", "\r\n"),
    "mac.txt": BOOK.replace("\n", "\r"),
    "older.txt": f"{HEADER}{START}{STORY}\n\nEnd of Project Gutenberg's The Ferry{LICENCE}",
    "cut-short.txt": START + STORY,
    "book.html": page(BOOK),
    "book.epub": zipped(EPUB),
}


@pytest.mark.parametrize("name", BOOKS)
def test_a_gutenberg_book_comes_without_its_licence(name):
    assert texts(corpus_of({name: BOOKS[name]})) == [STORY]


def test_every_book_in_one_file_counts():
    assert texts(corpus_of({"a.txt": BOOK * 2})) == [f"{STORY}\n\n{STORY}"]


@pytest.mark.parametrize("text", ["Project Gutenberg began in 1971.", "On old books. " * 30 + f"\n{START}"])
def test_a_text_about_the_project_stays_whole(text):
    assert texts(corpus_of({"a.txt": text})) == [text]
