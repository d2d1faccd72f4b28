"""Zips, and the zips that DOCX and XLSX files are, opened without trusting the sizes they declare."""

import contextlib
import copy
import io
import sys
import zipfile
from typing import IO

from wordheft.reading.limits import Budget, UnreadableError, check_documents

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_END_RECORDS_BYTES = 56 + 20 + 22
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        # macOS writes UTF-8 names without setting the flag that says so.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return "/".join(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))


def open_archive(stream: IO[bytes]) -> zipfile.ZipFile:
    """Listing a million members takes a gigabyte, so their number is first read from the Zip64 end record."""
    size = stream.seek(0, io.SEEK_END)
    stream.seek(max(size - _END_RECORDS_BYTES, 0))
    tail = stream.read()
    if tail.startswith(b"PK\x06\x06"):
        check_documents(int.from_bytes(tail[32:40], "little"))
    return zipfile.ZipFile(stream)


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    """The stream ends at the declared size, where a member that holds more fails its checksum.

    Always give `read` a size: without one it unpacks up to a gigabyte before it cuts.
    """
    if member.flag_bits & _ENCRYPTED:
        raise UnreadableError("it is locked with a password; unpack the zip first")
    # zipfile unpacks its other methods, bzip2 and LZMA, with no bound on the output.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError("it is packed by an unusual method; unpack the zip first")
    return archive.open(member)


def check_office_file(data: bytes, budget: Budget) -> None:
    """Refuse a DOCX or XLSX that unpacks to too much, before its library unpacks it whole."""
    if data.startswith(_COMPOUND_FILE):
        raise UnreadableError("it has a password or is in an old Office format; save a plain, current copy")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        budget.check(sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            unbounded = copy.copy(member)
            unbounded.file_size = sys.maxsize
            with open_member(archive, unbounded) as stream:
                size = 0
                while block := stream.read(1 << 20):
                    size += len(block)
                    if size > member.file_size:
                        raise zipfile.BadZipFile("a part is larger than declared")
