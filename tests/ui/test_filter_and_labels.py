"""The filter, the labels, the guesses about files and the tagged table, as the app offers them."""

import pytest

import wordheft
from wordheft.corpus.labels.conditions import conditions
from wordheft.export.python_code import wordheft_code
from wordheft.files.sources import Upload
from wordheft.progress import silent
from wordheft.project.link import link_text, unpack
from wordheft.project.saving import read_project, write_project
from wordheft.ranking.decisions import Mark

TABLE = """id,party,date,text
a,Whig,03/04/2021,The ferry is late and the ferry is cold
b,Whig,04/05/2021,The harbour wall is cold
c,![x](x.png),05/03/2021,The lamp is dim
d,,06/03/2021,The harbour gate is shut
"""


@pytest.fixture
def table(app):
    return app.upload({"t.csv": TABLE}).click("Filter")


def by_party(app, *values):
    return app.set("multiselect", "Filter by", ["party"]).set("multiselect", "Values", list(values))


def test_a_filter_is_in_sight_on_every_page_and_sets_n(table):
    counted = table.session.counts
    by_party(table, "Whig", "(blank)").click("Close")
    assert table.session.counts.statistics.n_docs == 3
    assert table.session.counts.whole is counted
    for page in ("keywords", "corpus", "share"):
        assert "3 of 4 documents , where party is Whig or blank" in table.go(page).text
    details = table.unfold("Details, to repeat it").test.code[1].value
    assert "A filter kept 3 of 4 documents, where party is Whig or blank." in details
    # Each slider would add hundreds of lists to the report.
    table.session.change("", lambda project: project.with_report(sliders=()))
    assert "Filtered to 3 of 4 documents" in str(table.download("Report (HTML)"))
    assert "of 4 documents" not in table.click("Clear the filter").text
    assert len(table.undo().session.counts.documents) == 3


def test_each_kind_of_condition(table):
    by_party(table, "Whig").set("selectbox", "Condition", "is not")
    assert table.session.counts.documents == ("c", "d")
    assert table.set("selectbox", "Condition", "is not blank").session.counts.documents == ("a", "b", "c")
    assert table.set("text_input", "Must have the words", "cold, harbour").session.counts.documents == ("b",)
    assert "No document holds “zebra”" in table.set("text_input", "Must have the words", "zebra").text
    assert table.widget("text_input", "Must have the words").value == "cold, harbour"
    table.set("multiselect", "Filter by", [])
    assert table.session.project.where == conditions(["holds cold", "holds harbour"])


def test_a_range_of_ambiguous_dates_asks_first(table):
    table.set("multiselect", "Filter by", ["date"]).set("selectbox", "Condition", "is in a range")
    assert "what does “03/04/2021” mean?" in table.text
    table.click("3 April 2021").set("text_input", "From", "2021-03-06").set("text_input", "Up to", "2021-04")
    assert table.session.counts.documents == ("a", "d")
    assert table.set("text_input", "From", "").session.counts.documents == ("a", "c", "d")


def test_a_filter_chooses_texts_before_they_are_joined(table):
    table.set("multiselect", "Filter by", ["id"]).set("multiselect", "Values", ["a", "c"])
    table.go("corpus", "What a document is").set("selectbox", "Join texts that share a", "party")
    assert table.session.counts.corpus.text(0) == "The ferry is late and the ferry is cold"
    assert "2 of 4 texts , where id is a or c" in table.text


def test_a_filter_is_saved_linked_and_written_as_code(table, tmp_path, monkeypatch):
    session = by_party(table, "Whig").set("text_input", "Must not have the words", "lamp").session
    project = session.project
    saved, _ = read_project(Upload("p.wordheft", write_project(project, session.view)), silent)
    assert (
        saved.where
        == unpack(link_text(project, session.view, session.derived), "keywords").project.where
        == project.where
    )
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(TABLE)
    names = {}
    exec(wordheft_code(project.recipe, ["t.csv"], project.reading, 5, project.where), names)
    assert names["table"].equals(wordheft.keywords(session.counts, project.weighting, 5))


def test_a_filter_goes_with_the_file_that_it_needs(table):
    by_party(table.upload({"z.txt": "A long ferry"}), "Whig").go("corpus").press("files", "remove", "t.csv")
    assert (table.session.counts.documents, table.session.project.where) == (("z.txt",), ())
    assert "the filter is off" in table.text


def test_marks_follow_a_document_to_its_new_name(table):
    table.session.change("mark", lambda p: type(p)(p.files, marks=(Mark("a", "ferry", True),)))
    table.go("corpus", "Labels and names").set("multiselect", "Name documents by", ["party", "id"])
    assert table.session.counts.documents[:2] == ("Whig a", "Whig b")
    assert "Another document is called" in table.set("text_input", "Rename it", "Whig b").text
    table.set("text_input", "Rename it", "First").set("multiselect", "Name documents by", [])
    assert table.session.counts.documents == ("First", "b", "c", "d")
    assert (table.session.document_name, list(table.session.decisions.by_document)) == ("First", [0])
    assert table.set("text_input", "Rename it", "").session.document_name == "a"


def test_a_label_can_be_read_otherwise(table):
    table.go("corpus", "Labels and names").click("4 March 2021")
    assert "2021-03-04 to 2021-06-03" in table.text
    table.set("selectbox", "Label", "party").set("selectbox", "Read it as", "decimal-point")
    assert "cannot be read as numbers" in table.text


def test_each_guess_can_be_overruled(app):
    survey = "Q1,Q2\nHow many?,What is wrong?\n1,The <b>ferry</b> is late\n2,The wall leaks\n"
    chat = "13/05/2025, 09:10 - Ann: ferry late\n13/05/2025, 09:11 - Bo: wall leaks\n"
    app.upload({"survey.csv": survey, "talk.txt": chat}).go("corpus", "What a document is")

    def texts():
        return app.session.counts.corpus.texts.to_pylist()

    assert texts() == ["The ferry is late", "The wall leaks", "ferry late\n\nwall leaks"]
    app.set("number_input", "Header rows", 1)
    for box in list(app.test.checkbox):
        if box.label.startswith(("Take HTML", "Make each turn")):
            app.set("checkbox", box.label, not box.value)
    assert texts() == [
        "What is wrong?",
        "The <b>ferry</b> is late",
        "The wall leaks",
        "ferry late",
        "wall leaks",
    ]
    assert app.set("selectbox", "as", "text") and texts()[-1] == chat


def test_turns_that_are_joined_by_speaker_can_be_filtered(app):
    said = [("Ann", "ferry late"), ("Bo", "wall leaks"), ("Cy", "lamp dim")]
    app.upload({"talk.txt": "".join(f"13/05/2025, 09:10 - {name}: {text}\n" for name, text in said)})
    app.session.change_reading(group_by="speaker")
    app.run().click("Filter").set("multiselect", "Filter by", ["speaker"])
    assert app.set("multiselect", "Values", ["Ann", "Cy"]).session.counts.documents == ("Ann", "Cy")


def test_the_tagged_table_has_every_row(table):
    by_party(table, "Whig").go("share", "Your table, tagged").set("number_input", "Keywords for a row", 1)
    lines = table.download("Tagged table (CSV)").decode("utf-8-sig").splitlines()
    added = ["keywords", "ferry", "harbour", "", ""]
    assert lines == [f"{line},{tags}" for line, tags in zip(TABLE.splitlines(), added, strict=True)]
    assert table.download("Tagged table (XLSX)").startswith(b"PK")


def test_xlsx_is_offered_first_and_a_csv_says_what_it_marked(app):
    app.upload({"t.csv": "text,by\nthe ferry is late,@anna\nthe wall is low,Bo\n"}).go(
        "share", "Your table, tagged"
    )
    offers = [button.label for button in app.test.button if button.label.startswith("Tagged")]
    assert offers == ["Tagged table (XLSX)", "Tagged table (CSV)"]
    assert b"'@anna" in app.download(offers[1])
    assert "1 cell got an apostrophe" in app.run().text
