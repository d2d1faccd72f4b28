"""An XML file is a feed, a transcript in TEI, or else one text."""

import re
from dataclasses import replace

from wordheft.files.content import Content, Prose
from wordheft.files.limits import Budget
from wordheft.files.prose.any_xml import ProseReader, local_name
from wordheft.files.records import feeds
from wordheft.files.transcripts.tei_turns import TurnReader
from wordheft.files.transcripts.turns import table_of_turns
from wordheft.files.xml_stream import Attributes

_FEED_ITEMS = {("rss", "item"), ("feed", "entry"), ("RDF", "item")}
_SPEECH = re.compile(r"<(?:\w+:)?(?:speaker\b|(?:sp|u)\s[^<>]*\bwho\s*=)")


def parse(markup: str, budget: Budget) -> Content:
    # Any file is read as prose first, which holds it to the limits on XML.
    reader = _ItemCounter(replace(budget))
    reader.read_whole(markup)
    text = reader.take_text()
    if reader.items and reader.has_titles:
        return feeds.parse(markup.lstrip(), budget)
    if _SPEECH.search(markup):
        speeches = TurnReader(budget)
        speeches.read_whole(markup)
        # A novel may hold a scene or two.
        if 2 * sum(len(turn.speaker) + len(turn.text) for turn in speeches.turns) > len(text):
            return [replace(table_of_turns(speeches.turns, "time"), notes=("only the speeches count",))]
    return Prose(text)


class _ItemCounter(ProseReader):
    items = 0
    has_titles = False

    def start(self, name: str, attributes: Attributes) -> None:
        super().start(name, attributes)
        if len(self.path) <= 3:
            self.has_titles |= local_name(name) in ("title", "channel")
            if (local_name(self.path[0]), local_name(name)) in _FEED_ITEMS:
                self.items += 1
                self.budget.check(documents=self.items)
