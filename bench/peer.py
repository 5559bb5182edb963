#!/usr/bin/env python3
"""dealproof against black-hole-solitaire on the same deals, by CPU time on one core.

Our time is a whole `survey` command: start-up, dealing, gRPC and the replay of every win. It is
over too soon to average out the host's noise as the peer's run does, so it is a median.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

from harness import DEALPROOF, print_header, print_row, require_agreement, run, survey

# Our preset: how many deals, and the peer's flags for the same rules.
FAMILIES = {
    "golf": (2000, "--game golf --queens-on-kings"),
    "golf-dead-king": (2000, "--game golf"),
    "golf-wrap": (2000, "--game golf --queens-on-kings --wrap-ranks"),
    "black-hole": (300, "--game black_hole --rank-reach-prune"),
    "all-in-a-row": (300, "--game all_in_a_row --rank-reach-prune"),
}
SURVEYS = 11


def write_boards(preset: str, deals: int, folder: Path) -> list[str]:
    dealt_as = "golf" if preset.startswith("golf") else preset  # These differ only in rules.
    paths = [folder / f"{dealt_as}-{deal}.txt" for deal in range(1, deals + 1)]
    for deal, path in enumerate(paths, 1):
        if not path.exists():
            command = [DEALPROOF, "deal", f"--preset={dealt_as}", f"--deal={deal}"]
            path.write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    return [str(path) for path in paths]


def measure(peer: str, preset: str, deals: int, folder: Path) -> None:
    boards = write_boards(preset, deals, folder)
    surveys = [survey(f"--preset={preset}", deals) for _ in range(SURVEYS // 2)]
    theirs = run([peer, *FAMILIES[preset][1].split(), "--quiet", *boards])
    words = re.findall(r"^(Solved|Unsolved)!", theirs.output, re.M)
    surveys += [survey(f"--preset={preset}", deals) for _ in range(SURVEYS - len(surveys))]
    ours, verdicts = sorted(surveys, key=lambda one: one[0].cpu_seconds)[SURVEYS // 2]
    if len(words) != deals or "undecided" in verdicts:
        raise SystemExit(f"{preset}: not every deal was decided by both")
    require_agreement(
        preset, verdicts, ["winnable" if word == "Solved" else "unwinnable" for word in words]
    )
    print_row(
        f"`{preset}` 1..{deals}",
        f"{1000 * theirs.cpu_seconds / deals:.1f} ms",
        f"{1000 * ours.cpu_seconds / deals:.3f} ms",
        f"{theirs.cpu_seconds / ours.cpu_seconds:.0f}",
        f"{ours.peak_mib:.0f} MiB",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="the path of the peer's multi-board program")
    parser.add_argument("--preset", action="append", choices=FAMILIES, help="only these")
    parser.add_argument("--deals", type=int, help="fewer deals, for a quick look")
    arguments = parser.parse_args()
    print_header("Deals", "Peer, a deal", "dealproof, a deal", "Times faster", "Our peak memory")
    with tempfile.TemporaryDirectory() as folder:
        for preset in arguments.preset or FAMILIES:
            measure(arguments.peer, preset, arguments.deals or FAMILIES[preset][0], Path(folder))


if __name__ == "__main__":
    main()
