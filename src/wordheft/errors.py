"""The one exception that a user's mistake raises."""


class WordheftError(ValueError):
    """A `ValueError` whose message is one plain sentence that names the cause and the way out.

    Examples
    --------
    >>> try:
    ...     wordheft.Corpus.from_texts([""])
    ... except wordheft.WordheftError as error:
    ...     print(error)
    There is no text to read; give at least one text that is not blank.
    """
