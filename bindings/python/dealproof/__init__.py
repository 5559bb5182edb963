"""Decides deals of Golf solitaire and The Game, and gives the chances of a player who cannot peek.

    >>> import dealproof
    >>> dealproof.solve(preset="golf", deal=2).verdict
    'winnable'

Every function works in this process, or with server="HOST:PORT" calls a dealproof-server.
"""

# flake8: noqa: F401, F403, F405

import pkgutil as _pkgutil
import typing as _typing

from ._errors import Error as Error, InputError as InputError
from ._functions import (
    advise as advise, certify as certify, deal as deal, decode as decode, describe as describe,
    encode as encode, generate as generate, hint as hint, simulate as simulate, solve as solve,
    survey as survey, verify as verify)
from ._messages import *
from ._streams import Cnf as Cnf, Simulation as Simulation

# Stubs that protoc has generated are dealproof.v1, wherever they lie on the path.
__path__ = _pkgutil.extend_path(__path__, __name__)

if not _typing.TYPE_CHECKING:  # For help(). Type checkers read the imports.
    __all__ = [name for name in dir() if not name.startswith("_")]
