import difflib
from collections.abc import Collection

# In gRPC's order.
_CODES = """ok cancelled unknown invalid-argument deadline-exceeded not-found already-exists
    permission-denied resource-exhausted failed-precondition aborted out-of-range unimplemented
    internal unavailable data-loss unauthenticated""".split()


class Error(Exception):
    """A call has failed. "Undecided" is an answer, and no error.

    code: gRPC's, such as "invalid-argument", "resource-exhausted" or "unavailable".
    reason: dealproof's own, such as "BAD_INPUT" or "QUEUE_FULL"; empty if gRPC itself failed.
    field: the field of the request that is at fault, such as "instance.preset"; or empty.
    """

    def __init__(self, message: str, code: str = "unknown", reason: str = "", field: str = ""):
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.field = field


class InputError(Error, ValueError):
    """The deal, a rule or an option is wrong."""


def failure(code: int, reason: str, field: str, message: str) -> Error:
    kind = InputError if _CODES[code] == "invalid-argument" else Error
    return kind(message, _CODES[code], reason, field)


def refusal(field: str, cause: str) -> InputError:
    return InputError(f"{field}: {cause}", "invalid-argument", "BAD_INPUT", field)


def unknown(kind: str, name: object, choices: Collection[str]) -> str:
    starts = [choice for choice in choices if choice.startswith(f"{name}_")]
    near = starts or difflib.get_close_matches(str(name).lower(), choices, 1)
    advice = f"did you mean {near[0]!r}?" if near else "the choices are " + ", ".join(choices)
    return f"unknown {kind} {name!r}; {advice}"
