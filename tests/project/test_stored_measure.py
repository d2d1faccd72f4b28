"""Work of release 1413b03, which had no slider for long documents."""

from pathlib import Path

import pytest

from wordheft.files.sources import Upload
from wordheft.groups.comparison import contrast_of
from wordheft.project.derived import derive
from wordheft.project.link import unpack
from wordheft.project.project_files import sample
from wordheft.project.saving import read_project, write_project
from wordheft.scoring.keyness import Measure

STORED = Path(__file__).parent / "with_groups"
RELEASED = {"energy": 9.95676856478359, "college": 7.965414851826873}


def test_a_stored_comparison_keeps_its_numbers_also_once_it_is_saved_again():
    project, view = read_project(STORED / "parties-v1.wordheft")
    again, _ = read_project(Upload("again.wordheft", write_project(project, view)))
    link = unpack((STORED / "parties-link-v2.txt").read_text().strip(), "groups").project
    counts = derive(project).counts
    for groups in (project.groups, again.groups, link.groups):
        ranking = contrast_of(counts, groups.comparison, project.listing).ranking(groups.measure, 2)
        assert dict(zip(ranking.words, ranking.scores, strict=True)) == pytest.approx(RELEASED, rel=1e-15)
        assert groups.baseline == groups.measure


def test_new_work_is_fair_and_stays_so_when_stored():
    project, view = read_project(STORED / "parties-v1.wordheft")
    other = project.with_other_corpus(sample("council"))
    stored, _ = read_project(Upload("new.wordheft", write_project(other, view)))
    assert stored.groups.measure == stored.groups.baseline == Measure(long_documents=0) == Measure()
