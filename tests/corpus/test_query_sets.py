import json

import openpyxl
import pytest

import wordheft
from wordheft.corpus.assembling import assemble
from wordheft.corpus.read_options import ReadOptions
from wordheft.errors import WordheftError
from wordheft.files.loading import load
from wordheft.retrieval.evaluation import evaluation_of
from wordheft.retrieval.judged import MarkedQuery, judged_of

TEXTS = {
    "1": "The ferry timetable changes in winter, when the harbour closes early.",
    "2": "The school budget pays for a new roof and for the library's books.",
    "3": "A flood closed the bridge, and the ferry took the traffic for a week.",
}
CORPUS = "".join(json.dumps({"_id": id, "text": text}) + "\n" for id, text in TEXTS.items())
QUERIES = '{"_id": "1", "text": "ferry timetable"}\n{"_id": "2", "text": "school, roof"}\n'
JUDGEMENTS = "query-id\tcorpus-id\tscore\n1\t1\t1\n1\t3\t0\n2\t2\t2\n"
EXPECTED = {"ferry timetable": {0: 1, 2: 0}, "school, roof": {1: 2}}


@pytest.fixture
def read(tmp_path):
    def with_files(files, **options):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        return assemble(load([tmp_path]), ReadOptions(**options))

    return with_files


def grades(corpus):
    return {query.text: query.grades for query in judged_of(corpus, ()).queries}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("qrels/test.tsv", JUDGEMENTS),
        ("anything.txt", "1 0 1 1\n1 0 3 0\n\n2 0 2 2\n"),
        ("anything.qrels", "1  Q0 1  1\r\n1  Q0 3  0\r\n2  Q0 2  2\r\n"),
        ("anything.tsv", "1\t0\t1\t1\n1\t0\t3\t0\n2\t0\t2\t2\n"),
        ("anything.tsv", "1 0 1 1\n1 0 3 0\n2 0 2 2\n"),
        ("qrels", "1\t1\t1\n1\t3\t0\n2\t2\t2\n"),
        ("judgements.csv", "1,1,1\n1,3,0\n2,2,2\n"),
        ("judgements.csv", "Anfrage;Dokument;Note\n1;1;1,0\n1;3;0\n2;2;2\n"),
        ("a.csv", "Graded in May\n\nRating;Doc ID;Query ID;By\nyes;1.0;001;A\nno;3;1;A\n2;2;2;B\n;3;2;B\n"),
        ("a.csv", 'query,document,grade\nFerry timetable,1,1\nferry timetable,3,0\n"school, roof",2,2\n'),
        ("a.json", '{"1": {"1": 1, "3": 0}, "2": {"2": 2}}'),
    ],
)
def test_judgements_are_recognised_however_they_are_saved(read, name, text):
    corpus = read({"corpus.jsonl": CORPUS, "queries.jsonl": QUERIES, name: text})
    assert (corpus.documents, corpus.skipped, grades(corpus)) == (tuple(TEXTS), (), EXPECTED)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("queries.tsv", "1\tferry timetable\n2\tschool, roof\n"),
        ("queries.txt", "ferry timetable\nschool, roof\n"),
        ("queries.txt", "2. school, roof\n1. ferry timetable\n"),
        ("topics.301", "<top>\n<num> Number: 001\n<title> ferry timetable\n<desc> Boats\n</top>\n"
         "<top><num>2</num><title>school, roof</title></top>"),
        ("needs.csv", "Query;QID;Asked by\nferry timetable;1;Ann\nschool, roof;2;Bo\n"),
        ("anfragen.csv", "Kennung;Wortlaut\n1;ferry timetable\n2;school, roof\n"),
    ],
)  # fmt: skip
def test_queries_are_recognised_however_they_are_saved(read, name, text):
    corpus = read({"corpus.jsonl": CORPUS, name: text, "qrels.tsv": JUDGEMENTS})
    assert (corpus.documents, corpus.skipped, grades(corpus)) == (tuple(TEXTS), (), EXPECTED)


def test_queries_of_one_word_are_not_taken_for_their_ids(read):
    corpus = read({"corpus.jsonl": CORPUS, "queries.tsv": "1\tferry\n2\tB12\n", "qrels.tsv": JUDGEMENTS})
    assert corpus.query_set.texts == {"1": "ferry", "2": "B12"}


def test_one_table_may_hold_queries_and_judgements_of_files(read):
    table = 'query,file,grade\nferry timetable,1,1\nferry timetable,3.TXT,0\n"school, roof",2,2\n'
    files = {f"texts/{id}.txt": text for id, text in TEXTS.items()}
    assert grades(read(files | {"a.csv": table})) == EXPECTED


def test_a_workbook_may_hold_all_three(tmp_path):
    book = openpyxl.Workbook()
    for row in [("docno", "text"), *TEXTS.items()]:
        book.active.append(row)
    sheets = {
        "Queries": [("id", "text"), (1, "ferry timetable"), (2, "school, roof")],
        "Grades": [line.split() for line in JUDGEMENTS.splitlines()],
    }
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "all.xlsx")
    corpus = wordheft.read(tmp_path / "all.xlsx")
    assert (len(corpus), grades(corpus)) == (3, EXPECTED)


def test_of_several_splits_the_test_one_is_used_unless_another_is_chosen(read):
    train = "query-id\tcorpus-id\tscore\n2\t3\t1\n"
    files = {
        "corpus.jsonl": CORPUS,
        "queries.jsonl": QUERIES,
        "qrels/dev.tsv": train,
        "qrels/test.tsv": JUDGEMENTS,
    }
    assert grades(corpus := read(files)) == EXPECTED
    assert "“qrels/dev.tsv”" in " ".join(corpus.notes)
    assert grades(corpus := read({}, judgements="qrels/dev.tsv"))["school, roof"] == {2: 1}
    assert (len(corpus), corpus.skipped) == (3, ())


def test_files_can_be_chosen_by_hand_or_given_back_to_the_documents(read):
    files = {"corpus.jsonl": CORPUS, "a.txt": "ferry timetable\nschool, roof", "b.txt": "1,1,1\n1,3,0\n2,2,2"}
    assert len(read(files)) == 5
    assert grades(read({}, queries="a.txt", judgements="b.txt")) == EXPECTED
    assert len(read({"queries.jsonl": QUERIES})) == 5
    assert len(read({}, queries="")) == 7
    with pytest.raises(WordheftError, match=r"“a\.txt” holds no judgements"):
        read({}, judgements="a.txt")


@pytest.mark.parametrize(
    "files",
    [
        {"queries.jsonl": QUERIES},
        {"queries-2024.jsonl": QUERIES, "queries-2025.jsonl": QUERIES},
        {"queries.txt": "A query asks a database for rows.", "joins.txt": "A join ties two tables."},
        {
            "judgements/one.txt": "The court finds for the harbour.\nCosts are awarded.",
            "corpus.jsonl": CORPUS,
        },
        {"reviews.csv": "id,text,stars\n1,A fine ferry ride,5\n2,Late and cold again,1\n", "c.jsonl": CORPUS},
        {"faq.csv": f'question,document,score\nWhen?,"{TEXTS["1"] * 3}",1\n', "corpus.jsonl": CORPUS},
    ],
)
def test_documents_that_only_look_a_little_like_them_stay_documents(read, files):
    corpus = read(files)
    assert [file.name for file in corpus.files] == sorted(files)
    assert not corpus.query_set.texts


def test_ids_that_match_nothing_are_counted_and_named(read):
    judgements = JUDGEMENTS + "1\t99\t1\n7\t1\t1\n2\t3\tperhaps\n"
    corpus = read({"corpus.jsonl": CORPUS, "queries.jsonl": QUERIES, "qrels.tsv": judgements})
    judged = judged_of(corpus, ())
    assert (judged.unknown_queries, judged.unknown_documents) == (("7",), ("99",))
    assert "1 judged query whose id matches no query: “7”" in judged.mismatches()[0]
    assert "1 row whose grade is no number (“perhaps”)" in " ".join(corpus.notes)
    assert evaluation_of(wordheft.count(corpus), judged).means(wordheft.preset("bm25"))["recall@100"] == 0.75


def test_a_mark_overrules_a_judgement(read):
    corpus = read({"corpus.jsonl": CORPUS, "queries.jsonl": QUERIES, "qrels.tsv": JUDGEMENTS})
    marked = (MarkedQuery("Ferry timetable", ("3",), ("1",)), MarkedQuery("flood", ("3",)))
    assert [query.grades for query in judged_of(corpus, marked).queries] == [{0: 0, 2: 1}, {1: 2}, {2: 1}]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"queries.jsonl": QUERIES, "qrels.tsv": JUDGEMENTS}, "add the documents"),
        ({"corpus.jsonl": CORPUS, "qrels.tsv": JUDGEMENTS}, "add the file with the queries"),
        (
            {"corpus.jsonl": CORPUS, "queries.jsonl": QUERIES, "qrels": "8 0 1 1"},
            "match none of the queries'",
        ),
        ({"corpus.jsonl": CORPUS, "queries.jsonl": QUERIES, "qrels": "1 0 d1 1"}, "name the id column"),
        ({"corpus.jsonl": CORPUS, "queries.jsonl": QUERIES, "qrels": "1 0 1 0"}, "a grade above 0"),
    ],
)
def test_what_cannot_be_measured_is_refused_with_the_cause(read, files, message):
    with pytest.raises(WordheftError, match=message):
        corpus = read(files)
        evaluation_of(wordheft.count(corpus), judged_of(corpus, ()))
