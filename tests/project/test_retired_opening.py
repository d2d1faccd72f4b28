"""The council sample once opened on another meeting, which a stored view did not have to name."""

import io
import json
import zipfile

import pytest

from wordheft.files.sources import Upload
from wordheft.project.link import pack, unpack
from wordheft.project.outline import Outline
from wordheft.project.project import Project
from wordheft.project.project_files import sample
from wordheft.project.saving import read_project, write_project
from wordheft.project.view import HOME, View

CASES = [("council", "", "meeting-13.txt"), ("council", "meeting-02.txt", "meeting-02.txt"), ("tiny", "", "")]


def as_version_1(saved):
    old, copy = zipfile.ZipFile(io.BytesIO(saved)), io.BytesIO()
    with zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            new.writestr(
                name, json.dumps(json.loads(data) | {"version": 1}) if name.endswith(".json") else data
            )
    return copy.getvalue()


@pytest.mark.parametrize(("kind", "named", "shown"), CASES)
def test_an_old_project_opens_on_the_document_that_it_showed(kind, named, shown):
    saved = write_project(Project(sample(kind)), View(document=named))
    assert read_project(Upload("old.wordheft", as_version_1(saved)))[1].document == shown
    assert read_project(Upload("new.wordheft", saved))[1].document == named


@pytest.mark.parametrize(("kind", "named", "shown"), CASES)
def test_so_does_an_old_link_or_copy_in_the_browser(kind, named, shown):
    link = pack(Outline.of(Project(sample(kind)), View(document=named), 0))
    assert unpack(f"2.{link.partition('.')[2]}", HOME).view.document == shown
    assert unpack(link, HOME).view.document == named
