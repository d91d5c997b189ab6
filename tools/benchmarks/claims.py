"""Measures `twindoc examples --claims`: its verdicts, and its CPU time beside that of the examples alone.

    python tools/benchmarks/claims.py PROJECT REPORT

PROJECT is a folder with settings and pages. Its cache is removed before each run. The verdicts go to REPORT.
"""

from __future__ import annotations

import argparse
import json
import resource
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from costs import CHECKOUT, twindoc_from

from twindoc.project.cache import FOLDER


def judged(project: Path, *arguments: str) -> tuple[list[dict[str, Any]], float]:
    """The entries of the report, and the CPU seconds."""
    command = [*twindoc_from(CHECKOUT / "tools"), "examples", *arguments, "--format", "json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, cwd=project, stdout=subprocess.PIPE, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in (0, 1):
        sys.exit(f"twindoc ended with status {done.returncode}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return json.loads(done.stdout)["examples"], seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("report", type=Path)
    parser.add_argument("--pages", default="docs", help="within the project (default: docs)")
    args = parser.parse_args()

    cpu = {}
    for name, flags in (("examples", []), ("with claims", ["--claims"])):
        shutil.rmtree(args.project / FOLDER, ignore_errors=True)
        entries, cpu[name] = judged(args.project, args.pages, *flags)
        print(f"{name:14}{cpu[name]:8.1f} s{cpu[name] / cpu['examples']:8.2f}", flush=True)
    args.report.write_text(json.dumps({"examples": entries}))

    counts = Counter((each.get("claim", "examples"), each["verdict"]) for each in entries)
    print(f"\n{'':14}{'pass':>8}{'fail':>8}{'skip':>8}")
    for kind in sorted({kind for kind, _ in counts}):
        print(f"{kind:14}{counts[kind, 'pass']:8}{counts[kind, 'fail']:8}{counts[kind, 'skip']:8}")


if __name__ == "__main__":
    main()
