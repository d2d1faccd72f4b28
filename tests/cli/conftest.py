import shlex
import sys
from typing import NamedTuple

import pytest

from wordheft.bundled import ROOT
from wordheft.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs a command line in this process, from the top of the checkout."""
    monkeypatch.chdir(ROOT)

    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["wordheft", *shlex.split(line), *map(str, more)])
        try:
            main()
        except SystemExit as stop:
            return Outcome(stop.code, *capsys.readouterr())
        return Outcome(0, *capsys.readouterr())

    return run
