"""What a call of the installed Python package takes beside the engine's own time.

    python3 bench/python_calls.py [DEALS]
"""

import statistics
import sys
import time

import dealproof
from harness import print_header, print_row


def main(deals: int) -> None:
    print_header("Game", "Engine, median", "Added, median", "Added, 90%")
    for preset in ("golf", "tripeaks", "black-hole", "the-game"):
        engine, added = [], []
        for deal in range(1, deals + 1):
            start = time.perf_counter()
            result = dealproof.solve(preset=preset, deal=deal)
            whole = time.perf_counter() - start
            engine.append(result.statistics.encode_seconds + result.statistics.solve_seconds)
            added.append(whole - engine[-1])
        seconds = statistics.median(engine), *statistics.quantiles(added, n=10)[4::4]
        print_row(f"`{preset}`", *(f"{1000 * each:.3f} ms" for each in seconds))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
