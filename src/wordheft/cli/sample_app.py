"""`wordheft app` with no files and no choices.

There is no mistake to tell then, so the server starts at once, and the libraries load while the browser does.
"""

import click


@click.command(add_help_option=False)
@click.option(
    "--port", type=click.IntRange(1, 65535), metavar="N", help="8501, or the next free one, by default."
)
@click.option("--host", default="localhost", show_default=True, metavar="ADDRESS", help="Where to listen.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="Answer under this name as well as localhost, and no other; may be repeated.",
)
def sample_app(port: int | None, host: str, no_browser: bool, allow_host: tuple[str, ...]) -> None:
    from wordheft.ui import server

    server.serve(host, port, open_browser=not no_browser, allowed=allow_host)


def is_enough_for(arguments: list[str]) -> bool:
    try:
        sample_app.make_context("app", list(arguments))
    except click.UsageError:
        return False
    return True
