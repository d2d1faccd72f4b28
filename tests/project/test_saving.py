import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from wordheft import WordheftError
from wordheft.files.sources import Upload
from wordheft.progress import silent
from wordheft.project import opening
from wordheft.project.derived import derive
from wordheft.project.project import Project
from wordheft.project.project_files import from_paths
from wordheft.project.saving import read_project, saved_project_among, write_project
from wordheft.project.session import Session
from wordheft.project.view import View
from wordheft.ranking.decisions import Mark

# As version 1 wrote it. Every later release must open it, so never replace this file.
PROJECT_V1 = Path(__file__).with_name("project-v1.wordheft")


def rewritten(change):
    packed = io.BytesIO()
    with zipfile.ZipFile(PROJECT_V1) as old, zipfile.ZipFile(packed, "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        contents = json.loads(members["project.json"])
        change(contents, members)
        for name, data in (members | {"project.json": json.dumps(contents)}).items():
            new.writestr(name, data)
    return packed.getvalue()


def test_a_project_of_version_1_still_opens_whole():
    project, view = read_project(PROJECT_V1)
    corpus = derive(project).corpus
    assert corpus.documents == ("north", "south", "notes/Fähre.txt")
    assert corpus.text(2).startswith("Die Fähre")
    assert [skipped.name for skipped in corpus.skipped] == ["photo.png"]
    assert (project.gold_column, project.marks) == ("gold", (Mark(corpus.key(0), "ferry", True),))
    assert (project.weighting.idf_weight, project.baseline.tf) == (1.5, "bm25")
    assert (project.words.extra_stop_words, project.listing.hidden) == (("clerk",), ("tide",))
    assert (view.document, view.top) == ("south", 10)


def test_the_command_line_takes_a_project_and_flags_override_it():
    def run(*flags):
        line = [sys.executable, "-m", "wordheft", "keywords", PROJECT_V1, "--format", "json", *flags]
        return json.loads(subprocess.run(line, capture_output=True, check=True).stdout)

    project, _ = read_project(PROJECT_V1)
    expected = project.recipe.keywords(derive(project).corpus)
    rows = run()
    assert {row["term"] for row in rows if row.pop("decision") == "kept"} == {"ferry"}
    assert rows == expected.to_dict("records")
    flat = run("--idf-weight", "0")
    assert all(row["score"] == row["tf"] for row in flat) and "tide" not in [row["term"] for row in flat]


DAMAGED = {
    "cut short": PROJECT_V1.read_bytes()[:-40],
    "empty": b"",
    "a file is missing": rewritten(lambda _, members: members.pop("files/1.csv")),
    "a wrong type": rewritten(lambda contents, _: contents["project"].update(marks=[["a", "b", "yes"]])),
    "an unknown setting": rewritten(lambda contents, _: contents["project"].update(colour=1)),
    "no files": rewritten(lambda contents, _: contents.update(files=[])),
    "a changed byte": rewritten(lambda *_: None).replace(b"harbour", b"harbouR"),
}


@pytest.mark.parametrize("data", DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_project_is_refused_by_name(data):
    with pytest.raises(WordheftError, match=r"“work\.wordheft” is damaged"):
        read_project(Upload("work.wordheft", data))


def test_a_newer_project_is_refused_by_name():
    newer = rewritten(lambda contents, _: contents.update(version=99, files="of another shape"))
    with pytest.raises(WordheftError, match=r"“work\.wordheft” was saved by a newer"):
        read_project(Upload("work.wordheft", newer))


def test_a_project_is_known_under_the_ending_of_a_zip_and_opens_only_by_itself():
    renamed, text = Upload("work.zip", PROJECT_V1.read_bytes()), Upload("a.txt", b"ferry")
    assert (saved_project_among([renamed]), saved_project_among([text])) == (renamed, None)
    with pytest.raises(WordheftError, match="by itself"):
        saved_project_among([text, renamed])


def test_a_file_that_changed_on_disk_is_not_saved_in_place_of_the_one_that_was_read(tmp_path):
    (tmp_path / "a.txt").write_text("ferry tide")
    project = Project(from_paths([tmp_path], None, silent))
    write_project(project, View())
    (tmp_path / "a.txt").write_text("whale tide")
    with pytest.raises(WordheftError, match=r"a\.txt was changed"):
        write_project(project, View())


def test_a_project_opens_although_this_release_reads_its_files_otherwise():
    def change(contents, members):
        contents["project"]["reading"]["name_from"] = ["a label that is gone"]
        contents["files"].append(contents["files"][0] | {"name": "odd.csv", "path": "odd.csv"})
        members[f"files/{len(contents['files'])}.csv"] = bytes(100)

    session = Session()
    opening.open_project(session, Upload("work.wordheft", rewritten(change)), silent)
    assert session.counts.documents == ("north", "south", "notes/Fähre.txt") and session.decisions
    assert [skipped.name for skipped in session.derived.corpus.skipped] == ["photo.png", "odd.csv"]
    assert "no “a label that is gone”, so that choice is off" in session.jobs.notice.text
