"""Output in a docstring: how it is spelt there, and the proof that the program stays the same."""

from __future__ import annotations

import ast
import re

from twindoc.api.examples import may_hold_examples
from twindoc.examples.update.outputs import CANNOT_HOLD
from twindoc.project.messages import TwindocError
from twindoc.readers.python.strings import parse_python
from twindoc.readers.python.trees import parse_quietly
from twindoc.text.source import Source

OPENING = re.compile(r"""(?P<prefix>[A-Za-z]*)(?P<quote>'''|\"\"\"|'|")""")


def escaped(text: str, source: Source, start: int, end: int) -> str:
    """The text as it must be spelt in the string that holds this span."""
    line = source.line_number(start)
    for node in ast.walk(parse_python(source)):
        if isinstance(node, ast.Constant) and node.lineno <= line < (node.end_lineno or 0):
            head = source.lines[node.lineno - 1].encode()[node.col_offset :].decode()
            if opening := OPENING.match(head):
                quote = opening["quote"]
                clashes = quote in text or (text.endswith(quote[0]) and source.text.startswith(quote, end))
                if "r" not in opening["prefix"].lower():
                    text = text.replace("\\", "\\\\")
                    return text.replace(quote[0], f"\\{quote[0]}") if clashes else text
                if not clashes:
                    return text
    raise TwindocError(CANNOT_HOLD)


def verify(old: Source, new: Source) -> None:
    """A Python file must stay the same program, read as Python reads it: by its declared encoding."""
    try:
        saved = parse_quietly(new.encoded())
        is_sound = ast.dump(saved) == ast.dump(parse_python(new))
        is_sound &= _skeleton(saved) == _skeleton(parse_python(old))
    except (SyntaxError, ValueError, TwindocError):
        is_sound = False
    if not is_sound:
        raise TwindocError(CANNOT_HOLD)


def _skeleton(tree: ast.Module) -> str:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and may_hold_examples(node.value):
            node.value = ""
    return ast.dump(tree)
