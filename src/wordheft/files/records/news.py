"""Articles as the news database Nexis exports them, today and in its older plain text."""

import re
from collections.abc import Callable
from itertools import filterfalse, takewhile

from wordheft.files.arrow_text import BREAK
from wordheft.files.content import Table
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.records.record_table import Fields, table_of_records


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^[^\S\n]*+(?:{pattern})[^\S\n]*$", re.M)


_END_WORDS = "End of Document"
_END, _BODY = _line(_END_WORDS), _line("Body")
_NUMBER = _line(r"\d+ of \d+ DOCUMENTS?")
# Many a report has “End of Document” too, so these lines have to be there as well.
_EXPORTED = _line(r"(?i:Length):\s+\d[\d,.]*\s\w+|(?i:Load-Date):\s.*\d{4}")
_DATE = re.compile(r"(?:\w+,? )?(?:\w+\.? \d\d?,|\d\d?\.? (?:de )?\w+\.?(?: de)?|[^\W\d]+,?) \d{4}\b")
_LABELS = re.compile(r"^[^\S\n]*+(Section|Byline|Length|Dateline|Highlight):(.*)", re.I | re.M)
_COPYRIGHT = re.compile(r"\s*(?:Copyright|©)\s.{0,10}\d{4}")
_TRAILER = _line(r"Load-Date:\s.*|Classification(?=\s+(?:Language|Publication-Type):)")
_PART_HEADING = _line("Graphic|Notes")
_OLD_TRAILER = re.compile(r"(?:LOAD-DATE|LANGUAGE|PUBLICATION-TYPE):")
_MOST_HEADLINE_LINES = 3


def looks_like_news(ends: str, whole_text: Callable[[], str]) -> bool:
    """Only a text whose start or end has one of the marks is searched in full."""
    if _END_WORDS not in ends and " DOCUMENT" not in ends:
        return False
    text = whole_text()
    return bool(
        _EXPORTED.search(text) and (_NUMBER.search(text) or (_END.search(text) and _BODY.search(text)))
    )


def parse(text: str, budget: Budget) -> list[Table]:
    if _END.search(text):
        articles, read = list(filter(str.strip, _END.split(text))), _article
    elif _NUMBER.search(text):
        articles, read = _NUMBER.split(text)[1:], _old_article
    else:
        raise UnreadableError(f"it has no line “{_END_WORDS}”")
    budget.check(documents=len(articles))
    records = map(read, articles)
    return [table_of_records(records, budget, named_by="headline", text_columns=("headline", "text"))]


def _article(article: str) -> Fields:
    """The headline, the source and the date, some labelled lines, and the text below “Body”."""
    head, *body = _BODY.split(_TRAILER.split(article, maxsplit=1)[0], maxsplit=1)
    lines = [line.strip() for line in head.split("\n") if line.strip()]
    lines = list(takewhile(lambda line: not (_LABELS.match(line) or _COPYRIGHT.match(line)), lines))
    dated = [place for place, line in enumerate(lines) if place and _DATE.match(line)]
    if not dated:
        return _fields(" ".join(lines[:1]), "", "", head, BREAK.join([*lines[1:], *body]))
    *above, source = lines[: dated[-1]]
    # The first article may follow a cover page with the search and its results.
    headline = " ".join(above if len(above) <= _MOST_HEADLINE_LINES else above[-1:])
    return _fields(headline, source, lines[dated[-1]], head, _PART_HEADING.sub("", "".join(body)))


def _old_article(article: str) -> Fields:
    """The source, the date and the headline, and the text between two runs of labelled paragraphs."""
    paragraphs = [each.strip() for each in re.split(r"\n\s*\n", article) if each.strip()]
    paragraphs = list(takewhile(lambda each: not _OLD_TRAILER.match(each), paragraphs))
    if paragraphs and _COPYRIGHT.match(paragraphs[-1]):
        paragraphs.pop()
    labelled = [place for place, each in enumerate(paragraphs[:12]) if _EXPORTED.match(each)]
    end = labelled[0] if labelled else 3
    while end < len(paragraphs) and (_LABELS.match(paragraphs[end]) or _EXPORTED.match(paragraphs[end])):
        end += 1
    head = [" ".join(each.split()) for each in paragraphs[:end]]
    plain = takewhile(lambda each: not (_LABELS.match(each) or _EXPORTED.match(each)), head)
    source, date, *headline = [*filterfalse(_COPYRIGHT.match, plain), "", ""]
    return _fields(" ".join(headline), source, date, "\n".join(head), BREAK.join(paragraphs[end:]))


def _fields(headline: str, source: str, date: str, head: str, text: str) -> Fields:
    labels = {name.lower(): value for name, value in _LABELS.findall(head)}
    day = _DATE.match(date)
    return {
        "headline": headline,
        "text": f"{labels.get('highlight', '')}{BREAK}{text.strip()}",
        "source": source,
        "date": day[0] if day else date,
        "section": labels.get("section", "").partition(";")[0],  # the page follows
        "byline": labels.get("byline", ""),
    }
