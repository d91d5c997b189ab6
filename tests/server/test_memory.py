"""What typing leaves behind. The benchmark measures it in megabytes."""

import asyncio
import gc
from pathlib import Path

from twindoc.server.buffers import Buffer, EditorText
from twindoc.server.live_linter import LiveLinter
from twindoc.text.source import Source
from twindoc.workspace.settings import Settings


def test_no_keystroke_leaves_anything_behind(here):
    published = set()
    linter = LiveLinter(Settings.find, "en", lambda params: published.add(len(params.diagnostics)))

    def objects_after(versions):
        for version in versions:
            source = Source(Path(), f"第 {version} 个 ``x`` {chr(0x4E00 + version)},乙。\n")
            linter.put(
                "a", Buffer(Path("a.rst").absolute(), (EditorText("a", version, "", source, "utf-16"),))
            )
            asyncio.run(linter.answer("a", lambda linted: None))
        gc.collect()
        return len(gc.get_objects())

    settled = objects_after(range(200))
    assert objects_after(range(200, 600)) - settled < 200
    assert 1 in published
    linter.close()
