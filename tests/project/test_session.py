import random
from dataclasses import replace

import pytest
from files.builders import saved, workbook

import wordheft
from wordheft.corpus.labels.conditions import conditions
from wordheft.files.sources import Upload
from wordheft.progress import silent
from wordheft.project import adding_files, opening
from wordheft.project.deciding import with_mark
from wordheft.project.history import History
from wordheft.project.project import Project
from wordheft.project.project_files import NO_FILES, sample
from wordheft.project.saving import write_project
from wordheft.project.session import Session
from wordheft.ranking.decisions import Mark
from wordheft.scoring.presets import PRESETS

WORDS = ["ferry", "ferries", "orchard", "harbour", "the", "Bürger", "tide", "whale", "and", "1945", "wall"]


def keywords(session):
    listing = session.listing
    table = wordheft.keywords(
        session.counts, session.weighting, 5, hidden=listing.hidden, drop_repeats=listing.drop_repeats
    )
    return table.to_dict("records")


def prose(dice):
    return "\n\n".join(" ".join(dice.choices(WORDS, k=12)) + "." for _ in range(3))


def some_upload(dice):
    if dice.random() < 0.3:
        rows = "".join(f'{dice.choice("AB")},ferry; tide,"{prose(dice)}"\n' for _ in range(4))
        return Upload("rows.csv", f"ward,gold,text\n{rows}".encode())
    return Upload(dice.choice(["a.txt", "b.txt", "c.md", "photo.png"]), prose(dice).encode())


def ask_for_a_change(session, dice):
    word, file = dice.choice(WORDS), dice.choice(session.project.files.items).name
    mark = Mark(dice.choice(session.counts.documents), word, dice.random() < 0.5)
    option = dice.choice([{"stem": True}, {"phrases": 2}, {"keep_case": True}, {"min_df": 2}, {"min_df": 99}])
    reading = dice.choice([{"split": "paragraphs"}, {"split": None}, {"group_by": "ward"}, {"split": 10}])
    updates = [
        lambda project: project.with_weighting(dice.choice(list(PRESETS.values())).weighting),
        lambda project: project.with_weighting(project.weighting.changed(idf_weight=dice.randrange(30) / 10)),
        lambda project: project.with_words(**option),
        lambda project: project.with_words(extra_stop_words=(word,)),
        lambda project: project.with_reading(**reading),
        lambda project: project.hiding(word),
        lambda project: with_mark(project, session.counts, mark),
        lambda project: replace(project, gold_column="gold"),
        lambda project: replace(project, files=project.files.with_encoding(file, "iso-8859-2")),
        lambda project: project.with_other_corpus(sample("tiny")),
        *(Project.pinned, Project.reset, Project.pausing_stop_words),
    ]
    jobs = [
        lambda progress: adding_files.add_files(session, [some_upload(dice), some_upload(dice)], progress),
        lambda progress: opening.remove_file(session, file, progress),
    ]
    if dice.random() < 0.3:
        session.jobs.add(dice.choice(jobs))
    else:
        session.change("change", dice.choice(updates))
    session.jobs.run()


@pytest.mark.parametrize("seed", range(6))
def test_any_changes_are_undone_redone_saved_and_reopened_whole(seed):
    dice, session = random.Random(seed), Session()
    states = [(session.project, keywords(session))]
    for _ in range(25):
        ask_for_a_change(session, dice)
        if session.project != states[-1][0]:
            states.append((session.project, keywords(session)))
    assert len(states) > 10

    for state in reversed(states):
        assert (session.project, keywords(session)) == state
        reopened = Session()
        opening.open_project(
            reopened, Upload("p.wordheft", write_project(session.project, session.view)), silent
        )
        assert (reopened.project, keywords(reopened)) == state
        session.undo()
        session.jobs.run()
    assert not session.history.past
    for state in states[1:]:
        session.redo()
        session.jobs.run()
        assert (session.project, keywords(session)) == state


def test_a_gesture_is_one_step_and_none_if_it_ends_where_it_began():
    first = Project(sample("tiny"))
    steep, steeper = (first.with_weighting(wordheft.preset(idf_weight=weight)) for weight in (2, 3))
    dragged = History(first).changed("move", steep, "drag").changed("move", steeper, "drag")
    assert dragged.undone().project == first
    assert dragged.changed("move", steep, "another drag").undone().project == steeper
    assert dragged.changed("move", first, "drag") == History(first)


def test_a_slider_move_reads_and_counts_nothing_again():
    session = Session()
    session.change_words(stem=True)
    session.jobs.run()
    counts = session.counts
    session.weigh(wordheft.preset("bm25"))
    session.jobs.run()
    assert session.counts is counts
    session.change_words(stem=False)
    session.jobs.run()
    assert session.counts.corpus is counts.corpus


def test_history_lets_go_of_old_uploads_beyond_the_limit(monkeypatch):
    monkeypatch.setenv("WORDHEFT_MAX_TEXT_MB", "0.5")
    session = Session()
    for turn in range(6):
        files = sample("tiny").added([Upload(f"{turn}.txt", b"ferry tide " * 10_000)], silent)
        session.apply("load", session.project.with_other_corpus(files), silent)
    assert [project.files.label for project in session.history.projects()] == ["5.txt", "4.txt", "3.txt"]


def test_a_project_whose_filter_names_a_rounded_label_opens_without_it():
    book = workbook(Data=[["text", "share"], ["the ferry is late", 0.15549], ["the wall is low", 0.5]])
    book["Data"]["B2"].number_format = book["Data"]["B3"].number_format = "0%"
    files = NO_FILES.added([Upload("t.xlsx", saved(book))], silent)
    project, session = Project(files, where=conditions("share = 16%")).hiding("late"), Session()
    opening.open_project(session, Upload("p.wordheft", write_project(project, session.view)), silent)
    assert session.project == replace(project, where=())
    assert "filter is off" in session.jobs.notice.text and "16%" in session.jobs.notice.text


def test_a_column_and_a_filter_that_go_with_a_removed_file_are_both_dropped_and_told():
    table = Upload("t.csv", b"id,ward,text\na,north,the ferry is late\nb,south,the wall is low\n")
    session = Session()
    adding_files.add_files(session, [table, Upload("u.csv", b"text\nthe tide is high\n")], silent)
    chosen = replace(session.project.with_reading(id_column="id"), where=conditions("ward = north"))
    session.apply("choose", chosen, silent)
    opening.remove_file(session, "t.csv", silent)
    assert (session.project.reading.id_column, session.project.where) == (None, ())
    assert "no “id”" in session.jobs.notice.text and "filter is off" in session.jobs.notice.text
