"""Migrates a view from project 1 or link 2, in which the council sample opened on another meeting."""

from wordheft.project.view import View


def with_former_opening(view: View, kind: str) -> View:
    """`kind` is that of the project's files."""
    return view.looking(document="meeting-13.txt") if kind == "council" and not view.document else view
