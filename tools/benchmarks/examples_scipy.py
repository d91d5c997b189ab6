"""Compares twindoc's verdicts with scipy-doctest's, on docstrings of NumPy and SciPy.

    python tools/benchmarks/examples_scipy.py PYTHON MODULE... [--settings FILE]

PYTHON must be able to import SciPy, Matplotlib and scipy-doctest. Each function in a module's `__all__` whose
docstring has an example is run by both. Some examples download, so run this without a network.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

# With the name and the marker that NumPy's own configuration adds.
PEER = """
import importlib, inspect, json, sys
import numpy
from scipy_doctest import DTConfig, DTFinder, DTRunner
config = DTConfig(default_namespace={"np": numpy})
config.rndm_markers |= {"# uninitialized", "#uninitialized"}
passes = {}
for module in map(importlib.import_module, sys.argv[1:]):
    for name in module.__all__:
        api = getattr(module, name)
        if callable(api) and not inspect.isclass(api) and ">>>" in (api.__doc__ or ""):
            test = DTFinder(config=config).find(api, name, module=False)[0]
            with config.user_context_mgr(test), numpy.printoptions():
                failed = DTRunner(config=config).run(test, out=lambda text: None).failed
            passes[f"{module.__name__}.{name}"] = not failed
            sys.modules.get("matplotlib.pyplot") and sys.modules["matplotlib.pyplot"].close("all")
json.dump(passes, open("passes.json", "w"))
"""


def peer_passes(python: str, modules: list[str], folder: Path) -> dict[str, bool]:
    subprocess.run([python, "-c", PEER, *modules], cwd=folder, capture_output=True, check=True)
    return dict(json.loads((folder / "passes.json").read_text()))


def our_failures(python: str, names: list[str], folder: Path) -> dict[str, dict[str, Any]]:
    command = [sys.executable, "-m", "twindoc", "examples", "--python", python, "--format", "json", *names]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return {each["object"]: each for each in json.loads(done.stdout)["examples"] if each["verdict"] == "fail"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", type=lambda text: str(Path(text).absolute()))
    parser.add_argument("modules", nargs="+")
    parser.add_argument("--settings", type=Path, help="a twindoc.toml")
    args = parser.parse_args()
    os.environ["MPLBACKEND"] = "agg"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if args.settings:
            shutil.copyfile(args.settings, folder / "twindoc.toml")
        passes = peer_passes(args.python, args.modules, folder)
        failures = our_failures(args.python, list(passes), folder)
    for name, failure in failures.items():
        if passes[name]:
            print(failure["detail"], end="\n\n")
    tally = Counter((passed, name not in failures) for name, passed in passes.items())
    print(f"{len(passes)} docstrings: {tally[True, True]} pass in both, {tally[False, False]} fail in both")
    print(f"{tally[True, False]} fail only in twindoc, {tally[False, True]} only in scipy-doctest")


if __name__ == "__main__":
    main()
