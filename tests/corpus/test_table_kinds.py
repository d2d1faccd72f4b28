"""Tables as other programs export them: with markup, several header rows, references, or as .txt."""

import csv
import io
import json

import pytest
from files.builders import corpus_of, saved, texts, workbook

from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.errors import WordheftError

ANSWERS = ["The showers are cold.", "More lanes, please.", "The lockers jam and eat coins."]


def delimited(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n", **dialect).writerows(rows)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("cell", "prose"),
    [
        ("Cold &amp; stale.<br /><br />We didn&#39;t stay.<br />", "Cold & stale.\n\nWe didn't stay."),
        ("<p>A caf&eacute;</p><P class='x'>sells <strong>plum</strong>s</P>", "A café\n\nsells plums"),
        ("said &amp;quot;no&amp;quot;&lt;br&gt;twice", 'said "no"\ntwice'),
        ("<style>p {color: red}</style><!-- x -->Use &lt;b&gt; here", "Use <b> here"),
        ('[b]Great[/b] <a href="https://example.org/?a=1&b=2">game</a>', "Great game"),
        ("<@U02AB12CD> see <https://example.org/a|the plan>", "see the plan"),
        ("price <a fair one and quality> rest, <3 <name> AT&T; &copy=1 [b]", None),
    ],
)
def test_markup_in_cells_is_taken_out_unless_it_is_to_be_kept(cell, prose):
    files = {"t.csv": delimited([["id", "text"], [1, "plain"], [2, cell]])}
    corpus = corpus_of(files)
    assert texts(corpus) == ["plain", prose or cell]
    assert ("t.csv: took HTML tags and entities out of 1 cell." in corpus.notes) == bool(prose)
    assert corpus_of(files, keep_markup=True).text(1) == cell


LONG_QUESTION = (
    "Thinking about the last twelve months of your visits to the pool, how content were you in all?"
)
QUESTION = "What should we improve?"
BODY = [[f"2025-03-0{n} 10:00:00", f"R_{n}x", n, answer] for n, answer in enumerate(ANSWERS, 1)]
CODES = ["StartDate", "ResponseId", "Q1", "Q2"]
QUESTIONS = ["Start Date", "Response ID", LONG_QUESTION, QUESTION]
SURVEYS = {
    "three rows": [CODES, QUESTIONS, [json.dumps({"ImportId": code}) for code in CODES], *BODY],
    "two rows": [CODES, QUESTIONS, *BODY],
    "under a title": [["Pool survey"], [], CODES, QUESTIONS, *BODY],
    "no numbers": [[row[1], row[3]] for row in (CODES, QUESTIONS, *BODY)],
    "plain names": [["when", "who", "stars", "Q2"], ["Date", "Person", "Stars given", QUESTION], *BODY],
    "a row of types": [CODES, QUESTIONS, ["date", "string", "integer", "open text"], *BODY],
}


@pytest.mark.parametrize("name", SURVEYS)
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_survey_s_further_header_rows_are_no_documents(name, ending):
    rows = SURVEYS[name]
    files = {f"t.{ending}": delimited(rows) if ending == "csv" else saved(workbook(Data=rows))}
    corpus = corpus_of(files)
    assert (texts(corpus), corpus.files[0].text_columns) == (ANSWERS, ("Q2",))
    assert QUESTION in corpus.notes[-1] and "rows are read as the header" in corpus.notes[-2]
    assert texts(corpus_of(files, text_columns=[QUESTION.lower()])) == ANSWERS


def test_a_label_is_known_by_its_question():
    files = {"t.csv": delimited(SURVEYS["two rows"])}
    assert label_of(corpus_of(files), LONG_QUESTION).kind == "number"
    assert corpus_of(files, group_by=LONG_QUESTION).documents == ("1", "2", "3")


def test_a_heading_may_span_several_columns():
    rows = [
        ["Respondent ID", "What do you use?", "", "", "", "", QUESTION],
        ["", "Pool", "Sauna", "Gym", "Slide", "Café", "Open-Ended Response"],
        *([n, "Pool", "Sauna", "Gym", "", "Café", answer] for n, answer in enumerate(ANSWERS)),
    ]
    corpus = corpus_of({"t.csv": delimited(rows)})
    assert (texts(corpus), corpus.files[0].text_columns) == (ANSWERS, (QUESTION,))
    assert corpus.label_names[2] == "What do you use? – Sauna"


@pytest.mark.parametrize("first", [["n/a", "", "Is it open?"], ["A1", "4", "Comment"], ["", "", "Why not?"]])
def test_an_odd_first_row_is_still_a_document(first):
    rows = [["id", "stars", "comment"], first, *([n, n, answer] for n, answer in enumerate(ANSWERS))]
    assert texts(corpus_of({"t.csv": delimited(rows)})) == [first[2], *ANSWERS]


@pytest.mark.parametrize("second", [["Respondent", "", "Tell us more."], ["#", "years", QUESTION]])
def test_a_second_header_row_needs_no_codes_above_it(second):
    rows = [["id", "age", "comment"], second, *([n, n, answer] for n, answer in enumerate(ANSWERS))]
    assert texts(corpus_of({"t.csv": delimited(rows)})) == ANSWERS


def test_a_first_row_whose_label_recurs_is_no_header():
    rows = list(zip(["ham", "spam", "ham"], ["Go until the point", *ANSWERS], strict=False))
    assert texts(corpus_of({"t.txt": delimited(rows, delimiter="\t")})) == [text for _, text in rows]


def test_the_number_of_header_rows_can_be_given():
    files = {"t.csv": delimited(SURVEYS["two rows"])}
    assert texts(corpus_of(files, header_rows=1, text_columns=["Q2"])) == [QUESTION, *ANSWERS]
    assert texts(corpus_of(files, header_rows=3, text_columns=["Q2"])) == ANSWERS[1:]
    assert texts(corpus_of(files, header_rows=0, text_columns=["column 4"])) == ["Q2", QUESTION, *ANSWERS]
    headless = {"t.csv": "1,The ferry is always late\n2,The wall leaks at high tide\n"}
    assert corpus_of(headless, header_rows=1).files[0].text_columns == ("The ferry is always late",)
    with pytest.raises(WordheftError, match="there is no text"):
        corpus_of(files, header_rows=9)


ABSTRACTS = [f"We cored {n} salt marshes and found that grazing lowers the carbon they store." for n in "234"]


def references(n):
    return "; ".join(
        f"Arden A., On small surveys, Field Notes, {n + i}, pp. 7-16, (200{i})" for i in range(9)
    )


@pytest.mark.parametrize("names", [("Abstract", "References"), ("Zusammenfassung", "Quellen")])
def test_references_are_not_the_text(names):
    rows = [["Title", *names], *([f"Marsh {n}", text, references(n)] for n, text in enumerate(ABSTRACTS))]
    rows.append(["Marsh 9", "[No abstract available]", references(9)])
    assert texts(corpus_of({"t.csv": delimited(rows)})) == ABSTRACTS


@pytest.mark.parametrize("name", ["t.csv", "t.txt"])
def test_below_a_title_the_semicolons_of_references_part_no_cells(name):
    rows = [["Search results"], ["Abstract", "References"], *([t, references(0)] for t in ABSTRACTS)]
    assert texts(corpus_of({name: delimited(rows, delimiter="\t")})) == ABSTRACTS


def test_many_titles_may_start_with_a_quote():
    titles = [f'"Marsh {n}" and its carbon' for n in range(3000)] + ['A core of 12"']
    assert texts(corpus_of({"t.txt": "id\ttitle\n" + "".join(f"1\t{title}\n" for title in titles)})) == titles


def test_a_full_text_outweighs_its_abstract():
    rows = [["abstract", "body"], *([text, f"In 2014, it rained; {text} " * 9] for text in ABSTRACTS)]
    assert corpus_of({"t.csv": delimited(rows)}).files[0].text_columns == ("body",)


@pytest.mark.parametrize("separator", "\t,;|")
def test_a_table_saved_as_txt_is_a_table_unless_told_otherwise(separator):
    rows = [["PT", "ID", "AB", "CR", "UT"]]
    rows += (["J", "CARBON", text, references(n), f"WOS:{n}"] for n, text in enumerate(ABSTRACTS))
    files = {"saved.txt": delimited(rows, delimiter=separator).encode("utf-16")}
    corpus = corpus_of(files)
    assert (corpus.documents, texts(corpus)) == (("WOS:0", "WOS:1", "WOS:2"), ABSTRACTS)
    assert corpus.notes[0] == "saved.txt: read as a table."
    for told in ("text", {"saved.txt": "text"}):
        assert corpus_of(files, txt_as=told).documents == ("saved.txt",)


@pytest.mark.parametrize(
    "text",
    [
        "\tThe ferry was late.\n\tThe wall leaks.\n\tThe gate is shut.\n",
        "1\tIn the morning it rained.\n2\tAt noon it stopped.\n3\tAt night it froze.\n",
        "Roses, violets\nFerries, walls\nGates, locks\n",
        "Item\tCost\nRope\t4\nTar\t9\n\nThe harbour master then spoke.\nNobody listened.\n",
    ],
)
def test_prose_with_tabs_and_commas_stays_a_text(text):
    assert texts(corpus_of({"a.txt": text})) == [text]


def test_a_txt_can_be_declared_a_table():
    corpus = corpus_of({"a.txt": "\n".join(ANSWERS), "b.txt": "a wall"}, txt_as="a.txt=table")
    assert texts(corpus) == [*ANSWERS, "a wall"]
    with pytest.raises(WordheftError, match="choose from text, table, chat"):
        corpus_of({"a.txt": "ferry"}, txt_as="poem")
    with pytest.raises(WordheftError, match=r"no \.txt file “c\.txt”; choose from “a\.txt”"):
        corpus_of({"a.txt": "ferry"}, txt_as="c.txt=table")


PADLOCK = "Bring the padlock today."


@pytest.mark.parametrize(
    ("record", "text"),
    [
        ({"text": ["Bring the ", {"type": "bold", "text": "pad"}, "lock today."]}, PADLOCK),
        (
            {"runs": [{"type": "plain", "text": "Bring the "}, {"type": "b", "text": "padlock today."}]},
            PADLOCK,
        ),
        ({"message": {"content": {"kind": "text", "parts": [PADLOCK]}}}, PADLOCK),
        ({"tokens": PADLOCK.split()}, PADLOCK),
        ({"story": [PADLOCK, "The gate is broken."]}, f"{PADLOCK}\n\nThe gate is broken."),
        ({"blocks": [{"type": "p", "children": [{"type": "span", "text": PADLOCK}]}]}, PADLOCK),
        (
            {"thread": {"1": {"by": "Ann", "body": PADLOCK}, "2": {"body": "I will."}}},
            f"{PADLOCK}\n\nI will.",
        ),
    ],
)
def test_text_that_is_nested_or_in_pieces_is_put_together(record, text):
    records = [{"id": n, "from": "Bo Lind", **record} for n in range(2)]
    assert texts(corpus_of({"t.json": json.dumps({"name": "Allotment", "messages": records})})) == [text] * 2


def test_records_with_a_key_each_cost_what_they_hold():
    records = [{"id": n, "text": f"the ferry {n}", f"key {n}": f"value {n}"} for n in range(5000)]
    corpus = corpus_of({"t.json": json.dumps(records)})
    assert (len(corpus), corpus.text(4999)) == (5000, "the ferry 4999")
    assert corpus.metadata.iloc[7].to_dict() == {"id": "7", "other keys": "key 7", "other values": "value 7"}
    alone = corpus_of({"t.json": json.dumps([{f"key {n}": f"the ferry {n}"} for n in range(5000)])})
    assert texts(alone) == texts(corpus)


def test_a_key_may_come_and_go_among_many_records():
    records = [{"text": f"ferry {n}"} | ({"tag": f"t{n}"} if n % 7 == 3 else {}) for n in range(10_500)]
    corpus = corpus_of({"t.json": json.dumps(records)})
    assert corpus.metadata["tag"].tolist() == [record.get("tag", "") for record in records]
