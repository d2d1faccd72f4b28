"""The one exception that a user's mistake raises."""


class WordheftError(ValueError):
    """Its message is one plain sentence that names the cause and the way out."""
