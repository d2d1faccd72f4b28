"""PubMed's export “Abstract (text)”, which has no tags, but its paragraphs in a fixed order."""

import re
from itertools import dropwhile

from wordheft.files.arrow_text import BREAK
from wordheft.files.records.record_table import Fields

LAST_LINE = re.compile(r"^PMID: \d+.*", re.M)
CITATION = re.compile(r"\s*\d+\. ([^.]{2,200})\. (\d{4})\b")
_NOT_ABSTRACT = re.compile(
    r"(?:Author information|Collaborators|DOI|PMCID):|\[Article in |©|Copyright\b"
    r"|(?:Comment|Erratum|Update|Retraction) (?:in|on|of|for)\s*\n"
)


def looks_like_abstracts(start: str) -> bool:
    return bool(CITATION.match(start) and LAST_LINE.search(start))


def fields_of(record: str) -> Fields:
    paragraphs = filter(None, map(str.strip, re.split(r"\n\s*\n", record)))
    # The statement on conflicts of interest follows the last line of the record before.
    own = dropwhile(lambda each: not re.match(r"\d+\. ", each), paragraphs)
    source, title, authors, *abstract = [*(each for each in own if not _NOT_ABSTRACT.match(each)), "", "", ""]
    cited = CITATION.match(source)
    return {
        "title": title,
        "abstract": BREAK.join(" ".join(each.split()) for each in abstract),
        "year": cited[2] if cited else "",
        "authors": re.sub(r"\([\d#]+\)", "", authors).replace(",", ";").rstrip("."),
        "journal": cited[1] if cited else "",
    }
