"""Streams that have something to say beside their items."""

from collections.abc import Generator, Iterator
from contextlib import closing

from ._messages import (CertifyResponse, CnfSummary, DealGames, EncodeResponse, Result,
                        SimulateResponse, WinRate)


class Simulation(Iterator[DealGames]):
    """An iterator over the games of each deal, in order."""

    def __init__(self, responses: Generator[SimulateResponse, None, None], games: int) -> None:
        self._total: list[WinRate] = []
        self._deals = _whole_deals(responses, games, self._total)

    def __next__(self) -> DealGames:
        return next(self._deals)

    def total(self) -> WinRate:
        """Plays the games that are left, and gives the win rate of all."""
        for _ in self:
            pass
        if not self._total:
            raise ValueError("the simulation was ended before its last game")
        return self._total[0]

    def close(self) -> None:
        """Cancels the games that are left."""
        self._deals.close()


def _whole_deals(responses: Generator[SimulateResponse, None, None], games: int,
                 total: list[WinRate]) -> Generator[DealGames, None, None]:
    whole = DealGames()
    with closing(responses):
        for response in responses:
            if response.total:
                total.append(response.total)
            for part in response.deals:
                whole.deal = part.deal
                whole.games += part.games
                whole.wins += part.wins
                whole.total_cards_left += part.total_cards_left
                whole.play_orders += part.play_orders
                if whole.games == games:
                    yield whole
                    whole = DealGames()


class Cnf(Iterator[bytes]):
    """An iterator over DIMACS text in pieces, which are cut anywhere."""

    def __init__(self, responses: Generator[EncodeResponse, None, None]) -> None:
        self._responses = responses
        self.summary = next(responses).summary or CnfSummary()

    def __next__(self) -> bytes:
        return next(self._responses).dimacs or b""

    def close(self) -> None:
        self._responses.close()


def certified(responses: Iterator[CertifyResponse]) -> tuple[Result, bytes | None]:
    result = next(responses).result or Result()
    return result, b"".join(piece.certificate or b"" for piece in responses) or None
