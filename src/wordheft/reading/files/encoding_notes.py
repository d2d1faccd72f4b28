"""What to tell the user about decoding: what was lost, what was mended and what is only a guess."""

from collections.abc import Iterator, Sequence

from wordheft.reading.files.loading import LoadedFile
from wordheft.reading.names import listed
from wordheft.wording import plural


def encoding_notes(files: Sequence[LoadedFile]) -> Iterator[str]:
    guessed: dict[str, list[LoadedFile]] = {}
    for file in files:
        if file.lost and file.encoding:
            yield (
                f"{file.name}: {plural(file.lost, 'character')} could not be read as {file.encoding}; "
                "if words look broken, choose another encoding."
            )
        if file.is_encoding_unsure and file.encoding and not file.reason:
            guessed.setdefault(file.encoding, []).append(file)
    for encoding, alike in guessed.items():
        yield (
            f"{_named(alike)}: the encoding {encoding} is only a guess; "
            "if words look broken, choose another encoding, such as utf-8."
        )
    if mended := [file for file in files if file.mended]:
        lines = plural(sum(file.mended for file in mended), "line")
        yield f"{_named(mended)}: mended {lines} of doubly encoded text, where “Ã©” stands for “é” and so on."


def _named(files: Sequence[LoadedFile]) -> str:
    return files[0].name if len(files) == 1 else listed((file.name for file in files), most=3)
