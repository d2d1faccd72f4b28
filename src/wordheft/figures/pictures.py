"""Specs become SVG and PNG in a process of their own, since a failure in vl-convert can abort its process."""

import json
import os
import re
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any, Literal, NamedTuple

from wordheft.errors import WordheftError

_PAINTER = [sys.executable, "-P", str(Path(__file__).with_name("painter.py"))]
_LONGEST_WAIT = 60  # seconds
_AT_ONCE = threading.Semaphore(2)  # each holds a JavaScript engine
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Picture(NamedTuple):
    data: bytes
    lacks_a_font: bool


def paint(spec: dict[str, Any], format: Literal["svg", "png"]) -> Picture:
    try:
        with _AT_ONCE:
            done = subprocess.run(
                [*_PAINTER, format],
                input=json.dumps(_printable(spec)).encode(),
                capture_output=True,
                env=os.environ | {"RUST_LOG": "usvg=warn"},  # where missing letters are reported
                timeout=_LONGEST_WAIT,
                check=True,
            )
    except (subprocess.SubprocessError, OSError) as error:
        raise WordheftError(
            "This chart could not be drawn as a picture; take a screenshot instead."
        ) from error
    return Picture(done.stdout, b"No fonts with" in done.stderr)


def _printable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _printable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_printable, value))
    return _NOT_IN_XML.sub(" ", value) if isinstance(value, str) else value
