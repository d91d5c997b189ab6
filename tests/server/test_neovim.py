"""Headless Neovim, with the very settings that the manual gives."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import dedent, write

SOURCE = Path(__file__).parents[2] / "source"
SESSION = """
local seen = {}
local function wait_for(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end), "waited for " .. count)
end

vim.cmd.edit("page.rst")
assert(vim.wait(60000, function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end))
vim.cmd("normal! ggA𠮷,乙")
vim.cmd("normal! jA====")
wait_for(1)
local found = vim.diagnostic.get(0)[1]
seen.rule = found.code
seen.fault = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait_for(0)
seen.fixed = vim.api.nvim_buf_get_lines(0, 0, 2, true)

vim.cmd("normal! Go在gpu上。")
vim.cmd.write()
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
"""


def settings_in(language):
    page = (SOURCE / language / "manual/editor.rst").read_text("utf-8")
    return dedent(re.search(r"code-block:: lua\n((?:   .*\n|\n)+)", page)[1])


def test_both_manuals_give_the_same_settings():
    assert settings_in("zh") == settings_in("en")


def seen_in(session):
    if not (nvim := shutil.which("nvim")):
        (pytest.fail if os.environ.get("REQUIRE_NVIM") == "1" else pytest.skip)("needs nvim on PATH")
    write("init.lua", settings_in("en")), write("session.lua", session)
    own = {f"XDG_{kind}_HOME": str(Path(".home").absolute()) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = [nvim, "--headless", "-n", "-u", "init.lua", "-c", "luafile session.lua", "-c", "qall!"]
    done = subprocess.run(
        command,
        env=os.environ | own | {"PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=200,
    )
    assert Path("seen.json").exists(), done.stderr.decode()
    return json.loads(Path("seen.json").read_bytes())


def test_a_fault_is_typed_seen_and_fixed(here):
    write("twindoc.toml", ""), write("page.rst", "标题\n=====\n\n")
    assert seen_in(SESSION) == {
        "rule": "punctuation/half-width",
        "fault": [","],
        "fixed": ["标题𠮷，乙", "=" * 10],
    }
    assert Path("page.rst").read_text("utf-8").endswith("\n在 gpu 上。\n")  # fixed on save, and safely


# The last page has settings. When its server is up, any other would have been started.
ROOTS = """
vim.o.hidden = true
for _, folder in ipairs({ "bare", "other", "ours/nested" }) do vim.cmd.edit(folder .. "/a.md") end
assert(vim.wait(60000, function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end))
local clients = vim.lsp.get_clients({ _uninitialized = true })
local roots = vim.tbl_map(function(client) return vim.fs.basename(client.root_dir or "none") end, clients)
vim.fn.writefile({ vim.json.encode(roots) }, "seen.json")
"""


def test_it_starts_only_where_there_are_settings(here):
    write("ours/pyproject.toml", "[tool.twindoc.lint]\n"), write("bare/a.md", "")
    for folder in ("other", "ours/nested"):
        write(f"{folder}/pyproject.toml", '[project]\ndependencies = ["twindoc"]\n')
    assert seen_in(ROOTS) == ["ours"]
