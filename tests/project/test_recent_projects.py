"""Starting, sharing between tabs and deleting projects."""

from dataclasses import replace
from functools import partial

import pytest
from project.servers import BROWSER, REFERENCE, TEXTS, Server, on_disk

from wordheft.progress import silent
from wordheft.project import opening
from wordheft.project.link import link_text, unpack
from wordheft.project.start import start
from wordheft.ranking.decisions import Mark


@pytest.mark.parametrize("is_on_disk", [True, False])
def test_starting_something_new_displaces_nothing_and_undo_leads_back(folder, is_on_disk):
    server = Server(folder if is_on_disk else None)
    session = server.tab(TEXTS)
    mine, id = session.project.hiding("tide"), session.kept_project.id
    # With no write between the last change and the next project.
    session.apply("hide", mine, silent)
    opening.switch_corpus(session, "remove all", start().project.files, silent)
    opening.open_link(session, unpack(link_text(mine, session.view, server.open(id).derived), ""), silent)
    opening.start_new_project(session, silent)
    assert len(server.summaries(BROWSER)) == 3 and not session.kept_project
    for _ in range(3):
        session.undo()
    session.jobs.run()
    assert (session.project, session.kept_project.id) == (mine, id)


@pytest.mark.parametrize("is_on_disk", [True, False])
def test_a_project_that_no_undo_reaches_is_still_listed(folder, is_on_disk):
    server = Server(folder if is_on_disk else None)
    session = server.tab(TEXTS)
    opening.start_new_project(session, silent)
    session.forget_other_projects()
    server.store.sweep()
    assert not session.kept and server.open().counts.documents == tuple(TEXTS)


@pytest.mark.parametrize("is_another_process", [False, True])
def test_of_two_tabs_that_change_one_project_the_later_gets_a_copy(server, folder, is_another_process):
    other = Server(folder) if is_another_process else server
    first, second = server.tab(TEXTS), other.open()
    # A look at another document overwrites nothing, and is no reason for a copy.
    second.look(document="c.txt")
    other.save_changes()
    server.hide(first, "ferry")
    second.look(document="b.txt")
    other.save_changes()
    assert Server(folder).hidden_words() == [("ferry",)]
    assert second.is_outdated and not first.is_outdated

    other.hide(second, "frost")
    assert not second.is_outdated
    assert second.kept_project.is_copy_untold and not first.kept_project.origin
    server.hide(first, "dawn")
    other.hide(second, "tide")
    assert Server(folder).hidden_words() == [("ferry", "dawn"), ("frost", "tide")]


def test_opening_gives_what_another_wordheft_has_written_since(server, folder):
    first, other = server.tab(TEXTS), Server(folder)
    other.hide(other.open(), "ferry")
    assert server.open().listing.hidden == ("ferry",) and first.is_outdated


def test_a_deleted_project_leaves_every_history_and_every_running_wordheft(server, folder):
    session, other = server.tab(TEXTS), Server(folder)
    elsewhere, id = other.open(), session.kept_project.id
    opening.start_new_project(session, silent)
    server.hide(session, "loan")
    stranger = server.tab({"x.txt": "gull"}, "another")

    server.delete(BROWSER, [id])
    other.hide(elsewhere, "tide")
    assert b"orchard tide" not in on_disk(folder)
    for each in (session, elsewhere):
        assert {project.files.kind for project in each.history.projects()} == {"council"}
    assert session.listing.hidden == ("loan",) and len(session.history.past) == 1

    server.clear(BROWSER)
    server.save_changes()
    assert not server.summaries(BROWSER) and not session.history.past
    assert stranger.counts.documents == ("x.txt",) and Server(folder).summaries("another")


def test_the_next_project_takes_no_mark_and_no_query_from_the_documents_left_behind(server, folder):
    session = server.tab({"smith.txt": "cardiac tide", "public.txt": "orchard tide"})
    keys, id = list(map(session.counts.corpus.key, range(2))), session.kept_project.id
    marks = Mark(keys[0], "cardiac", True), Mark(keys[1], "orchard", True)
    session.choose("search", query="oncology")
    server.change(session, partial(replace, marks=marks, reference_file=REFERENCE))
    opening.switch_corpus(session, "keep one", session.project.files.without(["smith.txt"]), silent)
    server.delete(BROWSER, [id])
    server.save_changes()
    assert session.project.marks == marks[1:]
    assert not [word for word in (b"cardiac", b"smith", b"oncology", b"ferry") if word in on_disk(folder)]
