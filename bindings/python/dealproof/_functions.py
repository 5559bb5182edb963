"""The package's functions. Their keywords are the fields of the proto's requests."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from typing import TYPE_CHECKING

from . import _messages as m
from ._calls import single, stream
from ._errors import refusal
from ._streams import Cnf, Simulation, certified

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(instance: m.Instance | str | None = None, /,
          **keywords: Unpack[m.SolveKeywords]) -> m.Result:
    """Decides a deal: solve(preset="golf", deal=2), or solve(text, engine="sat", best=True)."""
    return single(m.SolveResponse, [instance], keywords).result


def verify(instance: m.Instance | str | None = None, /,
           **keywords: Unpack[m.VerifyKeywords]) -> m.VerifyResponse:
    """Replays `play_order=`, or checks the `certificate=` of a loss."""
    return single(m.VerifyResponse, [instance], keywords)


def certify(instance: m.Instance | str | None = None, /,
            **keywords: Unpack[m.CertifyKeywords]) -> tuple[m.Result, bytes | None]:
    """Solves, and for a loss also gives a certificate, unless the result names a limit."""
    return certified(stream(m.CertifyResponse, [instance], keywords))


def hint(instance: m.Instance | str | None = None, /,
         **keywords: Unpack[m.AnalyzeKeywords]) -> m.AnalyzeResponse:
    """Judges each legal move after those in `played=`, for a player who knows every card."""
    return single(m.AnalyzeResponse, [instance], keywords)


def advise(instance: m.Instance | str | None = None, /,
           **keywords: Unpack[m.AdviseKeywords]) -> m.AdviseResponse:
    """Gives the chance of each legal move after those in `played=`, without peeking."""
    return single(m.AdviseResponse, [instance], keywords)


def simulate(*instances: m.Instance | str, deals: range | None = None,
             **keywords: Unpack[m.SimulateKeywords]) -> Simulation:
    """Has `player=` play each deal `games=` times, without peeking.

    simulate(preset="tripeaks", deals=range(1, 1001)).total().win_rate
    """
    responses = stream(m.SimulateResponse, instances, _with_range(keywords, deals))
    return Simulation(responses, keywords.get("games") or 1)


def survey(instance: m.Instance | None = None, /, *, deals: range,
           **keywords: Unpack[m.SurveyKeywords]) -> Generator[m.DealVerdict, None, None]:
    """Yields the verdicts of numbered deals, in order: survey(preset="golf", deals=range(1, 9))."""
    responses = stream(m.SurveyResponse, [instance], _with_range(keywords, deals))
    return (verdict for response in responses for verdict in response.verdicts)


def deal(instance: m.Instance | None = None, /,
         **keywords: Unpack[m.DealKeywords]) -> Generator[m.DealResponse, None, None]:
    """Yields the cards of `count=` numbered deals from `deal=` on, or of `winnable=True` ones."""
    return stream(m.DealResponse, [instance], keywords)


def generate(instance: m.Instance | None = None, /,
             **keywords: Unpack[m.GenerateKeywords]) -> Generator[m.GenerateResponse, None, None]:
    """Yields `count=` winnable levels that `player=` wins at `win_rate=`."""
    return stream(m.GenerateResponse, [instance], keywords)


def encode(instance: m.Instance | str | None = None, /,
           **keywords: Unpack[m.EncodeKeywords]) -> Cnf:
    """Gives a deal's CNF for an outside solver: file.writelines(encode(preset="golf", deal=2))."""
    return Cnf(stream(m.EncodeResponse, [instance], keywords))


def decode(instance: m.Instance | str | None = None, /,
           **keywords: Unpack[m.DecodeKeywords]) -> m.Result:
    """Turns that solver's `model=` into a replayed play order. Give it what encode was given."""
    return single(m.DecodeResponse, [instance], keywords).result


def describe(**keywords: Unpack[m.DescribeKeywords]) -> m.DescribeResponse:
    """Lists the presets, encodings, formats and limits."""
    return single(m.DescribeResponse, [], keywords)


def _with_range(keywords: Mapping[str, object], deals: range | None) -> Mapping[str, object]:
    if deals is None:
        return keywords
    if not isinstance(deals, range) or deals.step != 1 or not deals:
        raise refusal("deals", f"expected a range such as range(1, 101), not {deals!r}")
    return dict(**keywords, first_deal=deals.start, last_deal=deals.stop - 1)
