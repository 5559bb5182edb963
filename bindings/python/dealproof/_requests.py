"""From a function's arguments to its request in the wire format."""

import numbers
import operator
import reprlib
import struct
from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any

from ._errors import refusal, unknown
from ._messages import KEYWORDS, SCHEMAS, GolfMove, Instance, Move, PlayOrder, TheGameMove
from ._schema import Field, Kind, Schema, Where, schema

_RANGES = {
    Kind.INT32: range(-(2**31), 2**31),
    Kind.INT64: range(-(2**63), 2**63),
    Kind.UINT32: range(2**32),
    Kind.UINT64: range(2**64),
}
_MAP_ENTRY = schema(dict, {1: Field("key", Kind.STRING, False, ""),
                           2: Field("value", Kind.INT32, False, 0)})
_VARINT, _FIXED64, _DELIMITED = 0, 1, 2


def request_bytes(call: str, instances: Collection[Instance | str | None],
                  keywords: Mapping[str, object]) -> bytes:
    """Each keyword goes to the field of its name, and overrides what the instances say."""
    paths = KEYWORDS[call]
    given = [{"text": one} if isinstance(one, str) else {} if one is None else one
             for one in instances]
    request: dict[str, Any] = {}
    if call == "Simulate":
        request["instances"] = given or [{}]
    elif given:
        (request["instance"],) = given
    played = keywords.get("played")
    if isinstance(played, (list, tuple)) and played and played[-1] == Move(end_turn=True):
        keywords = {**keywords, "turn_ended": True}
    for name, value in keywords.items():
        if name in paths:
            if value is not None:
                request = _with(request, SCHEMAS[f"{call}Request"], paths[name], name, value)
        elif name not in Where.__optional_keys__:
            raise TypeError(unknown("keyword", name, [*paths, *sorted(Where.__optional_keys__)]))
    return _message(SCHEMAS[f"{call}Request"], request, "")


def read_limits(limits: object) -> dict[str, int]:
    if not isinstance(limits, Mapping):
        raise _expected("a dict", limits, "limits")
    return {name: _integer(value, f"limits.{name}") for name, value in limits.items()}


def _with(message: object, type_: Schema, path: tuple[str, ...], name: str,
          value: object) -> dict[str, Any]:
    """A copy of the message, with a field set at the end of the path."""
    fields = _fields(type_, message, "instance")
    if not path:
        return {**fields, name: value}
    step = type_.by_number[type_.numbers[path[0]]]
    assert step
    inner: Any = {} if fields.get(step.name) is None else fields[step.name]
    if step.repeated:
        inner = [_with(each, step.detail, path[1:], name, value) for each in inner]
    else:
        inner = _with(inner, step.detail, path[1:], name, value)
    return {**fields, step.name: inner}


def _expected(what: str, value: object, path: str) -> Exception:
    return refusal(path, f"expected {what}, not {reprlib.repr(value)}")


def _fields(type_: Schema, message: Any, path: str) -> dict[str, Any]:
    if isinstance(message, dict):
        return message
    if isinstance(message, type_.cls):
        return {name: getattr(message, name) for name in type_.numbers}
    if type_.cls is PlayOrder and isinstance(message, (list, tuple)):
        return _play_order(message, path)
    raise _expected(f"a dealproof.{type_.cls.__name__}", message, path)


def _play_order(moves: Iterable[object], path: str) -> dict[str, Any]:
    order: dict[str, list[object]] = {"golf": [], "the_game": []}
    for i, given in enumerate(moves):
        if given == Move(end_turn=True):
            continue  # The next move has the next turn's number.
        move = given.golf or given.the_game if isinstance(given, Move) else given
        if not isinstance(move, (GolfMove, TheGameMove)):
            raise _expected("a GolfMove, a TheGameMove or a Move", given, f"{path}[{i}]")
        order["golf" if isinstance(move, GolfMove) else "the_game"].append(move)
    return order


def _message(type_: Schema, message: object, path: str) -> bytes:
    parts = []
    chosen: dict[str, str] = {}
    for name, value in _fields(type_, message, path).items():
        if name not in type_.numbers:
            raise refusal(path, unknown("field", name, type_.numbers))
        if value is None:
            continue
        number = type_.numbers[name]
        field = type_.by_number[number]
        assert field
        where = f"{path}.{name}" if path else name
        if field.oneof and chosen.setdefault(field.oneof, name) != name:
            raise refusal(where, f"give either '{chosen[field.oneof]}' or '{name}', not both")
        if not field.repeated:
            parts.append(_value(number, field, value, where))
        elif isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping, Set)):
            parts += (_value(number, field, item, f"{where}[{i}]") for i, item in enumerate(value))
        else:
            raise _expected("a list", value, where)
    return b"".join(parts)


def _value(number: int, field: Field, value: Any, path: str) -> bytes:
    """With its tag."""
    kind = field.kind
    if kind is Kind.MESSAGE:
        return _delimited(number, _message(field.detail, value, path))
    if kind is Kind.DEAL and not isinstance(value, str):
        return _delimited(number, b"%d" % _integer(value, path))
    if kind is Kind.STRING or kind is Kind.DEAL:
        if not isinstance(value, str):
            raise _expected("a string", value, path)
        try:
            return _delimited(number, value.encode())
        except UnicodeEncodeError:
            raise refusal(path, "cannot be written as UTF-8") from None
    if kind in _RANGES:
        if (whole := _integer(value, path)) not in (allowed := _RANGES[kind]):
            raise _expected(f"a number from {allowed[0]} to {allowed[-1]}", value, path)
        return _varint(number << 3 | _VARINT) + _varint(whole % 2**64)
    if kind is Kind.BOOL:
        if value not in (False, True):
            raise _expected("True or False", value, path)
        return _varint(number << 3 | _VARINT) + _varint(int(value))
    if kind is Kind.ENUM:
        for code, name in field.detail.items():
            if name == value:
                return _varint(number << 3 | _VARINT) + _varint(code)
        raise refusal(path, unknown("value", value, field.detail.values()))
    if kind is Kind.DOUBLE:
        if not isinstance(value, numbers.Real) or isinstance(value, bool):
            raise _expected("a number", value, path)
        return _varint(number << 3 | _FIXED64) + struct.pack("<d", value)
    if kind is Kind.BYTES:
        if not isinstance(value, (bytes, bytearray, memoryview)):
            raise _expected("bytes", value, path)
        return _delimited(number, bytes(value))
    if not isinstance(value, Mapping):
        raise _expected("a dict", value, path)
    entries = (_message(_MAP_ENTRY, {"key": k, "value": v}, path) for k, v in value.items())
    return b"".join(_delimited(number, entry) for entry in entries)


def _integer(value: Any, path: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise _expected("a whole number", value, path)
    return operator.index(value)


def _varint(value: int) -> bytes:
    return bytes((value,)) if value < 0x80 else bytes((value & 0x7F | 0x80,)) + _varint(value >> 7)


def _delimited(number: int, content: bytes) -> bytes:
    return _varint(number << 3 | _DELIMITED) + _varint(len(content)) + content
