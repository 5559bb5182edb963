"""Plays a deal of Golf or a relative by the advice, without peeking. It needs `pip install .`:

    python3 examples/python/play_by_advice.py golf 2 [HOST:PORT]
"""

import sys

import dealproof


def main(preset: str, deal: str, server: str | None = None) -> None:
    dealt = next(dealproof.deal(preset=preset, deal=int(deal), server=server)).instance
    assert dealt and dealt.golf, "this example plays Golf and its relatives"
    stock = iter(dealt.golf.stock)
    played: list[dealproof.GolfMove] = []
    while (advice := dealproof.advise(dealt, played=played, server=server)).line:
        print(f"{advice.chance.value:6.1%}", end=" ")
        for move in (step.golf for step in advice.line if step.golf):
            if move.place == 0:
                move.card = next(stock)  # The advice could not see it.
            played.append(move)
            print(move.card, end=" ")
        print()
    print(f"{'won' if advice.won else 'lost'} after {len(played)} moves")


if __name__ == "__main__":
    main(*sys.argv[1:])
