"""One set of requests through gRPC, HTTP, the C library and Python, which must all agree.

same_answers.sh runs it, with the Python package installed.
"""

import ctypes
import dataclasses
import json
import subprocess
import unittest
from collections.abc import Callable
from typing import Any, NamedTuple

import grpc
from google.protobuf import descriptor_pb2, json_format, message_factory

import dealproof
from serving import CALLS, ROOT, Server, detail, enveloped, unpacked

# A work limit makes an answer the same on any number of threads.
FIXED = {"workLimit": "200000", "seed": "7"}
WON, LOST = ({"preset": "golf", "deal": deal} for deal in "21")
SMALL = {"golf": {"columns": [{"cards": ["3H", "2S"]}], "foundation": "AS"}}
STUCK = {"golf": {"columns": [{"cards": ["2S", "3H"]}], "foundation": "AS"}}
UNSEEN = {"preset": "golf", "text": "Talon: ?? ??\nFoundations: TH\n4♠ JD\n9H"}
THE_GAME = {"preset": "the-game", "deal": "100000000000000000000", "theGameRules": {"players": 2}}

ANSWERED: list[tuple[str, dict[str, Any]]] = [
    ("Solve", {"instance": WON, "options": FIXED}),
    ("Solve", {"instance": LOST, "options": FIXED | {"best": True}}),
    ("Solve", {"instance": THE_GAME, "options": FIXED}),
    ("Solve", {"instance": WON | {"golfRules": {"wilds": 2, "wrap": False}}, "options": FIXED}),
    ("Solve", {"instance": SMALL, "options": FIXED | {"engine": "ENGINE_SAT"}}),
    ("Solve", {"instance": LOST, "options": {"workLimit": "1"}}),
    ("SolveBatch", {"id": "one", "instance": WON, "options": FIXED}),
    ("Verify", {"instance": WON, "withInstance": True}),
    ("Analyze", {"instance": WON, "options": FIXED, "withDifficulty": True}),
    ("Advise", {"instance": UNSEEN, "options": FIXED}),
    ("Simulate", {"instances": [{"preset": "golf"}], "firstDeal": "1", "lastDeal": "20",
                  "player": "PLAYER_CASUAL", "withPlayOrders": True, "options": {"seed": "7"}}),
    ("Survey", {"instance": {"preset": "golf"}, "firstDeal": "1", "lastDeal": "200",
                "options": FIXED}),
    ("Deal", {"instance": {"preset": "tripeaks"}, "count": 3, "winnable": True, "options": FIXED}),
    ("Generate", {"instance": {"preset": "tripeaks"}, "player": "PLAYER_CASUAL", "winRate": 0.2,
                  "count": 2, "games": 200, "options": {"seed": "7"}}),
    ("Encode", {"instance": WON}),
    ("Decode", {"instance": STUCK, "model": "cyBVTlNBVElTRklBQkxFCg=="}),  # "s UNSATISFIABLE"
    ("Prove", {"instance": STUCK, "options": FIXED}),
    ("Certify", {"instance": LOST, "options": FIXED}),
    ("Describe", {}),
]
REFUSED: list[tuple[str, dict[str, Any], str]] = [
    ("Solve", {"instance": {"preset": "gölf", "deal": "1"}}, "instance.preset"),
    ("Solve", {"instance": {"golf": {"stock": ["7X"]}}}, "instance.golf.stock[0]"),
    ("Solve", {"instance": UNSEEN}, "instance.text"),
    ("Encode", {"instance": WON, "options": {"encoding": "none"}}, "options.encoding"),
    ("Survey", {"instance": {"preset": "golf"}, "firstDeal": "0", "lastDeal": "1"}, "first_deal"),
]


def message_types() -> Any:
    files = subprocess.check_output(
        ["/usr/bin/protoc", "-I", ROOT / "proto", "-I", ROOT / "proto/standard",
         "--include_imports", "--descriptor_set_out=/dev/stdout", "dealproof/v1/dealproof.proto",
         "google/rpc/status.proto", "google/rpc/error_details.proto"])
    return message_factory.GetMessages(descriptor_pb2.FileDescriptorSet.FromString(files).file)


TYPES = message_types()
METHODS = TYPES["dealproof.v1.SolveRequest"].DESCRIPTOR.file.services_by_name[
    "DealproofService"].methods_by_name


class Refusal(NamedTuple):
    code: str
    reason: str
    field: str
    message: str


def as_python_has_it(message: Any) -> dict[str, Any]:
    """With VERDICT_WINNABLE as "winnable"."""
    def converted(field: Any, value: Any) -> Any:
        if field.enum_type:
            prefix = field.enum_type.values[0].name.removesuffix("UNSPECIFIED")
            name = field.enum_type.values_by_number[value].name
            return name.removeprefix(prefix).lower().replace("_", "-")
        return as_python_has_it(value) if field.message_type else value

    return {field.name: [converted(field, item) for item in value]
            if field.label == field.LABEL_REPEATED else converted(field, value)
            for field, value in message.ListFields()}


def comparable(value: Any) -> Any:
    """Without times, a front's own limits, and empty fields. Python's deal numbers are ints."""
    if dataclasses.is_dataclass(value):
        value = dataclasses.asdict(value)
    if isinstance(value, list):
        return [comparable(item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {name: str(item) if name == "deal" and item else comparable(item)
              for name, item in value.items() if not name.endswith("seconds") and name != "limits"}
    return {name: item for name, item in fields.items() if item}


def gathered(call: str, responses: list[Any]) -> Any:
    """Joins the responses of a stream that may be cut anywhere."""
    parts = [comparable(as_python_has_it(response)) for response in responses]
    if call in ("Deal", "Generate"):
        return parts
    whole: dict[str, Any] = {}
    for part in parts:
        for name, value in part.items():
            whole[name] = whole[name] + value if name in whole else value
    return whole


def written(request: Any, codec: str) -> Any:
    return json_format.MessageToJson(request).encode() if codec == "json" else \
        request.SerializeToString()


def read(call: str, responses: list[bytes], codec: str) -> Any:
    kind = TYPES[METHODS[call].output_type.full_name]
    return gathered(call, [json_format.Parse(one, kind()) if codec == "json" else
                           kind.FromString(one) for one in responses])


def by_grpc(server: Server, call: str, request: Any) -> Any:
    with grpc.insecure_channel(server.grpc_address, [("grpc.enable_http_proxy", 0)]) as channel:
        try:
            responses = channel.stream_stream(CALLS + call)(iter([written(request, "proto")]))
            return read(call, list(responses), "proto")
        except grpc.RpcError as error:
            status = TYPES["google.rpc.Status"].FromString(
                dict(error.trailing_metadata())["grpc-status-details-bin"])
            info, bad = (TYPES[d.TypeName()].FromString(d.value) for d in status.details)
            return Refusal(error.code().name, info.reason, bad.field_violations[0].field,
                           error.details())


def by_http(server: Server, call: str, request: Any, codec: str) -> Any:
    body = written(request, codec)
    if METHODS[call].server_streaming:
        headers = {"Content-Type": f"application/connect+{codec}"}
        responses, error = unpacked(server.post(call, enveloped(body), headers).body)
    else:
        answer = server.post(call, body, {"Content-Type": f"application/{codec}"})
        responses, error = [answer.body], None if answer.status == 200 else answer.json()
    if not error:
        return read(call, responses, codec)
    return Refusal(error["code"].upper(), detail(error, "ErrorInfo")["reason"],
                   detail(error, "BadRequest")["fieldViolations"][0]["field"], error["message"])


def by_c(call: str, request: Any, codec: str) -> Any:
    library = ctypes.CDLL("libdealproof.so.1")  # The package has loaded its copy.
    responses: list[bytes] = []

    def take(_user: int, response: int, size: int) -> int:
        responses.append(ctypes.string_at(response, size))
        return 0

    callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)
    body = written(request, codec)
    error = ctypes.POINTER(ctypes.c_char_p)()
    code = library.dealproof_call(None, call.encode(), 1 if codec == "json" else 2, body,
                                  ctypes.c_size_t(len(body)), callback(take), None,
                                  ctypes.byref(error))
    if code == 0:
        return read(call, responses, codec)
    texts = [(error[i] or b"").decode() for i in range(3)]
    library.dealproof_error_free(error)
    return Refusal(next(known.name for known in grpc.StatusCode if known.value[0] == code), *texts)


# Each gives what the function of that call returns, under the names of the response's fields.
PYTHON: dict[str, Callable[..., Any]] = {
    "Solve": lambda *a, **k: {"result": dealproof.solve(*a, **k)},
    "Verify": dealproof.verify,
    "Analyze": dealproof.hint,
    "Advise": dealproof.advise,
    "Simulate": lambda *a, **k: {"deals": list(games := dealproof.simulate(*a, **k)),
                                 "total": games.total()},
    "Survey": lambda *a, **k: {"verdicts": list(dealproof.survey(*a, **k))},
    "Deal": lambda *a, **k: list(dealproof.deal(*a, **k)),
    "Generate": lambda *a, **k: list(dealproof.generate(*a, **k)),
    "Encode": lambda *a, **k: {"summary": (cnf := dealproof.encode(*a, **k)).summary,
                               "dimacs": b"".join(cnf)},
    "Decode": lambda *a, **k: {"result": dealproof.decode(*a, **k)},
    "Certify": lambda *a, **k: dict(zip(["result", "certificate"], dealproof.certify(*a, **k))),
    "Describe": dealproof.describe,
}


def by_python(call: str, request: Any, address: str | None) -> Any:
    keywords = as_python_has_it(request)
    instances = keywords.pop("instances", [])
    if "instance" in keywords:
        instances = [keywords.pop("instance")]
    if "first_deal" in keywords:
        first, last = int(keywords.pop("first_deal")), int(keywords.pop("last_deal"))
        keywords["deals"] = range(first, last + 1)
    options = keywords.pop("options", {})
    try:
        return comparable(PYTHON[call](*instances, **keywords, **options, server=address))
    except dealproof.Error as error:
        return Refusal(error.code.upper().replace("-", "_"), error.reason, error.field, str(error))


class SameAnswers(unittest.TestCase):
    def setUp(self) -> None:
        self.server = Server(self)

    def agreed(self, call: str, given: dict[str, Any]) -> Any:
        """The answer by gRPC, once every other front that has the call has given it too."""
        request = json_format.Parse(json.dumps(given), TYPES[METHODS[call].input_type.full_name]())
        expected = by_grpc(self.server, call, request)
        for codec in ["json", "proto"]:
            self.assertEqual(by_c(call, request, codec), expected, f"C, {codec}")
            if not METHODS[call].client_streaming:
                self.assertEqual(by_http(self.server, call, request, codec), expected, codec)
        if call in ("Simulate", "Survey") and isinstance(expected, dict):
            del expected["rules"]  # Python's iterators leave them out.
        for address in [None, self.server.grpc_address] if call in PYTHON else []:
            self.assertEqual(by_python(call, request, address), expected, f"Python, {address}")
        return expected

    def test_every_call_is_tried(self) -> None:
        self.assertEqual({call for call, _ in ANSWERED}, set(METHODS))

    def test_answers(self) -> None:
        for call, request in ANSWERED:
            with self.subTest(call=call, request=request):
                answer = self.agreed(call, request)
                self.assertNotIsInstance(answer, Refusal)
                self.assertTrue(answer)

    def test_refusals(self) -> None:
        for call, request, field in REFUSED:
            with self.subTest(call=call, request=request):
                self.assertEqual(self.agreed(call, request)[:3],
                                 ("INVALID_ARGUMENT", "BAD_INPUT", field))
