"""Chats saved as text, by WhatsApp, Signal, Zoom, Discord or IRC, and interviews typed as “Name: words”."""

import re
from collections.abc import Iterator

from wordheft.files.content import Table
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.transcripts.turns import Turn, table_of_turns

_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
_CLOCK = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]\.? ?m\.?)?"
_STAMP = rf"(?:{_DATE},? (?:(?:à|um|klo|kl\.) )?{_CLOCK}|{_CLOCK}, {_DATE}|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)"
_STAMPED = re.compile(rf"\u200e?(?:\[({_STAMP})\]|({_STAMP})(?: [-–]|:)?)[ \t]+(.*)", re.I)
_MAY_BE_STAMPED = re.compile(r"\W*\d")
_SENDER = re.compile(
    r"<[@+ ]?(?P<nick>[^\s<>]{1,40})> ?|From +(?P<zoom>[^:]{1,60}?)(?: +to +[^:]{1,80}?)? *:\s*"
    r"|(?P<name>[^:\"“„«\t]{1,50}?) ?:(?:\s+|$)"
)
_NAME_ALONE = re.compile(r"[^\s:.!?]+(?:[ .][^\s:.!?]+){0,3}")
_NAME_AND_TIME = re.compile(
    rf"(?=.{{0,70}}$)({_NAME_ALONE.pattern})(?:  +|\t| \()(\d\d?:\d\d(?::\d\d)?)(?:\):)? *"
)
_LOG_LEVEL = re.compile(r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL)\b|\[\d+\]$|^\[")
_SPACES = str.maketrans("\u00a0\u202f", "  ", "\u202a\u202c\u2068\u2069")
# On an iPhone, a notice starts with a left-to-right mark in every language; on Android most stand in <>.
_NOTICE = re.compile(
    r"\u200e.*|<[^<>]*>|null|\S+\.\w{2,4} \([^()]+\)"
    r"|(?:image|video|audio|sticker|GIF|document|Contact card) omitted"
    r"|(?:This message was deleted|You deleted this message|Missed (?:group )?(?:voice|video) call"
    r"|Waiting for this message|(?:live )?location(?: shared|: \S+)|(?:Reacted to|Removed a) .{1,80}"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Verpasster (?:Sprach|Video)anruf"
    r"|Ce message a été supprimé|Vous avez supprimé ce message|Appel (?:vocal|vidéo) manqué"
    r"|Se eliminó este mensaje|Eliminaste este mensaje|(?:Llamada|Videollamada) perdida"
    r"|(?:Esta mensagem foi|Mensagem) apagada|Você apagou esta mensagem"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio"
    r"|Dit bericht is verwijderd|Je hebt dit bericht verwijderd|Данное сообщение удалено|Bu mesaj silindi"
    r"|Pesan ini (?:telah )?dihapus|Messages and calls are end-to-end encrypted.*)\.?"
)
# “<This message was edited>” and “<attached: photo.jpg>”, after what was said.
_REMARK = re.compile(r"\u200e?<[^\W\d][^<>\n]* [^<>\n]*>$")
_LEAST_MESSAGES = 2
# Above the first turn, Teams and Otter write such things as the title, the date, keywords and the speakers.
_LONGEST_HEADING = 7
_TRANSCRIPTION_STOPS = re.compile(r"\n.{1,60} stopped transcription\s*\Z")


def looks_like_chat(lines: list[str]) -> bool:
    """Whether, from the top, lines start with a time and a name. A log or an agenda has times, too."""
    lines = list(filter(str.strip, lines))
    if any(map(_NAME_AND_TIME.fullmatch, lines[: _LONGEST_HEADING + 1])):
        lines = _with_times_first(lines)
    openings = filter(_MAY_BE_STAMPED.match, lines[:8])
    if not any(_STAMPED.match(line[:40].translate(_SPACES)) for line in openings):
        return False
    stamped = [_STAMPED.match(line.translate(_SPACES)) for line in lines]
    messages = [match for match in stamped if match]
    messages = [match for match in messages if _shape(match) == _shape(messages[0])]
    least = min(_LEAST_MESSAGES, len(lines))
    if len(messages) < max(least, len(stamped) / 10):
        return False
    if _names_stand_alone(lines):
        return True
    senders = [_sender(match[3])[0] for match in messages]
    named = list(filter(None, senders))
    if any(_LOG_LEVEL.search(name) for name in named) or len(named) < max(least, len(senders) / 4):
        return False
    has_dates = _shape(messages[0])[1]
    return bool(stamped[0]) and (
        has_dates or (len(set(named)) < len(named) and 2 * len(named) > len(senders))
    )


def _with_times_first(lines: list[str]) -> list[str]:
    """Teams and Otter write “Name  0:03”, and Rev “Name (00:03):”, with what was said below it."""
    return [
        f"[{found[2]}] {found[1]}" if (found := _NAME_AND_TIME.fullmatch(line)) else line for line in lines
    ]


def _names_stand_alone(lines: list[str]) -> bool:
    """Discord writes “[date] Name”, and Word “00:00:03 Name”, with the message below it."""
    stamped = [match for line in lines if (match := _STAMPED.match(line.translate(_SPACES)))]
    # An agenda's “09:30 Coffee” has neither brackets nor seconds.
    rests = (match[3].strip() for match in stamped if match[1] or match[2].count(":") == 2)
    names = list(filter(_NAME_ALONE.fullmatch, rests))
    has_text_below = sum(map(bool, map(str.strip, lines))) >= 2 * len(stamped)
    return has_text_below and len(set(names)) < len(names) == len(stamped)


def _sender(rest: str) -> tuple[str, str]:
    match = _SENDER.match(rest)
    name = match and (match["nick"] or match["zoom"] or match["name"]).strip("~\u200e ")
    # In “Ann changed the subject to: Trip”, what stands before the colon is no name.
    if not match or not name or sum(word.islower() for word in name.split()) > 2:
        return "", rest
    return name, rest[match.end() :]


def parse(text: str, budget: Budget) -> list[Table]:
    turns: list[Turn] = []
    notices = 0
    for speaker, when, lines in _messages(_with_times_first(_TRANSCRIPTION_STOPS.sub("", text).split("\n"))):
        budget.check(documents=len(turns) + notices)
        is_notice = (when and not speaker) or _NOTICE.fullmatch(lines[0].strip())
        # A picture's caption stands below the notice of it.
        said = _REMARK.sub("", "\n".join(lines[bool(is_notice) :]).strip()).strip()
        if said and (speaker or not when):
            turns.append(Turn(speaker, when, said))
        else:
            notices += bool(is_notice)
    if not any(turn.speaker for turn in turns):
        raise UnreadableError("it has no lines such as “Ann: words”; read it as text instead")
    has_dates = any(re.search(_DATE, turn.when) for turn in turns[:10])
    return [table_of_turns(turns, "date" if has_dates else "time", notices)]


def _messages(lines: list[str]) -> Iterator[tuple[str, str, list[str]]]:
    """Each message's sender, time and lines."""
    head = lines[:200]
    has_stamps = any(_STAMPED.match(line.translate(_SPACES)) for line in head)
    names_stand_alone = _names_stand_alone(head)
    speaker, when, said = "", "", [""]
    shape = None
    for line in lines:
        stamped = _STAMPED.match(line.translate(_SPACES)) if has_stamps else None
        # In a chat with dates, “10:30 at the gate” is a line of a message.
        if stamped and (shape := shape or _shape(stamped)) == _shape(stamped):
            name, rest = (stamped[3].strip(), "") if names_stand_alone else _sender(stamped[3])
            if speaker or when:
                yield speaker, when, said
            speaker, when, said = name, _when(stamped[1] or stamped[2]), [rest]
        elif not has_stamps and (turn := _sender(line))[0]:
            yield speaker, when, said
            speaker, said = turn[0], [turn[1]]
        else:
            said.append(line)
    yield speaker, when, said


def _shape(stamped: re.Match[str]) -> tuple[bool, bool]:
    """Whether the stamp has brackets, and whether it has a date."""
    return bool(stamped[1]), bool(re.search(_DATE, stamped[1] or stamped[2]))


def _when(stamp: str) -> str:
    """The date before the clock, and colons in the clock, so that the label reads as a date."""
    stamp = re.sub(rf"^({_CLOCK}), ({_DATE})$", r"\2 \1", stamp, flags=re.I)
    return re.sub(rf"^({_DATE}),? (?:\D+ )?(\d+)[:.](\d\d)\.?(?=(\d)?)", _clock, stamp)


def _clock(match: re.Match[str]) -> str:
    return f"{match[1]} {match[2]}:{match[3]}{':' * bool(match[4])}"
