"""A zip of XML parts, as DOCX, PPTX, ODT and EPUB files are."""

import io
import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZipInfo

from wordheft.files.archives import check_not_compound, open_archive, open_member
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.xml_stream import Attributes, Elements

# A real document has less than one tag for each packed byte. A file past both figures would take minutes.
_MANY_TAGS, _TAGS_PER_PACKED_BYTE = 2_000_000, 30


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
        self._tags = self._packed_bytes = 0

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def blocks(self, part: str) -> Iterator[bytes]:
        member = self._members[part.lower()]
        self._packed_bytes += member.compress_size
        # Counting first costs little beside parsing.
        for block in self._unpacked(member):
            self._tags += block.count(b"<")
            if self._tags > max(_MANY_TAGS, _TAGS_PER_PACKED_BYTE * self._packed_bytes):
                raise UnreadableError("it unpacks to millions of tags with next to nothing in them")
        return self._unpacked(member)

    def _unpacked(self, member: ZipInfo) -> Iterator[bytes]:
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
