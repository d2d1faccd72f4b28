"""The work in one tab: the project with its history, and the view of it."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import replace
from typing import Any

from wordheft.corpus.corpus import Corpus
from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.files.limits import max_text_bytes
from wordheft.memo import memoised
from wordheft.progress import Progress, silent
from wordheft.project.deciding import decisions_of
from wordheft.project.derived import Derived, derive
from wordheft.project.document_keys import names_in, with_keys
from wordheft.project.history import History
from wordheft.project.jobs import Jobs, Notice
from wordheft.project.kept_project import KeptProject
from wordheft.project.marking import marks_of
from wordheft.project.project import Project
from wordheft.project.start import start
from wordheft.project.view import HOME
from wordheft.ranking.decisions import Decisions
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.recipe import Recipe
from wordheft.scoring.weighting import Weighting
from wordheft.text.word_options import WordOptions
from wordheft.tuning.marks import Marks

Update = Callable[[Project], Project]
# This meeting has a one-off subject, bees, and a running one, dredging, so it shows the sliders best.
_OPENING_DOCUMENTS = {"council": "meeting-03.txt"}


class Session:
    def __init__(self, browser: str = "") -> None:
        first = start()
        # The secret of the browser to which its projects belong.
        self.browser = browser
        self._history = History(first.project)
        self._derived: Derived | None = first.derived
        self._remembered: dict[str, tuple[Project, Any]] = {}
        self.view = self._kept_view = first.view
        # The projects that hold work, by their identity.
        self.kept: dict[object, KeptProject] = {}
        # While awaited files leave nothing to show, the reason. `derived` is then not the project's.
        self.waiting_reason: str | None = None
        self.jobs = Jobs()
        self.knows_of_migration = False
        # A choice of the person and not of a project, which the browser remembers.
        self.shows_maths = False
        self.n_deletions = 0

    @classmethod
    def holding(cls, kept: KeptProject) -> Session:
        """For a project that is in no tab."""
        session = cls(kept.browser)
        session._history, session.kept = History(kept.project), {kept.project.identity: kept}
        session.drop_derived()
        return session

    def copy(self) -> Session:
        """It shares the values, which never change, and goes its own way from here."""
        twin = Session(self.browser)
        twin._history, twin._derived, twin.kept = self._history, self._derived, dict(self.kept)
        twin.view, twin.waiting_reason = self.view, self.waiting_reason
        twin.knows_of_migration, twin.shows_maths = self.knows_of_migration, self.shows_maths
        return twin

    def close(self) -> None:
        """Lets go of the user's work, even if something still refers to the session."""
        self._history, self.kept, self.jobs = History(start().project.as_new()), {}, Jobs()
        self.view = self._kept_view = replace(start().view, page=self.view.page)
        self.waiting_reason = None
        self.drop_derived()

    # Where the project is kept

    @property
    def kept_project(self) -> KeptProject | None:
        """None while the project holds nothing of the user's."""
        return self.kept.get(self.project.identity)

    @property
    def is_outdated(self) -> bool:
        """Whether another tab has changed the project since."""
        return bool((kept := self.kept_project) and (kept.is_overtaken or kept.project != self.project))

    @property
    def news(self) -> object:
        """All that a page shows and that can change with no click in it."""
        kept = self.kept_project
        return self.n_deletions, self.is_outdated, kept and kept.problem, bool(kept and kept.is_copy_untold)

    def keep_view(self) -> None:
        if (kept := self.kept_project) and self.view != self._kept_view and not self.is_outdated:
            kept.view = self._kept_view = self.view

    def release_left_projects(self) -> list[KeptProject]:
        """Those that no undo leads back to."""
        identities = set(self.kept)
        # A job may be about to open one.
        if self.jobs:
            return []
        identities -= {project.identity for project in self._history.projects()}
        return [kept for each in identities if (kept := self.kept.pop(each, None))]

    def forget_other_projects(self) -> None:
        self._history = self._history.of_this_project()

    def forget_deleted(self, ids: Container[str]) -> None:
        current = self.kept_project
        others = {identity: kept for identity, kept in self.kept.items() if kept.id not in ids}
        if current and current.id in ids:
            self.close()
            self.tell("The project that was open here has been deleted.")
        elif len(others) < len(self.kept):
            self.forget_other_projects()
            self.jobs.notice = None
        self.kept = others
        self.n_deletions += 1

    # What the project is, and what follows from it

    @property
    def history(self) -> History:
        return self._history

    @property
    def project(self) -> Project:
        return self._history.project

    @property
    def derived(self) -> Derived:
        return self._derived or self._return_to(self._history, silent)

    def drop_derived(self) -> None:
        """Frees most of the memory; it is worked out again when next needed."""
        self._derived, self._remembered = None, {}

    @property
    def counts(self) -> Counts:
        return self.derived.counts

    @property
    def recipe(self) -> Recipe:
        """As it is handed on: it names a reference that the app has taken by itself, too."""
        recipe, reference = self.project.recipe, self.counts.reference
        return replace(recipe, reference=reference.name) if reference else recipe

    @property
    def words(self) -> WordOptions:
        return self.project.words

    @property
    def weighting(self) -> Weighting:
        return self.project.weighting

    @property
    def listing(self) -> ListOptions:
        return self.project.listing

    @property
    def marks(self) -> Marks:
        return marks_of(self.project, self.counts.corpus)

    @property
    def decisions(self) -> Decisions:
        return decisions_of(self.project, self.counts)

    @property
    def document(self) -> int:
        opening = _OPENING_DOCUMENTS.get(self.project.files.kind, "")
        return _place(self.counts.corpus, self.view.document, opening)

    @property
    def document_name(self) -> str:
        return self.counts.documents[self.document]

    @property
    def document_view(self) -> DocumentView:
        return DocumentView(self.counts, self.document, self.view.top, self.listing, self.decisions)

    # Changes to the project

    def change(self, label: str, update: Update, gesture: object = None) -> None:
        """Asks for a change. It is made, in its turn, to the project as it then is."""
        self.jobs.add(lambda progress: self.apply(label, update(self.project), progress, gesture))

    def apply(self, label: str, project: Project, progress: Progress, gesture: object = None) -> None:
        """For a job: makes this the project. If it cannot be read and counted, nothing changes."""
        now = self.project
        # An old link may come before its files, and its names are migrated once they find their documents.
        if names_in(project) != names_in(now) or (project.files, project.reading) != (now.files, now.reading):
            project = with_keys(project)
        derived, waiting_reason = self._derive(project, progress)
        history = self._history.changed(label, project.settled_on(derived.counts), gesture)
        if project.files is not now.files:
            history = history.within(max_text_bytes())
        self._move_to(history, derived, waiting_reason)

    def undo(self) -> None:
        self.jobs.add(lambda progress: self._return_to(self._history.undone(), progress))

    def redo(self) -> None:
        self.jobs.add(lambda progress: self._return_to(self._history.redone(), progress))

    def _return_to(self, history: History, progress: Progress) -> Derived:
        return self._move_to(history, *self._derive(history.project, progress))

    def _move_to(self, history: History, derived: Derived, waiting_reason: str | None) -> Derived:
        """The one place where the project changes."""
        before, now = self._derived, self.project
        self.keep_view()
        # While files are awaited, the view is still meant for them.
        if before and derived.corpus is not before.corpus and not now.awaited:
            self.look(word="", document=self._open_name(before.corpus, derived.corpus))
            # A single text opens on another tab than a corpus does.
            if (len(derived.corpus) == 1) != (len(before.corpus) == 1):
                self.view = self.view.choosing(HOME, tab=None)
        self._history, self._derived, self.waiting_reason = history, derived, waiting_reason
        self._keep(now)
        self._remembered = {
            name: kept for name, kept in self._remembered.items() if kept[0] == history.project
        }
        return derived

    def _derive(self, project: Project, progress: Progress) -> tuple[Derived, str | None]:
        try:
            return derive(project, filter(None, (self._derived, start().derived)), progress), None
        except WordheftError as error:
            # Settings may need a file that is still to come. A choice made on what is shown must fit it.
            is_choice = self.project.awaited and project.files is self.project.files
            if not project.awaited or (is_choice and self.waiting_reason is None):
                raise
            return start().derived, str(error)

    def _keep(self, before: Project) -> None:
        project, kept = self.project, self.kept_project
        if not kept and project != start().project:
            self.kept[project.identity] = KeptProject(self.browser, project, self.view)
        elif kept and project.identity is before.identity and project is not before:
            self.kept[project.identity] = kept.changed(before, project, self.view)

    def _open_name(self, before: Corpus, after: Corpus) -> str:
        """The open document stays open, whatever it is called now."""
        name = self.view.document or _OPENING_DOCUMENTS.get(self.project.files.kind, "")
        found = after.find(map(before.key, before.find([name]).values())).values()
        return next((after.documents[at] for at in found if after.documents[at] != name), self.view.document)

    def weigh(self, weighting: Weighting, label: str = "change the weighting") -> None:
        self.change(label, lambda project: project.with_weighting(weighting))

    def change_words(self, **changes: Any) -> None:
        self.change("change the word options", lambda project: project.with_words(**changes))

    def change_reading(self, **changes: Any) -> None:
        self.change("change what a document is", lambda project: project.with_reading(**changes))

    # What is said about it

    def tell(
        self, text: str, is_problem: bool = False, offer: tuple[str, Callable[[], None]] | None = None
    ) -> None:
        self.jobs.notice = Notice(text, is_problem, offer)

    def remember(self, name: str, value: Any) -> None:
        """Keeps something that is true of the project as it is now, such as a verdict, until it changes."""
        self._remembered[name] = self.project, value

    def remembered(self, name: str) -> Any:
        return self._remembered[name][1] if name in self._remembered else None

    # Changes to the view

    def look(self, **changes: Any) -> None:
        self.view = self.view.looking(**changes)

    def look_at(self, document: int) -> None:
        # The click may come from a list that was drawn for an earlier corpus.
        names = self.counts.documents
        self.look(document=names[min(abs(document), len(names) - 1)])

    def choose(self, page: str, /, **choices: Any) -> None:
        self.view = self.view.choosing(page, **choices)

    def go(self, page: str, /, **choices: Any) -> None:
        self.view = replace(self.view.choosing(page, **choices), page=page)


@memoised(4)
def _place(corpus: Corpus, *names: str) -> int:
    """That of the first of these documents that the corpus has."""
    return next((corpus.documents.index(name) for name in names if name in corpus.documents), 0)


def mode_switch(keyphrases: bool) -> tuple[str, Update]:
    """The label and the update for `Session.change`."""
    return f"switch to {'keyphrases' if keyphrases else 'words'}", lambda project: project.in_mode(keyphrases)
