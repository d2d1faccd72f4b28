import lxml.html
import pytest

import wordheft
from wordheft.project.project import Project
from wordheft.project.project_files import sample
from wordheft.project.saving import write_project
from wordheft.project.view import View


def test_a_saved_project_gives_its_own_report_and_flags_override_it(cli, tmp_path):
    project = Project(sample("tiny")).with_weighting(wordheft.preset("bm25")).named("Three tales")
    project = project.with_report(documents=("ferry.txt", "orchard.txt"), sliders=("df_threshold",))
    saved, out = tmp_path / "saved.wordheft", tmp_path / "report.html"
    saved.write_bytes(write_project(project, View(document="orchard.txt")))

    assert cli("report", saved, "--out", out).status == 0
    page = lxml.html.parse(out)
    assert page.xpath("//h1/text()") == ["Keywords of Three tales"]
    assert page.xpath("//option[@selected]/text()") == ["orchard.txt", "bm25"]
    assert page.xpath("//input/@aria-label") == ["df threshold"]

    assert cli("report --document library.txt --slider none --name Books", saved, "--out", out).status == 0
    page = lxml.html.parse(out)
    assert page.xpath("//h1/text() | //*[@name='subject']/*/text()") == ["Keywords of Books", "library.txt"]
    assert not page.xpath("//input")


@pytest.mark.parametrize(
    ("flags", "said"),
    [("--slider idf-wieght", "idf-weight"), ("--document fery.txt", "ferry.txt"), ("--by party", "party")],
)
def test_a_mistake_is_named_and_nothing_is_written(cli, tmp_path, flags, said):
    outcome = cli(f"report sample_corpus/tiny {flags} --out", tmp_path / "report.html")
    assert outcome.status and said in outcome.err
    assert not list(tmp_path.iterdir())
