"""Makes a call of the proto, here or on a server."""

import _signal
import os
import signal
import threading
from collections.abc import Collection, Generator, Mapping
from typing import Any, TypeVar

from . import _native
from ._errors import failure, refusal
from ._messages import SCHEMAS, Instance
from ._requests import read_limits, request_bytes

_Response = TypeVar("_Response")
_OWN_THREAD, _HERE, _HERE_UNTIL_CTRL_C = range(3)


def single(response: type[_Response], instances: Collection[Instance | str | None],
           keywords: Mapping[str, Any]) -> _Response:
    """The one response of the call that has this type."""
    if keywords.get("server") is not None:
        (only,) = stream(response, instances, keywords)
        return only
    name = response.__name__.removesuffix("Response")
    request = request_bytes(name, instances, keywords)
    news = _native.take(_native.start(name, request, _limits(keywords), _quickest_way()))
    assert news is not None
    return _decoded(response, news)


def stream(response: type[_Response], instances: Collection[Instance | str | None],
           keywords: Mapping[str, Any]) -> Generator[_Response, None, None]:
    """The responses of the call that has this type. It starts when the first is asked for."""
    name = response.__name__.removesuffix("Response")
    request = request_bytes(name, instances, keywords)
    if keywords.get("server") is None:
        return _local(response, name, request, _limits(keywords))
    if keywords.get("limits"):
        raise refusal("limits", "a server sets its own limits")
    from . import _remote

    return (_decoded(response, one) for one in _remote.responses(keywords["server"], name, request))


def _local(response: type[_Response], name: str, request: bytes,
           limits: dict[str, int]) -> Generator[_Response, None, None]:
    call = _native.start(name, request, limits, _OWN_THREAD)
    try:
        while (news := _native.take(call)) is not None:
            yield _decoded(response, news)
    finally:
        del call  # This cancels it. A traceback would keep it running.


def _decoded(response: type[_Response], news: bytes | tuple[int, str, str, str]) -> _Response:
    if isinstance(news, tuple):
        raise failure(*news)
    message: _Response = _native.decode(SCHEMAS[response.__name__], news)
    return message


def _limits(keywords: Mapping[str, Any]) -> dict[str, int]:
    given = {} if keywords.get("limits") is None else read_limits(keywords["limits"])
    return {"threads": len(os.sched_getaffinity(0)), **given}


def _quickest_way() -> int:
    """Changing threads takes longer than most deals do, so a call with one response stays here.

    But signal handlers run only on the main thread, which must be left free for the program's own.
    """
    # The getsignal of the module `signal` is ten times as slow.
    handlers = len([*filter(callable, map(_signal.getsignal, range(1, signal.NSIG)))])
    if handlers == 0 or threading.current_thread() is not threading.main_thread():
        return _HERE
    only_ctrl_c = handlers == 1 and _signal.getsignal(signal.SIGINT) is signal.default_int_handler
    return _HERE_UNTIL_CTRL_C if only_ctrl_c else _OWN_THREAD
