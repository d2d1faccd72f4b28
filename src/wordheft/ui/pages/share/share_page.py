"""Take the result with you: tables, charts, a report, a recipe, a link and code. And the projects."""

from __future__ import annotations

from dataclasses import replace
from urllib.parse import urlsplit

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.export.engines.index_settings import ENGINES
from wordheft.export.python_code import sklearn_code, wordheft_code
from wordheft.figures import markup
from wordheft.project.derived import as_derived
from wordheft.project.document_keys import by_names
from wordheft.project.link import PARAMETER, for_a_link, link_text
from wordheft.project.project_files import UPLOAD
from wordheft.project.reference_choice import held_file
from wordheft.project.session import Session
from wordheft.project.view import HOME, View
from wordheft.ranking.recipe import write_recipe
from wordheft.ui.controls import reference_picker, widgets
from wordheft.ui.controls.downloads import download, project_file_name
from wordheft.ui.controls.widgets import chosen, controlled, open_tab, say, tabs
from wordheft.ui.live.component import copyable
from wordheft.ui.navigation import PAGES
from wordheft.ui.pages.share import engine_code, projects_section, publishing_section

_PATHS_IN_CODE = 30
_FOLDER = "my-documents/"


def show(session: Session) -> None:
    projects_section.head(session)
    if session.waiting_reason is not None:
        projects_section.recent(session)
        return
    views = {
        "results": ("Report, chart and table", lambda: publishing_section.show(session)),
        "link": ("Link, recipe and code", lambda: _settings(session)),
        "projects": ("Recent projects", lambda: projects_section.recent(session)),
    }
    tabs(session, views, parts={"tags": "results", "recipe": "link", "code": "link"})


def _settings(session: Session) -> None:
    views = {"link": ("Link", _link), "recipe": ("Recipe", _recipe), "code": ("Code", _code)}
    name = open_tab(session, views)
    controlled(
        st.segmented_control,
        "Hand on your settings as",
        "share-settings-as",
        name,
        lambda new: session.choose("share", tab=new),
        options=list(views),
        format_func=lambda name: views[name][0],
        required=True,
    )
    views[name][1](session)


def _link(session: Session) -> None:
    pages = [name for name in PAGES if name != "share"]
    page = chosen(
        session,
        st.selectbox,
        "The page that it opens",
        "linked-page",
        HOME,
        options=pages,
        format_func=PAGES.get,
        width=240,
    )
    view = replace(session.view.of_page(page), document=session.document_name)
    try:
        link = _link_to(session, view)
    except WordheftError as error:
        say(str(error), "problem")
        return
    with st.container(key="link"):
        copyable("the link", link, height=100)
    holds = "The link holds your settings and word lists, and that page as you left it."
    reading = by_names(session.project.reading, session.derived.corpus)
    if reading.renamed or reading.labels or reading.label_values:
        holds += " It also holds the names and labels that you typed, and any label's value that you renamed."
    linked, _ = for_a_link(session.project, view, session.derived)
    if linked.marks:
        holds += f" It also holds {len(linked.marks):,} of your decisions on keywords, which quote the texts."
    elif session.decisions.tally:
        holds += " It leaves out your decisions on keywords."
    if linked.marked_queries:
        holds += " It also holds your queries and your marks on their hits."
    if session.project.files.kind == UPLOAD:
        say(
            f"{holds} Your files stay private: "
            "it names them, and asks whoever opens it to load their own copy."
        )
    else:
        say(f"{holds} It opens on this same corpus.")
    if file := held_file(session.project):
        say(f"It names the reference {file.name}, but does not hold it; send that file too.", "note")
    if "//localhost" in link or "//127." in link:
        say(
            "This address works on this computer only. For others to open it, start wordheft with "
            "--host 0.0.0.0 and make the link from this computer's network address.",
            "note",
        )


def _recipe(session: Session) -> None:
    written = write_recipe(session.recipe)
    left, right = st.columns(2, gap="medium")
    with left:
        say(
            "A recipe holds the word options and the weighting. It applies to any corpus: "
            "here, on the command line, or in Python."
            + " Your decisions on keywords belong to these documents, so only a saved project holds them."
            * bool(session.decisions)
        )
        download("Save the recipe", lambda: written, "recipe.toml", "recipe-download")
        say("To load a recipe, drop its file on the Upload box in the sidebar.", "muted")
        copyable("the command", f"wordheft keywords {_FOLDER} --recipe recipe.toml", "sh")
        say("If you start the app with “uv run”, put that in front here too.", "muted")
        if file := held_file(session.project):
            say(f"It names the reference {file.name}; keep that file in the same folder.", "note")
        say("To give later documents the scores that they would have among these, keep a reference too.")
        reference_picker.save_button(session, "share-reference")
    with right:
        copyable("the recipe", written, "toml", height=490)


def _code(session: Session) -> None:
    targets = {"python": "Python", **ENGINES}
    target = chosen(
        session,
        st.segmented_control,
        "Code for",
        "code-for",
        "python",
        options=list(targets),
        format_func=targets.get,
        label_visibility="collapsed",
    )
    if target in ENGINES:
        engine_code.show(session, target)
    else:
        _python_code(session)


def _python_code(session: Session) -> None:
    project = as_derived(session.project)
    reading = by_names(project.reading, session.derived.corpus)
    paths, advice = project.files.paths, "Run it in the folder that holds the files, or change the paths."
    if len(paths) > _PATHS_IN_CODE:
        advice = f"Put your {len(paths):,} files in the folder {_FOLDER}, and run the code beside it."
        paths = (_FOLDER,)
    gives = "the numbers that the app shows"
    if session.decisions:
        say("For the lists with your decisions, press “Save project” and run this command on that file.")
        command = f"wordheft keywords {project_file_name(project)} --top {session.view.top} --format csv"
        copyable("the command", command, "sh")
        gives = "the formula's own lists and scores, without your decisions"
    say(f"The Python code gives {gives}. {advice} With uv, use “uv run python FILE” in wordheft's folder.")
    if project.files.is_edited:
        say(
            "The files as given differ from this corpus. Save pasted text under its name, leave out "
            "removed files, and pass any encoding that you chose to read.",
            "note",
        )
    left, right = st.columns(2, gap="medium")
    with left, st.container(key="code-wordheft"):
        widgets.show(markup.heading("With wordheft"))
        code = wordheft_code(session.recipe, paths, reading, session.view.top, project.where)
        copyable("the code for wordheft", code, "python")
    with right:
        widgets.show(markup.heading("With scikit-learn"))
        code = sklearn_code(session.recipe, paths, reading, project.where)
        copyable("the code for scikit-learn", code, "python")


def _link_to(session: Session, view: View) -> str:
    text, page = link_text(session.project, view, session.derived), view.page
    here = urlsplit(st.context.url or "")
    folder = here.path.rstrip("/").rpartition("/")[0]
    return f"{here.scheme}://{here.netloc}{folder}/{'' if page == HOME else page}?{PARAMETER}={text}"
