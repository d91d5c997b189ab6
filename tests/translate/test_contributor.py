from pathlib import Path

from tests.support import edit, translate


def test_the_contributors_path(here, library):
    missing = here.run("check")
    assert missing.status == 1
    assert "missing     lib.scale  docs/zh/lib/scale.rst" in missing.out

    assert here.run("new", "lib.scale").status == 0
    assert "lib/scale" in Path("docs/zh/index.rst").read_text("utf-8")
    assert "untranslated/pending" in here.run("check").out
    refused = here.run("accept")
    assert (refused.status, "scale.rst:8: not accepted" in refused.err) == (2, True)

    translate()
    assert here.run("accept").status == 0
    passed = here.run("check", "--strict")
    assert passed.status == 0, passed.out
    assert "2 current, 0 unreviewed" in passed.out

    edit("lib/__init__.py", "It keeps the sign.", "It drops the sign.")
    stale = here.run("check")
    assert stale.status == 1
    assert "lib.scale: description\n      - It keeps the sign." in stale.out
    assert "+ It drops the sign." in stale.out
    assert "Multiplies" not in stale.out
