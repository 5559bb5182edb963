#!/usr/bin/env python3
"""Checks that a dealproof program opens, whole, every kind of file that release 1 writes.

The files are those in FOLDER. With --written-by, the older program first writes them there.
"""

import argparse
import csv
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# A name, the rules, a deal number, and the formats beside JSON that can hold it.
DEALS = [
    ("golf", "--preset=golf --draw=when-stuck --wrap", 2, "board solvitaire"),
    ("black-hole", "--preset=black-hole", 32_001, "board solvitaire"),
    ("escalator", "--preset=escalator", 10**20, "tripeaks"),
    ("two-players", "--preset=the-game --players=2 --cards=2..21 --hand=3", 7, "the-game"),
]
MORE_DEALS = [
    (f"{rules.replace(' ', '')}-{number}", f"--preset={rules}", number, formats)
    for number in (1, 31_999, 32_000, 2**31, 2**64 + 1)
    for formats, families in {
        "board solvitaire": ["golf", "golf-dead-king", "golf-wrap", "golf-iwamoto", "double-golf",
                             "black-hole", "all-in-a-row", "golf --columns=4 --rows=2"],
        "board": ["golf --ranks=16"],
        "tripeaks": ["tripeaks", "escalator"],
        "the-game": ["the-game", "the-game-expert", "the-game --players=5",
                     "the-game --piles=up,up,down --jump=0 --cards=1..30 --endgame-minimum=2"],
    }.items()
    for rules in families
]
PROBLEMS = ["swap-or-not --random=3", "hamiltonian-path --random=4 --degree=2"]
MORE_PROBLEMS = ["3sat --random=3", "dag-path-cover --random=20"]


def holds(new: object, old: object) -> bool:
    """Whether a JSON value says all that the old one said; objects may have gained keys."""
    if isinstance(new, dict) and isinstance(old, dict):
        return all(holds(new.get(key), value) for key, value in old.items())
    if isinstance(new, list) and isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


class Trial:
    def __init__(self, new: Path, old: Path | None, stored: Path, scratch: Path) -> None:
        self.new, self.old, self.stored, self.scratch = new, old, stored, scratch
        self.passed = self.failed = 0

    def run(self, program: Path, line: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([program, *line.split()], cwd=self.stored, capture_output=True,
                              text=True, stdin=subprocess.DEVNULL, check=False)

    def write(self, line: str, output: str = "") -> None:
        """Has the old program run a command, and keeps its standard output if a name is given."""
        if self.old:
            ended = self.run(self.old, line)
            if ended.returncode not in (0, 1, 3):
                raise SystemExit(f"the old program failed: {line}: {ended.stderr}")
            if output:
                (self.stored / output).write_text(ended.stdout)

    def read(self, name: str) -> str:
        return (self.stored / name).read_text()

    def expect(self, good: bool, fault: str) -> None:
        self.passed += good
        self.failed += not good
        if not good:
            print("FAILED:", fault)

    def output(self, line: str, codes: tuple[int, ...] = (0,)) -> str:
        ended = self.run(self.new, line)
        self.expect(ended.returncode in codes, f"{line}: exit {ended.returncode}: {ended.stderr}")
        return ended.stdout

    def expect_json(self, line: str, old: str, codes: tuple[int, ...] = (0,)) -> None:
        new = self.output(line, codes) or "{}"
        self.expect(holds(json.loads(new), json.loads(old)), f"{line}: differs from release 1")

    def deal(self, name: str, rules: str, number: int, formats: str) -> None:
        numbered = f"{rules} --deal={number}"
        self.write(f"convert {numbered} --output={name}.json")
        self.expect_json(f"convert {numbered}", self.read(f"{name}.json"))
        self.expect_json(f"convert {name}.json", self.read(f"{name}.json"))
        self.write(f"solve {numbered} --best --work-limit=300000 --moves={name}.csv")
        verify = f"--moves={name}.csv --json"
        self.write(f"verify {numbered} {verify}", f"{name}.replay")
        # Of the answer, only what the moves came to: notes are text for people.
        replay = {k: v for k, v in json.loads(self.read(f"{name}.replay")).items()
                  if k not in ("rules", "reason")}
        self.expect_json(f"verify {name}.json {verify}", json.dumps(replay), (0, 1))
        # Only a numbered deal takes a shape.
        rules = " ".join(r for r in rules.split() if not r.startswith(("--columns", "--rows")))
        for form in formats.split():
            self.write(f"convert {numbered} --to={form} --output={name}.{form}")
            self.expect_json(f"convert {name}.{form} {rules}", self.read(f"{name}.json"))
            if self.old and (bare := self.run(self.old, f"convert {name}.{form}")).stdout:
                self.expect_json(f"convert {name}.{form}", bare.stdout)

    def survey(self) -> None:
        survey = "survey --preset=the-game --cards=2..41 --hand=3 --engine=search"
        self.write(f"{survey} --deals=1..2 --work-limit=1 --csv=undecided.csv")
        self.write(f"{survey} --deals=3..9 --csv=decided.csv")
        rows = self.read("undecided.csv") + self.read("decided.csv").split("\n", 1)[1]
        joined = self.scratch / "joined.csv"
        self.output(f"merge undecided.csv decided.csv --csv={joined}")
        self.expect(joined.read_text() == rows, "merge changed a survey's rows")
        resumed = Path(shutil.copy(self.stored / "decided.csv", self.scratch))
        self.output(f"{survey} --deals=3..12 --resume --csv={resumed}")
        whole = self.output(f"{survey} --deals=3..12 --csv=-")
        self.expect(resumed.read_text() == whole, "a resumed survey differs from a whole one")

    def table(self, line: str, name: str, columns: list[str]) -> None:
        """A file that other programs read keeps its columns, and these values."""
        self.write(f"{line} --csv={name}")
        self.output(f"{line} --csv={self.scratch / name}")
        old, new = (csv.DictReader((folder / name).read_text().splitlines())
                    for folder in (self.stored, self.scratch))
        header = list(old.fieldnames or [])
        self.expect(list(new.fieldnames or [])[:len(header)] == header, f"{name}: other columns")
        old_rows, new_rows = ([[row[c] for c in columns] for row in rows] for rows in (old, new))
        self.expect(old_rows == new_rows != [], f"{name}: other rows")

    def reduction(self, problem: str) -> None:
        name = problem.split()[0]
        self.write(f"reduce {problem} --source={name}.problem --solution={name}.solution "
                   f"--output={name}.json")
        given = f"reduce {name} {name}.problem"
        self.write(f"{given} --forward={name}.solution --output={name}.csv")
        self.write(f"{given} --back={name}.csv --output={name}.back")
        self.expect_json(given, self.read(f"{name}.json"))
        self.expect_json(f"convert {name}.json", self.read(f"{name}.json"))
        self.output(f"verify {name}.json --moves={name}.csv")
        for flag, stored in ((f"--forward={name}.solution", "csv"), (f"--back={name}.csv", "back")):
            self.expect(self.output(f"{given} {flag}") == self.read(f"{name}.{stored}"),
                        f"{given} {flag}: differs from release 1")

    def model(self, name: str, deal: str, encoding: str) -> None:
        """The numbering of a CNF may change. Its old model must then be refused, never misread."""
        flags, name = f"{deal} --encoding={encoding}", f"{name}-{encoding}"
        if self.old:
            cnf = self.run(self.old, f"encode {flags}").stdout
            solved = subprocess.run(["cadical", "-q"], input=cnf, capture_output=True, text=True,
                                    check=False)
            header = "".join(cnf.splitlines(keepends=True)[:4])
            (self.stored / f"{name}.model").write_text(header + solved.stdout)
        fingerprint = self.read(f"{name}.model").split("c fingerprint ")[1].split()[0]
        same = f"c fingerprint {fingerprint}" in self.output(f"encode {flags}")
        self.output(f"decode {flags} --model={name}.model --fingerprint={fingerprint}",
                    (0,) if same else (2,))
        if not same:
            print(f"note: the CNF of {name} has changed, and its old model is refused")

    def everything(self, full: bool) -> None:
        for deal in DEALS + MORE_DEALS * full:
            self.deal(*deal)
        self.survey()
        self.table("compare golf.json --encodings=search,successor", "comparison.csv",
                   ["instance", "size", "method", "seed", "verdict"])
        report = json.loads(self.output("compare --report=comparison.csv --json") or "{}")
        self.expect([method["winnable"] for method in report.get("methods", [])] == [1, 1],
                    "comparison.csv: its report lacks runs")
        self.table("deal --preset=golf --winnable --count=3 --difficulty --with-moves",
                   "winnable.csv", ["deal", "verdict"])
        self.table("hint golf.json", "hints.csv", ["card", "from", "verdict"])
        for problem in PROBLEMS + MORE_PROBLEMS * full:
            self.reduction(problem)
        golf = "--preset=golf --deal=1 --columns=2 --rows=2 --ranks=3"
        the_game = "--preset=the-game --deal=1 --cards=1..6 --hand=3"
        for encoding in ["successor"] + ["time-indexed"] * full:
            self.model("golf", golf, encoding)
        for encoding in ["holding"] + ["time-indexed", "successor"] * full:
            self.model("the-game", the_game, encoding)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--written-by", type=Path, metavar="OLD")
    parser.add_argument("--full", action="store_true", help="every preset, problem and encoding")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        old = given.written_by.resolve() if given.written_by else None
        trial = Trial(given.program.resolve(), old, given.folder, Path(scratch))
        trial.everything(given.full)
    print(f"stored files: {trial.passed} checks held, and {trial.failed} did not")
    return 1 if trial.failed else 0


if __name__ == "__main__":
    sys.exit(main())
