"""The labels that say who speaks in a transcript, and the speakers' names wherever else they stand."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import regex

_TIME = r"[(\[]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm])?[)\]]?"
_NAME = r"(?P<name>\p{L}(?:[\w.'’ \xa0-]|[?\ufffd](?=\w)){0,60}+)"
# A role follows a comma or stands in brackets. A long one may be wrapped, but holds no end of a sentence.
_ROLE_LINE = r"[^:!?\r\n]{1,160}+"
_WRAP = r"(?<![.)\]] *)\r?\n(?= *\w)"
_ROLE = rf"(?P<role>(?:,| ?[(\[]){_ROLE_LINE}(?:{_WRAP}{_ROLE_LINE})?)?"
_TIMED = rf"(?P<name>\p{{L}}[\w.'’ \xa0-]{{0,60}}?)[ \t]+{_TIME}(?::(?=\s|$)|(?=[ \t\r]*$))"
_SHOUTED = r"(?P<shouted>(?:\p{Lu}\p{Ll}+\.? )?\p{Lu}{2}[\p{Lu}'’ -]{1,30}(?: of [\w ]{1,30})?)\.(?=\s|$)"
# In a form that Arrow takes too.
AUDIENCE = (
    r"(?:The |An? |Some |Several )?(?:Audience|Crowd|Protest[eo]rs?|Hecklers?|Hon\. Members?|Voices)"
    r"(?: [Mm]embers?)?"
)
_AUDIENCE = regex.compile(AUDIENCE, regex.I)
# “The President. Thank you”, “Rep. Lee. No!” and “Q. Why?”, with the speech on the same line.
_TITLES = ("Mr", "Mrs", "Ms", "Dr", "Rep", "Sen", "Gov", "Gen", "Prof")
_TITLE_OR_NAME = rf"(?:(?:{'|'.join(_TITLES)}|[B-PR-Z]|(?<=\S )[AQ])\.|\p{{Lu}}[\w'’-]*+)"
_DOTTED = regex.compile(
    rf"(?m)^[ \t\xa0]*+(?P<name>{AUDIENCE}|(?:{_TITLE_OR_NAME} ){{0,6}}\p{{Lu}}[\w'’-]*+)\.(?=[ \xa0]++\S)"
)
_LABEL = regex.compile(
    rf"(?m)^[ \t\xa0]*+(?:>> *|[-–] +)?(?:{_TIME}[ \t–-]*+)?"
    rf"(?:{_TIMED}|{_NAME}{_ROLE}(?::(?=\s|$)|：)|{_SHOUTED})"
    r"(?=(?P<alone>[ \t\r]*$)|)"
)
_CAPITALISED = regex.compile(r"(?<![\w-])\p{Lu}\w+(?:-\w+)*")
_TITLE = regex.compile(r",\s*((?:\p{Lu}[\w.-]*\s*)+)")
_PARTICLES = frozenset(
    {"al", "bin", "da", "de", "del", "den", "der", "di", "du", "la", "le", "van", "von", "zu"}
)
_MOST_NAME_WORDS = 7
# In characters. Labels that are further apart are the headings of a book.
_LONGEST_MEAN_TURN = 5000
# A word of a title, such as Minister, is the speaker's if this share of its occurrences is in labels.
_TITLE_SHARE = 0.1
# A word of this many letters is still the speaker's with an ending, as in Ministers or Merkels.
_SHORTEST_INFLECTED = 6
_ENDINGS = ("s", "n", "en", "es")
# In a dialogue, a label starts this share of the lines.
_TURN_LINES = 0.4
_WORDED_LINE = regex.compile(r"\S[^\n]*+")
# In characters: the longest turn that is only a call from the floor.
_LONGEST_CALL = 200
# A text is one person's speech if that person has this share of it.
_SPEECH_SHARE = 0.9
# To the end of a short paragraph.
_SHORT_TURN = regex.compile(rf"\s*+(?:[^\n]|\n(?![ \t\r]*\n)){{1,{_LONGEST_CALL}}}+(?=\s*\Z|\n[ \t\r]*\n)")
_CALLED_OUT = regex.compile(rf"\s*+[^\n]{{0,{_LONGEST_CALL}}}[!\[]")
_NO_SPEECH = regex.compile(r"(?:\s++|\[[^\[\]]*+\]|\([^()]*+\))*+")


@dataclass(frozen=True)
class SpeakerLabel:
    span: tuple[int, int]
    name: str
    role: str
    # Whether the speech starts only on the next line.
    is_alone: bool
    ends_in_full_stop: bool

    @property
    def looks_like_name(self) -> bool:
        words = self.name.split()
        is_capitalised = all(not word[0].islower() or word in _PARTICLES or word[1:] == "." for word in words)
        return is_capitalised and words[0][0].isupper() and not words[-1][0].islower()

    @property
    def is_audience(self) -> bool:
        return bool(_AUDIENCE.fullmatch(self.name))

    @property
    def is_sure_at_first_sight(self) -> bool:
        """Not so “Madam President, I say this:”, nor a heading that ends in a full stop."""
        title = self.role[1:].split() if self.role.startswith(",") else []
        is_plain = not title or (self.is_alone and not title[0][0].islower() and not title[-1][0].islower())
        return self.looks_like_name and is_plain and not self.ends_in_full_stop


def labels_in(text: str) -> list[SpeakerLabel]:
    labels = _marked_labels(text)
    starts = {label.span[0] for label in labels}
    labels += [label for label in _dotted_labels(text) if label.span[0] not in starts]
    return sorted(labels, key=lambda label: label.span)


def _marked_labels(text: str) -> list[SpeakerLabel]:
    """Whatever heads a line as a name would, if it recurs or is laid out like the document's other labels."""
    found = [
        SpeakerLabel(
            match.span(),
            " ".join((match["name"] or match["shouted"]).split()),
            (match["role"] or "").strip(),
            match["alone"] is not None,
            bool(match["shouted"]),
        )
        for match in _LABEL.finditer(text)
    ]
    found = [label for label in found if len(label.name.split()) <= _MOST_NAME_WORDS]
    turns = Counter((label.name, label.role) for label in found)

    def recurs(label: SpeakerLabel) -> bool:
        is_name = label.looks_like_name or label.ends_in_full_stop or " " not in label.name
        return is_name and turns[label.name, label.role] > 1

    found = [label for label in found if label.is_sure_at_first_sight or recurs(label)]
    layouts = Counter(label.is_alone for label in found)
    # A lone "Ukraine: the facts" is a headline, and so is one among many labels that have a line each.
    usual = {is_alone for is_alone, times in layouts.items() if times > 1 and 4 * times >= len(found)}
    return [label for label in found if label.is_alone in usual or (label.name.isupper() and not usual)]


def _dotted_labels(text: str) -> list[SpeakerLabel]:
    """A full stop also ends “Second.” and a heading, so the text must show that people talk in it."""
    found = [SpeakerLabel(match.span(), match["name"], "", False, True) for match in _DOTTED.finditer(text)]
    found = [label for label in found if label.name.split()[-1] not in _TITLES]
    if not found:
        return []
    turns = Counter(label.name for label in found)
    again = {name: times for name, times in turns.items() if times > 1}
    is_dialogue = len(again) > 1 and sum(again.values()) >= _TURN_LINES * len(_WORDED_LINE.findall(text))
    opens_text = found[0].name in again and " " in found[0].name and not text[: found[0].span[0]].strip()
    if not (is_dialogue or opens_text or _has_audience(text, found)):
        return []
    kept: list[SpeakerLabel] = []
    # Someone who is named once has only a few words before the next label.
    for label in reversed(found):
        is_name = " " in label.name or label.name == "Q"
        if (
            label.is_audience
            or (label.name in again and (is_name or is_dialogue))
            or (is_name and kept and _is_brief(text, label.span[1], kept[-1].span[0]))
        ):
            kept.append(label)
    return kept


def _has_audience(text: str, labels: list[SpeakerLabel]) -> bool:
    """“Audience: Boo!” or “Audience: [inaudible]”, but not “Audience: teachers”."""
    return any(label.is_audience and _CALLED_OUT.match(text, label.span[1]) for label in labels)


def _is_brief(text: str, start: int, end: int) -> bool:
    """Whether one short paragraph is all that is said between these places."""
    turn = _SHORT_TURN.match(text, start, end)
    return bool(turn and _NO_SPEECH.fullmatch(text, turn.end(), end))


def interjections(text: str, labels: list[SpeakerLabel]) -> list[tuple[int, int]]:
    """In one person's speech to an audience, the few words that others call out."""
    if not _has_audience(text, labels):
        return []
    turns = list(zip(labels, [*(label.span[0] for label in labels[1:]), len(text)], strict=True))
    said = Counter[str]()
    for label, end in turns:
        # The speaker may go on after a call without a new label.
        said[label.name] += 0 if label.is_audience else end - label.span[1]
    [(speaker, most)] = said.most_common(1)
    if said.total() - most > (1 - _SPEECH_SHARE) * len(text):
        return []
    calls = (
        _SHORT_TURN.match(text, label.span[1], end)
        for label, end in turns
        if label.is_audience or label.name != speaker
    )
    return [call.span() for call in calls if call]


def takes_turns(text: str, labels: list[SpeakerLabel]) -> bool:
    """Whether there are several speakers, and most turns are of those who speak more than once."""
    turns = Counter(label.name for label in labels)
    again = sum(times for times in turns.values() if times > 1)
    return len(turns) > 1 and 2 * again > turns.total() >= len(text) / _LONGEST_MEAN_TURN


def _names(labels: list[SpeakerLabel]) -> list[list[str]]:
    """The capitalised words of each speaker's name, in lower case."""
    turns = Counter(label.name for label in labels if not label.is_audience)
    # "Speaker 1" is no name, and a single word that heads one line is as likely a heading.
    return [
        [word.casefold() for word in _CAPITALISED.findall(name) if word.casefold() != "the"]
        for name, times in turns.items()
        if (times > 1 or " " in name) and not any(map(str.isdigit, name))
    ]


def full_names(labels: list[SpeakerLabel]) -> set[tuple[str, ...]]:
    """Each speaker's first name and surname."""
    return {tuple(words[-2:]) for words in _names(labels) if len(words) > 1}


def mentions(text: str, labels: list[SpeakerLabel], known: set[tuple[str, ...]]) -> list[tuple[int, int]]:
    """Outside the labels, each capitalised word of a speaker's name or title, and each known full name."""
    everywhere = Counter(_CAPITALISED.findall(text)) if labels or known else Counter()
    titles = " ".join(title[1] for label in labels if (title := _TITLE.match(label.role)))
    in_titles = Counter(_CAPITALISED.findall(titles))
    own = {word for words in _names(labels) for word in words}
    own |= {word.casefold() for word, times in in_titles.items() if times >= _TITLE_SHARE * everywhere[word]}
    own |= {word + ending for word in own if len(word) >= _SHORTEST_INFLECTED for ending in _ENDINGS}
    wanted = own.union(*known)
    if not (written := {word for word in everywhere if word.casefold() in wanted}):
        return []

    edges = [0, *(edge for label in labels for edge in label.span), len(text)]
    between_labels = zip(edges[::2], edges[1::2], strict=True)
    found = [
        word for span in between_labels for word in _CAPITALISED.finditer(text, *span) if word[0] in written
    ]
    spans = {match.span() for match in found if match[0].casefold() in own}
    for first, last in pairwise(found):
        is_one_name = _PARTICLES.issuperset(text[first.end() : last.start()].split(maxsplit=2))
        if is_one_name and (first[0].casefold(), last[0].casefold()) in known:
            spans |= {first.span(), last.span()}
    return sorted(spans)
