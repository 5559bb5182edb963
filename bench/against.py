#!/usr/bin/env python3
"""This build's speed as a ratio to another build's: above 1, this one is the faster.

The two take turns on the same deals, and swap places each round, so that a busy host slows both.
"""

import argparse
import statistics
from collections.abc import Callable
from pathlib import Path

from harness import DEALPROOF, print_header, print_row, require_agreement, run, survey

# Runs a program, and gives the seconds that it took with each deal's verdict.
Job = Callable[[str], tuple[float, list[str]]]

SURVEYS = [
    ("golf", "auto", 5000),
    ("golf", "search", 5000),
    ("golf", "sat", 12),
    ("black-hole", "search", 1000),
    ("tripeaks", "search", 15_000),
    ("the-game", "auto", 800),
    ("the-game", "search", 800),
    ("the-game --hand=3", "search", 20),
    ("the-game", "sat", 12),
]
COMMANDS = 20


def surveying(family: str, engine: str, deals: int, threads: int = 1) -> Job:
    def job(program: str) -> tuple[float, list[str]]:
        result, verdicts = survey(f"--preset={family} --engine={engine}", deals, threads, program)
        return result.cpu_seconds if threads == 1 else result.wall_seconds, verdicts

    return job


def solving(preset: str) -> Job:
    def job(program: str) -> tuple[float, list[str]]:
        command = [program, "solve", f"--preset={preset}"]
        runs = [run([*command, f"--deal={deal}"], False) for deal in range(1, COMMANDS + 1)]
        verdicts = [{0: "winnable", 1: "unwinnable"}[one.code] for one in runs]
        return sum(one.wall_seconds for one in runs), verdicts

    return job


def measure(name: str, job: Job, other: str, rounds: int) -> float:
    ours, theirs = [], []
    for number in range(rounds):
        order = 1 if number % 2 == 0 else -1
        mine, its = [job(program) for program in (DEALPROOF, other)[::order]][::order]
        require_agreement(name, mine[1], its[1])
        if mine[1].count("undecided") > its[1].count("undecided"):
            raise SystemExit(f"{name}: this build decides fewer deals")
        ours.append(mine[0])
        theirs.append(its[0])
    ratios = [its_time / my_time for my_time, its_time in zip(ours, theirs)]
    ratio = statistics.median(ratios)
    print_row(
        name,
        f"{statistics.median(ours):.2f} s",
        f"{statistics.median(theirs):.2f} s",
        f"{ratio:.2f}",
        f"{min(ratios):.2f} to {max(ratios):.2f}",
    )
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the other dealproof, or its build directory")
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    other = (given.other / "dealproof" if given.other.is_dir() else given.other).resolve()
    jobs = {
        f"`{family}` 1..{deals}, {engine}, CPU time": surveying(family, engine, deals)
        for family, engine, deals in SURVEYS
    }
    jobs["`golf` 1..10000, auto, two threads, elapsed"] = surveying("golf", "auto", 10_000, 2)
    for preset in ("golf", "the-game"):
        jobs[f"{COMMANDS} `solve` commands for `{preset}`, elapsed"] = solving(preset)
    print_header("Work", "This build", "The other", "Speed", "Range of the rounds")
    ratios = [measure(name, job, str(other), given.rounds) for name, job in jobs.items()]
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}, lowest {min(ratios):.2f}")


if __name__ == "__main__":
    main()
