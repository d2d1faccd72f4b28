"""Names, labels and marks stay with their documents."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from wordheft.files.sources import Upload
from wordheft.progress import silent
from wordheft.project import adding_files, opening
from wordheft.project.deciding import taken_back, with_mark
from wordheft.project.document_edits import with_label, with_name, with_values_merged
from wordheft.project.link import link_text, unpack
from wordheft.project.saving import write_project
from wordheft.project.session import Session
from wordheft.ranking.decisions import Mark
from wordheft.retrieval.judged import judged_of

BY_NAME = Path(__file__).parent / "by_name"


def add(session, files, folder=""):
    adding_files.add_files(
        session, [Upload(name, text.encode(), folder) for name, text in files.items()], silent
    )
    return session


def read(session, **options):
    session.apply("read", session.project.with_reading(**options), silent)


def key(session, name):
    return session.counts.corpus.key(session.counts.corpus.index(name))


def rename(session, name, new):
    session.apply(
        "rename", with_name(session.project, session.derived.corpus, key(session, name), new), silent
    )


def mark(session, name, word):
    session.apply(
        "mark", with_mark(session.project, session.counts, Mark(key(session, name), word, True)), silent
    )


def marks(session):
    """Each marked word, with the name of its document."""
    corpus = session.counts.corpus
    found = corpus.find(mark.document for mark in session.project.marks)
    return {m.word: corpus.documents[found[m.document]] for m in session.project.marks if m.document in found}


def texts(session):
    corpus = session.counts.corpus
    return dict(zip(corpus.documents, corpus.texts.to_pylist(), strict=True))


class Visitor:
    """Does things at random, and notes by its own means what each document is."""

    def __init__(self, seed):
        self.dice, self.session, self.serial = random.Random(seed), Session(), 0
        self.names, self.marks, self.removed = {}, {}, []
        self.add_file()

    def word(self):
        self.serial += 1
        return "w" + "".join("bcdfghjklm"[int(digit)] for digit in f"{self.serial:04}")

    def text(self):
        # All of one length, and in files of few names, so that neither tells them apart.
        return f"{self.word()} {self.word()} ferry.\n\n{self.word()} {self.word()} harbour."

    def what(self, position):
        corpus, reading = self.session.derived.corpus, self.session.project.reading
        if reading.group_by and not reading.split:
            return "group", corpus.metadata["party"][position]
        return "part" if reading.split else "text", corpus.text(position)

    def add_file(self):
        rows = "".join(
            f'{self.dice.choice("AB")},{self.dice.choice("XY")},"{self.text()}"\n' for _ in range(3)
        )
        files = [{"rows.csv": f"party,who,text\n{rows}"}, {"note.txt": self.text()}]
        add(self.session, self.dice.choice(files) if self.serial > 20 else files[0])

    def remove_file(self):
        files = self.session.project.files.loaded
        file = self.dice.choice(files)
        if any(other.tables for other in files if other is not file):
            self.removed.append(file.entry.source)
            opening.remove_file(self.session, file.name, silent)

    def add_a_file_again(self):
        if self.removed:
            adding_files.add_files(self.session, [self.removed.pop(0)], silent)

    def split(self):
        read(self.session, split=self.dice.choice([None, None, "paragraphs", 2]))

    def join(self):
        read(self.session, group_by=self.dice.choice([None, None, "party"]))

    def name_by_label(self):
        read(self.session, name_from=self.dice.choice([(), ("who",), ("party",)]))

    def rename(self):
        position, name = self.dice.randrange(len(self.session.counts.documents)), self.word()
        self.names[self.what(position)] = name
        rename(self.session, self.session.counts.documents[position], name)

    def mark(self):
        position, word = self.dice.randrange(len(self.session.counts.documents)), self.word()
        self.marks[word] = self.what(position)
        mark(self.session, self.session.counts.documents[position], word)

    def reopen(self):
        saved, self.session = write_project(self.session.project, self.session.view), Session()
        opening.open_project(self.session, Upload("p.wordheft", saved), silent)

    def check(self):
        """Returns how many names and marks are to be seen now."""
        documents = self.session.counts.documents
        here = {self.what(position): name for position, name in enumerate(documents)}
        given = {what: name for what, name in here.items() if name in self.names.values()}
        assert given == {what: name for what, name in self.names.items() if what in here}
        marked = {word: here[what] for word, what in self.marks.items() if what in here}
        assert marks(self.session) == marked
        if self.session.project.reading.split and not self.session.project.reading.group_by:
            for (_, text), name in here.items():
                wholes = (
                    new for (kind, whole), new in self.names.items() if kind == "text" and text in whole
                )
                assert name in given.values() or name.startswith(next(wholes, ""))
        return len(given) + len(marked)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_added_removed_split_and_joined_names_and_marks_stay_on_their_texts(seed):
    visitor, seen = Visitor(seed), 0
    changes = ["add_file", "remove_file", "add_a_file_again", "split", "join", "name_by_label", "reopen"]
    for _ in range(50):
        getattr(visitor, visitor.dice.choice([*changes, "remove_file", "rename", "rename", "mark", "mark"]))()
        seen += visitor.check()
    assert seen > 30


def test_a_numbered_name_that_was_replaced_stays_when_an_earlier_file_goes():
    speeches = {"a.txt": "canal", "b.txt": "banks", "c.txt": "war"}
    session = add(Session(), speeches | {"who.csv": "file,who\na,Roosevelt\nb,Roosevelt\nc,Roosevelt\n"})
    read(session, name_from="who")
    rename(session, "Roosevelt (2)", "New Deal")
    opening.remove_file(session, "a.txt", silent)
    assert texts(session) == {"New Deal": "banks", "Roosevelt (2)": "war"}


def test_marks_wait_while_another_month_has_their_file_s_name_and_follow_into_a_longer_export():
    january, february = (
        "text\nThe ferry is late\nThe wall is low\n",
        "text\nThe crane is idle\nThe lamp is dim\n",
    )
    session = add(Session(), {"rows.csv": january})
    mark(session, "rows.csv:1", "ferry")
    for table, marked in ((february, {}), (february + january[5:], {"ferry": "rows.csv:3"})):
        opening.remove_file(session, "rows.csv", silent)
        assert marks(add(session, {"rows.csv": table})) == marked


def test_a_row_is_the_same_with_another_text_column_and_is_told_from_one_with_the_same_text():
    session = add(
        Session(), {"a.csv": "title,text\nFerry,Good\n", "b.csv": "title,text\nWall,Good\nLamp,Good\n"}
    )
    rename(session, "a.csv:1", "First")
    rename(session, "b.csv:1", "Second")
    opening.remove_file(session, "a.csv", silent)
    assert session.counts.documents == ("Second", "b.csv:2")
    read(session, text_columns=("title", "text"))
    assert texts(session)["Second"] == "Wall\n\nGood"


def test_a_mark_that_has_followed_its_text_is_replaced_and_can_be_taken_back():
    session = add(Session(), {"a.txt": "The ferry is late", "b.txt": "The wall is low"})
    mark(session, "a.txt", "ferry")
    opening.remove_file(session, "a.txt", silent)
    mark(add(session, {"again.txt": "The ferry is late"}), "again.txt", "ferry")
    assert len(session.project.marks) == 1
    assert taken_back(session.project, session.counts, key(session, "again.txt"), "Ferry").marks == ()


def test_joined_texts_keep_name_and_marks_when_their_value_is_renamed_and_more_join_them():
    session = add(Session(), {"a.csv": "party,text\nDem,The ferry is late\nRep,The wall is low\n"})
    read(session, group_by="party")
    rename(session, "Dem", "Blue team")
    mark(session, "Blue team", "ferry")
    session.apply("rename", with_values_merged(session.project, "party", ["Dem"], "Democratic"), silent)
    assert marks(add(session, {"b.csv": "party,text\nDem,The lamp is dim\n"})) == {"ferry": "Blue team"}


def test_the_open_document_stays_open_under_another_name():
    session = add(Session(), {"t.csv": "who,text\nAda,The ferry is late\nBo,The wall is low\n"})
    session.look(document="t.csv:2")
    read(session, name_from="who")
    assert session.document_name == "Bo"


def test_stored_keys_still_find_their_documents():
    session = add(Session(), {"a.txt": "ferry\n\npier", "t.csv": "party,text\nA,wall\nA,wall\n"})
    keys = [key(session, "a.txt"), key(session, "t.csv:2")]
    read(session, group_by="party")
    keys.append(key(session, "A"))
    read(session, group_by=None, split="paragraphs")
    assert [*keys, key(session, "a.txt #2")] == [
        "text:9b102ba23bf7:b:cc6b2ee3",
        "text:f36f709436c4:4:13f5eff6+",
        "group:e4f394366242:a:aecffb38",
        "part:ba9a07c08f44:4:abfc00dd",
    ]


def test_a_link_holds_nothing_that_was_given_to_a_removed_document():
    session = add(Session(), {"a.csv": "who,text\nAda,ferry\n", "b.csv": "who,text\nBo,wall\n"})
    for name in session.counts.documents:
        labelled = with_label(
            session.project, session.derived.corpus, key(session, name), "who", f"Of {name}"
        )
        session.apply("label", labelled, silent)
        rename(session, name, f"Named {name}")
    opening.remove_file(session, "a.csv", silent)
    reading = unpack(link_text(session.project, session.view, session.derived), "").project.reading
    assert [edit[-1] for edit in (*reading.renamed, *reading.labels)] == ["Named b.csv:1", "Of b.csv:1"]


@pytest.mark.parametrize("stored", ["project-v1.wordheft", "link-v2.txt"])
def test_what_was_stored_by_name_opens_whole(stored):
    session = Session()
    if stored.endswith(".txt"):
        opening.open_link(session, unpack((BY_NAME / stored).read_text().strip(), "tune"), silent)
        add(session, {"north/a.txt": "The ferry is late.\n\nThe pier is shut."}, "2023")
        add(session, {"south/b.txt": "The wall is low."}, "2023")
        add(session, {"north/c.txt": "The lamp is dim."}, "2024")
    else:
        opening.open_project(session, Upload(stored, (BY_NAME / stored).read_bytes()), silent)
    project, corpus = session.project, session.counts.corpus
    assert texts(session) == {"Opening #1": "The ferry is late.", "Pier": "The pier is shut."}
    assert marks(session) == {"ferry": "Opening #1", "pier": "Pier"}
    assert judged_of(corpus, project.marked_queries).queries[0].grades == {1: 1}
    assert project.report.chosen_places(corpus) == [1]

    session.apply("unfilter", replace(project.with_reading(split=None), where=()), silent)
    rename(session, "Opening", "First")
    assert marks(add(session, {"gone.txt": "The tide is out."})) == {"late": "First", "tide": "gone.txt"}
