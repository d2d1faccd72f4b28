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
    assert len(read({"queries.jsonl": QUERIES})) == 7
    assert len(read({"qrels.tsv": JUDGEMENTS})) == 5
    assert len(read({}, queries="")) == len(read({}, judgements="")) == 7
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
    assert "1 grade that is no number (“perhaps”)" in " ".join(corpus.notes)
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
        corpus = read(files, queries="queries.jsonl" * ("queries.jsonl" in files), judgements=list(files)[-1])
        evaluation_of(wordheft.count(corpus), judged_of(corpus, ()))


def test_reviews_with_a_topic_an_id_and_a_rating_are_documents(read):
    header = "topic,product_id,rating,text\n"
    corpus = read(
        {
            "may.csv": f"{header}tents,1,5,The pegs bend at once\nstoves,2,1,The flame goes out in wind\n",
            "june.csv": f"{header}mats,2,4,It holds air all night\ntents,1,2,The fly sheet drips\n",
        }
    )
    assert (len(corpus), corpus.query_set.grades) == (4, {})


@pytest.mark.parametrize(
    "table",
    [
        "query,product_id,rating,text\nferry,1,5,The deck was wet\nroof,2,1,It leaks by the door\n",
        "query,product_id,rating,text\nferry,1,5,甲板がとても濡れていて滑りました\nroof,2,1,屋根から雨がたくさん漏れています\n",
        "query,product_id,rating\nferry times,71,5\nroof tiles,72,1\n",
    ],
)
def test_a_table_with_prose_or_other_ids_is_judgements_only_if_the_user_says_so(read, table):
    assert len(read({"corpus.jsonl": CORPUS, "log.csv": table})) == 5
    assert len(read({}, judgements="log.csv").query_set.grades) == 2


@pytest.mark.parametrize("header", ["topic,file,rating", "question,file,score"])
def test_a_table_of_labels_is_no_judgements(read, header):
    files = {f"{id}.txt": text for id, text in TEXTS.items()}
    corpus = read(files | {"about.csv": f"{header}\nboats,1.txt,5\nmoney,2.txt,2\nboats,3.txt,4\n"})
    assert (len(corpus), corpus.query_set.grades) == (3, {})
    assert corpus.metadata[header.split(",")[0]].tolist() == ["boats", "money", "boats"]


def test_judgements_of_other_documents_get_a_note_with_their_ids(read):
    corpus = read({"corpus.jsonl": CORPUS, "qrels.txt": "1 0 d8 1\n1 0 d9 1\n"})
    assert not corpus.query_set.grades
    assert "its ids (“d8”, “d9”) are not those of the documents" in " ".join(corpus.notes)


def test_a_second_table_of_documents_is_not_taken_for_the_missing_queries(read):
    more = "id,text\n7,A storm took the pier\n8,The mill is for sale\n"
    corpus = read({"corpus.jsonl": CORPUS, "more.csv": more, "qrels.txt": "7 0 1 1\n7 0 2 1\n8 0 7 1\n"})
    assert (len(corpus), corpus.query_set.texts) == (5, {})
    assert "no file has queries with its ids (“7”, “8”)" in " ".join(corpus.notes)


@pytest.mark.parametrize(
    "table",
    [
        "query,docid,Astrid,Lou\nferry,1,3.0,2.0\nferry,3,0,0\nroof,2,,1\nroof,1,,\n",
        "row;query;docid;year;judge 1;judge 2\n1;ferry;1;2021;3;2\n2;ferry;3;2021;0;?\n3;roof;2;2022;1;\n",
        "query,docid,grade,grade\nferry,1,3 - Perfect,2\nferry,3,no,0\nroof,2,1,1\n",
        "query,docid,judge,grade\nferry,1,Kim,3\nFerry.,1,Lou,2\nferry,3,Kim,0\nroof,2,Lou,1\n",
    ],
)
def test_the_grades_of_several_judges_count_by_their_mean(read, table):
    corpus = read({"corpus.jsonl": CORPUS, "a.csv": table})
    assert grades(corpus) == {"ferry": {0: 2.5, 2: 0}, "roof": {1: 1}}
    assert "took the mean of the judges' grades" in " ".join(corpus.notes)


def test_a_judge_who_starts_far_down_the_table_counts(read):
    table = "query,docid,Kim,Lou\n" + "ferry,1,1,\n" * 60 + "roof,2,,2\n"
    assert grades(read({"corpus.jsonl": CORPUS, "a.csv": table}))["roof"] == {1: 2}


def test_a_note_says_that_rows_without_grades_count_as_relevant(read):
    corpus = read({"corpus.jsonl": CORPUS, "a.csv": "query,docid,year\nferry,1,2021\nroof,2,2022\n"})
    assert grades(corpus) == {"ferry": {0: 1}, "roof": {1: 1}}
    assert "every row counts as relevant" in " ".join(corpus.notes)


@pytest.mark.parametrize(
    "topic",
    [
        '<topic number="{id}"><question>Is it so?</question><query>{text}</query></topic>',
        "<topic type='faceted' id='{id}'><title><![CDATA[{text}]]></title><subtopic number='9'/></topic>",
        "<topic><number>{id}</number><title>\n{text}\n</title><description>More</description></topic>",
        "<top><num>{id}</num><EN-title>{text}</EN-title></top><!-- <top><num>1</num><title>old</title> -->",
        '<query id="{id}">{text}</query>',
    ],
)
def test_topics_in_xml_are_read_by_their_numbers(read, topic):
    topics = topic.format(id=2, text="school&#44; roof") + topic.format(id=1, text="ferry timetable")
    corpus = read({"corpus.jsonl": CORPUS, "2020.xml": f"<all>{topics}</all>", "qrels.tsv": JUDGEMENTS})
    assert (corpus.documents, grades(corpus)) == (tuple(TEXTS), EXPECTED)


def test_xml_without_topics_is_refused_as_queries(read):
    with pytest.raises(WordheftError, match="holds no queries"):
        read({"corpus.jsonl": CORPUS, "a.xml": "<text><p>ferry</p><p>roof</p></text>"}, queries="a.xml")
