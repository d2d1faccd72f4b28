"""A visitor without a browser, who says over Streamlit's websocket what the page would say."""

from __future__ import annotations

import html
import json
import random
import re
import zlib
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from time import perf_counter

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Delta_pb2 import Delta
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect

from measures.servers import Server

_PATIENCE_SECONDS = 120


class Visitor:
    def __init__(
        self, server: Server, socket: ClientConnection, page: str, overhear: Callable[[bytes], None]
    ) -> None:
        self.errors = 0
        self._url, self._socket, self._page, self._overhear = server.url, socket, page, overhear
        self._session, self._page_hash, self._messages_sent = "", "", 0
        # Each element on the page, by its place, with the fragment that it belongs to.
        self._deltas: dict[tuple[int, ...], Delta] = {}
        # Large messages of the last whole run, which the server then sends by their hash alone.
        self._cached: dict[str, ForwardMsg] = {}
        self._drawn_ahead: dict | None = None
        self._run()

    def _receive(self) -> ForwardMsg:
        data = self._socket.recv(_PATIENCE_SECONDS)
        self._overhear(data)
        message = ForwardMsg.FromString(data)
        if message.ref_hash:
            message.delta.CopyFrom(self._cached[message.ref_hash].delta)
        return message

    def _run(self, *changed: WidgetState) -> None:
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.page_script_hash = self._page, self._page_hash
        request.rerun_script.widget_states.widgets.extend(changed)
        request.rerun_script.cached_message_hashes.extend(self._cached)
        for delta in self._deltas.values():
            if changed and delta.new_element.bidi_component.id == changed[0].id:
                request.rerun_script.fragment_id = delta.fragment_id
        self._socket.send(request.SerializeToString())
        messages = [self._receive()]
        while (
            not messages[-1].HasField("script_finished")
            or messages[-1].script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        ):
            messages.append(self._receive())
        for message in messages:
            self._session = message.new_session.initialize.session_id or self._session
            self._page_hash = message.navigation.page_script_hash or self._page_hash
        if messages[-1].script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
            self._deltas, self._cached = {}, {}
        fresh = {
            tuple(message.metadata.delta_path): message for message in messages if message.HasField("delta")
        }
        self._deltas |= {place: message.delta for place, message in fresh.items()}
        if not self._cached:
            self._cached = {message.hash: message for message in fresh.values() if message.metadata.cacheable}
        self.errors += messages[-1].script_finished == ForwardMsg.FINISHED_WITH_COMPILE_ERROR
        self.errors += sum(message.delta.new_element.HasField("exception") for message in messages)

    def _find(self, kind: str, is_wanted: Callable[..., bool] = lambda _: True) -> object:
        elements = [delta.new_element for delta in self._deltas.values()]
        return next(filter(is_wanted, (getattr(each, kind) for each in elements if each.HasField(kind))))

    def _component(self, key: str) -> object:
        return self._find("bidi_component", lambda component: component.id.endswith(f"-{key}"))

    def slide(self, position: float | None, slider: str = "idf_weight", is_held: bool = True) -> float:
        """Move a slider, or with None just take hold of it. Returns the seconds to the answer."""
        move = {
            "token": random.random(),
            "changes": {} if position is None else {slider: position},
            "held": slider if is_held else None,
            "gesture": None,
            "framesKey": self._drawn_ahead and self._drawn_ahead["key"],
            "steps": list(self._drawn_ahead["frames"]) if self._drawn_ahead else [],
            "isResting": True,
        }
        start = perf_counter()
        self._run(WidgetState(id=self._component("sliders-main").id, json_value=json.dumps({"move": move})))
        seconds = perf_counter() - start
        answer = json.loads(self._component("sliders-main").json)["answer"]
        answer = answer or json.loads(self._component("answer").json)
        self.errors += answer["answered"].get("main") != move["token"]
        before, ahead = self._drawn_ahead, answer["drawnAhead"]
        known = before["frames"] if before and ahead and before["key"] == ahead["key"] else []
        self._drawn_ahead = ahead and ahead | {"frames": known}
        for batch in ahead["batches"] if ahead else ():
            known += batch["steps"]
            self._overhear(zlib.decompress(b64decode(batch["packed"])))
        if self._drawn_ahead and self._drawn_ahead["grows"]:
            self.slide(None, slider)
        return seconds

    def upload(self, files: Mapping[str, bytes]) -> None:
        request = BackMsg()
        request.file_urls_request.session_id = self._session
        request.file_urls_request.file_names.extend(files)
        self._socket.send(request.SerializeToString())
        while not (answer := self._receive()).HasField("file_urls_response"):
            pass
        state = WidgetState(id=self._find("file_uploader").id)
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(f"{self._url}/_stcore/health").cookies["_streamlit_xsrf"]
            for (name, data), urls in zip(files.items(), answer.file_urls_response.file_urls, strict=True):
                http.put(
                    self._url + urls.upload_url, files={"file": (name, data)}, headers={"X-Xsrftoken": token}
                ).raise_for_status()
                state.file_uploader_state_value.uploaded_file_info.add(
                    name=name, size=len(data), file_id=urls.file_id, file_urls=urls
                )
        self._run(state)

    def listed(self, panel: str) -> list[str]:
        markup = json.loads(self._component(f"panel-{panel}").json)["html"]
        return [html.unescape(word) for word in re.findall('data-key="([^"]*)"', markup)]

    def press(self, panel: str, action: str, value: str) -> None:
        """Clicks a button in a panel."""
        self._messages_sent += 1
        click = {"kind": "click", "panel": panel, "click": {"action": action, "value": value}}
        outbox = {"outbox": {"messages": [click | {"number": self._messages_sent}]}}
        self._run(WidgetState(id=self._component("messenger").id, json_value=json.dumps(outbox)))

    def click(self, label: str) -> None:
        button = self._find("button", lambda button: button.label == label)
        self._run(WidgetState(id=button.id, trigger_value=True))


@contextmanager
def visiting(
    server: Server, page: str = "", overhear: Callable[[bytes], None] = lambda _: None
) -> Iterator[Visitor]:
    """`overhear` is given every message that the visitor receives."""
    with connect(
        f"{server.url.replace('http', 'ws', 1)}/_stcore/stream",
        origin=server.url,
        subprotocols=["streamlit"],
        proxy=None,
        max_size=None,
        open_timeout=_PATIENCE_SECONDS,
        ping_interval=None,
    ) as socket:
        yield Visitor(server, socket, page, overhear)
