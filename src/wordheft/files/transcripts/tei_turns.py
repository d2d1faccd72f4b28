"""Plays, debates and interviews in TEI: the speeches, without stage directions and descriptions of sounds."""

from wordheft.files.limits import Budget
from wordheft.files.prose.any_xml import ProseReader, local_name
from wordheft.files.transcripts.turns import Turn
from wordheft.files.xml_stream import Attributes

_NOT_SPEECH = {"stage", "note", "incident", "kinesic", "vocal"}


class TurnReader(ProseReader):
    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.turns: list[Turn] = []
        # For each open speech, its depth and its speaker. A play within a play nests them.
        self._speeches: list[tuple[int, str]] = []

    def start(self, name: str, attributes: Attributes) -> None:
        local = local_name(name)
        # In HTML, <u> underlines.
        if local == "sp" or (local == "u" and "who" in attributes):
            self._end_turn()
            self._speeches.append((len(self.path), attributes.get("who", "").replace("#", "")))
        elif local == "speaker":
            self._end_turn()
        elif local in _NOT_SPEECH:
            super().text(" ")
            self.skip()
        if local not in _NOT_SPEECH:
            super().start(name, attributes)

    def end(self, name: str) -> None:
        if local_name(name) not in _NOT_SPEECH:
            super().end(name)
        if not self._speeches:
            return
        depth, who = self._speeches[-1]
        if local_name(name) == "speaker":
            self._speeches[-1] = depth, " ".join(self.take_text().split()).strip(" .:,") or who
        elif len(self.path) < depth:
            self._end_turn()
            self._speeches.pop()

    def _end_turn(self) -> None:
        if (said := self.take_text()) and self._speeches:
            self.budget.check(documents=len(self.turns))
            self.turns.append(Turn(self._speeches[-1][1], "", said))
