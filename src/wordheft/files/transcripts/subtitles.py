"""SRT, WebVTT and SBV, without their numbers, times, styles and descriptions of sounds."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from wordheft.files.arrow_text import BREAK, SENTENCE_END, with_plain_line_ends
from wordheft.files.content import Table
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.transcripts.turns import Turn, table_of_turns

_TIME = r"(?:\d{1,2}:)?\d{1,2}:\d{1,2}"
_TIMING = re.compile(
    rf"^[ \t]*({_TIME})(?:[.,:]\d+)?(?: *-+> *|,)(?:{_TIME})(?:[.,:]\d+)?(?:[ \t].*)?$", re.M
)
_OPENING = re.compile(rf"\s*(?:WEBVTT\b|(?:\d+\s*\n)?{_TIME}[.,]\d+(?: *--> *|,){_TIME}[.,]\d)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_STYLE = re.compile(
    r"</?(?:[biucv]|font|lang|ruby|span)\b[^<>]*>|<\d[\d:.]*>|<rt>[^<]*</rt>|\{\\[^{}]*\}", re.I
)
_DASH = re.compile(r"^(?:>>+|[-–—](?!\d))\s*")
_NAMED = re.compile(r"\[([^\[\]:]{1,40})\]:\s*|([^\W\d_][^:!?,\[\]]{0,39}):(?:\s+|$)")
_NAME_ALONE = re.compile(r"[^\s:.!?]+(?: [^\s:!?]+){0,3}(?<![.,])")
_SOUND = re.compile(r"\[[^\[\]]*\]|^\([^()]*\)$|\([A-Z ,'-]{6,}\)|[♪♫]+")


class _Line(NamedTuple):
    start: str
    voice: str
    text: str


def looks_like_subtitles(start: str) -> bool:
    return bool(_OPENING.match(start))


def parse(text: str, budget: Budget) -> list[Table]:
    text = with_plain_line_ends(text)
    # In a word processor, each line may be a paragraph.
    if all(text.startswith(BREAK, timing.end()) for timing in _TIMING.finditer(text)):
        text = text.replace(BREAK, "\n")
    cues: list[list[_Line]] = []
    for cue in _cues(text):
        budget.check(documents=len(cues))
        cues.append(cue)
    if not cues:
        raise UnreadableError("it has no timed lines, such as “00:01:02,000 --> 00:01:04,000”")
    turns = list(_turns(list(_without_rolling(_with_names_as_voices(cues)))))
    if not turns:
        raise UnreadableError("it holds no speech")
    return [table_of_turns(turns, "time")]


def _cues(text: str) -> Iterator[list[_Line]]:
    timings = _TIMING.finditer(text)
    timing = next(timings, None)
    while timing:
        following = next(timings, None)
        block = text[timing.end() + 1 : following.start() if following else None]
        # After a blank line come notes, styles and the next cue's name; where it lacks, only a number.
        said, blank, _ = f"\n{block}".partition("\n\n")
        lines = said.strip().split("\n")
        if (
            following
            and not blank
            and len(lines) > 1
            and (lines[-1].strip().isdecimal() or not lines[-2].strip())
        ):
            lines.pop()
        start = ":".join(part.zfill(2) for part in ["0", *timing[1].split(":")][-3:])
        yield list(_lines(start, lines))
        timing = following


def _lines(start: str, lines: list[str]) -> Iterator[_Line]:
    voice = ""
    for line in lines:
        for place, part in enumerate(_VOICE.split(line)):
            if place % 2:
                voice = " ".join(html.unescape(part).split())
            elif text := " ".join(html.unescape(_STYLE.sub("", part)).split()):
                yield _Line(start, voice, text)


def _with_names_as_voices(cues: list[list[_Line]]) -> list[list[_Line]]:
    """Teams saves the speaker's name as the first line of every cue."""
    names = [
        cue[0].text
        for cue in cues
        if len(cue) > 1 and not cue[0].voice and _NAME_ALONE.fullmatch(cue[0].text)
    ]
    if len(names) < len(cues) or len(set(names)) == len(names) or any(name.islower() for name in names):
        return cues
    return [[line._replace(voice=first.text) for line in others] for first, *others in cues]


def _without_rolling(cues: list[list[_Line]]) -> Iterator[_Line]:
    """Automatic captions scroll, so that each cue repeats the last line of the one before."""
    spoken = [cue for cue in cues if cue]
    repeats = [earlier[-1].text == later[0].text for earlier, later in pairwise(spoken)]
    is_rolling = 2 * sum(repeats) > len(repeats) and any(len(cue) > 1 for cue in spoken)
    for cue, is_repeat in zip(spoken, [False, *repeats], strict=False):
        yield from cue[is_rolling and is_repeat :]


def _speaker_names(lines: list[_Line]) -> set[str]:
    """“Ann Lee:” is a speaker, and “One more thing:” is not."""
    if any(line.voice for line in lines):
        return set()
    matches = (_NAMED.match(_DASH.sub("", line.text)) for line in lines)
    found = Counter((match[1] or match[2], bool(match[1])) for match in matches if match)
    most_are_named = 2 * found.total() > len({line.start for line in lines})
    return {
        name
        for (name, in_brackets), times in found.items()
        if in_brackets
        or name.isupper()
        or (len(name.split()) <= 5 and most_are_named and (times > 1 or not name.split()[-1].islower()))
        or (name.istitle() and times > 1)
    }


def _turns(lines: list[_Line]) -> Iterator[Turn]:
    """A speaker's cues in a row are one turn. Where nobody is named, a turn ends with a sentence."""
    names = _speaker_names(lines)
    said: list[str] = []
    current = speaker = start = ""
    for line in lines:
        text, is_new_speaker = _DASH.subn("", line.text)
        named = _NAMED.match(text)
        if named and (named[1] or named[2]) in names:
            speaker, text = (named[1] or named[2]).strip(), text[named.end() :]
        elif line.voice or is_new_speaker or not names:
            speaker = line.voice
        if not (text := " ".join(_SOUND.sub(" ", text).split())):
            continue
        if said and (
            speaker != current or (not speaker and (is_new_speaker or SENTENCE_END.search(said[-1])))
        ):
            yield Turn(current, start, " ".join(said))
            said = []
        if not said:
            current, start = speaker, line.start
        said.append(text)
    if said:
        yield Turn(current, start, " ".join(said))
