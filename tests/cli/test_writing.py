"""No command harms a file that it reads, and a failed write harms no earlier file."""

import errno
import os
import shutil

import pytest
from files.builders import saved, workbook, zipped

import wordheft
from wordheft.bundled import SAMPLE_CORPUS

COMMANDS = ["tag", "reference", "report", "tune --gold-column gold"]
ROWS = [["text", "gold"], ["the ferry is late", "ferry"], ["the wall is low", "wall"]]


@pytest.fixture
def folder(cli, tmp_path, monkeypatch):
    """Every file ends in a way that `tag` would write."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "survey" / "may").mkdir(parents=True)
    (tmp_path / "survey/may/answers.xlsx").write_bytes(saved(workbook(Data=ROWS)))
    (tmp_path / "survey/locked.xlsx").write_bytes(b"not readable")
    (tmp_path / "df.csv").write_text("term,df,N\nferry,2,9\nwall,3,9\n")
    (tmp_path / "stop.csv").write_text("late,low")
    (tmp_path / "recipe.csv").write_text('version = 2\nreference = "df.csv"\n')
    (tmp_path / "link.xlsx").symlink_to(tmp_path / "survey/may/answers.xlsx")
    (tmp_path / "twin.xlsx").hardlink_to(tmp_path / "survey/may/answers.xlsx")
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_refused(cli, folder, line):
    before, outcome = contents(folder), cli(line)
    assert (outcome.status, "one of the files to read" in outcome.err) == (1, True), outcome.err
    assert contents(folder) == before


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    "rest",
    [
        "--out survey/may/answers.xlsx",
        "--out survey/may/../locked.xlsx",
        "--out link.xlsx",
        "--out twin.xlsx",
        "--stop-words stop.csv --out stop.csv",
        "--recipe recipe.csv --out recipe.csv",
    ],
)
def test_no_input_is_overwritten(cli, folder, command, rest):
    assert_refused(cli, folder, f"{command} survey {rest}")


@pytest.mark.parametrize("command", ["tag", "report", "tune --gold-column gold"])
@pytest.mark.parametrize("flag", ["--reference df.csv", "--recipe recipe.csv"])
def test_nor_is_a_reference(cli, folder, command, flag):
    assert_refused(cli, folder, f"{command} survey {flag} --out df.csv")


def test_nor_are_judgements_or_a_zip(cli, folder):
    (folder / "survey/texts.zip").write_bytes(zipped({"a.txt": "ferry"}))
    assert_refused(cli, folder, "report survey --out survey/texts.zip")
    assert_refused(cli, folder, "tune survey --queries stop.csv --judgements df.csv --out df.csv")


def test_an_earlier_result_is_replaced(cli, folder):
    for line in ["reference survey --out survey/s.reference", "tag survey --out out.csv"] * 2:
        assert cli(line).status == 0


@pytest.mark.parametrize("door", ["command", "python"])
def test_a_full_disk_leaves_the_earlier_file_whole(cli, tmp_path, monkeypatch, door):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    shutil.copy(SAMPLE_CORPUS / "README.md", out := tmp_path / "earlier.reference")
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", full)
    if door == "command":
        assert "no space left" in cli("reference sample_corpus/tiny --out", out).err
    else:
        with pytest.raises(wordheft.WordheftError, match="no space left"):
            wordheft.save_reference(wordheft.count(wordheft.read(SAMPLE_CORPUS / "tiny")), out)
    assert contents(tmp_path) == before
