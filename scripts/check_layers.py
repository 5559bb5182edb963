#!/usr/bin/env python3
"""Checks that includes point only as docs/architecture.md says, and that type names are unique.

Two layers that never see each other's headers can define one name twice, and the linker then mixes
their inline functions without a word.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# What each folder may include beside itself: folders, or single files.
MAY_INCLUDE = {
    "games": (),
    "encoder": ("games/",),
    "solver": ("games/", "encoder/"),
    "proto": ("games/",),
    "api": ("games/", "encoder/", "solver/", "proto/"),
    "web": (),
    "server": ("api/", "games/", "proto/", "solver/budget.h", "solver/sat/", "web/"),
    "bindings": ("api/", "games/rules/input_error.h", "proto/instance_json.h"),
    # The client may start a server in its own process, but solves only through gRPC.
    "client": ("games/", "proto/", "web/", "server/process.h", "server/server.h", "server/tls.h"),
}
FRONTS = ("bindings", "server", "client")
SEES_PROTOBUF = ("proto", "api", *FRONTS)
# Signals, child processes and the environment are the fronts' business.
PROCESS_HEADERS = ("csignal", "signal.h", "spawn.h", "unistd.h", "sys/wait.h", "sys/prctl.h")
SEES_CADICAL = "solver/sat/"


def is_allowed(source: str, included: str) -> bool:
    folder = source.split("/")[0]
    if included.split("/")[0] in (*MAY_INCLUDE, "tests", "bench"):
        return included.startswith((f"{folder}/", *MAY_INCLUDE[folder]))
    if "grpc" in included:
        return folder in FRONTS and folder != "bindings"
    if included in PROCESS_HEADERS:
        return folder in FRONTS
    if included.startswith("google/") or included.endswith(".pb.h"):
        return folder in SEES_PROTOBUF
    return included != "cadical.hpp" or source.startswith(SEES_CADICAL)


def type_names(text: str) -> list[str]:
    """The qualified names of the classes that a header defines."""
    namespace = "".join(re.findall(r"^namespace (\S+) \{", text, re.M)[:1])
    names = re.findall(r"^(?:class|struct) (\w+)[^;\n]*\{", text, re.M)
    return [f"{namespace}::{name}" for name in names]


def main() -> int:
    faults = []
    defined_in: dict[str, str] = {}
    for folder in MAY_INCLUDE:
        for path in sorted([*(ROOT / folder).rglob("*.cc"), *(ROOT / folder).rglob("*.h")]):
            source, text = path.relative_to(ROOT).as_posix(), path.read_text("utf-8")
            for included in re.findall(r'^#include ["<](.+)[">]', text, re.M):
                if not is_allowed(source, included):
                    faults.append(f"{source} may not include {included}")
            for name in type_names(text) if path.suffix == ".h" else []:
                if defined_in.setdefault(name, source) != source:
                    faults.append(f"{name} is defined in both {defined_in[name]} and {source}")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
