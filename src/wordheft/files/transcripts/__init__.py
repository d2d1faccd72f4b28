"""Chats and subtitles, as tables with a row for each turn."""
