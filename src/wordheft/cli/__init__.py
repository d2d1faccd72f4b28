"""The command line."""

import os
import signal


def main() -> None:
    # Nothing here multiplies dense matrices, and the idle threads for that would hold up the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Ctrl-C ends the process at once. As an exception, libraries that are being imported turn it into others.
    before = signal.getsignal(signal.SIGINT)
    if before is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    try:
        from wordheft.cli.commands import run_command

        run_command()
    finally:
        signal.signal(signal.SIGINT, before)
