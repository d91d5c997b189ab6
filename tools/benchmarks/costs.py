"""What a command costs, and an earlier release to set beside today's."""

from __future__ import annotations

import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

FIRST_RELEASE = "d29202dad6a8e801c80944af532780923f8353fb"
SECOND_RELEASE = "f99e98f779081dff3d5333df0b1214c526267a7f"
CHECKOUT = Path(__file__).parents[2]


class Cost(NamedTuple):
    seconds: float
    cpu: float  # seconds, of all its processes
    megabytes: float  # of the largest process


def measure(command: list[str], folder: Path) -> Cost:
    with tempfile.TemporaryFile() as said:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        said.seek(0)
        if process.returncode not in (0, 1) or b"Traceback (most recent" in said.read():
            sys.exit(f"{command} did not run to its end")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def twindoc_from(tools: Path) -> list[str]:
    subprocess.run([sys.executable, "-m", "compileall", "-q", tools / "twindoc"], check=True)
    return ["env", f"PYTHONPATH={tools}", sys.executable, "-m", "twindoc"]


def release(commit: str, folder: Path) -> list[str]:
    """Unpacks it into the folder, and gives the command that runs it."""
    archive = subprocess.check_output(["git", "archive", commit, "tools/twindoc"], cwd=CHECKOUT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return twindoc_from(folder / "tools")
