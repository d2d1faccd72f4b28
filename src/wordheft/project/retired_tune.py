"""Migrates a view of the Tune page, whose two tabs are part of Keywords and the page Search."""

from dataclasses import replace

from wordheft.corpus.corpus import Corpus
from wordheft.project.view import HOME, View

TUNE = "tune"
# The controls that hold a page's name, each with its own page.
_PAGE_CHOICES = (("share", "linked-page"), ("word", "back"))


def without_tune(view: View, corpus: Corpus) -> View:
    """It cannot be done as the view is read, since the usual tab depends on files that may come later."""
    choices = dict(view.choices)
    own = dict(choices.pop(TUNE, {}))
    tab, _ = own.pop("tab", None), own.pop("k", None)
    has_queries = corpus.query_set.texts or corpus.query_set.grades
    page = "search" if tab == "search" or (tab != "keywords" and has_queries) else HOME
    view = replace(view, choices=choices | ({"search": own} if own else {}))
    for owner, name in _PAGE_CHOICES:
        if view.choice(owner, name) == TUNE:
            view = view.choosing(owner, **{name: page})
    if view.page != TUNE:
        return view
    return replace(view.choosing(HOME, tab="document", beside="text") if page == HOME else view, page=page)
