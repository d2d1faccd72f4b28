"""The command line as a process: its start, and the ways in which it is cut short."""

import ast
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

import wordheft
from wordheft.bundled import SAMPLE_CORPUS


def python(code, *arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([sys.executable, "-c", code, *map(str, arguments)], text=True, **streams)


def test_help_imports_nothing_heavy():
    code = "import sys; from wordheft.cli import main; main(); print({'numpy', 'pandas'} & set(sys.modules))"
    out = python(code, "--help").stdout
    assert "keywords" in out and out.endswith("set()\n")


def test_type_checkers_see_every_public_name():
    tree = ast.parse(Path(wordheft.__file__).read_bytes())
    imported = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname}
    assert imported == set(wordheft.__all__)


@pytest.mark.parametrize("library", ["click", "numpy"])
def test_ctrl_c_while_a_library_is_imported_is_silent(library):
    code = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, on: (event, on[:1]) == ("import", ({library!r},)) and signal.raise_signal(2))
from wordheft.cli import main
main()"""
    done = python(code, "keywords", SAMPLE_CORPUS / "tiny")
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_one_sentence():
    with open("/dev/full", "w") as full:
        done = python(
            "from wordheft.cli import main; main()", "keywords", SAMPLE_CORPUS / "tiny", stdout=full
        )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert done.stderr.endswith("(no space left on device).\n")


def test_wildcards_are_expanded_on_windows(cli, monkeypatch):
    expected = cli("keywords sample_corpus/tiny").out
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    status, out, _ = cli("keywords sample_corpus/tiny/*.txt")
    assert status == 0 and sorted(out.splitlines()) == sorted(expected.splitlines())


def test_one_huge_word_does_not_pad_every_row(cli, tmp_path):
    (tmp_path / "a.txt").write_text("ab" * 250_000 + " ferry tide quay")
    (tmp_path / "b.txt").write_text("orchard apple pear")
    status, out, _ = cli("keywords", tmp_path)
    assert status == 0 and "orchard" in out and len(out) < 501_000
