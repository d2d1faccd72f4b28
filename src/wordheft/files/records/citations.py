"""What libraries and reference managers export: RIS, BibTeX, PubMed and the Web of Science."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from wordheft.files.arrow_text import BREAK, has_text, with_plain_line_ends
from wordheft.files.content import Table
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.records import bibtex, pubmed_abstracts
from wordheft.files.records.record_table import Fields, table_of_records

# A record as its file has it: the values of each tag.
Tagged = Mapping[str, list[str]]


class _Tagging(NamedTuple):
    first_tag: str
    opening: re.Pattern[str]  # a record's first line, where a tagged one follows
    line: re.Pattern[str]  # a tag and its value
    # For each column, the tags that may hold it, the best first.
    columns: Mapping[str, str]
    lists: tuple[str, ...] = ()  # the tags under which each further line is a further value


def _tagging(
    first: str, rest: str, tag: str, gap: str, lists: tuple[str, ...] = (), **columns: str
) -> _Tagging:
    opening = re.compile(rf"^\ufeff?(?={first}{rest}.*\n\s*(?:{tag}){gap})", re.M)
    return _Tagging(first, opening, re.compile(rf"({tag}){gap}(.*)"), columns, lists)


# fmt: off
_TAGGINGS = (
    _tagging("TY", r"\s{1,3}[-–]", "[A-Z][A-Z0-9]", r"\s{1,3}[-–](?:\s|$)", lists=("KW",),
             title="TI T1 CT BT", abstract="AB N2", year="PY Y1 DA", authors="AU A1",
             journal="JF JO T2 JA J2", keywords="KW"),
    _tagging("PMID", r"- *\d", "[A-Z][A-Z0-9]{1,3}", r"\s{0,2}[-–](?:\s|$)",
             title="TI BTI TT", abstract="AB OAB", year="DP", authors="FAU AU CN",
             journal="JT TA", keywords="OT MH"),
    _tagging("PT", r" [A-Z][ \t]*$", "[A-Z][A-Z0-9]", r"(?:\s|$)", lists=("AU", "AF"),
             title="TI", abstract="AB", year="PY EA", authors="AF AU", journal="SO", keywords="DE ID"),
)
_BIBTEX_COLUMNS = {
    "title": "title", "abstract": "abstract", "year": "year date", "authors": "author editor",
    "journal": "journal journaltitle booktitle", "keywords": "author_keywords keywords",
}
# fmt: on
# Some services write their own name, and the search, above the first record.
_LONGEST_PREAMBLE = 300


def looks_like_citations(start: str) -> bool:
    head = start[: 4 * _LONGEST_PREAMBLE]
    openings = (tagging.opening.search(head) for tagging in _TAGGINGS if tagging.first_tag in head)
    is_tagged = any(found and found.start() <= _LONGEST_PREAMBLE for found in openings)
    return is_tagged or bibtex.looks_like_bibtex(start) or pubmed_abstracts.looks_like_abstracts(start)


def parse(text: str, budget: Budget) -> list[Table]:
    text = with_plain_line_ends(text)
    notes: list[str] = []
    fields: Iterator[Fields]
    if tagging := next((each for each in _TAGGINGS if each.opening.search(text)), None):
        records = tagging.opening.split(text)[1:]
        budget.check(documents=len(records))
        fields = (_fields(_tagged(record, tagging), tagging.columns) for record in records)
    elif bibtex.ENTRY.search(text):
        library, notes = bibtex.entries(text, budget)
        fields = (
            {name: bibtex.without_latex(value) for name, value in _fields(entry, _BIBTEX_COLUMNS).items()}
            for entry in library
        )
    elif pubmed_abstracts.LAST_LINE.search(text):
        records = pubmed_abstracts.LAST_LINE.split(text)
        records = records if pubmed_abstracts.CITATION.match(records[-1]) else records[:-1]
        budget.check(documents=len(records))
        fields = map(pubmed_abstracts.fields_of, records)
    else:
        raise UnreadableError("it holds no records of RIS, BibTeX, PubMed or the Web of Science")
    table = table_of_records(fields, budget, named_by="title", text_columns=("title", "abstract"))
    if "abstract" not in table.text_columns or not has_text(table.cells["abstract"]).all():
        notes.append("a record without an abstract counts by its title alone")
    return [replace(table, notes=tuple(notes), may_hold_markup=True)]


def _tagged(record: str, tagging: _Tagging) -> Tagged:
    lines: dict[str, list[list[str]]] = {}
    tag = ""
    for line in filter(str.strip, record.split("\n")):
        if tagged := tagging.line.match(line):
            tag, line = tagged[1], tagged[2]
        if tagged or tag in tagging.lists:
            lines.setdefault(tag, []).append([])
        lines[tag][-1].append(line.strip())
    return {tag: [" ".join(value).strip() for value in values] for tag, values in lines.items()}


def _fields(record: Tagged, columns: Mapping[str, str]) -> Fields:
    fields = {}
    for name, tags in columns.items():
        values = next((record[tag] for tag in tags.split() if any(record.get(tag, ()))), [])
        fields[name] = (BREAK if name == "abstract" else "; ").join(values)
    year = re.search(r"\d{4}", fields["year"])
    # The title is the document's name too, from which nothing else takes the tags.
    title = re.sub(r"</?(?:i|b|em|sub|sup|inf|scp)>", "", fields["title"])
    return fields | {"title": title, "year": year[0] if year else ""}
