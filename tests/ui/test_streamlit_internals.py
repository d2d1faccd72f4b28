"""Each private part of Streamlit that the app relies on. If one of these fails, Streamlit has moved it."""

import ast
import re
import tomllib
from functools import cache
from importlib.metadata import version
from inspect import getsource
from pathlib import Path
from types import SimpleNamespace

import pytest
import streamlit

import wordheft
from wordheft.bundled import ROOT
from wordheft.ui import streamlit_internals

UI = Path(wordheft.__file__).parent / "ui"
PAGE_PARTS = sorted(
    set(
        re.findall(
            r"\b(st[A-Z][A-Za-z]+|data-test-[a-z-]+|data-stale|data-collapsed)",
            " ".join(
                [*streamlit_internals.PAGE_PARTS.values(), (UI / "app.css").read_text(encoding="utf-8")]
            ),
        )
    )
)


@cache
def frontend():
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    return b" ".join(script.read_bytes() for script in scripts)


def test_the_look_up_of_the_public_address_can_be_switched_off():
    from streamlit import net_util
    from streamlit.web.server import server_util

    assert "net_util.get_external_ip" in Path(server_util.__file__).read_text(encoding="utf-8")
    streamlit_internals.stay_offline()
    assert net_util.get_external_ip() is None


def test_an_upload_can_be_taken_from_the_file_manager_of_a_run():
    from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
    from streamlit.runtime.scriptrunner import ScriptRunContext

    assert {"session_id", "uploaded_file_mgr"} <= ScriptRunContext.__annotations__.keys()
    assert callable(MemoryUploadedFileManager.remove_file)


def test_a_run_tells_whether_back_or_forward_caused_it():
    from streamlit.runtime.scriptrunner import ScriptRunContext

    assert "is_history_navigation" in ScriptRunContext.__annotations__


def test_the_size_at_which_an_upload_goes_to_disk_can_be_set():
    from starlette import formparsers

    assert "max_size=self.spool_max_size" in Path(formparsers.__file__).read_text(encoding="utf-8")


def test_the_runtime_tells_whether_a_tab_is_connected():
    from streamlit.runtime import Runtime

    assert callable(Runtime.is_active_session)
    assert streamlit_internals.TabConnection().is_open() is False


def test_a_tab_can_be_run_anew_from_another_thread():
    from streamlit.runtime import app_session, runtime

    source = Path(app_session.__file__).read_text(encoding="utf-8")
    for part in ("self.request_rerun(self._client_state)", "self._scriptrunner = None", "self._event_loop ="):
        assert part in source
    assert "self._session_mgr.get_active_session_info(" in Path(runtime.__file__).read_text(encoding="utf-8")


def test_the_state_of_closed_tabs_can_be_dropped(monkeypatch):
    from streamlit.runtime.memory_session_storage import MemorySessionStorage
    from streamlit.runtime.websocket_session_manager import WebsocketSessionManager

    storage = MemorySessionStorage(ttl_seconds=0)
    storage.save(SimpleNamespace(session=SimpleNamespace(id="closed")))
    running = SimpleNamespace(_session_mgr=WebsocketSessionManager(storage, None, None, None))
    fake = SimpleNamespace(exists=lambda: True, get_instance=lambda: running)
    monkeypatch.setattr(streamlit_internals, "runtime", fake)
    assert [streamlit_internals.forget_closed_tabs() for _ in range(2)] == [True, False]


def test_the_answer_on_health_passes_through_the_function_that_sets_cookies():
    from streamlit.web.server.starlette import starlette_routes

    assert "_ensure_xsrf_cookie(request, response)" in getsource(starlette_routes.create_health_routes)


def test_the_runtime_tells_whether_it_has_started():
    from streamlit.runtime import Runtime, RuntimeState

    assert isinstance(Runtime.state, property)
    assert RuntimeState.INITIAL


def test_the_searches_that_hold_up_the_start_can_be_skipped(monkeypatch):
    from streamlit import delta_generator
    from streamlit.components.v2.component_manager import BidiComponentManager
    from streamlit.runtime import Runtime

    search = "discover_and_register_components"
    assert f".{search}()" in getsource(Runtime.__init__)
    assert "if not _use_warning_has_been_displayed:" in getsource(delta_generator)
    monkeypatch.setattr(BidiComponentManager, search, lambda _: pytest.fail("it searched"))
    monkeypatch.setattr(delta_generator, "_use_warning_has_been_displayed", False)
    streamlit_internals.skip_slow_searches()
    getattr(BidiComponentManager(), search)()
    assert vars(delta_generator)["_use_warning_has_been_displayed"]


def test_the_placeholders_have_the_name_by_which_they_are_stilled():
    assert b"stSkeleton" in frontend()


def test_the_command_line_can_be_run_in_this_process():
    from streamlit.web.cli import main

    assert "run" in main.commands


@pytest.mark.parametrize("part", PAGE_PARTS)
def test_the_page_has_each_part_that_scripts_and_styles_name(part):
    assert part.encode() in frontend()


def test_no_other_module_reaches_into_streamlit():
    reaching = set()
    for path in UI.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "streamlit":
                reaching.add(path.name)
            if isinstance(node, ast.Import) and any(
                each.name.startswith("streamlit.") for each in node.names
            ):
                reaching.add(path.name)
    assert reaching == {"streamlit_internals.py"}
    assert not [path.name for path in UI.rglob("*.js") if "data-test" in path.read_text(encoding="utf-8")]


def test_only_the_tested_minor_version_is_allowed():
    major, minor, *_ = map(int, version("streamlit").split("."))
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert f"streamlit>={major}.{minor},<{major}.{minor + 1}" in dependencies


def test_the_cache_of_messages_is_switched_off_by_an_option_that_streamlit_has():
    from streamlit import config

    settings = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert settings["global"]["minCachedMessageSize"] >= 1e9
    assert "global.minCachedMessageSize" in config.get_config_options()
