"""A company's reply to a review is often longer than the review, but it is not the text."""

import re
from collections.abc import Mapping

import pyarrow as pa

from wordheft.files.arrow_text import has_text
from wordheft.files.names import folded_name

_REPLY = re.compile(r"\brepl(?:y|ies)\b|回复|回覆|返信|답글")
# A survey calls its own texts this too.
_RESPONSE = re.compile(
    r"\b(?:responses?|answers?|r[ée]ponses?|respuestas?|respostas?|rispost[ae]|reactie|antwoord|svar"
    r"|odpowied[źz]|yanıtı?|ответ)\b|antwort|回答|답변"
)
_COMPANY = re.compile(
    r"\b(?:developer|owner|company|business|seller|merchant|vendor|shop|store|brand|hotel|host|management)\b"
    r"|entwickler|inhaber|händler|propriétaire|développeur|propietario|desarrollador"
)
_REVIEW = re.compile(
    r"(?:\b(?:reviews?|comments?|feedback|complaint|content|body|message|texte?|texto|testo|verbatim|avis"
    r"|commentaire|rese[ñn]a|opini[óo]n|coment[aá]rio|avaliação|recensi(?:e|one)|commento|opinia|yorum|отзыв)"
    r"|bewertung|rezension|kommentar|评论|评价|内容|レビュー|리뷰|\?)$"
)
# A longer name is a question, such as “Tell us what you thought of our response”.
_MOST_NAME_WORDS = 5
# Bytes per row. A rating such as “good” has fewer, since a value that repeats counts once.
_SHORT_REVIEW_BYTES = 8


def without_replies(lengths: Mapping[str, float], cells: pa.Table, prose_bytes: int) -> dict[str, float]:
    """The columns that may be the text, with their bytes per row. A reply needs something to reply to."""
    words = {name: folded_name(re.sub(r"(?<=[a-z])(?=[A-Z])|\.", " ", name)) for name in lengths}
    replies = [name for name in lengths if _is_reply(words[name])]
    responses = [name for name in lengths if _is_response(words[name]) and name not in replies]
    others = {name: length for name, length in lengths.items() if name not in (*replies, *responses)}
    reviews = [name for name in others if _REVIEW.search(words[name]) and others[name] >= _SHORT_REVIEW_BYTES]
    # Beside a remark on some of them, the responses are the texts.
    reviewed = max((has_text(cells[name]).sum() for name in reviews), default=0)
    kept = {name: lengths[name] for name in responses if 0.8 * has_text(cells[name]).sum() > reviewed}
    if reviews or kept or max(others.values(), default=0) >= prose_bytes:
        return {name: length for name, length in lengths.items() if name in others or name in kept}
    return dict(lengths)


def _is_reply(name: str) -> bool:
    is_by_company = _COMPANY.search(name) and (_RESPONSE.search(name) or "comment" in name.split())
    return _is_short(name) and bool(_REPLY.search(name) or is_by_company)


def _is_response(name: str) -> bool:
    return _is_short(name) and bool(_RESPONSE.search(name))


def _is_short(name: str) -> bool:
    return len(name.split()) <= _MOST_NAME_WORDS and "?" not in name
