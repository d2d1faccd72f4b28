import os

import pytest
from browsing import Visitor, find_chromium, running_app

# A name that is not a local one, as in a classroom, and leads to this computer all the same.
CLASSROOM_HOST = "class.test"
SETTABLE_CLOCK = """import os, time
time.time = lambda now=time.time: now() - 300 * os.path.exists("clock-is-set-back")
"""


@pytest.fixture(scope="session")
def chromium():
    path = find_chromium()
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("The browser tests need Chromium on PATH, or its path in WORDHEFT_CHROMIUM.")
    return path


@pytest.fixture(scope="session")
def browser(chromium):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {CLASSROOM_HOST} 127.0.0.1", "--no-proxy-server"]
        # No page lives long enough to repay the optimising compilers.
        flags.append("--js-flags=--no-maglev --no-turbofan --min-semi-space-size=32")
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="session")
def server_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("elsewhere")
    (folder / "sitecustomize.py").write_text(SETTABLE_CLOCK)
    return folder


@pytest.fixture(scope="session")
def address(browser, server_folder):
    path = os.pathsep.join(filter(None, [str(server_folder), os.environ.get("PYTHONPATH")]))
    flags = ["--host", "127.0.0.1", "--allow-host", CLASSROOM_HOST]
    with running_app(server_folder, *flags, env=os.environ | {"PYTHONPATH": path}) as url:
        yield url


@pytest.fixture
def classroom_address(address):
    return address.replace("localhost", CLASSROOM_HOST)


@pytest.fixture
def set_the_servers_clock_back(server_folder):
    sign = server_folder / "clock-is-set-back"
    yield sign.touch
    sign.unlink(missing_ok=True)


@pytest.fixture(scope="session")
def idle_visitors():
    """A tab that has compiled Streamlit's scripts before opens the app in half the time."""
    return []


@pytest.fixture
def visit(browser, address, idle_visitors):
    ordinary, special = [], []

    def open_page(url=address, **options):
        visitors = ordinary if url.startswith(address) and not options else special
        if visitors is ordinary and idle_visitors:
            visitors.append(idle_visitors.pop())
            visitors[-1].open(url)
        else:
            visitors.append(Visitor(browser, url, **options))
        return visitors[-1]

    yield open_page
    errors = [error for visitor in ordinary + special for error in visitor.errors]
    for context in {each.page.context for each in special} - {each.page.context for each in ordinary}:
        context.close()
    for visitor in reversed(ordinary):
        visitor.leave_no_trace(address)
        idle_visitors.append(visitor)
    assert errors == []
