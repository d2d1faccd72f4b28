import subprocess
import sys

import pytest

from wordheft.cli.sample_app import is_enough_for


@pytest.mark.parametrize("arguments", [["texts"], ["--stem"], ["--help"], ["--port", "none"], ["--top=5"]])
def test_anything_but_the_servers_options_is_left_to_the_whole_command(arguments):
    assert is_enough_for(["--no-browser", "--port=8600"])
    assert not is_enough_for(["--no-browser", *arguments])


def test_the_server_for_the_sample_starts_before_the_libraries_are_imported():
    script = (
        "import sys; from wordheft.cli import main; from wordheft.ui import server\n"
        "server.serve = lambda *_, **__: print({'pandas', 'scipy'} & set(sys.modules))\n"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == "set()\n"
