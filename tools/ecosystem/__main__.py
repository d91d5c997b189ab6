"""Tries twindoc on other people's projects: no crash, no lost word, and a green gate.

    python -m tools.ecosystem CHECKOUTS [--since COMMIT] [--only NAME...] [--keep DIR]

Each folder in CHECKOUTS is copied first. The projects' examples are run, so cut the network off, as
`make ecosystem` does.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

from tools.ecosystem.trial import Outcome, Trial

CHECKOUT = Path(__file__).parents[2]
_PATIENCE = 120  # seconds for a command
_TIMED_OUT = 124


def twindoc(tools: Path, folder: Path, seconds: dict[str, float], *arguments: str) -> Outcome:
    """`tools` holds the twindoc to run."""
    command = [sys.executable, "-P", "-m", "twindoc", *arguments, "--lang", "en"]
    environment = os.environ | {"PYTHONPATH": str(tools)}
    start = time.monotonic()
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=_PATIENCE
        )
    except subprocess.TimeoutExpired:
        return Outcome(_TIMED_OUT, "", f"not done after {_PATIENCE} s")
    seconds.setdefault(" ".join(arguments[:2]), time.monotonic() - start)
    return Outcome(done.returncode, done.stdout, done.stderr)


def copy_of(project: Path, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    own = shutil.ignore_patterns(".git", ".twindoc_cache", "twindoc*.toml")
    shutil.copytree(project, folder, symlinks=True, ignore=own)
    (folder / ".git").mkdir()  # so that nothing above it counts
    return folder


def tools_of(commit: str, folder: Path) -> Path:
    archive = folder / "earlier.tar"
    subprocess.run(["git", "archive", "--output", archive, commit, "tools/twindoc"], cwd=CHECKOUT, check=True)
    shutil.unpack_archive(archive, folder)
    return folder / "tools"


def compare(project: Path, findings: list[dict], tools: Path, scratch: Path) -> None:
    """Prints the findings that came and went."""
    run = partial(twindoc, tools, copy_of(project, scratch / "earlier"), {})
    run("init")
    report = run("lint", "--format", "json").out
    if not report:
        print("  the earlier twindoc gave no report")
        return
    old, new = (
        Counter("{rule} {path}:{line}:{column} {message}".format(**each) for each in side)
        for side in (json.loads(report)["findings"], findings)
    )
    for sign, lines in (("-", old - new), ("+", new - old)):
        for line in sorted(lines):
            print(f"  {sign} {line}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--since", metavar="COMMIT", help="list the findings that came and went")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="of the projects")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the copies and their findings there")
    args = parser.parse_args()
    projects = [each for each in sorted(args.checkouts.iterdir()) if each.is_dir()]
    projects = [each for each in projects if not args.only or each.name in args.only]
    if not projects:
        parser.error(f"no project in {args.checkouts}")
    failed = 0
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        earlier = tools_of(args.since, scratch) if args.since else None
        for project in projects:
            folder = copy_of(project, args.keep / project.name if args.keep else scratch / project.name)
            seconds: dict[str, float] = {}
            trial = Trial(folder, partial(twindoc, CHECKOUT / "tools", folder, seconds))
            trial.run()
            failed += bool(trial.faults)
            slowest = max(seconds, key=seconds.__getitem__)
            verdict = "FAILED" if trial.faults else "passed"
            print(f"{verdict} {project.name}: {len(trial.findings)} findings;", end=" ")
            print(f"slowest: {slowest}, {seconds[slowest]:.0f} s")
            for fault in trial.faults:
                print("  " + fault.replace("\n", "\n    "))
            if args.keep:
                (args.keep / f"{project.name}.json").write_text(json.dumps(trial.findings), "utf-8")
            else:
                shutil.rmtree(folder)
            if earlier:
                compare(project, trial.findings, earlier, scratch)
            sys.stdout.flush()
    print(f"{len(projects) - failed} of {len(projects)} projects passed.")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
