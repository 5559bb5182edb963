#!/usr/bin/env python3
"""Runs the tests on each mutant of mutants.toml: mutants.py BUILD SCRATCH [WORD...].

The sources and the build are left alone. A mutated copy of one file is compiled with the build's
flags and linked ahead of the libraries, where it takes the place of the original.
"""
import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TEST_SECONDS = 300
# The build has these folders in batches, of which no single file can be replaced. Each is given
# with a part of the path of a file that has its compiler flags.
BATCHED = {"encoder/": "/dealproof_encoder.dir/", "solver/odds/": "/solver/solve.cc"}


@dataclass(frozen=True)
class Mutant:
    path: str
    sources: list[str]  # What must be compiled again.
    program: str
    tests: str  # A filter for GoogleTest.
    name: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.path}: {self.name}"


def read_mutants() -> list[Mutant]:
    with open(Path(__file__).with_suffix(".toml"), "rb") as table:
        files = tomllib.load(table)
    return [
        Mutant(path, entry.get("sources", [path]), entry["program"] + "_test",
               entry.get("tests", "*"), *mutant)
        for path, entry in files.items()
        for mutant in entry["mutants"]
    ]


def batched_folder(source: str) -> str:
    return next((folder for folder in BATCHED if source.startswith(folder)), "")


class Builder:
    def __init__(self, build: Path, scratch: Path, mutants: list[Mutant]) -> None:
        programs = {mutant.program for mutant in mutants}
        self.build = build
        self.scratch = scratch
        self.commands = json.loads((build / "compile_commands.json").read_text())
        self.links = {
            program: self.run(["ninja", "-t", "commands", "-s", f"tests/{program}"])
            for program in programs
        }
        self.run(["ninja", *programs])
        self.unbatched = {
            source: self.compile(source, scratch)
            for folder in BATCHED if any(mutant.path.startswith(folder) for mutant in mutants)
            for source in (str(path.relative_to(ROOT)) for path in ROOT.glob(folder + "**/*.cc"))
        }

    def run(self, command: list[str]) -> str:
        return subprocess.run(command, cwd=self.build, check=True, stdout=subprocess.PIPE,
                              text=True).stdout

    def compile(self, source: str, folder: Path) -> Path:
        """Files in the folder take the place of those in the tree."""
        part = BATCHED.get(batched_folder(source), f"/{source}")
        command = next(entry["command"] for entry in self.commands if part in entry["file"])
        compiler, *flags = shlex.split(command.split(" -o ")[0])
        copy = folder / source
        output = folder / (source.replace("/", "-") + ".o")
        self.run([compiler, f"-I{folder}", *flags, "-O1", "-w", "-o", str(output), "-c",
                  str(copy if copy.exists() else ROOT / source)])
        return output

    def link(self, mutant: Mutant, folder: Path) -> Path:
        copy = folder / mutant.path
        copy.parent.mkdir(parents=True)
        copy.write_text((ROOT / mutant.path).read_text().replace(mutant.old, mutant.new))
        objects = {source: compiled for source, compiled in self.unbatched.items()
                   if batched_folder(source) == batched_folder(mutant.path)}
        objects |= {source: self.compile(source, folder) for source in mutant.sources}
        program = folder / mutant.program
        outputs = shlex.join(map(str, ["-o", program, *objects.values()]))
        self.run(["sh", "-c", self.links[mutant.program].replace(
            f"-o tests/{mutant.program}", outputs)])
        return program


def first_failure(program: Path, tests: str) -> str | None:
    try:
        result = subprocess.run([program, "--gtest_fail_fast", f"--gtest_filter={tests}"],
                                capture_output=True, text=True, errors="replace",
                                timeout=TEST_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return None  # A slow test has caught nothing.
    if result.returncode == 0:
        return None
    failed = re.findall(r"\[  FAILED  \] ([\w/.]+)", result.stdout)
    return str(failed[0]) if failed else "a crash"


def main() -> int:
    build, scratch, words = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3:]
    mutants = [m for m in read_mutants() if not words or any(word in str(m) for word in words)]
    stale = [m for m in mutants if (ROOT / m.path).read_text().count(m.old) != 1]
    for mutant in stale:
        print(f"{mutant}: its text is not in the file exactly once")
    if stale or not mutants:
        return 1

    builder = Builder(build, scratch, mutants)
    for program in sorted(builder.links):
        builder.run([f"tests/{program}"])  # A failure counts only if the original passes.

    def is_caught(number: int, mutant: Mutant) -> bool:
        program = builder.link(mutant, scratch / str(number))
        failure = first_failure(program, mutant.tests)
        program.unlink()
        print(f"{mutant}: " + (f"caught by {failure}" if failure else "SURVIVED"), flush=True)
        return failure is not None

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        caught = sum(pool.map(is_caught, range(len(mutants)), mutants))
    print(f"{caught} of {len(mutants)} mutants were caught")
    return 0 if caught == len(mutants) else 1


if __name__ == "__main__":
    sys.exit(main())
