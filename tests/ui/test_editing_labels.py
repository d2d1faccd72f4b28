"""Tables of labels, labels changed by hand, and a recipe among the uploads."""

import pytest

from wordheft.corpus.labels.conditions import conditions
from wordheft.export.python_code import wordheft_code
from wordheft.project.document_keys import by_names

SPEECHES = {"a.txt": "The ferry is late.", "b.txt": "The wall is low.", "c.txt": "The lamp is dim."}
LABELS = "file,who,party\na,Bush,Rep\nb,Bush,GOP\nc,Obama,Dem\n"


@pytest.fixture
def labelled(app):
    return app.upload(SPEECHES | {"about.csv": LABELS}).go("corpus", "Labels and names")


def labels(app):
    return app.session.derived.corpus.metadata.to_dict("list")


def merge(app, values, name):
    app.widget("multiselect", "Rename or merge its values").set_value(values)
    app.widget("text_input", "New name").set_value(name)
    return app.click("Apply")


@pytest.mark.parametrize(
    ("name", "table", "files", "columns"),
    [
        ("about.csv", "file,who\na,Ada\nb,Bo\n", ["about.csv"], ["who"]),
        ("about (1).csv", "File;Who;Party\na;Ada;\nb;Bo;\n", ["about (1).csv"], ["Who", "Party"]),
    ],
)
def test_a_corrected_table_replaces_the_earlier_one(labelled, name, table, files, columns):
    labelled.upload({name: table})
    assert [file.name for file in labelled.session.project.files.items] == [*SPEECHES, *files]
    assert (list(labels(labelled)), labels(labelled)[columns[0]]) == (columns, ["Ada", "Bo", ""])
    assert "take the place of those from “about.csv”" in labelled.text
    assert labels(labelled.undo())["who"] == ["Bush", "Bush", "Obama"]


def test_a_table_with_other_labels_adds_to_the_earlier_one(labelled):
    assert list(labels(labelled.upload({"more.csv": "file,year\na,1\nb,2\n"}))) == ["who", "party", "year"]


def test_a_table_of_labels_can_be_read_as_documents(labelled):
    assert len(labelled.set("button_group", "Read the table as", "documents").session.counts.documents) == 6
    assert len(labelled.set("button_group", "Read the table as", "labels").session.counts.documents) == 3


def test_a_label_is_edited_for_one_document_and_its_values_are_merged_and_renamed(
    labelled, tmp_path, monkeypatch
):
    session = labelled.session
    labelled.set("text_input", "is", "Obama")
    assert labels(labelled)["who"] == ["Obama", "Bush", "Obama"]
    assert labels(merge(labelled, ["Obama"], "B. Obama"))["who"] == ["B. Obama", "Bush", "B. Obama"]

    session.change("filter", lambda now: type(now)(now.files, now.reading, where=conditions("party = GOP")))
    merge(labelled.set("selectbox", "Label", "party"), ["Rep", "GOP"], "")
    assert labels(merge(labelled, ["Rep"], "Republican"))["party"] == ["Republican", "Republican", "Dem"]
    assert (session.counts.documents, session.project.where) == (
        ("a.txt", "b.txt"),
        conditions("party = Republican"),
    )

    monkeypatch.chdir(tmp_path)
    for name, text in (SPEECHES | {"about.csv": LABELS}).items():
        (tmp_path / name).write_text(text)
    reading = by_names(session.project.reading, session.derived.corpus)
    code, names = wordheft_code(session.recipe, session.project.files.paths, reading, 5), {}
    exec(code, names)
    assert names["corpus"].metadata.to_dict("list") == labels(labelled) and "labels={'a.txt'" in code

    assert labels(labelled.click("Take back my changes to this label"))["party"] == ["Rep", "GOP", "Dem"]


def test_going_back_to_the_files_as_they_are_keeps_what_was_typed(labelled):
    labelled.set("text_input", "Rename it", "First").open_tab("What a document is")
    labelled.set("selectbox", "Join texts that share a", "who").click("Back to the files as they are")
    assert labelled.session.counts.documents == ("First", "b.txt", "c.txt")


@pytest.mark.parametrize("texts", [{}, SPEECHES])
def test_a_recipe_on_the_upload_box_is_applied(app, texts):
    app.upload(texts | {"Mine.TOML": "version = 1\n[weighting]\nidf_weight = 2.0\n"})
    assert (app.session.weighting.idf_weight, app.session.project.files.kind == "upload") == (2, bool(texts))
    assert "The recipe Mine.TOML is applied" in app.text and not app.session.derived.corpus.skipped


def test_a_faulty_recipe_among_texts_changes_nothing(app):
    assert "not valid TOML" in app.upload(SPEECHES | {"mine.toml": "version ="}).text
    assert not app.session.history.past
