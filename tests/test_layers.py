"""Imports run one way, so that each layer can be read and tested without those above it."""

import ast
from pathlib import Path

import wordheft

PACKAGE = Path(wordheft.__file__).parent
GROUND = ["errors", "environment", "progress", "memo", "wording", "bundled", "writing"]
LAYERS = [
    "reading",
    "counting",
    "weighting",
    "analysis",
    "retrieval",
    "tuning",
    "charts",
    "sharing",
    "vectorizer",
    "project",
    "ui",
    "cli",
]
HEIGHT = {name: height for height, name in enumerate([*GROUND, *LAYERS, "__init__", "__main__"])}


def imports():
    """Each file with its layer and a module that it imports, be it inside a function."""
    for path in sorted(PACKAGE.rglob("*.py")):
        file = path.relative_to(PACKAGE)
        layer = Path(file.parts[0]).stem
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((file, layer, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import, which hides its layer"
                yield from ((file, layer, f"{node.module}.{alias.name}") for alias in node.names)


IMPORTS = list(imports())


def test_every_part_of_the_package_has_a_layer():
    assert {layer for _, layer, _ in IMPORTS} <= HEIGHT.keys()


def test_no_layer_imports_one_above_it():
    upward = []
    for file, layer, module in IMPORTS:
        package, target, *_ = [*module.split("."), "__init__"]
        if package == "wordheft" and HEIGHT.get(target, HEIGHT["__init__"]) > HEIGHT[layer]:
            upward.append(f"{file} imports {module}")
    assert upward == []


def test_only_the_ui_imports_streamlit():
    assert {layer for _, layer, module in IMPORTS if module.split(".")[0] == "streamlit"} <= {"ui"}
