#!/usr/bin/env python3
"""SAT alone: the CPU time of the whole `solve` command for each deal, on one core."""

import argparse
import json
import statistics

from harness import DEALPROOF, known_verdicts, print_header, print_row, require_agreement, run

# The preset, the encoding (empty for the default choice), and how many deals.
FAMILIES = [
    ("the-game", "", 200),
    ("golf", "", 200),
    ("golf", "time-indexed", 200),
    ("black-hole", "", 100),
]
VERDICTS = {0: "winnable", 1: "unwinnable", 3: "undecided"}


def measure(preset: str, encoding: str, deals: int) -> None:
    command = [DEALPROOF, "solve", f"--preset={preset}", "--engine=sat", "--json"]
    if encoding:
        command.append(f"--encoding={encoding}")
    runs = [run([*command, f"--deal={deal}"]) for deal in range(1, deals + 1)]
    verdicts = [VERDICTS[one.code] for one in runs]
    require_agreement(preset, verdicts, known_verdicts(preset))
    times = sorted(one.cpu_seconds for one in runs)
    reports = [json.loads(one.output)["result"]["statistics"] for one in runs]
    in_engine = [s.get("encodeSeconds", 0) + s.get("solveSeconds", 0) for s in reports]
    print_row(
        f"`{preset}` 1..{deals}",
        f"`{encoding}`" if encoding else "default",
        " / ".join(str(verdicts.count(verdict)) for verdict in VERDICTS.values()),
        f"{1000 * statistics.median(in_engine):.0f} ms",
        f"{1000 * statistics.median(times):.0f} ms",
        f"{times[len(times) * 95 // 100]:.2f} s",
        f"{times[-1]:.1f} s",
        f"{max(one.peak_mib for one in runs):.0f} MiB",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, help="fewer deals, for a quick look")
    deals = parser.parse_args().deals
    print_header(
        "Deals", "Encoding", "Won / lost / undecided", "Median in the engine",
        "Median of the command", "95% within", "Worst", "Peak memory",
    )
    for preset, encoding, usual_deals in FAMILIES:
        measure(preset, encoding, deals or usual_deals)


if __name__ == "__main__":
    main()
