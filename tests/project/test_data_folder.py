import errno
import io
import json
import os
import shutil
import stat
import zipfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from project.servers import BROWSER, REFERENCE, TEXTS, Server, add, on_disk

from wordheft import WordheftError
from wordheft.files.sources import Upload
from wordheft.progress import silent
from wordheft.project import opening
from wordheft.project.data_folder import DataFolder
from wordheft.project.reference_choice import with_reference_file
from wordheft.project.saving import read_project, write_project
from wordheft.ranking.decisions import Mark


def test_a_project_comes_back_whole_for_its_own_browser(server, folder):
    session = server.tab(TEXTS | {"empty.txt": "", "old.txt": "Küche tide".encode("cp1252")})
    add(session, {"pasted.txt": "gull"}, is_pasted=True)
    opening.change_files(session, "", session.project.files.with_encoding("old.txt", "cp850"), silent)
    server.change(session, lambda project: with_reference_file(project, REFERENCE).named("Harbour"))
    session.look(document="b.txt", top=5)
    server.change(session, partial(replace, marks=(Mark(session.counts.corpus.key(0), "ferry", True),)))

    again = Server(folder).open()
    assert (again.project, again.view) == (session.project, session.view)
    assert again.derived.corpus.skipped == session.derived.corpus.skipped
    assert again.counts.terms == session.counts.terms
    assert [file.is_pasted for file in again.project.files.items] == [False] * 5 + [True]
    assert Server(folder).summaries("another") == server.summaries("another") == {}
    assert server.find("another", session.kept_project.id, silent) is None


@pytest.mark.parametrize("n_marks", [0, 2])
def test_decisions_and_finished_lists_alone_are_work_that_comes_back(server, folder, n_marks):
    session = server.tab()
    key = session.counts.corpus.key(0)
    marks = (Mark(key, "budget", True, "money"), Mark(key, "sea", True, is_added=True))[:n_marks]
    server.change(session, partial(replace, marks=marks, done=(key,)))

    (summary,) = Server(folder).summaries(BROWSER).values()
    assert (summary.n_marks, summary.n_done) == (n_marks, 1)
    saved = Upload("saved.wordheft", write_project(session.project, session.view))
    for project in (Server(folder).open().project, read_project(saved)[0]):
        assert (project.marks, project.done) == (marks, (key,))


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED])
def test_the_files_of_a_zip_come_back_and_are_not_written_again(server, folder, method):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, text in TEXTS.items():
            with archive.open(f"Gespräche/{name}", "w", force_zip64=True) as member:
                member.write(f"{text} ".encode() * 5000)
    session = server.tab({"talks.zip": packed.getvalue()})
    assert (server.folder.room(BROWSER) < 10_000) == (method == zipfile.ZIP_DEFLATED)
    written, again = set(folder.rglob("*")), Server(folder)
    reopened = again.open()
    assert reopened.project == session.project
    again.hide(reopened, "tide")
    assert set(folder.rglob("*")) == written


def test_a_folder_of_version_1_still_opens(folder):
    """Never edit those files."""
    shutil.copytree(Path(__file__).with_name("autosave-v1"), DataFolder(folder).of(BROWSER) / ("1" * 16))
    session = Server(folder).open()
    assert (session.counts.documents, session.listing.hidden) == (tuple(TEXTS), ("frost",))
    assert (session.project.titles.corpus, session.counts.statistics.n_docs) == ("Harbour", 50)


def test_nothing_is_written_until_there_is_work_and_then_only_its_owner_can_read_it(server, folder):
    session = server.tab()
    session.look(top=5)
    server.save_changes()
    assert not folder.exists()
    server.hide(session, "loan")
    assert {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.rglob("*"))} == {0o700, 0o600}
    assert BROWSER not in " ".join(map(str, folder.rglob("*"))) and BROWSER.encode() not in on_disk(folder)


def test_a_text_is_written_once_and_goes_when_it_is_removed(server, folder):
    def texts():
        return {(path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.rglob("*.txt")}

    session = server.tab(TEXTS)
    first, room = texts(), server.folder.room(BROWSER)
    server.hide(session, "tide")
    add(session, {"d.txt": "marzipan " * 1000})
    server.save_changes()
    assert len(texts()) == 4 and first < texts()
    assert server.folder.room(BROWSER) == pytest.approx(room + 9000, abs=300)

    server.tab({"d.txt": "marzipan " * 1000, "a.txt": TEXTS["a.txt"]})
    assert len(texts()) == 4 and server.folder.room(BROWSER) < room + 13_000
    server.delete(BROWSER, [next(iter(server.summaries(BROWSER)))])
    assert Server(folder).open().project == session.project
    opening.remove_file(session, "d.txt", silent)
    server.save_changes()
    assert b"marzipan" not in on_disk(folder)


def test_a_deleted_project_can_be_put_back_from_a_backup(server, folder, tmp_path):
    server.tab(TEXTS)
    shutil.copytree(server.folder.of(BROWSER), tmp_path / "backup")
    server.clear(BROWSER)
    shutil.copytree(tmp_path / "backup", server.folder.of(BROWSER), dirs_exist_ok=True)
    server.hide(session := server.open(), "tide")
    assert session.kept_project and Server(folder).hidden_words() == [("tide",)]


def test_a_folder_that_is_lost_while_its_project_is_open_is_written_again(server, folder):
    session = server.tab(TEXTS)
    shutil.rmtree(folder)
    server.hide(session, "tide")
    assert Server(folder).open().project == session.project


@pytest.mark.parametrize("sound_writes", range(4))
def test_a_full_disk_is_told_and_costs_only_the_last_change(server, folder, monkeypatch, sound_writes):
    session = server.tab(TEXTS)
    before, left = session.project, iter(range(sound_writes))

    def fsync(_):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(os, "fsync", fsync)
        add(session, {"d.txt": "gull", "e.txt": "net"})
        server.save_changes()
        assert "the disk is full" in session.kept_project.problem
        assert Server(folder).open().project == before
    server.save_changes()
    assert not session.kept_project.problem and Server(folder).open().project == session.project


def test_a_damaged_text_costs_only_itself_and_a_damaged_project_no_other(server, folder):
    sound, damaged, newer = (
        server.tab(TEXTS | {name: "gull"}).kept_project.id for name in ("x.txt", "y.txt", "z.txt")
    )
    own = server.folder.of(BROWSER)
    next(path for path in (own / sound).rglob("*.txt") if b"orchard" in path.read_bytes()).write_text("or")
    (own / damaged / "autosave.json").write_text("{")
    (own / newer / "autosave.json").write_text(json.dumps({"version": 99}))

    again = Server(folder)
    assert [file.name for file in again.open(sound).derived.corpus.skipped] == ["b.txt"]
    for id, cause in ((damaged, "damaged"), (newer, "newer")):
        assert cause in again.summaries(BROWSER)[id].name
        with pytest.raises(WordheftError, match=cause):
            again.open(id)
    again.clear(BROWSER)
    assert not os.listdir(own)
