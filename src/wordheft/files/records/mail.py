"""E-mail: one message, or a mailbox of them."""

import codecs
import email
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email.headerregistry import HeaderRegistry
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime
from itertools import pairwise

from wordheft.files.arrow_text import BREAK, with_plain_line_ends
from wordheft.files.content import Table
from wordheft.files.decoding import decode
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.records.quoted_mail import html_with_quotes_marked, own_words
from wordheft.files.records.record_table import Fields, table_of_records

# The standard library's mailbox needs a path, and starts a message at any line such as “From now on”.
# Some programs write no sender or date after the word.
_SEPARATOR = re.compile(rb"^From (?:\S.{0,200} \d\d?:\d\d.{0,20} \d{4}.{0,40}|[- \r]*)\n(?=[!-9;-~]+:)", re.M)
_HEADERS = re.compile(r"\s*(From .*\n)?((?:[!-9;-~]+:.*\n(?:[ \t].*\n)*){3,})")
# A memo has From, To and Subject too.
_ONLY_IN_MAIL = re.compile(
    r"^(?:Message-ID|MIME-Version|Return-Path|Delivered-To):|^Received: (?:from|by) ", re.I | re.M
)
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Servers may pad lines, and the parser then fails to unpack a part. A signature's mark ends in a space.
_PADDING = re.compile(rb"[ \t](?<![ \t]{2})(?<!\n-- )[ \t]*+(?=\r?\n)")
_AS_TEXT = HeaderRegistry(use_default_map=False)


def looks_like_mail(start: str) -> bool:
    found = _HEADERS.match(start)
    return found is not None and bool(found[1] or _ONLY_IN_MAIL.search(found[2]))


def parse(source: bytes | str, budget: Budget) -> list[Table]:
    """Each part of a message names its own encoding, unless the whole file was saved as text."""
    if isinstance(source, bytes) and source.startswith(_BYTE_ORDER_MARKS):
        source = decode(source)[0]
    data = (source.encode("utf-8", "replace") if isinstance(source, str) else source).lstrip()
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    if not re.match(rb"From |[!-9;-~]+:", data):
        raise UnreadableError("it does not start with the headers of an e-mail, such as “From:”")
    gaps = [found.span() for found in _SEPARATOR.finditer(data)]
    budget.check(documents=len(gaps))
    spans = (
        (start, end) for (_, start), (end, _) in pairwise([(0, 0), *gaps, (len(data), 0)]) if start < end
    )
    sources = (_PADDING.sub(b"", data[start:end]) for start, end in spans)
    messages = map(email.message_from_bytes, sources)
    records = (_fields(message, isinstance(source, str)) for message in messages)
    try:
        table = table_of_records(records, budget, named_by="subject", text_columns=("text",))
    except RecursionError:
        raise UnreadableError("the parts of a message are nested too deep") from None
    return [replace(table, notes=("quoted replies, signatures and attachments are not counted",))]


def _fields(message: Message, is_utf8: bool) -> Fields:
    headers = {name.lower(): value for name, value in message.raw_items()}
    subject, date = _header_text(headers.get("subject", "")), headers.get("date", "")
    with suppress(ValueError, OverflowError):
        date = f"{parsedate_to_datetime(date):%Y-%m-%d %H:%M:%S}"
    text = with_plain_line_ends(BREAK.join(_texts(message, is_utf8)))
    return {
        "subject": subject,
        "text": own_words(text, subject, is_reply="in-reply-to" in headers),
        "sender": _people(headers.get("from", "")),
        "recipients": _people(headers.get("to", "")),
        "date": date,
    }


def _people(header: str) -> str:
    people = (name or address for name, address in getaddresses([header]))
    return "; ".join(map(_header_text, filter(None, people))) or _header_text(header)


def _header_text(value: str) -> str:
    if not value.isascii():
        value = _undeclared(value.encode("ascii", "surrogateescape"))
    value = " ".join(value.split())
    return str(_AS_TEXT("header", value)) if "=?" in value else value


def _texts(part: Message, is_utf8: bool) -> Iterator[str]:
    if part.get_content_disposition() == "attachment":
        return
    inner = [each for each in part.get_payload() if isinstance(each, Message)] if part.is_multipart() else []
    if part.get_content_type() == "multipart/alternative":
        # The plainest version comes first. Some say no more than “See the HTML version”.
        versions = [BREAK.join(_texts(each, is_utf8)) for each in inner]
        longest = max(map(len, versions), default=0)
        yield next((text for text in versions if 3 * len(text) >= longest), "")
    elif inner:
        yield from (text for each in inner for text in _texts(each, is_utf8))
    elif part.get_content_type() == "text/html":
        yield html_with_quotes_marked(_decoded(part, is_utf8))
    elif part.get_content_type() == "text/plain":
        yield re.sub(r"(?m)^>(?=From )", "", _decoded(part, is_utf8))  # as a mailbox stores “From ”


def _decoded(part: Message, is_utf8: bool) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    is_packed = str(part["content-transfer-encoding"]).lower() in ("base64", "quoted-printable")
    declared = "utf-8" if is_utf8 and not is_packed else part.get_content_charset("ascii")
    try:
        # Mail programs write Windows' quotation marks under the name of Latin-1.
        return data.decode("windows-1252" if declared == "iso-8859-1" else declared)
    except (LookupError, ValueError):
        return _undeclared(data)


def _undeclared(data: bytes) -> str:
    try:
        return decode(data)[0]
    except UnreadableError:  # one such part must not cost the whole mailbox
        return ""
