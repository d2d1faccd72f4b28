"""One project with every kind of decision, taken through every output."""

import base64
import csv
import io
import json
import shlex
import sys
import zlib
from dataclasses import replace
from xml.etree import ElementTree

import lxml.html
import openpyxl
import pytest

from wordheft.cli import main
from wordheft.ranking.decisions import Mark

COUNTS = {
    "a": {"ferry": 9, "gull": 8, "anchor": 7, "rope": 6, "mast": 5, "sail": 4, "tide": 1},
    "b": {"apple": 6, "pear": 5, "plum": 4, "tide": 1},
    "c": {"wage": 6, "ferry": 5, "union": 4, "strike": 3, "rota": 2},
    "d": {"frost": 4, "snow": 3},
}
TEXTS = {name: " ".join(f"{word} " * count for word, count in own.items()) for name, own in COUNTS.items()}
MARKS = [
    ("a", "ferry", False),
    ("a", "gull", True, "=1+1"),
    ("a", "tide", True),
    ("a", "<b>sea</b>", True, "", True),
    ("b", "pear", True),
    ("d", "<b>sea</b>", True, "", True),
]
# Of five places.
LISTS = {
    "a": ["=1+1", "anchor", "rope", "tide", "<b>sea</b>"],
    "b": ["pear"],
    "c": ["wage", "union", "strike", "ferry", "rota"],
    "d": ["<b>sea</b>"],
}
SUMMARY = "6 decisions in 3 documents: 2 kept, 1 rejected, 1 renamed and 2 added. 2 lists were finished"


def decide(app, marks, done=()):
    corpus = app.session.counts.corpus
    keys = {name: corpus.key(place) for place, name in enumerate(corpus.documents)}
    stored = tuple(Mark(keys[name], *rest) for name, *rest in marks)
    app.session.change("", lambda project: replace(project, marks=stored, done=tuple(map(keys.get, done))))
    return app.run()


@pytest.fixture
def undecided(app):
    rows = "".join(f"{name},{'coast' if name < 'c' else 'town'},{text}\n" for name, text in TEXTS.items())
    app.upload({"notes.csv": f"id,place,text\n{rows}"})
    app.session.look(top=5, document="a")
    app.session.change("", lambda project: project.with_report(sliders=("idf_weight",), has_passages=True))
    return app.go("share")


@pytest.fixture
def decided(undecided):
    return decide(undecided, MARKS, done="bd")


@pytest.fixture
def command(decided, tmp_path, monkeypatch, capsys):
    """Runs a command line beside the saved project."""
    (tmp_path / "notes.wordheft").write_bytes(decided.download("Save project"))
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", shlex.split(line))
        capsys.readouterr()
        main()
        return capsys.readouterr()

    return run


def rows(data):
    return list(csv.DictReader(io.StringIO(data if isinstance(data, str) else data.decode("utf-8-sig"))))


def by_document(records):
    lists = {}
    for record in records:
        lists.setdefault(record["document"], []).append(record["term"])
    return lists


def guarded(lists):
    """As a CSV has them, so that a spreadsheet runs nothing."""
    return {name: [word.replace("=", "'=") for word in words] for name, words in lists.items()}


def tags_in(workbook):
    cells = list(openpyxl.load_workbook(io.BytesIO(workbook)).active.iter_rows(min_row=2))
    assert {row[-1].data_type for row in cells} == {"s"}
    return {row[0].value: row[-1].value.split("; ") for row in cells}


def drawn(svg):
    return [line.strip() for line in ElementTree.fromstring(svg).itertext()]


def code(app):
    return [each.value for each in app.test.code]


def check_report(html):
    page = lxml.html.fromstring(html)
    packed = json.loads(page.xpath("string(//script[@type])"))["subjects"]
    subjects = [json.loads(zlib.decompress(base64.b64decode(each))) for each in packed]
    frames = {
        name: [lxml.html.fromstring(frame).xpath("//@data-key") for frame in subject["list"]]
        for name, subject in zip(LISTS, subjects, strict=True)
    }
    assert {name: each[0] for name, each in frames.items()} == LISTS
    assert len(frames["a"]) > 50
    assert all(set(words) == set(LISTS["a"]) for words in frames["a"])
    assert all(words == LISTS[name] for name in "bd" for words in frames[name])
    passages = lxml.html.fromstring(subjects[0].pop("fixed")[0])
    assert passages.xpath("//mark/text()") == ["gull", "anchor", "rope", "tide"]
    assert not any(part in json.dumps(subjects[0]) for part in ("ferry", "gull", "<b>sea"))
    glance = page.xpath("//*[@class='wh-multiples']/div")
    assert [[item.text_content() for item in each.iter("li")] for each in glance] == list(LISTS.values())
    assert SUMMARY in page.text_content() and "ask for the saved project" in page.text_content()


def test_the_share_page_gives_the_lists_as_they_were_decided(decided):
    table = rows(decided.download("A row for each keyword (CSV)"))
    assert by_document(table) == guarded(LISTS)
    assert [row["decision"] for row in table[:5]] == ["renamed from gull", "", "", "kept", "added"]
    assert [table[4][name] for name in ("rank", "score", "count", "df", "tf", "idf")] == ["5", *[""] * 5]
    table = rows(decided.download("A row for each document (CSV)"))
    assert {row["document"]: row["keywords"].split(", ") for row in table} == guarded(LISTS)
    assert SUMMARY in code(decided)[0]
    check_report(decided.download("Report (HTML)"))

    every_word = {"=1+1", "<b>sea</b>"}.union(*COUNTS.values())
    one = drawn(decided.download("SVG"))
    # An axis is drawn from the bottom up.
    assert [line for line in reversed(one) if line in every_word] == LISTS["a"]
    assert "1 kept, 1 rejected, 1 renamed and 1 added" in " ".join(one)
    decided.session.choose("share", chart="many")
    many = drawn(decided.run().download("SVG"))
    assert [line for line in many if line in every_word] == [word for own in LISTS.values() for word in own]
    assert SUMMARY in " ".join(many)


def test_tags_are_the_lists_and_a_kept_word_is_one_however_few_rows_have_it(decided):
    decided.session.go("share", tab="tags", tags=5)
    assert tags_in(decided.run().download("Tagged table (XLSX)")) == LISTS
    table = rows(decided.download("Tagged table (CSV)"))
    assert {row["id"]: row["keywords"].split("; ") for row in table} == guarded(LISTS)
    assert "Tagged 4 of 4 documents with 11 different tags, 10 of them used only once." in decided.text
    assert "rope; tide; <b>sea</b> b pear" in decided.text
    decided.session.choose("share", shared=2)
    shared = LISTS | {"a": ["=1+1", "tide", "<b>sea</b>"], "c": ["ferry"]}
    assert tags_in(decided.run().download("Tagged table (XLSX)")) == shared


def test_the_commands_on_the_saved_project_give_the_same_lists(decided, command, tmp_path):
    table = decided.download("A row for each keyword (CSV)").decode("utf-8-sig")
    decided.session.go("share", tab="code")
    out, err = command(code(decided.run())[0])
    assert out == table and SUMMARY in err and "Not applied" not in err
    assert "without your decisions" in decided.text

    records = json.loads(command("wordheft keywords notes.wordheft --top 5 --format json").out)
    assert by_document(records) == LISTS
    assert [records[4][name] for name in ("score", "count", "df", "tf", "idf")] == [None] * 5
    assert isinstance(records[0]["count"], int)
    lines = command("wordheft keywords notes.wordheft --top 5").out.splitlines()
    assert lines[5].split() == ["a", "5", "<b>sea</b>", "added"]

    assert SUMMARY in command("wordheft tag notes.wordheft --top 5 --out tagged.xlsx").err
    assert tags_in((tmp_path / "tagged.xlsx").read_bytes()) == LISTS
    assert SUMMARY in command("wordheft report notes.wordheft --out report.html").err
    check_report((tmp_path / "report.html").read_text("utf-8"))


def test_decisions_hold_under_flags_and_those_that_find_no_document_are_told(command):
    def listed(flags):
        out, err = command(f"wordheft keywords notes.wordheft --top 5 --format json {flags}")
        return by_document(json.loads(out)), err

    lists, _ = listed("--preset bm25 --stem")
    assert [set(lists[name]) for name in "abd"] == [set(LISTS[name]) for name in "abd"]
    lists, err = listed("--where 'place = town'")
    assert lists["d"] == LISTS["d"] and "with 1 decision in 1 document: 1 added. 1 list was finished" in err
    assert "Not applied: 5 decisions and 1 finished list," in err
    lists, err = listed("--group-by place")
    assert "gull" in lists["coast"] and "Not applied: 6 decisions and 2 finished lists," in err
    assert "by hand" not in err


def test_a_report_of_many_rows_lists_them_all_and_a_copy_has_the_tags_of_its_original(app):
    fillers = "".join(f"n{number},{'moss ' * (number + 1)}\n" for number in range(25))
    app.upload({"notes.csv": f"id,text\na,{TEXTS['a']}\n{fillers}twin,{TEXTS['a']}\n"})
    app.session.look(top=5)
    app.session.change("", lambda project: project.with_report(sliders=()).with_words(leave_out=("copies",)))
    decide(app.run(), MARKS[:4]).go("share")
    row = lxml.html.fromstring(app.download("Report (HTML)")).xpath("//details//tbody/tr")[0]
    assert "gull" not in row.text_content()
    assert [word for word in row.itertext() if word in {*LISTS["a"], *COUNTS["a"]}] == LISTS["a"]
    app.session.go("share", tab="tags")
    tags = tags_in(app.run().download("Tagged table (XLSX)"))
    assert tags["a"] == tags["twin"] == LISTS["a"]


def test_links_recipes_and_engine_settings_say_what_becomes_of_the_decisions(decided):
    def said(tab, **choices):
        decided.session.go("share", tab=tab, **choices)
        return decided.run().text

    assert "It also holds 6 of your decisions" in said("link")
    assert "It also holds 4 of your decisions" in said("link", **{"linked-page": "curves"})
    assert "It leaves out your decisions" in said("link", **{"linked-page": "corpus"})
    assert "only a saved project holds them" in said("recipe")
    assert "decisions on keywords are not in these settings" in said("code", **{"code-for": "opensearch"})


def test_nothing_is_said_of_decisions_where_there_are_none(undecided):
    assert "decision" not in rows(undecided.download("A row for each keyword (CSV)"))[0]
    assert "hand" not in code(undecided)[0]
    for tab in ("link", "recipe", "code"):
        undecided.session.go("share", tab=tab)
        assert undecided.run().text.count("decision") == 1  # beside “Save project”


def test_the_word_page_agrees_with_the_list_and_takes_a_decision_back(decided):
    def said(word, document="a"):
        decided.session.look(word=word, document=document)
        return decided.go("word").text

    assert "You renamed “gull” to “=1+1” in this document, and it is at rank 1." in said("")
    assert "You renamed “gull”" in said("=1+1") and "Current, classic: rank 1" in decided.text
    assert "“anchor” is at rank 2 in this document" in said("anchor")
    assert "You kept “tide” in this document, and it is at rank 4." in said("Tide")
    assert "and it is at rank 5, with no score" in said("<b>sea</b>")
    assert "“mast” is at rank 6, below the top 5" in said("mast")
    assert "this document is done" in said("apple", "b") and "classic: not listed" in decided.text
    assert "You rejected “ferry”" in said("ferry") and "classic: not listed" in decided.text
    assert "“ferry” is at rank 7, below the top 5" in decided.click("Take that decision back").text
    assert len(decided.session.project.marks) == len(MARKS) - 1
