"""What is kept goes by content, so that it serves in CI."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import write
from twindoc.project import cache
from twindoc.project.evidence import EvidenceMemo


def test_a_fresh_installation_reads_the_cache_and_a_changed_one_does_not(here):
    cache.store("kept", {"a": 1})
    shutil.copytree(cache.OWN_CODE, "elsewhere/twindoc", copy_function=shutil.copyfile)

    def loaded():
        script = "from twindoc.project import cache; print(cache.load('kept'))"
        environment = os.environ | {"PYTHONPATH": "elsewhere"}
        return subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).strip()

    assert loaded() == "{'a': 1}"
    write("elsewhere/twindoc/language/words.txt", "")
    assert loaded() == "{}"


def test_a_file_s_result_is_kept_until_its_content_changes(here):
    def run(work_out):
        memo = EvidenceMemo("texts")
        result = memo.of_file(Path("a.txt"), work_out)
        memo.store()
        return result

    write("a.txt", "one")
    assert run(Path.read_text) == "one"
    write("a.txt", "one")
    assert run(lambda _: "worked out again") == "one"
    write("a.txt", "two")
    assert run(lambda file: write(file, "three").read_text()) == "three"  # it is saved meanwhile
    write("a.txt", "two")
    assert run(Path.read_text) == "two"
