"""Subtitles, which a .txt file may hold as well."""

from wordheft.reading.transcripts.subtitles import parse

__all__ = ["parse"]
