"""What the HTTP port answers, and to whom."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest

from serving import (BUILD, CALLS, JSON, ROOT, STREAMED_JSON, WINNABLE, Answer, Server, detail,
                     enveloped, streamed, unpacked)

SURVEY = {"instance": {"preset": "golf"}, "firstDeal": "1", "lastDeal": "3"}


def run(*command: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run(list(map(str, command)), capture_output=True, text=True,
                          env=os.environ | {"no_proxy": "*"})


def curl_solve(url: str, *flags: str) -> subprocess.CompletedProcess[str]:
    return run("curl", "--silent", "--show-error", "-H", "Content-Type: application/json",
               "-d", json.dumps(WINNABLE), *flags, f"{url}{CALLS}Solve")


class Protocol(unittest.TestCase):
    def test_curl_solves_and_the_call_is_logged_and_counted(self) -> None:
        server = Server(self)
        output = curl_solve(server.url, "-H", "X-Request-Id: mine", "--include").stdout
        head, body = output.split("\n\n")
        self.assertIn("X-Request-Id: mine", head)
        self.assertEqual(json.loads(body)["result"]["verdict"], "VERDICT_WINNABLE")
        server.await_logged("request", id="mine", method="Solve", via="http", verdict="winnable")
        self.assertEqual(server.metric('requests_total{code="OK",method="Solve"}'), 1)
        self.assertEqual(server.metric('verdicts_total{engine="search",verdict="winnable"}'), 1)

    @unittest.skipUnless(shutil.which("buf"), "buf is not on PATH")
    def test_buf_curl_calls_streams_and_reads_errors(self) -> None:
        url = Server(self).url

        def buf_curl(call: str, request: object) -> subprocess.CompletedProcess[str]:
            return run("buf", "curl", "--schema", ROOT / "proto", "-d", json.dumps(request),
                       url + CALLS + call)

        self.assertIn("VERDICT_WINNABLE", buf_curl("Solve", WINNABLE).stdout)
        self.assertEqual(buf_curl("Survey", SURVEY).stdout.count('"verdict"'), 3)
        for call in ("Solve", "Survey"):
            error = json.loads(buf_curl(call, {"instance": {"preset": "gofl", "deal": "1"}}).stderr)
            self.assertEqual(error["code"], "invalid_argument")

    def test_one_connection_takes_calls_streams_and_refusals_in_turn(self) -> None:
        connection = Server(self).connect()
        connection.connect()
        first_socket = connection.sock
        for call, body, headers, status in [
            ("Solve", json.dumps(WINNABLE).encode(), JSON, 200),
            ("Survey", streamed(SURVEY), STREAMED_JSON, 200),
            ("Solve", b"deal=2", {"Content-Type": "text/plain"}, 415),
            ("Describe", b"", {"Content-Type": "application/proto"}, 200),
            ("Describe", b"{}", {"Content-Type": "Application/JSON; charset=UTF-8"}, 200),
        ]:
            connection.request("POST", CALLS + call, body, headers)
            self.assertEqual(Answer.of(connection).status, status, call)
            self.assertIs(connection.sock, first_socket)

    def test_bad_input_names_its_cause(self) -> None:
        server = Server(self)
        for request, field, words in [
            ({"instance": {"golf": {"stock": ["7X"]}}}, "instance.golf.stock[0]", "'7X'"),
            ({"instance": {"golfRules": {"warp": True}}}, "instance.golf_rules", "mean 'wrap'"),
            (b'{"instance": ', "line 1", "ends too early"),
            (b'{"instance": {"preset": "\xff"}}', "line 1", "not valid JSON"),
            (b"[" * 100_000, "", "not a list"),
        ]:
            answer = server.post("Solve", request)
            self.assertEqual((answer.status, answer.json()["code"]), (400, "invalid_argument"))
            self.assertIn(words, answer.json()["message"])
            violation = detail(answer.json(), "BadRequest")["fieldViolations"][0]
            self.assertEqual(violation.get("field", ""), field)
        answer = server.post("Solve", b"\xff", {"Content-Type": "application/proto"})
        self.assertIn("not a valid dealproof.v1.SolveRequest", answer.json()["message"])

    def test_a_stream_takes_exactly_one_plain_envelope(self) -> None:
        server = Server(self)
        good = streamed(SURVEY)
        for body in [b"", good[5:], good[:-1], good + good, b"\1" + good[1:]]:
            messages, error = unpacked(server.post("Survey", body, STREAMED_JSON).body)
            self.assertEqual((messages, error["code"]), ([], "invalid_argument"))
            self.assertIn("envelope", error["message"])

    def test_what_is_not_offered_is_refused_with_its_cause(self) -> None:
        server = Server(self)
        for call, headers, status, words in [
            ("Slove", JSON, 404, "did you mean 'Solve'?"),
            ("Solve", STREAMED_JSON, 415, "application/json"),
            ("Survey", JSON, 415, "application/connect+json"),
            ("Solve", {"Content-Type": "application/json; charset=utf-16"}, 415, "utf-16"),
            ("Solve", JSON | {"Content-Encoding": "gzip"}, 501, "'gzip'"),
            ("Solve", JSON | {"Connect-Protocol-Version": "2"}, 400, "must be 1"),
            ("Solve", JSON | {"Connect-Timeout-Ms": "1s"}, 400, "Connect-Timeout-Ms"),
            ("Solve", JSON | {"Connect-Timeout-Ms": "-1"}, 400, "Connect-Timeout-Ms"),
        ]:
            answer = server.post(call, WINNABLE, headers)
            self.assertEqual(answer.status, status, headers)
            self.assertIn(words, answer.json()["message"])
        _, error = unpacked(server.post("SolveBatch", enveloped(b"{}"), STREAMED_JSON).body)
        self.assertEqual(error["code"], "unimplemented")
        for path, status in [(CALLS + "Describe", 405), ("/../etc/passwd", 404), ("/%ff", 404)]:
            connection = server.connect()
            connection.request("GET", path)
            answer = Answer.of(connection)
            self.assertEqual((answer.status, answer.json()["code"]), (status, "unimplemented"))
        server.await_logged("refused", status=404, path=CALLS + "Slove")
        self.assertEqual(server.metric('refused_http_requests_total{status="415"}'), 3)


class OtherSites(unittest.TestCase):
    def status(self, server: Server, **headers: str) -> int:
        return server.post("Describe", {}, JSON | headers).status

    def preflight(self, server: Server, origin: str) -> Answer:
        connection = server.connect()
        connection.request("OPTIONS", CALLS + "Solve",
                           headers={"Origin": origin, "Access-Control-Request-Method": "POST"})
        return Answer.of(connection)

    def test_what_a_form_can_send_is_refused(self) -> None:
        server = Server(self)
        for kind in ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data",
                     "text/plain; application/json", "application/json, text/plain", ""]:
            self.assertEqual(server.post("Solve", WINNABLE, {"Content-Type": kind}).status, 415)
        self.assertEqual(server.post("Solve", WINNABLE, {}).status, 415)
        self.assertEqual(server.logged("request"), [])

    def test_loopback_answers_only_to_its_own_names(self) -> None:
        server = Server(self)
        for host in ["localhost", "LOCALHOST:1", "127.0.0.1:8080", "[::1]:8080", "[::1]"]:
            self.assertEqual(self.status(server, Host=host), 200, host)
        for host in ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example:80", ""]:
            self.assertEqual(self.status(server, Host=host), 403, host)

    def test_only_its_own_origin_may_call(self) -> None:
        server = Server(self)
        self.assertEqual(self.status(server, Origin=server.url), 200)
        for origin in ["https://evil.example", "null", "http://127.0.0.1:1", server.url + "0"]:
            self.assertEqual(self.status(server, Origin=origin), 403, origin)
            answer = self.preflight(server, origin)
            self.assertEqual(answer.status, 403)
            self.assertNotIn("Access-Control-Allow-Origin", answer.headers)

    def test_a_rebound_name_is_no_own_origin_off_loopback(self) -> None:
        # As in a container, whose port is published on the visitor's loopback.
        folder = self.enterContext(tempfile.TemporaryDirectory())
        Server(self, f"--http-listen=unix:{folder}/http")

        def answer(host: str, *flags: str) -> str:
            return curl_solve(f"http://{host}", "--unix-socket", f"{folder}/http", *flags).stdout

        self.assertIn("WINNABLE", answer("dealproof:8080"))
        self.assertIn("WINNABLE", answer("localhost:8080", "-H", "Origin: http://localhost:8080"))
        self.assertIn("WINNABLE", answer("cards.example", "-H", "Origin: https://cards.example"))
        self.assertIn("--http-allow-origin",
                      answer("evil.example:8080", "-H", "Origin: http://evil.example:8080"))

    def test_the_flag_allows_the_origins_that_it_names(self) -> None:
        server = Server(self, "--http-allow-origin=https://Cards.example:443,http://localhost:5173")
        for origin in ["https://cards.example", "http://localhost:5173"]:
            asked = self.preflight(server, origin)
            self.assertEqual(asked.headers["Access-Control-Allow-Origin"], origin)
            self.assertIn("Connect-Timeout-Ms", asked.headers["Access-Control-Allow-Headers"])
            for request in [WINNABLE, b"no JSON"]:
                answer = server.post("Solve", request, JSON | {"Origin": origin})
                self.assertEqual(answer.headers["Access-Control-Allow-Origin"], origin)
        self.assertEqual(self.status(server, Origin="http://cards.example"), 403)
        self.assertEqual(self.status(server, Host="cards.example"), 200)
        everyone = Server(self, "--http-allow-origin=*")
        self.assertEqual(self.status(everyone, Origin="https://any.example"), 200)
        self.assertEqual(self.status(everyone, Host="any.example"), 403)
        self.assertEqual(self.status(everyone, Host=""), 403)


class Settings(unittest.TestCase):
    def test_a_port_in_use_or_a_bad_origin_is_an_error(self) -> None:
        server = [BUILD / "dealproof-server", "--listen=127.0.0.1:0"]
        in_use = run(*server, f"--http-listen=127.0.0.1:{Server(self).port}")
        self.assertEqual(in_use.returncode, 4)
        self.assertIn("in use", in_use.stderr)
        for origin in ["cards.example", "https://cards.example/", "https://*.example"]:
            refused = run(*server, "--http-allow-origin", origin)
            self.assertEqual(refused.returncode, 2)
            self.assertIn("is not an origin", refused.stderr)

    def test_tls_and_client_certificates_hold_for_http_too(self) -> None:
        keys = self.enterContext(tempfile.TemporaryDirectory())
        for name, subject in [("server", "server"), ("client", "client"), ("forger", "client")]:
            run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                "-nodes", "-days", "2", "-subj", f"/CN={subject}", "-addext",
                "subjectAltName=IP:127.0.0.1", "-keyout", f"{keys}/{name}.key",
                "-out", f"{keys}/{name}.pem").check_returncode()
        tls = [f"--tls-cert={keys}/server.pem", f"--tls-key={keys}/server.key"]

        def solves(server: Server, name: str = "", *flags: str) -> bool:
            mine = ["--cert", f"{keys}/{name}.pem", "--key", f"{keys}/{name}.key"] if name else []
            return "WINNABLE" in curl_solve(server.url.replace("http:", "https:"), *mine, *flags,
                                            "--cacert", f"{keys}/server.pem").stdout

        anonymous = Server(self, *tls)
        self.assertTrue(solves(anonymous))
        self.assertNotEqual(curl_solve(anonymous.url).returncode, 0)
        mutual = Server(self, *tls, f"--tls-client-ca={keys}/client.pem")
        for version in ["1.2", "1.3"]:
            for name in ["client", "forger", ""]:
                self.assertEqual(solves(mutual, name, "--tls-max", version), name == "client", name)
