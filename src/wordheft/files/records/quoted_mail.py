"""Tells what the sender of an e-mail wrote from the earlier messages that it quotes."""

import re

from wordheft.files.arrow_text import BREAK

_REPLY = re.compile(r"\s*(?:\[[^\]]*\]\s*)?(?:re|aw|sv|antw|odp|res|r|rif|ynt|回复|答复) ?[:：]", re.I)
_FORWARD = re.compile(r"\s*(?:\[[^\]]*\]\s*)?(?:fwd?|wg|tr|rv|enc|vb|doorst|转发) ?[:：]", re.I)
_WROTE = r"\b(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|napisał|пишет|писал)"
_QUOTED_LINES = re.compile(r"^(?:[ \t]*+>.*\n?)++", re.M)
_QUOTE_MARKS = re.compile(r"^[ \t]*>[> ]*", re.M)
_DATED = r"^(?=.{0,80}\b(?:\d{4}|\d\d?:\d\d)\b)"
# “On 4 March 2024 at 9:12, Ann <ann@example.org> wrote:”, in any language.
_ATTRIBUTION = re.compile(rf"{_DATED}(?=.*(?:{_WROTE}|@)).{{0,200}}[:：]$|.{{0,120}}{_WROTE}\s?:$")
# Outlook puts no mark before what it quotes, but these lines above it.
_RULE = r"^[ \t]*(?:-{2,20} ?[^\W\d][^\n-]{5,40}-{2,20}|_{10,80}|Begin forwarded message:)\s*"
_FROM = r"\*?(?:From|Von|De|Da|Van|Från|Fra|Od|От|Kimden|发件人|差出人)"
_FIELD = r"[ \t]*\*?[^\W\d][\w -]{0,20}\s?[:：].*+(?:\n[^\n@:]*+@[^\n:]*+){0,20}+(?:\n|\Z)"
# An itinerary has From, To and Date too, but no address and none of these fields.
_SENT = (
    "Sent|Subject|Gesendet|Envoyé|Enviad|Inviato|Verzonden|Skickat|Sendt|Wysłano|Отправлено|Gönder|发送|送信"
)
_OF_MAIL = rf"(?=(?:.+\n){{0,6}}(?:.*@|[ \t]*\*?(?:{_SENT})))"
_HEADERS = rf"(?:{_RULE})?^(?=[ \t]*{_FROM}\s?[:：]){_OF_MAIL}(?:{_FIELD}){{3,7}}"
# “In 2019 the inspector wrote:” is the sender's own, so all below it goes only after a time or an address.
_ABOVE_UNMARKED = rf"^(?=.{{0,200}}(?:\d:\d\d|@)).{{0,200}}{_WROTE}\s?: *$"
_EARLIER_MESSAGE = re.compile(f"{_HEADERS}|{_ABOVE_UNMARKED}", re.M)
_ORIGINAL = re.compile(r"^[ \t]*-{2,20} ?Original Message ?--", re.I | re.M)
_SIGNATURE = re.compile(r"^-- $", re.M)
_PICTURE = re.compile(r"\[(?:cid|image):[^\[\]]*\]")
# These stand for the start and the end of a quotation, since Unicode keeps them out of any text.
_OPENS, _CLOSES = "\ufdd0", "\ufdd1"


def own_words(text: str, subject: str, is_reply: bool) -> str:
    """What is forwarded stays, without its headers, since no other message has it."""
    text = _PICTURE.sub("", text)
    if _FORWARD.match(subject):
        return _EARLIER_MESSAGE.sub("\n", _QUOTE_MARKS.sub("", text))
    is_reply = is_reply or bool(_REPLY.match(subject))
    *above_quotes, last = _QUOTED_LINES.split(text)
    above = list(map(_without_attribution, above_quotes))
    if is_reply or above != [each.rstrip() for each in above_quotes]:
        text = BREAK.join([*above, last])
    else:
        # What a first message quotes, as a press release does, is a part of it.
        text = _QUOTE_MARKS.sub("", text)
    # In a first message, lines such as “From:” are part of a form that was filled in.
    ends = [_SIGNATURE, _ORIGINAL, *[_EARLIER_MESSAGE] * is_reply]
    for end in ends:
        text = end.split(text, maxsplit=1)[0]
    return text


def _without_attribution(text: str) -> str:
    lines = text.rstrip().split("\n")
    # It may be wrapped, with its date on the line above.
    is_wrapped = (
        len(lines) > 1 and not re.search(_DATED, lines[-1]) and not lines[-2].endswith((".", "!", "?"))
    )
    if is_wrapped and re.search(_DATED, lines[-2]) and _ATTRIBUTION.match(" ".join(lines[-2:])):
        return "\n".join(lines[:-2])
    return "\n".join(lines[:-1] if _ATTRIBUTION.match(lines[-1]) else lines)


def html_with_quotes_marked(markup: str) -> str:
    """The prose, with “>” before each quoted line, as in a plain message."""
    from wordheft.files.prose.html_text import HtmlPage

    marked = re.sub(
        r"(?i)<(/?)blockquote\b[^<>]*>", lambda tag: f"<p>{_CLOSES if tag[1] else _OPENS}</p>", markup
    )
    depth, lines = 0, []
    for line in HtmlPage(marked).prose().split("\n"):
        if line in (_OPENS, _CLOSES):
            depth = depth + 1 if line == _OPENS else max(depth - 1, 0)
        else:
            lines.append(f"> {line}" if depth else line)
    return "\n".join(lines)
