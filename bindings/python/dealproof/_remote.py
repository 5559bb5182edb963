"""Calls over gRPC. They send and take bytes, and so need neither stubs nor Python's Protobuf."""

import functools
import os
import re
import socket
from collections.abc import Generator
from importlib import resources

from . import _native
from ._errors import Error, failure, refusal
from ._schema import Field, Kind, schema

try:
    import grpc
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("server= needs gRPC: pip install grpcio", name="grpc") from missing

_OPTIONS = {
    "grpc.service_config": (resources.files(__package__) / "service_config.json").read_text(),
    "grpc.max_receive_message_length": -1,
    "grpc.per_rpc_retry_buffer_size": 2**31 - 1,  # Or large requests get no retry.
    "grpc.dns_min_time_between_resolutions_ms": 500,
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1000,
    "grpc.keepalive_time_ms": 20_000,
    "grpc.http2.max_pings_without_data": 0,
}


def responses(server: "str | grpc.Channel", call: str,
              request: bytes) -> Generator[bytes, None, None]:
    if not isinstance(server, (str, grpc.Channel)):
        raise refusal("server", f"expected HOST:PORT or a grpc.Channel, not {server!r}")
    channel = _channel(server, os.getpid()) if isinstance(server, str) else server
    # On the wire, a call with one response is a short stream.
    stream = channel.unary_stream(f"/dealproof.v1.DealproofService/{call}")(request)
    try:
        yield from stream
    except grpc.RpcError:
        raise _failure(stream, server) from None
    finally:
        stream.cancel()


@functools.lru_cache(maxsize=16)
def _channel(server: str, process: int) -> "grpc.Channel":
    """A child process cannot use its parent's."""
    addresses = []
    for address in server.split(","):
        found = re.fullmatch(r"(?:\[(.+)\]|(.+)):([0-9]+)", address)
        if not found or not 0 < int(found[3]) < 65536:
            raise refusal("server", f"{address!r} is not HOST:PORT")
        addresses.append((found[1] or found[2], found[3]))
    if len(addresses) == 1:
        return grpc.insecure_channel(f"dns:///{server}", list(_OPTIONS.items()))
    try:
        # Mapping IPv4 into IPv6 lets one target mix them.
        endpoints = {f"[{info[4][0]}]:{port}" for host, port in addresses for info in
                     socket.getaddrinfo(host, port, socket.AF_INET6, flags=socket.AI_V4MAPPED)}
    except socket.gaierror as error:
        raise Error(f"cannot reach {server}: {error.strerror}", "unavailable") from None
    return grpc.insecure_channel("ipv6:" + ",".join(endpoints), list(_OPTIONS.items()))


class _Parts:
    __slots__ = ("parts",)


_ONE_FIELD = {n: schema(_Parts, {n: Field("parts", Kind.BYTES, True, list)}) for n in (1, 2, 3)}


def _parts(message: bytes, number: int) -> list[bytes]:
    """The strings or messages in one field of a message."""
    parts: list[bytes] = _native.decode(_ONE_FIELD[number], message).parts
    return parts


def _failure(stream: "grpc.Call", server: object) -> Error:
    """The numbers are those of google.rpc.Status and its details."""
    status = dict(stream.trailing_metadata() or ()).get("grpc-status-details-bin", b"")
    details = {b"".join(_parts(detail, 1)).rpartition(b".")[2]: b"".join(_parts(detail, 2))
               for detail in _parts(status, 3)}
    reason = b"".join(_parts(details.get(b"ErrorInfo", b""), 1))
    violation = b"".join(_parts(details.get(b"BadRequest", b""), 1)[:1])
    field = b"".join(_parts(violation, 1))
    message = stream.details()
    if not reason and isinstance(server, str):
        message = f"the call to {server} failed: {message}"
    return failure(stream.code().value[0], reason.decode(), field.decode(), message)
