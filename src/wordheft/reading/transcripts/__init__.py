"""Subtitles and chats: what was said is the text, and who said it is a label."""
