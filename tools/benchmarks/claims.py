"""Measures `twindoc examples --claims`: its verdicts, and its CPU time beside that of the examples alone.

    python tools/benchmarks/claims.py PROJECT

PROJECT is a folder with settings and pages. Its cache is removed before each cold run.
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from costs import CHECKOUT, measure, twindoc_from

from twindoc.project.cache import FOLDER


def judged_claims(project: Path, pages: str) -> list[dict[str, Any]]:
    command = [*twindoc_from(CHECKOUT / "tools"), "examples", pages, "--claims", "--format", "json"]
    with tempfile.TemporaryFile() as report:
        subprocess.run(command, cwd=project, stdout=report, check=False)
        report.seek(0)
        return [entry for entry in json.load(report)["examples"] if entry["kind"] == "claim"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--pages", default="docs", help="within the project (default: docs)")
    args = parser.parse_args()

    examples = [*twindoc_from(CHECKOUT / "tools"), "examples", args.pages]
    cpu = {}
    for name, command in (("examples", examples), ("with claims", [*examples, "--claims"])):
        shutil.rmtree(args.project / FOLDER, ignore_errors=True)
        cpu[name] = measure(command, args.project).cpu
    cpu["with claims, cached"] = measure([*examples, "--claims"], args.project).cpu
    for name, seconds in cpu.items():
        print(f"{name:22}{seconds:8.1f} s{seconds / cpu['examples']:8.2f}")

    counts = Counter((each["claim"], each["verdict"]) for each in judged_claims(args.project, args.pages))
    print(f"\n{'':14}{'true':>8}{'false':>8}{'unverified':>12}")
    for kind in sorted({kind for kind, _ in counts}):
        print(f"{kind:14}{counts[kind, 'pass']:8}{counts[kind, 'fail']:8}{counts[kind, 'skip']:12}")


if __name__ == "__main__":
    main()
