"""Imports run one way, so that each part can be read and tested without those that come after it."""

import ast
import re
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import wordheft

PACKAGE = Path(wordheft.__file__).parent
SHARED = ["errors", "environment", "progress", "memo", "memory", "wording", "bundled", "writing", "arrays"]
FOLDERS = [
    *("files", "corpus", "text", "counts", "references", "scoring", "ranking", "groups", "retrieval"),
    *("tuning", "project", "figures", "export", "ui", "cli"),
]
ORDER = [*SHARED, *FOLDERS, "vectorizer", "__init__", "__main__"]
# Each module by its path in the package, as in ("text", "tokens", "stream").
MODULES = {
    path.relative_to(PACKAGE).with_suffix("").parts: ast.parse(path.read_bytes())
    for path in sorted(PACKAGE.rglob("*.py"))
}


def imported_names(tree):
    """In full, be they imported inside a function or only for type checking."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import hides its folder"
            yield from ((*node.module.split("."), alias.name) for alias in node.names)


def module_of(name):
    candidates = (name[1:], name[1:-1], (*name[1:], "__init__"), (*name[1:-1], "__init__"))
    return next(each for each in candidates if each in MODULES)


IMPORTS = [
    (module, module_of(name), name[-1])
    for module, tree in MODULES.items()
    for name in imported_names(tree)
    if name[0] == "wordheft"
]


def test_every_part_of_the_package_has_a_place_in_the_order():
    assert {module[0] for module in MODULES} == set(ORDER)


def test_no_folder_would_take_the_place_of_a_public_function():
    assert set(ORDER).isdisjoint(wordheft.__all__)


def test_a_folder_imports_only_from_those_before_it():
    assert [(own, other) for own, other, _ in IMPORTS if ORDER.index(other[0]) > ORDER.index(own[0])] == []


def test_no_modules_or_inner_folders_import_each_other_in_a_circle():
    # An import ties the two entries, files or folders, of the deepest folder that holds both its ends.
    needs = defaultdict(set)
    for own, other, _ in IMPORTS:
        depth = next(n for n, (a, b) in enumerate(zip(own, other, strict=False), 1) if a != b)
        needs[own[:depth]].add(other[:depth])
    assert list(TopologicalSorter(needs).static_order())


def test_a_name_is_imported_from_the_module_that_defines_it():
    passed_on = {module: {name[-1] for name in imported_names(tree)} for module, tree in MODULES.items()}
    assert [(own, name) for own, other, name in IMPORTS if name in passed_on[other] - {other[-1]}] == []


def test_no_private_name_is_imported():
    tests = [ast.parse(path.read_bytes()) for path in Path(__file__).parent.rglob("*.py")]
    names = [name for tree in (*MODULES.values(), *tests) for name in imported_names(tree)]
    assert [name for name in names if name[0] == "wordheft" and re.match("_[^_]", name[-1])] == []


def test_no_file_name_and_no_public_class_name_is_used_twice():
    files = [module[-1] for module in MODULES if module[-1] != "__init__"]
    classes = [node.name for tree in MODULES.values() for node in tree.body if isinstance(node, ast.ClassDef)]
    assert [name for name, times in Counter(files + classes).items() if times > 1 and name[0] != "_"] == []


def test_only_the_ui_imports_streamlit():
    users = {
        own[0] for own, tree in MODULES.items() for name in imported_names(tree) if name[0] == "streamlit"
    }
    assert users == {"ui"}


def test_the_tests_mirror_the_source():
    folders = {path.parent.name for path in Path(__file__).parent.glob("*/test_*.py")}
    assert folders == {*FOLDERS, "browser"}
