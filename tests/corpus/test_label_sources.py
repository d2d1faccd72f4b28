"""Labels from tables, from folders and from the user."""

import pandas as pd
import pytest
from files.builders import corpus_of, zipped

import wordheft

SPEECHES = {"1789-first.txt": "ferry", "1793-second.txt": "wall", "1797-third.txt": "gate"}
SUMMARY = (
    "A speech on the state of the harbour and on what the town owes to its ferry, its wall and its gate. " * 2
)


def label_table(spelling="{}.txt", stems=("1793-second", "1789-first")):
    return "file,party,summary\n" + "".join(f'{spelling.format(s)},{s[:4]},"{s}: {SUMMARY}"\n' for s in stems)


def values(corpus, label):
    return corpus.metadata[label].tolist()


@pytest.mark.parametrize("spelling", ["{}.txt", "{}", " ./{}.TXT"])
def test_a_table_that_names_the_files_is_labels_even_with_a_column_of_prose(spelling):
    corpus = corpus_of({"about.csv": label_table(spelling), **SPEECHES})
    assert corpus.documents == tuple(SPEECHES)
    assert (values(corpus, "party"), corpus.label_names) == (["1789", "1793", ""], ["party", "summary"])


@pytest.mark.parametrize(
    "told", [{"table_as": "documents"}, {"table_as": {"about.csv": "Documents"}}, {"text_columns": "summary"}]
)
def test_the_user_can_have_its_rows_as_documents(told):
    corpus = corpus_of({"about.csv": label_table(), **SPEECHES}, **told)
    assert corpus.documents == ("about.csv:1", "about.csv:2", *SPEECHES)


def test_a_table_that_names_few_files_is_labels_only_if_the_user_says_so():
    files = {"about.csv": label_table(stems=("1789-first", "x", "y")), **SPEECHES}
    assert len(corpus_of(files)) == 6
    assert values(corpus_of(files, table_as="labels"), "party") == ["1789", "", ""]
    with pytest.raises(wordheft.WordheftError, match=r"no table “abut.csv”; choose from “about.csv”"):
        corpus_of(files, table_as={"abut.csv": "labels"})


@pytest.mark.parametrize(("rows", "documents"), [(2, 2), (20, 22)])
def test_the_numbers_of_a_survey_s_rows_are_not_the_names_of_two_files(rows, documents):
    table = label_table("{}", [str(row) for row in range(1, rows + 1)])
    assert len(corpus_of({"about.csv": table, "1.txt": "ferry", "2.txt": "wall"})) == documents


@pytest.mark.parametrize("products", [["kindle", "kobo"] * 3, ["kindle", "kobo", "nook"]])
def test_a_value_that_happens_to_be_a_file_s_name_swallows_no_table(products):
    table = "product,review\n" + "".join(f'{name},"{row} {SUMMARY}"\n' for row, name in enumerate(products))
    assert len(corpus_of({"reviews.csv": table, "kindle.txt": "A manual."})) == len(products) + 1


def test_a_survey_with_two_names_that_files_have_too_stays_documents():
    names = ["Ann", "Bob", *(f"Person {letter}" for letter in "ABCDEF")]
    table = "name,comment\n" + "".join(f'{name},"{name}: {SUMMARY}"\n' for name in names)
    assert len(corpus_of({"survey.csv": table, "ann.txt": "ferry", "bob.txt": "wall"})) == 10


def test_a_column_of_folders_tells_files_of_one_name_apart_and_unused_rows_are_counted():
    table = "folder,file,who\na,1.txt,Ada\nb,1.txt,Bo\nc,1.txt,Cy\n"
    corpus = corpus_of({"all.zip": zipped({"a/1.txt": "ferry", "b/1.txt": "wall"}), "about.csv": table})
    assert corpus.metadata.to_dict("list") == {"folder": ["a", "b"], "who": ["Ada", "Bo"]}
    assert corpus.notes == ("about.csv: its columns are used as labels for 2 files, leaving 1 row unused.",)


def test_each_folder_s_table_labels_its_own_files():
    folders = {
        f"{party}.zip": zipped(
            {"a.txt": "ferry", "b.txt": "wall", "about.csv": f"file,{header}\na,{party}\nb,{party}"}
        )
        for party, header in (("red", "party"), ("blue", "Party"))
    }
    assert values(corpus_of(folders), "party") == ["red", "red", "blue", "blue"]


def test_a_second_folder_leaves_the_first_one_s_labels_alone():
    first = {"2023.zip": zipped({"north/a.txt": "ferry", "south/b.txt": "wall"})}
    both = first | {"2024.zip": zipped({"north/c.txt": "lamp"})}
    assert values(corpus_of(first), "folder") == ["north", "south"]
    assert values(corpus_of(both), "folder") == ["north", "south", "north"]
    assert values(corpus_of(both), "top folder") == ["2023.zip", "2023.zip", "2024.zip"]
    assert values(corpus_of(both, full_folders=True), "folder")[1:] == ["2023.zip/south", "2024.zip/north"]


TABLE = pd.DataFrame(
    {
        "text": ["ferry", "wall", "gate", "lamp"],
        "who": ["Bush", "Bush", "Obama", "obama."],
        "year": [1, 2, 3, 4],
    },
    index=list("abcd"),
)


def test_labels_are_edited_before_documents_are_named_filtered_and_joined():
    edits = {"label_values": {"Who": {"OBAMA": "Barack Obama"}}, "labels": {"a": {"who": "Bush senior"}}}
    assert wordheft.read(TABLE, group_by="who", **edits).documents == ("Bush senior", "Bush", "Barack Obama")
    assert wordheft.read(TABLE, where="who = Bush", **edits).documents == ("b",)
    assert wordheft.read(TABLE, name_from="who", **edits).documents[:2] == ("Bush senior", "Bush")


def test_an_edit_that_fits_nothing_is_told():
    corpus = wordheft.read(TABLE, label_values={"party": {"a": "b"}}, labels={"z": {"who": "Ada"}})
    assert "no label “party”" in " ".join(corpus.notes) and "called “z”" in " ".join(corpus.notes)
    with pytest.raises(wordheft.WordheftError, match="dict of dicts"):
        wordheft.read(TABLE, labels={"a": "Ada"})


def test_naming_by_a_label_does_not_block_joining_and_parts_keep_a_given_name():
    assert wordheft.read(TABLE, name_from=["year", "who"], group_by="who").documents == ("Bush", "Obama")
    parts = wordheft.read(TABLE, renamed={"a": "Opening", "b #1": "Wall"}, split="paragraphs")
    assert (parts.documents[:3], values(parts, "part of")[0]) == (("Opening #1", "Wall", "c #1"), "Opening")


def test_a_float_in_a_dataframe_is_no_thousand():
    table = pd.DataFrame({"text": ["ferry", "wall"], "score": [1.945, 2.125]})
    assert wordheft.read(table, where="score < 2").documents == ("0",)
