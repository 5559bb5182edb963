#!/usr/bin/env python3
"""Checks that includes point only as docs/architecture.md says."""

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
    "server": ("games/", "encoder/", "solver/", "proto/"),
    # The client may start a server in its own process, but solves only through gRPC.
    "client": ("games/", "proto/", "server/server.h"),
}
SEES_GRPC = ("proto", "server", "client")
SEES_CADICAL = "solver/sat/"


def is_allowed(source: str, included: str) -> bool:
    folder = source.split("/")[0]
    if included.split("/")[0] in (*MAY_INCLUDE, "tests", "bench"):
        return included.startswith((f"{folder}/", *MAY_INCLUDE[folder]))
    if included.startswith(("grpc", "google/")) or included.endswith(".pb.h"):
        return folder in SEES_GRPC
    return included != "cadical.hpp" or source.startswith(SEES_CADICAL)


def main() -> int:
    faults = 0
    for folder in MAY_INCLUDE:
        for path in sorted([*(ROOT / folder).rglob("*.cc"), *(ROOT / folder).rglob("*.h")]):
            source = path.relative_to(ROOT).as_posix()
            for included in re.findall(r'^#include ["<](.+)[">]', path.read_text("utf-8"), re.M):
                if not is_allowed(source, included):
                    print(f"{source} may not include {included}", file=sys.stderr)
                    faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
