"""Files that stand at the top of a checkout and inside the package in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parents[1]
APP_SCRIPT = ROOT / "app.py"
SAMPLE_CORPUS = ROOT / "sample_corpus"
