#!/usr/bin/env python3
"""Surveys by CPU time on one core: harder families, `auto` against search, and two threads."""

import argparse
from collections.abc import Callable

from harness import known_verdicts, print_header, print_row, require_agreement, survey

HARDER = [
    ("the-game", 10_000),
    ("the-game-expert", 1000),
    *((f"the-game --players={players}", 200) for players in range(2, 6)),
    ("double-golf", 200),
]
TAIL = [
    ("the-game --hand=5", 100),
    ("the-game --cards=2..197", 20),
    ("the-game --cards=2..131", 50),
    ("golf --ranks=26 --columns=14", 100),
    ("golf --ranks=39 --columns=21", 30),
]
BY_SEARCH_AND_AUTO = [
    ("golf", 2000),
    ("golf-dead-king", 2000),
    ("golf-wrap", 2000),
    ("golf-iwamoto", 2000),
    ("black-hole", 300),
    ("all-in-a-row", 300),
    ("the-game", 2000),
    ("the-game-expert", 300),
    ("double-golf", 100),
]


def verdicts_of(families: list[tuple[str, int]]) -> None:
    print_header("Deals, 10 s each", "Won", "Lost", "Undecided", "Mean")
    for family, deals in families:
        result, verdicts = survey(f"--preset={family} --time-limit=10", deals)
        counts = [verdicts.count(verdict) for verdict in ("winnable", "unwinnable", "undecided")]
        print_row(f"`{family}` 1..{deals}", *counts, f"{1000 * result.cpu_seconds / deals:.2f} ms")


def auto() -> None:
    print_header("Deals, 10 s each", "Search", "`auto`", "Ratio")
    for preset, deals in BY_SEARCH_AND_AUTO:
        seconds = {}
        for engine in ("search", "auto"):
            flags = f"--preset={preset} --time-limit=10 --engine={engine}"
            result, verdicts = survey(flags, deals)
            require_agreement(flags, verdicts, known_verdicts(preset))
            seconds[engine] = result.cpu_seconds
        print_row(
            f"`{preset}` 1..{deals}",
            f"{seconds['search']:.2f} s",
            f"{seconds['auto']:.2f} s",
            f"{seconds['auto'] / seconds['search']:.2f}",
        )


def threads() -> None:
    print_header("Deals", "One thread", "Two threads", "Ratio")
    for preset, deals in (("golf", 100_000), ("the-game", 20_000)):
        one, two = (survey(f"--preset={preset}", deals, count)[0].wall_seconds for count in (1, 2))
        print_row(f"`{preset}` 1..{deals}", f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}")


def main() -> None:
    tables: dict[str, Callable[[], None]] = {
        "harder": lambda: verdicts_of(HARDER),
        "tail": lambda: verdicts_of(TAIL),
        "auto": auto,
        "threads": threads,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    tables[parser.parse_args().table]()


if __name__ == "__main__":
    main()
