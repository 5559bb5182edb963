"""What the benchmarks share: running a program and reading its cost from the kernel."""

import csv
import io
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEALPROOF = os.environ.get("DEALPROOF", str(ROOT / "build" / "dealproof"))


@dataclass
class Run:
    code: int
    output: str
    cpu_seconds: float  # User and system time of the whole process.
    wall_seconds: float
    peak_mib: float


def run(command: list[str], one_core: bool = True) -> Run:
    def pin() -> None:
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    with tempfile.TemporaryFile("w+") as output:
        start = time.monotonic()
        process = subprocess.Popen(
            command, stdout=output, stderr=subprocess.DEVNULL, preexec_fn=pin if one_core else None
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Run(
            process.returncode, output.read(), cpu_seconds, wall_seconds, usage.ru_maxrss / 1024
        )


def survey(
    flags: str, deals: int, threads: int = 1, program: str = DEALPROOF
) -> tuple[Run, list[str]]:
    """Surveys deals 1..deals, and returns the run with each deal's verdict."""
    command = [program, "survey", *flags.split(), f"--deals=1..{deals}", "--csv=-"]
    result = run([*command, f"--threads={threads}"], one_core=threads == 1)
    if result.code != 0:
        raise SystemExit(f"failed: {' '.join(command)}")
    return result, [row["verdict"] for row in csv.DictReader(io.StringIO(result.output))]


def known_verdicts(preset: str) -> list[str]:
    """The verdicts of deals 1, 2, ... that the tests know; none for other presets."""
    lines = (ROOT / "tests" / "data" / "verdicts.txt").read_text().splitlines()
    letters = "".join(line.split()[1] for line in lines if line.split()[0] == preset)
    return ["winnable" if letter == "W" else "unwinnable" for letter in letters]


def require_agreement(what: str, ours: list[str], theirs: list[str]) -> None:
    for deal, verdicts in enumerate(zip(ours, theirs), 1):
        if set(verdicts) == {"winnable", "unwinnable"}:
            raise SystemExit(f"WRONG VERDICT: {what}, deal {deal}: {verdicts}")


def print_row(*cells: object) -> None:
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print("|" + "---|" * len(cells))
