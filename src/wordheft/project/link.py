"""An outline packed into text: for a link, and for the copy that a browser keeps of temporary work."""

from __future__ import annotations

import base64
import re
import zlib
from dataclasses import replace
from typing import Any

from wordheft.corpus.corpus import Corpus
from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.errors import WordheftError
from wordheft.files.names import find_name
from wordheft.groups.comparison import REST
from wordheft.project.deciding import documents_decided, with_decisions_on
from wordheft.project.derived import Derived
from wordheft.project.document_keys import for_present_documents
from wordheft.project.file_list import FileList, name_hash
from wordheft.project.outline import Outline, project_from_settings, stored_settings
from wordheft.project.project import Project
from wordheft.project.project_files import NO_FILES
from wordheft.project.retired_opening import with_former_opening
from wordheft.project.stored_json import DAMAGE, converted, read_json, write_json
from wordheft.project.view import HOME, View
from wordheft.ranking.recipe import NewerVersionError
from wordheft.ranking.retired_noun import migrate_noun

VERSION = 4
PARAMETER = "view"
# Servers and proxies commonly refuse longer addresses.
MAX_CHARACTERS = 8000
_MOST_FILES_IN_A_LINK = 60
_MAX_UNPACKED_BYTES = 10_000_000
# Version 1 gave a tab by its place.
_TABS_OF_VERSION_1 = {
    "keywords": ("document", "all", "bursts"),
    "compare": ("across", "along", "agreement"),
    "curves": ("idf", "tf"),
    "learn": (
        *("count", "rarity", "logarithm", "multiply", "weights"),
        *("boost", "vector", "search", "strengths", "failures"),
    ),
    "word": ("arithmetic", "context", "across", "where"),
    "documents": ("matrix", "similar", "search"),
    "corpus": ("files", "add", "units", "stop-list"),
    "share": ("results", "link", "recipe", "code"),
}
# Up to here, the label `folder` of several folders began with their own names, and filters name its values.
_LAST_VERSION_WITH_FULL_FOLDERS = 2
_SEVERAL_UPLOADS = re.compile(r" and [\d,]+ more$")
_PAGES_OF_ONE_LIST = ("compare", "curves", "word")
# The label that tells which file a row came from.
_FILE = "file"
# The pages' own controls that hold the name of a file or a document, alone or first in a list.
_NAMING_CHOICES = ("file", "txt-file", "drawn-for")


def pack(outline: Outline) -> str:
    """Compressed, which also adds the checksum by which a link cut short in an e-mail is noticed."""
    stored = {"files": outline.files, "project": stored_settings(outline.project), "view": outline.view}
    packed = zlib.compress(write_json(stored))
    return f"{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def link_text(project: Project, view: View, derived: Derived) -> str:
    project, view = for_a_link(project, view, derived)
    for most_files in (_MOST_FILES_IN_A_LINK, 0):
        if len(text := pack(Outline.of(project, view, most_files))) <= MAX_CHARACTERS:
            return text
    too_long = "decisions are too many" if project.marks else "word lists or marks are too long"
    raise WordheftError(
        f"Your {too_long} for a link to this page. Send the project file instead, which holds all your work, "
        "and your texts too."
    )


def unpack(text: str, page: str) -> Outline:
    """`page` is the one in the link's address."""
    version, _, body = text.partition(".")
    try:
        if int(version) > VERSION:
            raise NewerVersionError
        inflater = zlib.decompressobj()
        stored = read_json(inflater.decompress(base64.urlsafe_b64decode(body + "=="), _MAX_UNPACKED_BYTES))
        if not inflater.eof:
            raise ValueError
        if int(version) == 1:
            stored = _from_version_1(stored, page)
        elif int(version) == 2:
            stored = _from_version_2(stored)
        is_migrated = migrate_noun(stored, "link", int(version))
        project = project_from_settings(NO_FILES, stored["project"], is_migrated)
        if int(version) <= _LAST_VERSION_WITH_FULL_FOLDERS and _SEVERAL_UPLOADS.search(
            stored["files"]["label"]
        ):
            project = project.with_reading(full_folders=True)
        files, view = converted(stored["files"], FileList), converted(stored["view"], View)
        return Outline(files, project, with_former_opening(view, files.kind) if int(version) <= 2 else view)
    except NewerVersionError:
        raise WordheftError("This link was made by a newer wordheft; update wordheft to open it.") from None
    except (*DAMAGE, zlib.error):
        raise WordheftError("This link is damaged, perhaps cut short; ask for it again.") from None


def _from_version_2(old: dict[str, Any]) -> dict[str, Any]:
    """It gave the names of removed files."""
    files = old["files"]
    hashes = [name_hash(name, files.get("fingerprint", "")) for name in files.get("removed", ())]
    return old | {"files": files | {"removed": hashes}}


def _from_version_1(old: dict[str, Any], page: str) -> dict[str, Any]:
    tab = dict(enumerate(_TABS_OF_VERSION_1.get(page, ()))).get(old["part"])
    if page == "documents":
        page, tab = ("tune", tab) if tab == "search" else ("corpus", tab or "matrix")
    baseline = old["baseline"] | {"letters": list(map(list, old["baseline"].get("letters", {}).items()))}
    # The files of an uploaded folder had that folder's name before their own.
    folder, slash, _ = old["corpus_label"].partition("/")
    return {
        "files": {"kind": old["corpus"], "label": old["corpus_label"]},
        "project": {"recipe": old["recipe"], "baseline": baseline, "reading": old["reading"]},
        "view": {
            "page": page,
            "document": old["document"].removeprefix(folder + slash) if slash else old["document"],
            "word": old["word"],
            "top": old["top"],
            "choices": {page: {"tab": tab} if tab else {}},
        },
    }


def for_a_link(project: Project, view: View, derived: Derived) -> tuple[Project, View]:
    """The project remembers files that were removed, and a link must not name them."""
    documents, files = set(derived.corpus.documents), {file.name for file in project.files.items}

    def is_gone(label: str, value: str | None) -> bool:
        if not value or not find_name(label, [_FILE]):
            return False
        if find_name(label, derived.ungrouped.label_names):
            return not label_of(derived.ungrouped, label).matching(value).any()
        return value not in files

    project = _with_shown_decisions(project, view, derived.corpus)
    project = project if view.page == "search" else replace(project, marked_queries=())
    project = for_present_documents(project, derived.corpus)
    if comparison := project.groups.comparison:
        if is_gone(comparison.label, comparison.target):
            comparison = replace(comparison, target=None)
        if comparison.against != REST and is_gone(comparison.label, comparison.against):
            comparison = replace(comparison, against=None)
    values = (edit for edit in project.reading.label_values if not is_gone(edit[0], edit[2]))
    shown = replace(
        project.with_reading(label_values=tuple(values)),
        awaited=None,
        where=tuple(
            each
            for each in project.where
            if not (each.operator in ("=", "!=") and is_gone(each.label, each.value))
        ),
        groups=replace(project.groups.styling_only(derived.corpus), comparison=comparison),
        # A caption is known by its chart's title, which may name anything. No page shows it.
        titles=replace(project.titles, captions=()),
    )
    if view.scope and is_gone(view.scope.label, view.scope.group):
        view = replace(view, scope=None)
    return shown, _naming_only(documents | files, view)


def _with_shown_decisions(project: Project, view: View, corpus: Corpus) -> Project:
    """They quote the texts, so a link holds only those that its page shows."""
    if view.page not in (HOME, *_PAGES_OF_ONE_LIST):
        return with_decisions_on(project, ())
    if view.page == HOME or view.document not in corpus.positions:
        return project
    key = corpus.key(corpus.positions[view.document])
    return with_decisions_on(project, corpus.same_as(key, documents_decided(project)))


def _naming_only(names: set[str], view: View) -> View:
    for page, choices in view.choices.items():
        for choice in choices.keys() & _NAMING_CHOICES:
            value = choices[choice]
            if str(value[0] if value and isinstance(value, list) else value) not in names:
                view = view.choosing(page, **{choice: None})
    return view if view.document in names else replace(view, document="")
