"""The HTTP port under the server's queue, limits, deadlines and drain."""

import json
import select
import socket
import subprocess
import time
import unittest

from serving import (BUILD, CALLS, ENDLESS, JSON, ROOT, STREAMED_JSON, WINNABLE, Answer, Server,
                     detail, eventually, streamed, unpacked)

GOLF = {"preset": "golf"}
ENDLESS_SURVEY = streamed({"instance": GOLF, "firstDeal": "1", "lastDeal": "99999999"})
ENDLESS_DEALS = streamed({"instance": GOLF, "count": 99_999_999})
HEAD = f"POST {CALLS}Solve HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


def reason(error: object) -> object:
    return detail(error, "ErrorInfo")["reason"]


def is_closed(connection: socket.socket) -> bool:
    return bool(select.select([connection], [], [], 0)[0])


class Stopping(unittest.TestCase):
    def test_a_client_that_leaves_cancels_its_call(self) -> None:
        server = Server(self, "--threads=1")
        running = server.begin("Solve", ENDLESS)
        server.await_load(1, 0)
        waiting = server.begin("Solve", ENDLESS)
        server.await_load(1, 1)
        waiting.close()
        server.await_logged("request", method="Solve", code="CANCELLED")
        running.close()
        server.await_load(0, 0)
        for call, body in [("Certify", streamed(ENDLESS)), ("Survey", ENDLESS_SURVEY)]:
            stream = server.begin(call, body, STREAMED_JSON)
            eventually(lambda: server.metric("running_tasks") == 1)
            stream.close()
            server.await_logged("request", method=call, code="CANCELLED")
            server.await_load(0, 0)
        self.assertEqual(server.metric("open_streams"), 0)

    def test_a_deadline_gives_undecided_or_ends_a_stream(self) -> None:
        server = Server(self)
        result = server.post("Solve", ENDLESS, JSON | {"Connect-Timeout-Ms": "1500"}).json()
        if "result" in result:  # A busy machine may miss the last tenth of the time.
            self.assertEqual(result["result"]["limit"], "LIMIT_TIME")
        else:
            self.assertEqual(result["code"], "deadline_exceeded")
        soon = STREAMED_JSON | {"Connect-Timeout-Ms": "200"}
        _, error = unpacked(server.post("Survey", ENDLESS_SURVEY, soon).body)
        self.assertEqual(error["code"], "deadline_exceeded")
        server.begin("Deal", ENDLESS_DEALS, soon)  # Nobody reads this one.
        server.await_logged("request", method="Deal", code="DEADLINE_EXCEEDED")

    def test_sigterm_lets_open_calls_end_and_waits_for_no_idle_client(self) -> None:
        server = Server(self, "--drain-seconds=600")
        server.post("Solve", WINNABLE)
        server.raw(b"")
        options = {"encoding": "successor", "timeLimitSeconds": 2}
        brief = server.begin("Solve", ENDLESS | {"options": options})
        server.await_load(1, 0)
        server.process.terminate()
        answer = Answer.of(brief)
        self.assertEqual(answer.json()["result"]["verdict"], "VERDICT_UNDECIDED")
        self.assertEqual(server.process.wait(20), 0)

    def test_calls_that_outlast_the_drain_are_unavailable(self) -> None:
        server = Server(self, "--drain-seconds=0", "--threads=2")
        unary = server.begin("Solve", ENDLESS)
        stream = server.begin("Certify", streamed(ENDLESS), STREAMED_JSON)
        server.await_load(2, 0)
        server.begin("Deal", ENDLESS_DEALS, STREAMED_JSON)
        server.raw(f"{HEAD}Content-Length: 9\r\n\r\n{{".encode())
        eventually(lambda: server.metric("open_streams") == 2)
        server.process.terminate()
        answer = Answer.of(unary)
        self.assertEqual((answer.status, reason(answer.json())), (503, "SHUTTING_DOWN"))
        self.assertEqual(unpacked(Answer.of(stream).body)[1]["code"], "unavailable")
        self.assertEqual(server.process.wait(20), 0)

    def test_haproxy_passes_calls_and_departures_on(self) -> None:
        server = Server(self)
        with socket.create_server(("127.0.0.1", 0)) as front:
            whole = (ROOT / "docker/haproxy.cfg").read_text()
            ours = whole[whole.index("listen http"):whole.rindex("server-template")]
            config = (whole[:whole.index("resolvers docker")]
                      + ours.replace(":8080", f"fd@{front.fileno()}")
                      + f"server replica 127.0.0.1:{server.port}\n")
            path = server.folder / "haproxy.cfg"
            path.write_text(config)
            haproxy = subprocess.Popen(["/usr/sbin/haproxy", "-db", "-f", path],
                                       pass_fds=[front.fileno()])
            self.addCleanup(haproxy.wait)
            self.addCleanup(haproxy.kill)
            server.port = front.getsockname()[1]
        self.assertEqual(server.post("Solve", WINNABLE).status, 200)
        leaving = server.begin("Solve", ENDLESS)
        server.await_load(1, 0)
        leaving.close()
        server.await_logged("request", code="CANCELLED")


class Limits(unittest.TestCase):
    def test_the_queue_is_shared_with_grpc(self) -> None:
        server = Server(self, "--threads=1", "--max-waiting=1")
        for waiting in range(2):
            solve = subprocess.Popen(
                [BUILD / "dealproof", "solve", "--preset=the-game", "--deal=1", "--hand=5",
                 "--encoding=successor", "--time-limit=600", "--server", server.grpc_address])
            self.addCleanup(solve.wait)
            self.addCleanup(solve.kill)
            server.await_load(1, waiting)
        # The one that waits leaves the queue during its trials.
        eventually(lambda: server.post("Solve", WINNABLE).status == 429)
        server.await_logged("request", via="http", code="RESOURCE_EXHAUSTED")
        self.assertEqual(server.post("Describe", {}).status, 200)

    def test_a_full_server_says_when_to_come_back(self) -> None:
        server = Server(self, "--max-streams=0", "--server-memory-mib=128")
        _, error = unpacked(server.post("Survey", ENDLESS_SURVEY, STREAMED_JSON).body)
        self.assertEqual(reason(error), "TOO_MANY_STREAMS")
        swelling = b'{"instance": {"golf": {"slots": [' + b"{}," * 600_000 + b"{}]}}}"
        answer = server.post("Solve", swelling)
        self.assertEqual((answer.status, reason(answer.json())), (429, "MEMORY_FULL"))
        self.assertEqual(answer.headers["Retry-After"], "1")
        self.assertEqual(detail(answer.json(), "RetryInfo")["retryDelay"], "1s")
        self.assertEqual(server.post("Solve", WINNABLE).status, 200)

    def test_a_stream_that_nobody_reads_pauses_and_gives_way(self) -> None:
        server = Server(self, "--max-streams=1")
        server.begin("Deal", ENDLESS_DEALS, STREAMED_JSON)
        eventually(lambda: server.metric("open_streams") == 1)
        one_deal = streamed({"instance": GOLF})

        def another_is_served() -> bool:
            time.sleep(0.2)
            return unpacked(server.post("Deal", one_deal, STREAMED_JSON).body)[1] is None

        eventually(another_is_served)
        server.await_logged("request", method="Deal", code="CANCELLED")

    def test_an_oversized_request_is_refused_before_its_body(self) -> None:
        server = Server(self, "--max-request-mib=1")
        announced = server.raw(f"{HEAD}Content-Length: {1 << 40}\r\n\r\n".encode())
        self.assertIn(b" 429 ", announced.recv(100))
        largest = json.dumps(WINNABLE).encode().ljust(1 << 20)
        self.assertEqual(server.post("Solve", largest).status, 200)
        chunked = server.connect()
        chunked.request("POST", CALLS + "Solve", [largest, b" "], JSON)
        # These two clients read only once they have sent it all.
        for answer in [Answer.of(chunked), server.post("Solve", largest * 20)]:
            self.assertEqual((answer.status, reason(answer.json())), (429, "REQUEST_TOO_LARGE"))
            self.assertNotIn("Retry-After", answer.headers)
        self.assertIn(b" 431 ", server.raw(f"{HEAD}X-Long: {'x' * 33_000}".encode()).recv(100))

    def test_slow_clients_are_cut_and_lock_nobody_out(self) -> None:
        server = Server(self, "--max-waiting=1", "--max-streams=0")
        patient = server.begin("Solve", ENDLESS)
        server.await_load(1, 0)
        silent = [server.raw(b"") for _ in range(300)]
        self.assertEqual(server.post("Describe", {}).status, 200)
        self.assertGreater(server.metric("refused_connections_total"), 0)
        starts = ["POST /", f"{HEAD}X-Long: ", f"{HEAD}Content-Length: 99999\r\n\r\n"]
        dripping = [server.raw(start.encode()) for start in starts]

        def all_are_cut() -> bool:
            time.sleep(0.1)
            return not [client.send(b"x") for client in dripping if not is_closed(client)]

        eventually(all_are_cut)
        self.assertTrue(all(map(is_closed, silent)))
        server.await_logged("request", error="the request arrived too slowly")
        self.assertFalse(is_closed(patient.sock))
