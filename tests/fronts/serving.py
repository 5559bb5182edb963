"""A real server with its HTTP port, and a plain client of the Connect protocol."""

import http.client
import json
import os
import re
import socket
import struct
import subprocess
import tempfile
import time
import unittest
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["DEALPROOF_BUILD"])
CALLS = "/dealproof.v1.DealproofService/"
JSON = {"Content-Type": "application/json"}
STREAMED_JSON = {"Content-Type": "application/connect+json"}
# Even a test that crashes leaves no server behind.
ENDS_WITH_US = ["setpriv", "--pdeathsig=KILL"]
# Only a hang should take this long.
PATIENCE_SECONDS = 60

WINNABLE = {"instance": {"preset": "golf", "deal": "2"}}
# Runs to its time limit: a cover by paths does not decide the 98-card game with a small hand.
ENDLESS = {
    "instance": {"preset": "the-game", "deal": "1", "theGameRules": {"hand": 5}},
    "options": {"encoding": "successor", "timeLimitSeconds": 600},
}


def eventually(condition: Callable[[], object]) -> None:
    end = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > end:
            raise AssertionError("the condition never held")
        time.sleep(0.01)


def enveloped(message: bytes) -> bytes:
    return struct.pack(">BI", 0, len(message)) + message


def streamed(request: object) -> bytes:
    return enveloped(json.dumps(request).encode())


def unpacked(body: bytes) -> tuple[list[bytes], Any]:
    """The messages of a stream, and its error or None."""
    messages: list[bytes] = []
    while True:
        flags, size = struct.unpack(">BI", body[:5])
        message, body = body[5:5 + size], body[5 + size:]
        if flags == 2:
            assert not body, "something follows the end of the stream"
            return messages, json.loads(message).get("error")
        messages.append(message)


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @classmethod
    def of(cls, connection: http.client.HTTPConnection) -> "Answer":
        response = connection.getresponse()
        return cls(response.status, response.headers, response.read())

    def json(self) -> Any:
        return json.loads(self.body)


def detail(error: Any, name: str) -> Any:
    """The google.rpc detail of that name, or None."""
    found = [d["debug"] for d in error["details"] if d["type"] == f"google.rpc.{name}"]
    return found[0] if found else None


class Server:
    """It is stopped at the end of the test, with the connections that it handed out."""

    def __init__(self, test: unittest.TestCase, *flags: str) -> None:
        self._test = test
        self.folder = Path(test.enterContext(tempfile.TemporaryDirectory()))
        self._log = self.folder / "log"
        usual = ["--listen", "--http-listen", "--metrics-listen"]
        environment = {f"DEALPROOF{f[1:]}".upper().replace("-", "_"): "127.0.0.1:0" for f in usual}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*ENDS_WITH_US, BUILD / "dealproof-server", "--log-format=json", *flags],
                env=os.environ | environment, stderr=log)
        test.addCleanup(self.process.wait)
        test.addCleanup(self.process.kill)
        eventually(lambda: self.process.poll() is not None or self.logged("listening"))
        test.assertIsNone(self.process.poll(), self._log.read_text())
        listening = self.logged("listening")[0]
        self.grpc_address = f"127.0.0.1:{listening['port']}"
        self.port: int = listening.get("http_port", 0)  # A Unix socket has none.
        self.url = f"http://127.0.0.1:{self.port}"
        self._metrics = f"http://127.0.0.1:{listening['metrics_port']}/metrics"

    def logged(self, event: str) -> list[Any]:
        lines = self._log.read_text().split("\n")[:-1]
        return [entry for entry in map(json.loads, lines) if entry["event"] == event]

    def await_logged(self, event: str, **fields: object) -> None:
        eventually(lambda: any(fields.items() <= entry.items() for entry in self.logged(event)))

    def metric(self, series: str) -> float:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(self._metrics) as page:
            found = re.search(f"^dealproof_{re.escape(series)} (.*)", page.read().decode(), re.M)
        return float(found[1]) if found else 0

    def await_load(self, running: int, waiting: int) -> None:
        eventually(lambda: self.metric("running_tasks") == running
                   and self.metric("queue_depth") == waiting)

    def connect(self) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        self._test.addCleanup(connection.close)
        return connection

    def raw(self, first_bytes: bytes) -> socket.socket:
        connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS)
        self._test.addCleanup(connection.close)
        connection.sendall(first_bytes)
        return connection

    def begin(self, call: str, request: object,
              headers: dict[str, str] = JSON) -> http.client.HTTPConnection:
        """Sends bytes as they are, and anything else as JSON."""
        connection = self.connect()
        body = request if isinstance(request, bytes) else json.dumps(request).encode()
        connection.request("POST", CALLS + call, body, headers)
        return connection

    def post(self, call: str, request: object, headers: dict[str, str] = JSON) -> Answer:
        return Answer.of(self.begin(call, request, headers))
