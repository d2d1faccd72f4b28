"""The few questions that a corpus can answer, each with its first result and the way to the rest."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from wordheft.corpus.corpus import Corpus
from wordheft.corpus.labels.conditions import Where
from wordheft.counts.counting import count_with
from wordheft.counts.counts import Counts
from wordheft.counts.filtering import filtered
from wordheft.counts.lookup.theme import Theme
from wordheft.errors import WordheftError
from wordheft.groups.comparison import contrast_of
from wordheft.groups.contrast import Contrast
from wordheft.groups.first_theme import first_theme
from wordheft.groups.group_choices import FEWEST_DOCUMENTS, suggested_label, suggested_time
from wordheft.groups.theme_sentences import share_sentence
from wordheft.groups.theme_shares import shares_of
from wordheft.groups.trends import time_axis
from wordheft.groups.whole_set import is_many_short_rows, top_phrases, top_words
from wordheft.memo import memoised
from wordheft.project.deciding import decisions_of
from wordheft.project.derived import as_derived
from wordheft.project.project import Project
from wordheft.project.session import Session, Update, mode_switch
from wordheft.project.view import HOME
from wordheft.ranking.document_view import DocumentView
from wordheft.text.word_options import WordOptions

# Up to so many words, counting them again takes about a second, and so does any other first result.
MOST_WORDS_TO_RECOUNT, MOST_WORDS = 1_500_000, 5_000_000
_FIRST_WORDS, _FIRST_OF_A_SIDE = 5, 3


@dataclass(frozen=True)
class Line:
    """Of a first result: a sentence, or words under the name of what they belong to."""

    text: str
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class CorpusQuestion:
    name: str
    title: str
    # It stands in for a first result that would be slow, or that the sliders have overtaken.
    promise: str
    first_result: Callable[[Session], list[Line]]
    page: str
    tab: str
    # What the project needs to show the answer, to complete “Undo: …”, and the change.
    change: tuple[str, Update] | None = None

    def lines(self, session: Session) -> list[Line]:
        if session.counts.whole.n_words.sum() <= MOST_WORDS:
            # The page that it leads to says what is wrong.
            with suppress(WordheftError):
                if lines := self.first_result(session):
                    return lines
        return [Line(self.promise)]

    def ask(self, session: Session) -> None:
        if self.change:
            session.change(*self.change)
        session.go(self.page, tab=self.tab, documents=None, point=None)


def questions(session: Session) -> list[CorpusQuestion]:
    counts = session.counts
    found = [_WHOLE_SET] if is_many_short_rows(counts.whole) else _of_each_document(counts)
    if suggested_label(counts.corpus):
        found.append(_GROUPS)
    elif suggested_time(counts.corpus) and len(counts.documents) >= 2 * FEWEST_DOCUMENTS:
        found.append(_TIME)
    if len(counts.documents) >= 2 * FEWEST_DOCUMENTS:
        change = "add a theme", lambda project: project.with_themes(_themes(session.counts, project))
        promise = "Count the documents that use certain words."
        found.append(
            CorpusQuestion("themes", "How many mention a theme?", promise, _share, "groups", "themes", change)
        )
    return found


def _of_each_document(counts: Counts) -> list[CorpusQuestion]:
    def question(name: str, title: str, promise: str) -> CorpusQuestion:
        keyphrases = name == "keyphrases"
        change = mode_switch(keyphrases)
        return CorpusQuestion(name, title, promise, partial(_keywords, keyphrases), HOME, tab, change)

    which, tab = ("this text", "document") if len(counts.documents) == 1 else ("each document", "all")
    words = question("words", f"What sets {which} apart?", "The words that it uses and others seldom do.")
    phrases = question("keyphrases", f"What is {which} about?", "Its main subjects, in whole phrases.")
    # With nothing to compare a text with, no word of it is rare.
    return [phrases] if counts.statistics.n_docs == 1 else [words, phrases]


def _keywords(keyphrases: bool, session: Session) -> list[Line]:
    # A drag works nothing out here, so a result that it has overtaken is left out.
    project, counts = session.project.in_mode(keyphrases), session.counts
    if project.weighting != session.history.before_latest_gestures().in_mode(keyphrases).weighting:
        return []
    if project.words != session.words:
        if counts.whole.n_words.sum() > MOST_WORDS_TO_RECOUNT:
            return []
        counts = _recounted(counts, session.derived.corpus, project.words, as_derived(project).where)
    # The two modes may not leave out the same copies.
    if session.document_name not in counts.documents:
        return []
    document = counts.documents.index(session.document_name)
    view = DocumentView(counts, document, session.view.top, project.listing, decisions_of(project, counts))
    words = view.keywords(project.settled_on(counts).weighting).ranking.above_tie.words
    name = session.document_name if len(counts.documents) > 1 else ""
    return [Line(name, tuple(words[:_FIRST_WORDS]))] if words else []


@memoised(1)
def _recounted(counts: Counts, corpus: Corpus, words: WordOptions, where: Where) -> Counts:
    return filtered(count_with(corpus, words, reference=counts.whole.reference), where)


def _most_widespread(session: Session) -> list[Line]:
    lists = {"Words": top_words, "Phrases": top_phrases}
    found = {name: top(session.counts, session.listing, session.view.top) for name, top in lists.items()}
    return [Line(name, tuple(each.words[:_FIRST_OF_A_SIDE])) for name, each in found.items() if len(each)]


def _sides(session: Session, contrast: Contrast) -> list[Line]:
    measure, top = session.project.groups.measure, session.view.top
    rankings = [side.ranking(measure, top).above_tie for side in (contrast, contrast.swapped)]
    lines = [Line(each.own.name, tuple(each.words[:_FIRST_OF_A_SIDE])) for each in rankings if len(each)]
    is_doubtful = all(each.contrast.may_all_be_chance(each.terms[:_FIRST_OF_A_SIDE]) for each in rankings)
    return lines + [Line("These may be chance.")] * bool(lines and is_doubtful)


def _differences(session: Session) -> list[Line]:
    comparison = session.project.groups.comparison_in(session.counts.corpus)
    return _sides(session, contrast_of(session.counts, comparison, session.listing))


def _changes(session: Session) -> list[Line]:
    timeline = session.project.groups.timeline_in(session.counts.corpus)
    axis = time_axis(session.counts, timeline.label, timeline.bin)
    return _sides(session, axis.at_rest(axis.cut_named(timeline.cut), session.listing).swapped)


def _themes(counts: Counts, project: Project) -> tuple[Theme, ...]:
    """The user's own, or else one that the documents suggest."""
    return project.themes or tuple(filter(None, [first_theme(counts, project.listing)]))


def _share(session: Session) -> list[Line]:
    themes = _themes(session.counts, session.project)
    return [Line(share_sentence(shares_of(session.counts, themes), 0))] if themes else []


_WHOLE_SET = CorpusQuestion(
    "set", "What is the whole set about?", "Its most widespread words.", _most_widespread, HOME, "set"
)
_GROUPS = CorpusQuestion(
    "groups",
    "How do the groups differ?",
    "The words that are typical of each.",
    _differences,
    "groups",
    "sides",
)
_TIME = CorpusQuestion(
    "time", "What changed over time?", "The words that rose and fell.", _changes, "groups", "time"
)
