"""The file that --out names. `what` starts the sentence of a refusal, as in “The recipe”."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from wordheft.errors import WordheftError


def check_writable(out: Path, paths: Iterable[str], what: str) -> None:
    """Refuse before the work is done rather than after it."""
    if os.path.isdir(out):
        raise _unwritable(out, what, "it is a folder")
    if not os.path.isdir(out.parent):
        raise _unwritable(out, what, "its folder does not exist")
    if os.path.exists(out) and any(os.path.exists(path) and out.samefile(path) for path in paths):
        raise _unwritable(out, what, "it is one of the files to read")
    if not os.access(out if os.path.exists(out) else out.parent, os.W_OK):
        raise _unwritable(out, what, "permission is lacking")


def write_file(out: Path, data: bytes, what: str) -> None:
    """Write beside the file and then rename, so that a full disk leaves an earlier file whole."""
    try:
        is_device = out.exists() and not out.is_file()
        if is_device or not os.access(out.resolve().parent, os.W_OK):
            out.write_bytes(data)
        else:
            _replace(out.resolve(), data)
    except OSError as error:
        raise _unwritable(out, what, str(error.strerror).lower()) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".wordheft-{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _unwritable(out: Path, what: str, cause: str) -> WordheftError:
    return WordheftError(f"{what} cannot be written to “{out}” ({cause}); give --out another file name.")
