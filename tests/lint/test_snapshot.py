"""The findings and fixes on a small corpus. After a change that is meant, run with UPDATE_SNAPSHOTS=1."""

import os
from pathlib import Path

import pytest

from tests.support import write

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    ("name", "flags"),
    [("findings.txt", []), ("safe.diff", ["--diff"]), ("unsafe.diff", ["--diff", "--unsafe-fixes"])],
)
def test_the_corpus_gives_what_it_gave(here, name, flags):
    for file in (HERE / "corpus").iterdir():
        write(file.name.removesuffix(".txt"), file.read_bytes())  # ruff must not mend the Python
    report, snapshot = here.run("lint", *flags).out, HERE / "snapshots" / name
    if os.environ.get("UPDATE_SNAPSHOTS"):
        write(snapshot, report)
    assert report == snapshot.read_text("utf-8")
