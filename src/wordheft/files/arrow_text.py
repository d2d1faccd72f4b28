"""Python strings into Arrow, and back."""

import re
from collections.abc import Iterable, Iterator, Sequence, Sized

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import in_threads

# Texts are packed into arrays of about this many bytes: few chunks, and little held twice meanwhile.
BLOCK_BYTES = 4_000_000
# A blank line ends a paragraph, and with it any phrase.
BREAK = "\n\n"
# Thai, Lao, Myanmar, Khmer, kana and Han are written without spaces.
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]"
)
SENTENCE_END = re.compile(r"[.!?:…。！？؟।][\"'”’“»«)\]」』）]*\s*$")


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def with_whole_characters(text: str) -> str:
    """Formats that count in 16 bits give a character beyond the first 65,536 as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def utf8_bytes(text: str) -> bytes:
    """Valid UTF-8 with plain line ends; a lone surrogate becomes a question mark."""
    return with_plain_line_ends(text).encode("utf-8", "replace")


def packed_texts(encoded: Sequence[bytes]) -> pa.Array:
    return _from_lengths(encoded, b"".join(encoded))


def _from_lengths(texts: Sequence[Sized], data: bytes) -> pa.Array:
    offsets = np.zeros(len(texts) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)), out=offsets[1:])
    return pa.LargeStringArray.from_buffers(len(texts), pa.py_buffer(offsets), pa.py_buffer(data))


def is_utf8(data: bytes) -> bool:
    """Arrow tells without making a string."""
    try:
        packed_texts([data]).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def to_array(texts: Sequence[str]) -> pa.Array:
    """A column of cells, encoded in one go where all of them are ASCII with plain line ends."""
    joined = "".join(texts)
    if joined.isascii() and "\r" not in joined:
        return _from_lengths(texts, joined.encode())
    return packed_texts(list(map(utf8_bytes, texts)))


def to_column(texts: Iterable[str]) -> pa.ChunkedArray:
    blocks, pending, size = [], [], 0
    for text in texts:
        pending.append(encoded := utf8_bytes(text))
        size += len(encoded)
        if size >= BLOCK_BYTES:
            blocks.append(packed_texts(pending))
            pending, size = [], 0
    return pa.chunked_array([*blocks, packed_texts(pending)] if pending else blocks, pa.large_string())


def each_text(column: pa.ChunkedArray) -> Iterator[str]:
    for chunk in column.chunks:
        yield from chunk.to_pylist()


def chunks_with_matches(column: pa.ChunkedArray, pattern: str) -> Iterator[tuple[pa.Array, pa.Array]]:
    """Each chunk, and which of its cells hold the pattern."""
    return in_threads(lambda chunk: (chunk, pc.match_substring_regex(chunk, pattern)), column.chunks)


def repeated(text: str, times: int) -> pa.Array:
    return pa.repeat(pa.scalar(text, pa.large_string()), times)


def has_text(column: pa.ChunkedArray) -> np.ndarray:
    return ~pc.utf8_is_space(column).to_numpy() & (pc.binary_length(column).to_numpy() > 0)
