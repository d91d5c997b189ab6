"""Each of the three kinds of slip makes `make` fail, at its line, in a copy of this project."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import edit

ROOT = Path(__file__).parents[1]


def line_of(path, text):
    return Path(path).read_text("utf-8").partition(text)[0].count("\n") + 1


@pytest.mark.parametrize(
    ("path", "old", "new", "reported"),
    [
        ("source/zh/twinops/ChannelShuffle.rst", "分成若干组，", "分成若干组,", "分成若干组,"),
        ("ops/twinops/_unfold.py", "1., 1., 0.])", "1., 1., 9.])", "1., 1., 9.])"),
        ("ops/twinops/_unfold.py", "return x.unfold(axis,", "return -x.unfold(axis,", "tensor([[0., 1."),
    ],
    ids=["half-width comma", "changed digit", "bug in an op"],
)
def test_make_fails_at_the_right_line(here, path, old, new, reported):
    for folder in ("docs", "ops", "source"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in filter(Path.is_file, ROOT.iterdir()):
        shutil.copy(file, file.name)
    edit(path, old, new)
    installed = ["--assume-old=.venv/.installed", f"BIN={Path(sys.executable).parent}"]
    done = subprocess.run(["make", *installed], capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert f"{path}:{line_of(path, reported)}:" in done.stdout
