"""A cached answer is today's answer, whatever has been done to the files in between."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import write

API = ".. py:function:: lib.scale(x, factor=2)\n\n乘以系数。\n"
SETTINGS = 'package = "lib"\npath = ["first", "second"]\nglossaries = ["terms.toml"]\n'
READS_DATA = """import pathlib
def scale(x, factor=int(pathlib.Path(__file__).with_name("factor.txt").read_text())): ...
"""
# Each file starts in its first state; None is no file. States of one length are hard to tell by their stamps.
STATES = {
    "twindoc.toml": [SETTINGS, SETTINGS + '[style]\nspacing = "never"\n'],
    "terms.toml": ["version = 1\n", 'version = 1\n[wording]\n"倍数" = ["系数"]\n'],
    "conf.py": ["", 'extensions = ["sphinx.ext.autosectionlabel"]\n'],
    "zh/scale.rst": [API, API.replace("2", "3"), None],
    "zh/a.md": ["# 甲\n\n见 {ref}`start`、[乙](b.md#安装) 和 ![](图.png)，共 2 处。\n", "甲,乙。\n"],
    "zh/b.md": ["(start)=\n# 安装\n", "(begin)=\n# 卸载\n", None],
    "zh/图.png": ["", None],
    "en/a.md": ["# A\n", "# A\n\n```{note}\nMind the gap.\n```\n", None],
    "first/lib/__init__.py": [None, "def scale(x, by=2): ...\n"],
    "second/lib/__init__.py": [READS_DATA, "def scale(x, factor=4): ...\n"],
    "second/lib/factor.txt": ["2", "5"],
}
edits = st.sampled_from([(name, state) for name, states in STATES.items() for state in states])


def put(name, state, is_backdated=False):
    if state is None:
        Path(name).unlink(missing_ok=True)
        with suppress(OSError):
            Path(name).parent.rmdir()
    else:
        write(name, state)
        if is_backdated:
            os.utime(name, (1e9, 1e9))


@settings(max_examples=8, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(edits, st.booleans()), min_size=5, max_size=5))
def test_cached_equals_uncached(here, tmp_path, steps):
    os.chdir(tempfile.mkdtemp(dir=tmp_path))
    for name, states in STATES.items():
        put(name, states[0])
    lint = "lint", "zh", "--format", "json"
    assert here.run(*lint).status != 2
    for (name, state), is_backdated in steps:
        put(name, state, is_backdated)
        assert here.run(*lint) == here.run(*lint, "--no-cache")
