#!/usr/bin/env python3
"""SAT on one core, with one `solve` command for each deal."""

import argparse
import json
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import DEALPROOF, known_verdicts, print_header, print_row, require_agreement, run

PRESETS = [
    ("golf", 200),
    ("the-game", 200),
    ("black-hole", 100),
    ("all-in-a-row", 40),
    ("double-golf", 30),
    ("the-game-expert", 30),
]
# The problem, its size and its answer.
RANDOM_PROBLEMS = [
    ("hamiltonian-path", 5000, "yes"),
    ("hamiltonian-path", 100, "no"),
    ("hamiltonian-path", 300, "no"),
    ("hamiltonian-path", 1000, "no"),
]
SEEDS = 10
VERDICTS = {0: "winnable", 1: "unwinnable", 3: "undecided"}


@dataclass
class Solved:
    verdict: str
    seconds: float  # Elapsed in the engine.
    peak_mib: float


def solve(flags: str, program: str = DEALPROOF) -> Solved:
    result = run([program, "solve", "--json", "--threads=1", *flags.split()])
    report = json.loads(result.output)["result"]["statistics"]
    seconds = report.get("encodeSeconds", 0) + report.get("solveSeconds", 0)
    return Solved(VERDICTS[result.code], seconds, result.peak_mib)


def tally(runs: list[Solved]) -> str:
    verdicts = [one.verdict for one in runs]
    return " / ".join(str(verdicts.count(verdict)) for verdict in VERDICTS.values())


def short(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def presets(other: str) -> None:
    print_header(
        "Deals, 10 s each", "Won / lost / undecided", "Median", "Mean", "The other's undecided",
        "Times faster, by medians", "By total time",
    )
    for preset, deals in PRESETS:
        ours, theirs = [], []
        for deal in range(1, deals + 1):
            flags = f"--preset={preset} --deal={deal} --engine=sat --time-limit=10"
            ours.append(solve(flags))
            theirs.append(solve(flags, other))
        for known in (known_verdicts(preset), [one.verdict for one in theirs]):
            require_agreement(preset, [one.verdict for one in ours], known)
        mine, its = ([one.seconds for one in runs] for runs in (ours, theirs))
        print_row(
            f"`{preset}` 1..{deals}",
            tally(ours),
            short(statistics.median(mine)),
            short(statistics.mean(mine)),
            sum(one.verdict == "undecided" for one in theirs),
            f"{statistics.median(its) / statistics.median(mine):.1f}",
            f"{sum(its) / sum(mine):.1f}",
        )


def print_runs(name: str, runs: list[Solved]) -> None:
    times = [one.seconds for one in runs]
    peak = f"{max(one.peak_mib for one in runs):.0f} MiB"
    print_row(name, tally(runs), short(statistics.median(times)), short(max(times)), peak)


def reduced(problem: str, scratch: Path) -> Solved:
    deal = scratch / "deal.json"
    deal.write_text(run([DEALPROOF, "reduce", *problem.split()]).output)
    return solve(f"{deal} --time-limit=120")


def hard(scratch: Path, problems: list[str]) -> None:
    print_header("Work", "Won / lost / undecided", "Median", "Worst", "Peak memory")
    for problem in problems:
        print_runs(f"`{problem}`", [reduced(problem, scratch)])
    if problems:
        return
    for family, size, answer in RANDOM_PROBLEMS:
        problem = f"{family} --random {size} --answer {answer}"
        runs = [reduced(f"{problem} --seed {seed}", scratch) for seed in range(1, SEEDS + 1)]
        planted = "winnable" if answer == "yes" else "unwinnable"
        require_agreement(problem, [one.verdict for one in runs], [planted] * SEEDS)
        print_runs(f"`{problem}`, {SEEDS} seeds", runs)
    for name, deals, flags in (
        ("--encoding time-indexed", 100, "--time-limit=10"),
        ("--hand 3", 10, f"--proof={scratch}/proof"),
    ):
        runs = [solve(f"--preset=the-game --deal={n} {name} {flags}") for n in range(1, deals + 1)]
        print_runs(f"`the-game {name}` 1..{deals}", runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    tables = parser.add_subparsers(dest="table", required=True)
    tables.add_parser("presets", help="SAT alone, beside another build").add_argument("other")
    tables.add_parser("hard", help="reduced problems, and The Game's hard cases").add_argument(
        "problems", nargs="*", help="arguments of `reduce`, to run in place of the usual rows"
    )
    given = parser.parse_args()
    if given.table == "presets":
        presets(given.other)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            hard(Path(scratch), given.problems)


if __name__ == "__main__":
    main()
