"""Splits the lines of an example into statements and the output shown after each.

It does without `ast`: the library's Python may be newer than ours, and skipped code need not be valid.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from twindoc.api.snippets import ANY_PROMPT
from twindoc.examples.script.directives import read_directives

_LEXEME = re.compile(r"""\\.|'{3}|"{3}|['"#()\[\]{}]""")
_CLAUSE = re.compile(r"\s+\S|(?:else|elif|except|finally)\b")
_COMPOUND = re.compile(r"\s*(?:@|(?:if|for|while|try|with|def|class|async)\b|match\b.*:$)")


class Comment(NamedTuple):
    text: str
    alone: bool  # on a line of its own
    primary: bool  # after `>>>`, not `...`


@dataclass
class ShownStatement:
    first: int  # indices into the example's lines
    lines: list[str] = field(default_factory=list)  # without prompts
    code: list[str] = field(default_factory=list)  # the lines that hold code, without comments
    comments: list[Comment] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    _depth: int = 0
    _quote: str = ""
    _decorating: bool = False

    @property
    def is_open(self) -> bool:
        return self._depth > 0 or bool(self._quote) or (bool(self.code) and self.code[-1].endswith("\\"))

    @property
    def is_compound(self) -> bool:
        return bool(self.code and _COMPOUND.match(self.code[0]))

    def goes_on_with(self, text: str) -> bool:
        return self._decorating or (self.is_compound and bool(_CLAUSE.match(text)))

    def add(self, text: str, primary: bool) -> None:
        was_open, end = self.is_open, len(text)
        for match in _LEXEME.finditer(text):
            lexeme = match[0]
            if self._quote:
                self._quote = "" if lexeme.startswith(self._quote) else self._quote
            elif lexeme == "#":
                end = match.start()
                self.comments.append(Comment(text[end:], not text[:end].strip(), primary))
                break
            elif lexeme[0] in "'\"":
                self._quote = lexeme
            else:
                self._depth += (lexeme in "([{") - (lexeme in ")]}")
        if len(self._quote) == 1 and not text.endswith("\\"):
            self._quote = ""
        self.lines.append(text)
        if code := text[:end].rstrip():
            self.code.append(code)
            self._decorating = self._decorating if was_open else code.lstrip().startswith("@")

    def absorb(self, gap: ShownStatement) -> None:
        """Take in the blank lines and comments that turn out to be inside this statement."""
        self.lines += [""] * (gap.first - self.first - len(self.lines)) + gap.lines
        self.comments += gap.comments
        self.shown = []


def split_statements(lines: list[str], plain: bool) -> list[ShownStatement]:
    """A comment or an empty prompt between statements is a statement with no code."""
    found: list[ShownStatement] = []
    margin = 0
    for index, line in enumerate(lines):
        last = found[-1] if found else None
        prompt = None if plain else ANY_PROMPT.match(line)
        if prompt and prompt["mark"] == "..." and not _continues(last, prompt, margin):
            prompt = None
        primary = plain or bool(prompt and prompt["mark"] == ">>>")
        if prompt:
            margin, text = len(prompt["indent"]), line[prompt.end() :]
        else:
            text = line[min(margin, len(line) - len(line.lstrip())) :]
        if last and last.is_open:
            last.add(text, primary)
        elif prompt or plain:
            _place(found, ShownStatement(index), text, primary)
        elif last and not last.shown and text.lstrip().startswith("#") and read_directives(text):
            last.add(text, primary=False)  # a directive straight under a statement belongs to it
        elif last:
            last.shown.append(text)
    return found


def _continues(last: ShownStatement | None, prompt: re.Match[str], margin: int) -> bool:
    """Is this `...` a prompt, and not a wildcard in the output?"""
    if last is None or last.is_open:
        return last is not None
    if any(last.shown) or len(prompt["indent"]) > margin:
        return False
    return prompt.end() < len(prompt.string) or last.is_compound or not last.code


def _place(found: list[ShownStatement], new: ShownStatement, text: str, primary: bool) -> None:
    """Start a statement, or go on with the last one whose body this line belongs to."""
    start = len(found) - 1
    while start >= 0 and not found[start].code and not any(found[start].shown):
        start -= 1
    owner = found[start] if start >= 0 and not any(found[start].shown) else None
    is_code = text.strip() and not text.lstrip().startswith("#")
    if owner and (owner.goes_on_with(text) if is_code else not primary):
        for gap in (*found[start + 1 :], new):
            owner.absorb(gap)
        del found[start + 1 :]
        owner.add(text, primary)
    else:
        new.add(text, primary)
        found.append(new)
