"""A view of the app, packed into the text of a link."""

from __future__ import annotations

import base64
import json
import zlib
from dataclasses import dataclass

from wordheft.errors import WordheftError
from wordheft.reading import ReadOptions
from wordheft.sharing.recipe import (
    MAX_BYTES,
    NewerVersionError,
    Recipe,
    as_table,
    from_table,
    recipe_from_tables,
    recipe_tables,
)
from wordheft.weighting.settings import Weighting

VERSION = 1
PARAMETER = "view"
# Servers and proxies commonly refuse longer addresses.
MAX_CHARACTERS = 8000


@dataclass(frozen=True)
class View:
    recipe: Recipe
    baseline: Weighting
    reading: ReadOptions
    # A sample's id, "started" for the corpus that the server was started on, or "upload".
    corpus: str
    corpus_label: str
    document: str
    word: str
    top: int
    # The place of the open tab, view or step on the page; -1 for its usual one.
    part: int


_PLAIN = {"corpus": str, "corpus_label": str, "document": str, "word": str, "top": int, "part": int}


def pack(view: View) -> str:
    """Compressed, which also adds the checksum by which a link cut short in an e-mail is noticed."""
    fields = {name: getattr(view, name) for name in _PLAIN}
    fields |= {
        "recipe": recipe_tables(view.recipe),
        "baseline": as_table(view.baseline),
        "reading": as_table(view.reading),
    }
    packed = zlib.compress(json.dumps(fields, separators=(",", ":")).encode(), 9)
    text = f"{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    if len(text) > MAX_CHARACTERS:
        raise WordheftError("Your own word lists are too long for a link; send the recipe file instead.")
    return text


def unpack(text: str) -> View:
    version, _, body = text.partition(".")
    try:
        if int(version) > VERSION:
            raise NewerVersionError
        inflater = zlib.decompressobj()
        fields = json.loads(inflater.decompress(base64.urlsafe_b64decode(body + "=="), MAX_BYTES))
        is_typed = all(type(fields[name]) is kind for name, kind in _PLAIN.items())
        if not inflater.eof or not is_typed or fields["top"] < 1:
            raise ValueError
        return View(
            recipe_from_tables(fields["recipe"]),
            from_table(Weighting, fields["baseline"], "baseline"),
            from_table(ReadOptions, fields["reading"], "reading"),
            **{name: fields[name] for name in _PLAIN},
        )
    except NewerVersionError:
        raise WordheftError(
            "This link was made by a newer wordheft, so the default settings are shown."
        ) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error):
        raise WordheftError(
            "This link is damaged, perhaps cut short, so the default settings are shown. Ask for it again."
        ) from None
