"""The judged queries of a corpus, from files or the user's own marks, each tied to its documents."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from wordheft.corpus.corpus import Corpus
from wordheft.corpus.query_set import NEARLY_ALL, plain_id
from wordheft.memo import memoised
from wordheft.wording import plural, quoted

_IDS_SHOWN = 5
_ENDING = re.compile(r"\.[A-Za-z]{2,8}$")


@dataclass(frozen=True)
class MarkedQuery:
    """Documents are held by key, so that the marks outlive a change of the files or the word options."""

    text: str
    good: tuple[str, ...] = ()
    bad: tuple[str, ...] = ()


def toggled_hit(
    marked: tuple[MarkedQuery, ...], text: str, corpus: Corpus, document: str, good: bool
) -> tuple[MarkedQuery, ...]:
    """With this hit marked, or with its mark cleared if it has that mark already."""
    old = next((query for query in marked if plain_id(query.text) == plain_id(text)), MarkedQuery(text))
    verdicts = dict.fromkeys(old.good, True) | dict.fromkeys(old.bad, False)
    if good not in [verdicts.pop(key, None) for key in corpus.same_as(document, verdicts)]:
        verdicts[document] = good
    new = MarkedQuery(
        old.text,
        tuple(key for key in verdicts if verdicts[key]),
        tuple(key for key in verdicts if not verdicts[key]),
    )
    changed = [new if query is old else query for query in marked] if old in marked else [*marked, new]
    return tuple(query for query in changed if query.good or query.bad)


@dataclass(frozen=True, eq=False)
class JudgedQuery:
    id: str
    text: str
    # By the document's position in the corpus.
    grades: Mapping[int, float]
    # The grades of judged documents that the corpus lacks. As in trec_eval, they count as not found.
    lost_grades: tuple[float, ...] = ()

    @cached_property
    def relevant_grades(self) -> list[float]:
        """Highest first, as in the best ranking that there could be."""
        return sorted(
            (grade for grade in (*self.grades.values(), *self.lost_grades) if grade > 0), reverse=True
        )


@dataclass(frozen=True, eq=False)
class Judged:
    queries: tuple[JudgedQuery, ...]
    unknown_queries: tuple[str, ...]
    unknown_documents: tuple[str, ...]

    @cached_property
    def measured(self) -> tuple[JudgedQuery, ...]:
        """The queries that have a relevant document, over which the means are taken."""
        return tuple(query for query in self.queries if query.relevant_grades)

    @property
    def can_be_measured(self) -> bool:
        return any(grade > 0 for query in self.queries for grade in query.grades.values())

    def why_not_measured(self) -> str:
        if not self.queries:
            return "The judgements name their queries only by id; add the file with the queries' texts."
        if not any(query.grades or query.lost_grades for query in self.queries) and self.unknown_queries:
            return (
                f"The judgements' query ids ({quoted(self.unknown_queries, 3)}) match none of the queries' "
                f"({quoted((query.id for query in self.queries), 3)}); check that the files belong together."
            )
        if self.measured:
            return (
                f"No document matches the ids of the relevant ones ({quoted(self.unknown_documents, 3)}); "
                "name the id column, and do not split, group or filter the documents."
            )
        return "No document is judged relevant to any query; give at least one a grade above 0."

    def with_text(self, text: str) -> JudgedQuery | None:
        return self._by_text.get(plain_id(text))

    @cached_property
    def _by_text(self) -> dict[str, JudgedQuery]:
        return {plain_id(query.text): query for query in reversed(self.queries)}

    def mismatches(self) -> list[str]:
        sentences = []
        if ids := self.unknown_queries:
            sentences.append(
                f"Left out {plural(len(ids), 'judged query', 'judged queries')} whose id matches no query: "
                f"{quoted(ids, _IDS_SHOWN)}."
            )
        if ids := self.unknown_documents:
            sentences.append(
                f"No document matches {plural(len(ids), 'judged id')}: {quoted(ids, _IDS_SHOWN)}. "
                "A relevant document that is missing, or filtered away, counts as not found."
            )
        return sentences

    def tally(self) -> str:
        n_relevant = sum(len(query.relevant_grades) for query in self.measured)
        sentence = (
            f"Means over {plural(len(self.measured), 'query', 'queries')} "
            f"with {plural(n_relevant, 'relevant document')}."
        )
        if n_others := len(self.queries) - len(self.measured):
            sentence += f" Left out {plural(n_others, 'query', 'queries')} with none."
        return sentence


@memoised(2)
def judged_of(corpus: Corpus, marked: tuple[MarkedQuery, ...]) -> Judged:
    """The queries that came with the corpus and then the typed ones.

    A mark overrules a judgement. Marks on documents that are not here are left aside.
    """
    query_set = corpus.query_set
    ids = {name for query in query_set.texts for name in query_set.grades.get(query, ())}
    position_of = _positions(corpus, ids)
    marked_at = corpus.find({key for query in marked for key in (*query.good, *query.bad)})
    marks = {plain_id(query.text): query for query in marked if marked_at.keys() & {*query.good, *query.bad}}

    def judged(id: str, text: str, given: Mapping[str, float]) -> JudgedQuery:
        grades = {position_of[name]: grade for name, grade in given.items() if name in position_of}
        lost = [grade for name, grade in given.items() if name not in position_of]
        if own := marks.get(plain_id(text)):
            good = [marked_at[key] for key in own.good if key in marked_at]
            grades |= {at: max(grades.get(at, 0), 1.0) for at in good}
            grades |= {marked_at[key]: 0.0 for key in own.bad if key in marked_at}
        return JudgedQuery(id, text, grades, tuple(lost))

    queries = [judged(id, text, query_set.grades.get(id, {})) for id, text in query_set.texts.items()]
    known = {plain_id(query.text) for query in queries}
    queries += (judged(query.text, query.text, {}) for key, query in marks.items() if key not in known)
    return Judged(
        tuple(queries),
        tuple(query for query in query_set.grades if query not in query_set.texts),
        tuple(sorted(ids - position_of.keys())),
    )


def _positions(corpus: Corpus, ids: Collection[str]) -> dict[str, int]:
    """The documents of the judged ids: by their names, or by a label if that matches more of them."""
    found: dict[str, int] = {}
    for shorten in (str, posixpath.basename, _without_ending, _without_folder_and_ending):
        if missing := [id for id in ids if id not in found]:
            found |= _found_among(list(map(shorten, corpus.documents)), missing)
    for _, column in corpus.metadata.items():
        if len(found) < len(ids) and column.nunique() >= NEARLY_ALL * len(corpus):
            found = max(found, _found_among(column.astype(str).tolist(), ids), key=len)
    return found


def _without_ending(name: str) -> str:
    return _ENDING.sub("", name)


def _without_folder_and_ending(name: str) -> str:
    return _without_ending(posixpath.basename(name))


def _found_among(names: list[str], ids: Collection[str]) -> dict[str, int]:
    exact = {name: at for at, name in reversed(list(enumerate(names)))}
    found = {id: exact[id] for id in ids if id in exact}
    if len(found) == len(ids):
        return found
    plain = {plain_id(name): at for name, at in exact.items()}
    return {id: plain[plain_id(id)] for id in ids if plain_id(id) in plain} | found
