"""The Pythons that the package, the Makefile and the README allow are the same, and so is the version."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from wordheft.bundled import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
MINORS = [minor for minor in range(100) if f"3.{minor}" in SpecifierSet(PROJECT["requires-python"])]
RANGE = f"Python 3.{MINORS[0]} to 3.{MINORS[-1]}"


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
@pytest.mark.parametrize("minor", [MINORS[0] - 1, MINORS[0], MINORS[-1], MINORS[-1] + 1])
def test_make_refuses_another_python_in_a_sentence(minor, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(f"import sys\nsys.version_info = (3, {minor}, 1)")
    (tmp_path / "venv.py").write_text("print('made a venv')")
    command = ["make", "-s", "-f", ROOT / "Makefile", ".venv/bin/python", f"PYTHON={sys.executable}"]
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(tmp_path)}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert ("made a venv" in run.stdout, RANGE in run.stderr) == (minor in MINORS, minor not in MINORS)


def test_the_readme_names_the_allowed_pythons():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert RANGE in readme
    assert set(re.findall(r"--python 3\.(\d+)", readme)) == {str(MINORS[-1])}


def test_the_changelog_opens_with_this_version():
    assert re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[1] == PROJECT["version"]
