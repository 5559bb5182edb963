#!/usr/bin/env python3
"""Fails if ThreadSanitizer's logs in a folder report a fault in our own code.

Debian's gRPC, Abseil, Protobuf and prometheus-cpp are not instrumented. The sanitizer cannot see
their atomic operations, so it takes what they hand between threads for races. A suppression would
match any frame, and every call of the service has gRPC in its stack. So each access is put down to
its innermost frame outside the standard library and the allocator, and a race is ours when both of
its accesses are.
"""

import re
import sys
from pathlib import Path

ROOT = str(Path(__file__).resolve().parents[2])
PLUMBING = re.compile(
    r"libtsan|/include/c\+\+/|libstdc\+\+|libc\.so|memory_meter\.cc|#\d+ (\S+ )?(std|__gnu_cxx)::"
)


def is_our_stack(stack: str) -> bool:
    frames = [line for line in stack.splitlines() if re.match(r"\s+#\d+ ", line)]
    inner = next((frame for frame in frames if not PLUMBING.search(frame)), "")
    return re.search(re.escape(ROOT) + r"/\S+\.(cc|h):\d+", inner) is not None


def is_ours(report: str) -> bool:
    stacks = report.split("\n\n")
    return all(map(is_our_stack, stacks[: 2 if "data race" in stacks[0] else 1]))


def main(folder: str) -> int:
    logs = "".join(path.read_text(errors="replace") for path in Path(folder).iterdir())
    reports = [part for part in logs.split("==================\n") if "WARNING:" in part]
    ours = [report for report in reports if is_ours(report)]
    print(*ours, f"{len(ours)} of {len(reports)} reports are in our own code", sep="\n")
    return 1 if ours else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
