"""The @handles of social media, and the RT that marks a retweet."""

import pyarrow as pa
import pyarrow.compute as pc
import regex

from wordheft.files.arrow_text import UNSPACED

# In a script without spaces, a Latin handle ends where that script starts.
_SIGN = rf"[[\w]--{UNSPACED.pattern}]"
_NAME = rf"{_SIGN}++(?:(?:-|\.(?=[\p{{Ll}}\d_])){_SIGN}++)*+"
_TIME_OR_PRICE = r"\d[\d.,:]*+(?i:[ap]m)?(?!\w)"
_HANDLE = regex.compile(
    # It is no part of an e-mail address, nor of a link such as example.org/@ann.
    rf"[@＠](?<!{_SIGN}.)(?<!\.\w{{2,20}}/\S{{1,200}})(?!{_TIME_OR_PRICE})"
    rf"(?:{_NAME}(?:@{_NAME})?(?:['’]s\b)?|\w{{1,15}}+(?=[\s:：]|$))",
    regex.V1,
)
# Inside a line, RT may be a word of its own, unless it quotes someone: “So true RT @ann: …”.
_RETWEET = regex.compile(
    r"\A[\s\"“]*+\KRT(?=[\s:@])|(?m:^)[ \t]*+\K(?i:RT)(?=:? *@\w)|\bRT(?= ?@[\w.@-]{1,80}+:)"
)


def handles_in(text: str) -> list[tuple[int, int]]:
    if "@" not in text and "＠" not in text and "RT" not in text:
        return []
    return [found.span() for pattern in (_RETWEET, _HANDLE) for found in pattern.finditer(text)]


def are_retweets(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.match_substring_regex(texts, r"^\s*RT:? ?@\w")
