"""RSS and Atom feeds. Only the file is read, and none of the addresses in it."""

import io
from collections.abc import Mapping
from typing import Any

from wordheft.files.content import Table
from wordheft.files.limits import Budget
from wordheft.files.prose.html_text import HtmlPage
from wordheft.files.records.record_table import Fields, table_of_records


def parse(markup: str, budget: Budget) -> list[Table]:
    import feedparser

    # Given a string or bytes, feedparser would try them as an address and as a path.
    feed = feedparser.parse(
        io.BytesIO(markup.encode("utf-8", "replace")),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        resolve_relative_uris=False,
        sanitize_html=False,
    )
    items = map(_fields, feed.entries)
    return [table_of_records(items, budget, named_by="title", text_columns=("title", "text"))]


def _fields(item: Mapping[str, Any]) -> Fields:
    # Beside the whole article, the summary repeats its start.
    versions = [*item.get("content", ()), item.get("summary_detail")]
    return {
        "title": _prose(item.get("title_detail")),
        "text": max(map(_prose, versions), key=len),
        "date": next((item[key] for key in ("published", "updated") if key in item), ""),
        "author": item.get("author", ""),
        "categories": "; ".join(tag["term"] for tag in item.get("tags", ()) if tag["term"]),
    }


def _prose(detail: Mapping[str, str] | None) -> str:
    if not detail:
        return ""
    return HtmlPage(detail["value"]).prose() if "html" in detail["type"] else detail["value"]
