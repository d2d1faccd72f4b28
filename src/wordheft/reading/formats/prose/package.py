"""A zip of XML parts, as DOCX, PPTX, ODT and EPUB files are."""

import io
import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from wordheft.reading.archives import check_not_compound, open_archive, open_member
from wordheft.reading.formats.prose.xml_stream import Attributes, Elements
from wordheft.reading.limits import Budget, UnreadableError

# Real documents pack by a factor of about 10. A part past both figures would only take minutes to parse.
_LARGE_PART, _UNREAL_PACKING = 20_000_000, 200


class Relationship(NamedTuple):
    id: str
    kind: str
    part: str


class Package:
    def __init__(self, data: bytes, budget: Budget) -> None:
        check_not_compound(data)
        self._archive = open_archive(io.BytesIO(data))
        members = self._archive.infolist()
        budget.check(sum(member.file_size for member in members))
        self._members = {member.filename.replace("\\", "/").lower(): member for member in members}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def blocks(self, part: str) -> Iterator[bytes]:
        member = self._members[part.lower()]
        if member.file_size > max(_LARGE_PART, _UNREAL_PACKING * member.compress_size):
            raise UnreadableError(f"a part of it unpacks to over {_UNREAL_PACKING} times its size")
        with open_member(self._archive, member) as stream:
            while block := stream.read(1 << 20):
                yield block

    def elements(self, part: str) -> list[tuple[str, Attributes]]:
        """Those of a part that may be missing."""
        reader = Elements()
        if part in self:
            reader.read(self.blocks(part))
        return reader.found

    def relationships(self, part: str = "") -> list[Relationship]:
        """The parts that an Office part, or the whole file, refers to and that are there."""
        folder, name = posixpath.split(part)
        found = (
            Relationship(each.get("Id", ""), each.get("Type", "").rpartition("/")[2], resolve(part, target))
            for _, each in self.elements(posixpath.join(folder, "_rels", f"{name}.rels"))
            if (target := each.get("Target"))
        )
        return [relationship for relationship in found if relationship.part in self]

    def related(self, part: str, *kinds: str) -> list[str]:
        return list(dict.fromkeys(each.part for each in self.relationships(part) if each.kind in kinds))

    def main_part(self, usual: str) -> str:
        return next(iter(self.related("", "officeDocument")), usual)


def resolve(part: str, link: str) -> str:
    """The part that a link in another one leads to."""
    path = posixpath.join("/", posixpath.dirname(part), unquote(link.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/").lower()
