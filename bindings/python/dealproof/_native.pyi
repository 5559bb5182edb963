from typing import Any

from ._schema import Schema

class Call:
    """A call that runs in this process. It is cancelled when nothing refers to it."""

def start(name: str, request: bytes, limits: dict[str, int], way: int, /) -> Call: ...
def take(call: Call, /) -> bytes | tuple[int, str, str, str] | None:
    """Waits for a response, a failure (code, reason, field and message), or the end."""

def decode(schema: Schema, message: bytes, /) -> Any:
    """The schema's classes must have slots."""
