import json

import pandas as pd
import pytest

import wordheft
from wordheft.groups.comparison import Comparison
from wordheft.groups.group_choices import GroupChoices
from wordheft.progress import silent
from wordheft.project.project import Project
from wordheft.project.project_files import from_paths
from wordheft.project.saving import ENDING, write_project
from wordheft.project.view import View
from wordheft.scoring.keyness import Measure


@pytest.fixture
def table(tmp_path):
    texts = ["solar college tax", "solar solar tax", "freedom tax", "freedom tax tax", "order"]
    pd.DataFrame({"text": texts, "party": ["D", "D", "R", "R", ""]}).to_csv(tmp_path / "t.csv", index=False)
    return tmp_path / "t.csv"


def test_every_group_is_set_against_the_rest_as_in_python(cli, table):
    status, out, err = cli("contrast --by Party --format json --measure log-odds --set prior=1", table)
    expected = wordheft.contrast(wordheft.count(wordheft.read(table)), "party", measure="log-odds", prior=1)
    assert (status, json.loads(out)) == (0, expected.to_dict("records"))
    assert expected[["group", "term"]].values.tolist() == [["D", "solar"], ["R", "freedom"], ["R", "tax"]]
    assert "1 document with no party" in err and "No word listed is beyond chance." in err


def test_one_group_against_another(cli, table):
    _, out, err = cli("contrast --by party --target r --against d --top 1 --format csv", table)
    head, row = out.splitlines()
    assert (
        head
        == "group,rank,term,score,count,rate,documents,other_count,other_rate,other_documents,beyond_chance"
    )
    assert row.startswith("R,1,freedom,") and row.endswith(",2,4000.0,2,0,0.0,0,False")
    assert "no party" not in err


@pytest.mark.parametrize(
    ("flags", "way_out"),
    [
        ("--by year", "party"),
        ("--by party --set repeats", "NAME=X"),
        ("--by party --set repeat=0", "“repeats”"),
    ],
)
def test_a_mistake_is_one_sentence(cli, table, flags, way_out):
    status, out, err = cli(f"contrast {flags}", table)
    assert (status, out) == (1, "") and way_out in err.splitlines()[-1]


def test_a_saved_project_brings_its_comparison_and_flags_override_it(cli, table):
    groups = GroupChoices(Comparison("party", None, "R", "D"), measure=Measure("log-ratio"))
    saved = table.with_name(f"saved{ENDING}")
    saved.write_bytes(write_project(Project(from_paths([str(table)], None, silent), groups=groups), View()))
    by_flags = "contrast --by party --target R --against D --format csv --measure"
    assert cli("contrast --format csv", saved).out == cli(f"{by_flags} log-ratio", table).out != ""
    assert (
        cli("contrast --format csv --measure log-odds", saved).out == cli(f"{by_flags} log-odds", table).out
    )


def test_joined_groups_point_here(cli, table):
    assert "wordheft contrast --by party" in cli("keywords --group-by party", table).err
