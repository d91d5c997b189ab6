"""All that leans on markdown-it's internals. `tests/readers/test_internals.py` fails when one moves."""

import re
from functools import cache, partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token as Token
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
from twindoc.readers.markdown import jsx

_INDENT = 4  # of a code block, and of a box's content
_TOML_FRONT_MATTER = r"\A\+\+\+ *\n\s*[\w.-]+ *=(?s:.*?)\n\+\+\+ *\n"  # Hugo's and Zola's
_PULLED_IN = r"::: +\w+(?:\.\w+)+ *\n(?: +\w+:.*\n(?: +\S.*\n)*)?"  # by mkdocstrings, which closes nothing
_MACHINE_LINES = re.compile(f"{_TOML_FRONT_MATTER}|{_PULLED_IN}|{jsx.LINES}", re.ASCII)
_BOX = re.compile(r"""(?:!!!|\?\?\?\+?) +(?P<name>[\w-]+).*|===[!+]{0,2} +".*"\s*""")


def block_tokens(text: str, env: dict[str, Any]) -> list[Token]:
    return _parser().block.parse(text, _parser(), env, []) or []


def inline_tokens(text: str, env: dict[str, Any]) -> list[Token]:
    """In its `meta`, a star has its place under "at", and any other markup its extent under "span"."""
    return _parser().inline.parse(text, _parser(), env, [])


@cache
def _parser() -> MarkdownIt:
    """For all the dialects at once: they seldom read the same text in different ways."""
    parser = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 3 * MAX_NESTING})
    parser.enable(["table", "strikethrough"])
    for plugin in (front_matter_plugin, myst_block_plugin, myst_role_plugin, colon_fence_plugin):
        parser.use(plugin)
    for plugin in (amsmath_plugin, deflist_plugin, fieldlist_plugin):
        parser.use(plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(dollarmath_plugin, double_inline=True, allow_blank_lines=True)
    parser.block.ruler.before("fence", "box", _box, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    parser.block.ruler.before("table", "machine_lines", _machine_lines, {"alt": ["paragraph"]})
    parser.inline.ruler2.disable("fragments_join")  # it would merge tokens that have places of their own
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name not in ("text", "newline", "escape"):
            ruler.at(name, partial(_note_place, rule))
    return parser


def _note_place(rule: Any, state: StateInline, silent: bool) -> bool:
    start, first = state.pos, len(state.tokens) + bool(state.pending)
    if not rule(state, silent):
        return False
    tokens = state.tokens[first:]
    if tokens and all(token.type == "text" for token in tokens):  # stars, each of which may open a pair
        for index, token in enumerate(reversed(tokens)):
            token.meta["at"] = state.pos - (index + 1) * len(token.content)
    elif tokens:
        tokens[0].meta["span"] = start, state.pos
    return True


def _machine_lines(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Only a closing tag ends a paragraph: a line within one may well be a bare `{name}`."""
    place = state.bMarks[start] + state.tShift[start]
    match = _MACHINE_LINES.match(state.src, place, state.eMarks[end - 1] + 1)
    if not match or state.is_code_block(start) or (silent and not match[0].startswith("</")):
        return False
    if not silent:
        state.line = start + match[0].count("\n")
        state.push("machine_lines", "", 0).map = [start, state.line]
    return True


def _box(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An admonition or a tab of MkDocs: one line, and what is indented under it."""
    match = _BOX.fullmatch(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    if not match or state.sCount[start] - state.blkIndent >= _INDENT:
        return False
    if silent:
        return True
    margin, state.line = state.sCount[start] + _INDENT, start + 1
    for line in range(start + 1, end):
        if not state.isEmpty(line):
            if state.sCount[line] < margin:
                break
            state.line = line + 1
    token = state.push("box", "", 0)
    token.info, token.map = match["name"] or "tab", [start, state.line]
    token.content = state.getLines(start + 1, state.line, margin, True)
    return True
