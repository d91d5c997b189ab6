"""markdown-it, set up for all the dialects at once: they seldom read the same text in different ways."""

from __future__ import annotations

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.field_list import fieldlist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from twindoc.readers.limits import MAX_NESTING

_BOX = re.compile(r"""(?:!!!|\?\?\?\+?) +(?P<name>[\w-]+).*|===[!+]{0,2} +".*"\s*""")


@cache
def markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 3 * MAX_NESTING})
    parser.enable(["table", "strikethrough"])
    for plugin in (front_matter_plugin, myst_block_plugin, myst_role_plugin, colon_fence_plugin):
        parser.use(plugin)
    for plugin in (amsmath_plugin, deflist_plugin, fieldlist_plugin):
        parser.use(plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(dollarmath_plugin, double_inline=True, allow_blank_lines=True)
    parser.block.ruler.before("fence", "box", _box, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    return parser


def _box(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An admonition or a tab of MkDocs: one line, and what is indented under it."""
    match = _BOX.fullmatch(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    if not match or state.sCount[start] - state.blkIndent >= 4:
        return False
    if silent:
        return True
    margin, state.line = state.sCount[start] + 4, start + 1
    for line in range(start + 1, end):
        if not state.isEmpty(line):
            if state.sCount[line] < margin:
                break
            state.line = line + 1
    token = state.push("box", "", 0)
    token.info, token.map = match["name"] or "tab", [start, state.line]
    token.content = state.getLines(start + 1, state.line, margin, True)
    return True
