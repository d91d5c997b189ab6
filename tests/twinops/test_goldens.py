import subprocess
import sys
from pathlib import Path

import pytest

CHECKER = Path(__file__).parents[3] / "shared" / "ops" / "check_goldens.py"


@pytest.mark.skipif(not CHECKER.exists(), reason="the golden values are not beside this checkout")
def test_every_golden_case_passes():
    report = subprocess.run([sys.executable, CHECKER], capture_output=True, text=True, check=True).stdout
    cases = len(CHECKER.with_name("goldens.jsonl").read_text("utf-8").splitlines())
    assert report == f"goldens: {cases}/{cases}\n"
