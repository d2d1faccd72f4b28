"""Files, folders, zips and tables become a Corpus."""

from wordheft.reading.assembly.assembling import assemble
from wordheft.reading.corpus import Corpus, FileReport, Skipped
from wordheft.reading.files.decoding import COMMON_ENCODINGS
from wordheft.reading.files.loading import LoadedFile, load, with_encoding
from wordheft.reading.files.sources import Upload
from wordheft.reading.formats import ENDINGS
from wordheft.reading.options import ReadOptions
from wordheft.reading.reader import read

__all__ = [
    "COMMON_ENCODINGS",
    "ENDINGS",
    "Corpus",
    "FileReport",
    "LoadedFile",
    "ReadOptions",
    "Skipped",
    "Upload",
    "assemble",
    "load",
    "read",
    "with_encoding",
]
