"""Times `twindoc examples` beside xdoctest, in one process and in a process for each example.

    python tools/benchmarks/examples.py PYTHON TARGETS

PYTHON must be able to import the library and xdoctest. TARGETS is a file with a NAME[:BLOCK] at the start of
each line. xdoctest is handed the examples' text, so it is spared the finding that twindoc's time includes.
"""

from __future__ import annotations

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from twindoc.api.examples import pick_example
from twindoc.document.document import split_target
from twindoc.library import Library

XDOCTEST = """
import json, sys
from xdoctest import core
for code in json.load(sys.stdin):
    for example in core.parse_docstr_examples(code, callname="example", style="freeform"):
        example.mode = "native"
        example.run(verbose=0, on_error="return")
"""


class Cost(NamedTuple):
    cpu: float
    wall: float


def measure(runs: list[tuple[list[str], str]]) -> Cost:
    """Run each command with its input, one after another, in an empty folder and so with no cache."""
    before, start = _children_cpu(), time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        for command, given in runs:
            done = subprocess.run(
                command, input=given, cwd=folder, capture_output=True, text=True, check=False
            )
            failed_examples = done.returncode == 1 and "twindoc" in command
            if done.returncode and not failed_examples:
                sys.exit(f"{command[0]} ended with status {done.returncode}:\n{done.stderr[-500:]}")
    return Cost(_children_cpu() - before, time.perf_counter() - start)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", type=lambda text: str(Path(text).absolute()))
    parser.add_argument("targets", type=Path)
    args = parser.parse_args()
    first_words = (line.split()[0] for line in args.targets.read_text().splitlines() if line.strip())
    targets = [word for word in first_words if "." in word]  # which leaves out a table's heading

    with Library(args.python, use_cache=False) as library:
        picked = [
            (name, pick_example(name, library.describe(name).docstring, block))
            for name, block in map(split_target, targets)
        ]
    twindoc = [sys.executable, "-m", "twindoc", "examples", "--python", args.python]
    xdoctest = [args.python, "-c", XDOCTEST]
    codes = [example.code for _, example in picked]
    costs = {
        "twindoc": measure([([*twindoc, *(f"{name}:{example.name}" for name, example in picked)], "")]),
        "xdoctest, one process": measure([(xdoctest, json.dumps(codes))]),
        "xdoctest, a process each": measure([(xdoctest, json.dumps([code])) for code in codes]),
    }
    ours = costs["twindoc"]
    print(f"{f'{len(codes)} examples':26}{'CPU s':>8}{'ratio':>8}{'wall s':>8}{'ratio':>8}")
    for name, (cpu, wall) in costs.items():
        print(f"{name:26}{cpu:8.1f}{cpu / ours.cpu:8.2f}{wall:8.1f}{wall / ours.wall:8.2f}")


if __name__ == "__main__":
    main()
