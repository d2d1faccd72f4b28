import gc
import io
import weakref
import zipfile

import pytest

from wordheft.ui.controls.picker import MOST_OPTIONS

SPEECHES = "id,party,text\n" + "".join(
    f"{number},{party},The member spoke about the {subject} for some time\n"
    for number, (party, subject) in enumerate([("Red", "ferry"), ("Blue", "orchard"), ("Red", "harbour")])
)

OWN_STOP_WORDS = "Your own stop words, phrases or wildcards, with commas between them"


def oversized_zip():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("big.txt", "word " * 500_000)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"empty.txt": ""}, "it is empty"),
        ({"filler.txt": "the and of the, and it is of the"}, "stop words removed the last words"),
        ({"big.zip": oversized_zip()}, "1 MB"),
    ],
)
def test_a_refused_upload_names_the_cause_and_loses_nothing(app, monkeypatch, files, cause):
    monkeypatch.setenv("WORDHEFT_MAX_TEXT_MB", "1")
    before = app.experiment("Favour rarity").words
    app.upload(files)
    assert cause in app.text
    assert "Nothing was changed" in app.text
    assert app.words == before


def test_a_filter_that_leaves_nothing_is_refused_by_name(app):
    app.unfold("More options").set("number_input", "Minimum df", 19.0)
    assert "minimum df of 19 removed the last words" in app.text
    assert app.widget("number_input", "Minimum df").value is None
    assert len(app.words) == 15


def test_uploads_add_up_and_skipped_files_are_listed(app):
    app.upload({"a.txt": "ferry tide", "photo.png": b"\x89PNG"}).upload({"a.txt": "orchard tide"})
    assert len(app.session.counts.documents) == 2
    assert "photo.png" in app.go("corpus").text.partition("Skipped")[2]
    app.upload({"b.txt": "frost dawn"}, answer="Start a new project")
    assert app.session.counts.terms == ["dawn", "frost"]


def test_an_encoding_can_be_corrected(app):
    app.upload({"a.txt": "Bürger Bürger Fähre".encode(), "b.txt": "Hafen"}).go("corpus")
    app.set("selectbox", "Its encoding", "koi8-r")
    assert "Bц╪rger" in app.text
    app.set("selectbox", "Its encoding", "utf-8")
    assert "bürger" in app.session.counts.terms


def test_an_unsure_encoding_is_chosen_by_a_line_of_the_file(app):
    app.upload({"a.txt": "Hafen", "b.txt": "Bürger <b>Fähre".encode() + b" it\x92s"}).go("corpus")
    assert "utf-8 Bürger <b>Fähre it\ufffds windows-1252 BÃ¼rger <b>FÃ¤hre it’s" in app.text
    app.press("encodings", "read-as", "utf-8")
    assert "only a guess" not in app.text
    assert app.session.project.files.items[1].chosen_encoding == "utf-8"


def test_rows_group_by_a_column_and_ungroup(app):
    app.upload({"speeches.csv": SPEECHES})
    assert "the column “text”" in app.text
    app.go("corpus", "What a document is").set("selectbox", "Join texts that share a", "party")
    assert sorted(app.session.counts.documents) == ["Blue", "Red"]
    app.click("Back to the files as they are")
    assert app.session.counts.documents == ("0", "1", "2")


def test_pasted_text_becomes_a_document(app):
    app.go("corpus", "Add or paste")
    app.widget("text_area", "Paste a text").set_value("Größe größe Fähre")
    app.click("Find its keywords")
    assert app.session.counts.documents == ("pasted text.txt",)
    assert app.session.counts.terms == ["fähre", "größe"]


def test_the_stop_list_takes_typed_and_uploaded_words(app):
    app.go("corpus", "Leave out")
    app.set("text_input", OWN_STOP_WORDS, "Defibrillator, one pound")
    app.upload({"list.txt": "kiosk\r\nloan\r\n"}, "Add a list from a text file")
    app.upload({"empty.txt": ""}, "Add a list from a text file")
    assert not {"defibrillator", "kiosk", "loan"} & set(app.go("keywords").words)


def test_the_picker_finds_a_document_among_many(app):
    rows = "".join(f"answer-{number},The answer was about topic{number} today\n" for number in range(2000))
    app.upload({"survey.csv": "id,text\n" + rows})
    app.set("selectbox", "View", "document")
    assert len(app.widget("selectbox", "Document").options) == MOST_OPTIONS
    app.set("text_input", "Find a document", "ANSWER-1999")
    assert app.words == ["topic1999"]


def test_rows_of_one_table_are_picked_by_their_numbers(app):
    app.upload({"a_long_name.csv": "text\nThe ferry was late again\nThe orchard was bare again\n"})
    assert [option.split()[0] for option in app.widget("selectbox", "Document").options] == ["row", "row"]
    app.go("corpus").click("Remove all")
    assert len(app.session.counts.documents) == 18


def test_stop_words_typed_without_commas_are_pointed_out(app):
    app.go("corpus", "Leave out").set("text_input", OWN_STOP_WORDS, "kiosk whale")
    assert "put commas between separate words" in app.text


@pytest.mark.parametrize("keeps_only_the_new", [False, True])
def test_a_replaced_corpus_is_let_go(app, keeps_only_the_new):
    loaded = []
    for turn in range(4):
        answer = "Start a new project" if keeps_only_the_new else "Add to this project"
        app.upload(
            {f"{turn}-a.txt": f"ferry tide {turn}", f"{turn}-b.txt": f"orchard tide {turn}"}, answer=answer
        )
        loaded.append(weakref.ref(app.session.counts.corpus))
    gc.collect()
    assert [corpus() for corpus in loaded[:3]] == [None, None, None]
    assert len(app.session.counts.corpus) == (2 if keeps_only_the_new else 8)
