"""A table of labels that is uploaded again takes the place of the earlier one."""

from __future__ import annotations

import posixpath
from dataclasses import replace

from wordheft.corpus.assembling import assemble
from wordheft.corpus.corpus import Corpus, FileReport
from wordheft.corpus.read_options import ReadOptions
from wordheft.files.names import folded_name
from wordheft.project.project_files import File, Files


def with_corrected_labels(files: Files, before: Corpus, reading: ReadOptions) -> Files:
    """Without the tables of `before` that a newer one corrects. It is `files` itself if there are none."""
    earlier = [report for report in before.files if report.is_labels]
    known = {report.name for report in before.files}
    by_name = {file.name: file for file in files.items}
    if not earlier or not any(file.loaded.tables for file in files.items if file.name not in known):
        return files
    plain = replace(reading, group_by=None, split=None, name_from=(), label_formats=(), where=())
    for new in assemble(files.loaded, plain).files:
        if new.name not in known and new.named_files:
            for old in [each for each in earlier if _corrects(new, each, by_name)]:
                files = _in_place_of(files, by_name[old.name], by_name[new.name])
                earlier.remove(old)
    return files


def _corrects(new: FileReport, old: FileReport, files: dict[str, File]) -> bool:
    """It is about the same files, and has the same name or all the same columns. Any other adds to it."""
    names = {posixpath.basename(files[each.name].loaded.entry.path) for each in (new, old)}
    has_columns = set(map(folded_name, old.columns)) <= set(map(folded_name, new.columns))
    shared = set(old.named_files).intersection(new.named_files)
    return 2 * len(shared) > len(old.named_files) and (len(names) == 1 or has_columns)


def _in_place_of(files: Files, old: File, new: File) -> Files:
    files = files.without([old.name])
    # It had been numbered, to tell it from the earlier one. A name inside a folder stays taken.
    if old.name == new.loaded.entry.path and old.name not in files.removed:
        renamed = replace(new, loaded=replace(new.loaded, name=old.name))
        return replace(files, items=tuple(renamed if file is new else file for file in files.items))
    return files
