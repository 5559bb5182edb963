"""How _messages.py describes the proto. native/decode.cc reads these tuples by position."""

import enum
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

if TYPE_CHECKING:
    import grpc


class Kind(enum.IntEnum):
    BOOL = 0
    INT32 = 1
    INT64 = 2
    UINT32 = 3
    UINT64 = 4
    ENUM = 5
    DOUBLE = 6
    STRING = 7
    BYTES = 8
    DEAL = 9  # A decimal string on the wire.
    MESSAGE = 10
    MAP = 11  # From strings to int32, in requests only.


class Field(NamedTuple):
    name: str
    kind: Kind
    repeated: bool
    default: object  # Or a class, of which each message gets a new one.
    detail: Any = None  # A message's Schema, or EnumNames.
    oneof: str = ""


class Schema(NamedTuple):
    cls: type
    by_number: tuple[Field | None, ...]
    numbers: dict[str, int]


def schema(cls: type, fields: dict[int, Field]) -> Schema:
    by_number = tuple(fields.get(number) for number in range(max(fields, default=0) + 1))
    return Schema(cls, by_number, {field.name: number for number, field in fields.items()})


class EnumNames(dict[int, str]):
    def __missing__(self, number: int) -> str | None:
        """A value of a later version is known only by its number."""
        return str(number) if number else None


class Where(TypedDict, total=False):
    """The keywords of every function that say where it runs."""

    server: "str | grpc.Channel | None"
    limits: Mapping[str, int] | None
