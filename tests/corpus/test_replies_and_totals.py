"""What a table holds besides its texts: a company's replies, and a closing row of sums."""

import pandas as pd
import pytest
from files.builders import corpus_of, saved, texts, workbook

REVIEWS = ["The kettle leaks", "Lid came off in a week", "Boils fast", "Too loud for the office"]
REPLIES = [
    f"Dear customer {n}, we are sorry to hear that, and our team will write to you today." for n in "1234"
]
NAMES = ["Ann Lind", "Bo Marsh", "Cy Arden", "Di Holm"]


def text_column(columns):
    return corpus_of({"t.csv": pd.DataFrame(columns).to_csv(index=False)}).files[0].text_columns[0]


@pytest.mark.parametrize("answered", [2, 4])
@pytest.mark.parametrize(
    ("review", "reply"),
    [
        ("content", "replyContent"),
        ("Review Text", "Developer Reply Text"),
        ("text", "responseFromOwnerText"),
        ("review_body", "owner_answer"),
        ("userComment.text", "developerComment.text"),
        ("Comment", "Response"),
        ("What could be better?", "Our response"),
        ("Bewertung", "Antwort"),
        ("Avis", "Réponse du propriétaire"),
        ("评论", "商家回复"),
    ],
)
def test_a_reply_is_not_the_review(review, reply, answered):
    replies = REPLIES[:answered] + [""] * (4 - answered)
    assert text_column({"user": NAMES, reply: replies, review: REVIEWS, "stars": [1, 2, 5, 3]}) == review


def test_a_reply_gives_way_to_prose_under_any_name():
    prose = [f"{review}, and I want my money back" for review in REVIEWS]
    assert text_column({"narrative": prose, "Company response": REPLIES}) == "narrative"


@pytest.mark.parametrize(
    ("name", "beside"),
    [
        ("response", {"name": NAMES}),
        ("reply", {"name": NAMES}),
        ("Response", {"feedback": ["good", "bad", "good", "good"]}),
        ("response", {"comment": ["Answered by telephone, and the line was poor", "", "", ""]}),
        ("answer", {"question": [f"{review}: what would you do about it?" for review in REVIEWS]}),
        ("How was our reply?", {"comment": REVIEWS}),
    ],
)
def test_a_survey_s_responses_are_its_texts(name, beside):
    assert text_column({**beside, name: REPLIES}) == name


ROWS = [["comment", "shop", "stars"], *([review, "Leeds", 3] for review in REVIEWS)]


@pytest.mark.parametrize(
    "closing",
    [
        ["Total", "", 12],
        ["TOTAL:", 4, "€1,200.50"],
        ["Grand Total", "4 shops", "-"],
        ["Total (n = 4)", "", ""],
        ["", "Gesamtergebnis", 12],
        ["Total général", "", "12,5"],
        ["Итого", "", 12],
        ["合计", "", 12],
    ],
)
def test_a_closing_total_is_no_document(closing):
    corpus = corpus_of({"t.xlsx": saved(workbook(Data=[*ROWS, [], closing]))})
    assert texts(corpus) == REVIEWS
    assert corpus.notes[1:] == (f"t.xlsx: left out the closing row “{closing[0] or closing[1]}”.",)


def test_a_count_of_the_texts_is_no_text_even_above_a_footnote():
    corpus = corpus_of({"t.csv": "id,text\n1,the ferry\n2,the wall\nTotal,2\nExported in May,\n"})
    assert corpus.documents == ("1", "2")
    assert "t.csv: skipped 1 row with blank text." in corpus.notes


@pytest.mark.parametrize(
    "last",
    [
        [["Total waste of money", "", 1]],
        [["Totally", "", 5]],
        [["Total 5 stars", "", 5]],
        [["Total", "Leeds", 1]],
        [["Total", "", 1], ["Fine", "", 4]],
        [["Total", "Leeds", 1], ["Total", "", 4]],
    ],
)
def test_a_real_last_row_stays(last):
    assert texts(corpus_of({"t.xlsx": saved(workbook(Data=ROWS + last))})) == REVIEWS + [
        row[0] for row in last
    ]
