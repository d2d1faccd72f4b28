"""The style sheets of the figures, for the app and the report."""

from importlib.resources import files

STYLE = "".join(
    files(__package__).joinpath(name).read_text("utf-8")
    for name in ("style.css", "sets.css", "quotes.css", "plot.css")
)
