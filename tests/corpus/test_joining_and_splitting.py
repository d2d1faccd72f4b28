import textwrap

import pytest
from files.builders import body, corpus_of, pdf, texts, zipped
from hypothesis import given
from hypothesis import strategies as st

from wordheft.corpus.read_options import ReadOptions
from wordheft.errors import WordheftError

SPEECHES = """party,year,text
SPD,2024,the ferry
,2024,the bell
spd.,2024,the wall
Grüne,2024,the gate
SPD,2024,the lamp
"""
PARAGRAPHS = [
    "The ferry was late on most days of the winter, and the council would like to know why that was so. "
    "It has asked the operator twice.",
    "The wall has been leaking since the storm in November, but nobody has looked at it, and nobody has "
    "been asked to do so by anyone.",
    "That is all.",
]


def split(text, by):
    return texts(corpus_of({"a.txt": text}, split=by))


def test_rows_are_grouped_with_blank_values_as_a_group_of_their_own():
    corpus = corpus_of({"t.csv": SPEECHES}, group_by="Party")
    assert corpus.documents == ("SPD", "(no party)", "Grüne")
    assert corpus.text(0) == "the ferry\n\nthe wall\n\nthe lamp"
    assert corpus.metadata.to_dict("list") == {"year": ["2024"] * 3, "party": ["SPD", "", "Grüne"]}
    assert "“SPD”, “spd.” count as one group." in corpus.notes


def test_tables_can_be_grouped_by_file_and_by_a_column_in_any_spelling():
    files = {"a.csv": SPEECHES, "b.csv": "Party,text\nGru\u0308ne,the pier\n"}
    assert corpus_of(files, group_by="file").documents == ("a.csv", "b.csv")
    assert corpus_of(files, group_by="party").text(2) == "the gate\n\nthe pier"


def test_groups_are_then_split():
    corpus = corpus_of({"t.csv": SPEECHES}, group_by="party", split=4)
    assert corpus.documents == ("SPD #1", "SPD #2", "(no party) #1", "Grüne #1")
    assert texts(corpus)[:2] == ["the ferry\n\nthe wall", "the lamp"]
    assert list(corpus.metadata["part of"]) == ["SPD", "SPD", "(no party)", "Grüne"]


def test_pages_survive_grouping():
    files = {"x/a.txt": "Fähre", "x/b.pdf": pdf(body("The wall."), body("The gate.")), "x/c.txt": "lamp"}
    corpus = corpus_of({"all.zip": zipped(files)}, group_by="folder")
    pages = [
        corpus.page_at(0, corpus.text(0).index(word)) for word in ("Fähre", "The wall", "The gate", "lamp")
    ]
    assert pages == [None, 1, 2, None]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PARAGRAPHS),
        "\n \n\n".join(PARAGRAPHS),
        f"{PARAGRAPHS[0]}\n{PARAGRAPHS[1]}\n\n* * *\n\n{PARAGRAPHS[2]}",
        "\r\n\r\n".join(textwrap.fill(paragraph, 60) for paragraph in PARAGRAPHS),
        "\n".join(textwrap.fill(paragraph, 60) for paragraph in PARAGRAPHS),
        "\n".join(textwrap.fill(paragraph, 70, initial_indent="   ") for paragraph in PARAGRAPHS),
    ],
    ids=["lines", "blank lines", "both", "wrapped", "wrapped without gaps", "indented"],
)
def test_paragraphs_are_found_however_they_are_typed(text):
    assert [" ".join(part.split()) for part in split(text, "paragraphs")] == PARAGRAPHS


def test_no_split_cuts_a_hyphenated_word():
    assert split("die Tier-\nhaltung der EU-\nBürger", 2) == ["die Tier-\nhaltung", "der EU-\nBürger"]
    assert split("die Tier-\nhaltung\nder Hafen", "paragraphs") == ["die Tier-\nhaltung", "der Hafen"]
    assert split("中文eye-opening学习", 1) == ["中文", "eye-opening", "学习"]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("我们学习中文。😀我们学习", ["我们学习", "中文。😀我们", "学习"]),
        ("ฉันรักภาษาไทย", ["ฉันรัก", "ภาษาไทย"]),
    ],
)
def test_runs_of_words_in_scripts_without_spaces(text, parts):
    assert split(text, 2) == parts


@given(st.text("ab.-\n 中"), st.sampled_from(["paragraphs", 1, 3]))
def test_splitting_loses_no_letter(text, by):
    def letters(text):
        return [character for character in text if character.isalpha()]

    assert letters("".join(split(f"ferry {text}", by))) == letters(f"ferry {text}")


@pytest.mark.parametrize("by", [0, -5, 2.5, True, "sentences"])
def test_a_wrong_split_is_refused(by):
    with pytest.raises(WordheftError, match="“paragraphs” or a number of words"):
        ReadOptions(split=by)
