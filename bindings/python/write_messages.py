#!/usr/bin/env python3
"""Prints dealproof/_messages.py: the proto's messages as dataclasses, and each call's keywords.

It reads the proto as `buf format` lays it out, and stops at a line that it does not know.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PROTO = Path(__file__).resolve().parents[2] / "proto/dealproof/v1/dealproof.proto"

# Each scalar's annotation and default.
SCALARS = {
    "bool": ("bool", "False"),
    "double": ("float", "0.0"),
    "string": ("str", '""'),
    "bytes": ("bytes", 'b""'),
    **{name: ("int", "0") for name in ("int32", "int64", "uint32", "uint64", "deal")},
}
DEAL_NUMBERS = ("deal", "first_deal", "last_deal")
# Where one of these messages is missing, an empty one serves better than None.
NEVER_NONE = ("result", "rules", "statistics", "play_order", "chance", "move", "played", "better",
              "instead", "win_rate")
# The fields of these are keywords themselves.
FLATTENED = ("Instance", "Options", "GolfRules", "TheGameRules", "TextOrder")
# These are keywords, or the functions unwrap them.
NOT_PUBLIC = ("Options", *(f"{call}Response" for call in (
    "Solve", "Encode", "Decode", "Certify", "Survey", "Simulate")))

HEAD = '''"""Written by write_messages.py from dealproof.proto."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ._schema import EnumNames, Field, Kind, Schema, Where, schema
'''


@dataclass
class Field:
    label: str  # "optional", "repeated" or nothing.
    type: str
    name: str
    number: int
    oneof: str
    comment: str


def joined(comment: str) -> str:
    return " ".join(re.findall(r"// ?(.*)", comment))


def read_fields(body: str) -> Iterator[Field]:
    oneof = ""
    for comment, line in re.findall(r"((?: *//.*\n)*) *(.+)\n", body):
        if found := re.fullmatch(r"(?:(optional|repeated) )?(\w+|map<.*>) (\w+) = (\d+);", line):
            label, type_, name, number = found.groups("")
            type_ = "deal" if name in DEAL_NUMBERS else type_
            yield Field(label, type_, name, int(number), oneof, joined(comment))
        elif found := re.fullmatch(r"oneof (\w+) \{|\}", line):
            oneof = found[1] or ""
        elif not line.startswith("reserved "):
            raise SystemExit(f"{PROTO}: cannot read the line '{line}'")


class Writer:
    def __init__(self, proto: str) -> None:
        self.calls = re.findall(r"^  rpc (\w+)\(", proto, re.M)
        self.enums: dict[str, dict[int, str]] = {}
        self.messages: dict[str, list[Field]] = {}
        self.comments: dict[str, str] = {}
        self.written: set[str] = set()
        block = r"^((?://.*\n)*)(enum|message) (\w+) \{\n?((?:  .*\n|\n)*)\}"
        for comment, kind, name, body in re.findall(block, proto, re.M):
            self.comments[name] = joined(comment)
            if kind == "message":
                self.messages[name] = list(read_fields(body))
                continue
            (unspecified, _), *values = re.findall(r"^  (\w+) = (\d+);", body, re.M)
            prefix = unspecified.removesuffix("UNSPECIFIED")
            self.enums[name] = {int(number): value.removeprefix(prefix).lower().replace("_", "-")
                                for value, number in values}

    def annotation(self, field: Field) -> str:
        """That of one value."""
        if field.type == "map<string, int32>":
            return "Mapping[str, int]"
        return SCALARS[field.type][0] if field.type in SCALARS else field.type

    def default(self, field: Field) -> str:
        if field.label == "repeated":
            return "list"
        if field.label == "optional" or field.oneof:
            return "None"
        if field.type in SCALARS:
            return SCALARS[field.type][1]
        return field.type if field.name in NEVER_NONE and field.type in self.messages else "None"

    def write_class(self, name: str) -> None:
        fields = self.messages[name]
        text = [self.comments[name], "", *(f"{f.name}: {f.comment}" for f in fields if f.comment)]
        print(f"\n\n@dataclass(slots=True, kw_only=True)\nclass {name}:")
        print("    " + repr("\n".join(text).strip()))
        for field in fields:
            annotation, default = self.annotation(field), self.default(field)
            if default == "None":
                annotation += " | None"
            elif default in ("list", field.type):
                annotation = f"list[{annotation}]" if default == "list" else annotation
                default = f"field(default_factory={default})"
            print(f"    {field.name}: {annotation} = {default}")

    def write_message(self, name: str) -> None:
        """After those that it holds."""
        if name not in self.messages or name in self.written:
            return
        self.written.add(name)
        for field in self.messages[name]:
            self.write_message(field.type)
        has_class = name != "Options" and not name.endswith("Request")
        if has_class:
            self.write_class(name)
        print(f"\n\nSCHEMAS[{name!r}] = schema({name if has_class else 'dict'}, {{")
        for field in self.messages[name]:
            if field.type in self.messages:
                kind, detail = "MESSAGE", f"SCHEMAS[{field.type!r}]"
            elif field.type in self.enums:
                kind, detail = "ENUM", f"EnumNames({self.enums[field.type]})"
            else:
                kind, detail = field.type.partition("<")[0].upper(), "None"
            repeated = field.label == "repeated"
            print(f"    {field.number}: Field({field.name!r}, Kind.{kind}, {repeated},"
                  f" {self.default(field)}, {detail}, {field.oneof!r}),")
        print("})")

    def keywords(self, message: str) -> Iterator[tuple[tuple[str, ...], Field]]:
        """With the path to the message that holds each."""
        for field in self.messages[message]:
            if field.type in FLATTENED:
                for path, inner in self.keywords(field.type):
                    yield (field.name, *path), inner
            else:
                yield (), field

    def write_keywords(self, call: str) -> None:
        print(f"\n\nclass {call}Keywords(Where, total=False):\n    pass")
        paths: dict[str, tuple[str, ...]] = {}
        for path, field in self.keywords(f"{call}Request"):
            if field.name in paths:
                raise SystemExit(f"{PROTO}: {call} has two keywords '{field.name}'")
            paths[field.name] = path
            annotation = self.annotation(field)
            if field.label == "repeated":
                annotation = f"Sequence[{annotation}]"
            elif field.type == "PlayOrder":
                annotation += " | Sequence[GolfMove | TheGameMove | Move]"
            if field.name not in ("first_deal", "last_deal"):  # The functions take a range.
                print(f"    {field.name}: {annotation} | None")
        print(f"\n\nKEYWORDS[{call!r}] = {paths}")

    def write(self) -> None:
        print(HEAD)
        print("SCHEMAS: dict[str, Schema] = {}")
        print("KEYWORDS: dict[str, dict[str, tuple[str, ...]]] = {}")
        for name, values in self.enums.items():
            print(f"{name} = Literal{list(values.values())}")
        calls = [call for call in self.calls if call not in ("SolveBatch", "Prove")]
        for call in calls:
            self.write_message(f"{call}Request")
            self.write_message(f"{call}Response")
        for call in calls:
            self.write_keywords(call)
        public = [name for name in [*self.enums, *sorted(self.written)]
                  if name not in NOT_PUBLIC and not name.endswith("Request")]
        print(f"\n__all__ = {public}")


if __name__ == "__main__":
    Writer(PROTO.read_text("utf-8")).write()
