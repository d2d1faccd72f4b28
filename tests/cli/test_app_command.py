import subprocess
import sys


def test_the_help_has_the_options_of_the_server_and_of_the_corpus(cli):
    status, out, _ = cli("app --help")
    assert status == 0
    assert all(part in out for part in ("[PATH]...", "--port", "--encoding", "--stem", "--preset"))


def test_a_wrong_option_is_named_whichever_kind_it_is(cli):
    for line, name in (("app --port none", "--port"), ("app --no-browser --top=5", "--top")):
        status, _, err = cli(line)
        assert status == 2 and name in err


def test_the_server_for_the_sample_starts_before_the_libraries_are_imported():
    script = (
        "import sys; from wordheft.cli import main; from wordheft.ui import server\n"
        "server.serve = lambda *_, **__: print({'pandas', 'scipy'} & set(sys.modules))\n"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == "set()\n"


def test_a_run_can_begin_before_the_libraries_are_imported():
    script = "import sys, wordheft.ui.app; print({'numpy', 'pandas', 'streamlit.emojis'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == "set()\n"
