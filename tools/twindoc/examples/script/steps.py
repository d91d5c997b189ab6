"""An example as steps to run, each with the directives that govern it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from twindoc.examples.script.directives import KNOWN, Directive, read_directives
from twindoc.examples.script.statements import Statement, split_statements
from twindoc.project.messages import Text, did_you_mean
from twindoc.text.spelling import nearest

_IMPORT = re.compile(r"\s*(?:from\s+(?P<package>\w+)[\w.]*\s+import\b|import\s+(?P<modules>[^;]+))")
_SECONDS = re.compile(r"(?=.*[1-9])\d+(?:\.\d*)?")
_VARIES = re.compile(r"\S +# ?(?:may vary|random|uninitialized)\b")  # as NumPy and SciPy mark it
_UNCHECKED = {"IGNORE_WANT", "IGNORE_OUTPUT", "IGNORE_RESULT"}


@dataclass(frozen=True)
class Step:
    first: int  # indices into the example's lines
    end: int  # where its code ends and its output starts
    source: str
    code: str  # without comments
    shown: tuple[str, ...]
    skip: str | None  # the reason, which may be empty
    requires: tuple[str, ...]
    flags: frozenset[str]

    @property
    def is_checked(self) -> bool:
        return any(self.shown) and not self.flags & _UNCHECKED and not any(map(_VARIES.search, self.shown))

    @property
    def is_import(self) -> bool:
        return bool(_IMPORT.match(self.code)) and ";" not in self.code


@dataclass
class Script:
    steps: list[Step] = field(default_factory=list)
    timeout: float | None = None
    solo: bool = False  # it needs a fresh process
    warnings: list[Text] = field(default_factory=list)

    @property
    def runnable(self) -> list[Step]:
        return [step for step in self.steps if step.skip is None]

    @property
    def imports(self) -> list[str]:
        """The top-level modules that it imports."""
        matches = (_IMPORT.match(line) for step in self.runnable for line in step.code.split("\n"))
        listed = ",".join(match["package"] or match["modules"] for match in matches if match)
        return re.findall(r"(?:^|,)\s*(\w+)", listed)


@dataclass(frozen=True)
class _State:
    skip: str | None = None
    requires: tuple[str, ...] = ()
    flags: frozenset[str] = frozenset()

    def after(self, directive: Directive) -> _State:
        if directive.name == "SKIP":
            return replace(self, skip=directive.argument if directive.on else None)
        if directive.name == "REQUIRES":
            named = directive.conditions
            others = [each for each in self.requires if named and each not in named]
            return replace(self, requires=(*self.requires, *named) if directive.on else tuple(others))
        flag = {directive.name}
        return replace(self, flags=self.flags | flag if directive.on else self.flags - flag)


def read_script(lines: list[str]) -> Script:
    """A directive on a line of its own holds from there on; beside code, it holds for that statement."""
    script, lasting = Script(), _State()
    for statement in split_statements(lines):
        state = lasting
        for comment in statement.comments:
            for directive in read_directives(comment.text):
                _apply_to_script(script, directive)
                ends_skip = comment.alone and directive.name == "SKIP" and not directive.on
                if ends_skip or (comment.alone and comment.primary):
                    lasting = lasting.after(directive)
                if not (ends_skip and statement.code):  # half a statement cannot run
                    state = state.after(directive)
        if statement.code or any(statement.shown):
            script.steps.append(_step(statement, state))
    script.solo |= _configures_an_import(script.runnable)
    return script


def _apply_to_script(script: Script, directive: Directive) -> None:
    name = directive.name
    if name == "SOLO":
        script.solo |= directive.on
    elif name == "TIMEOUT" and _SECONDS.fullmatch(directive.argument):
        script.timeout = float(directive.argument)
    elif name == "TIMEOUT":
        script.warnings.append(Text("+TIMEOUT needs a number of seconds", "+TIMEOUT 需要给出秒数"))
    elif name not in KNOWN:
        unknown = Text(f"unknown directive {name}", f"未知的指令 {name}")
        script.warnings.append(unknown.then(did_you_mean(nearest(name, KNOWN))))


def _step(statement: Statement, state: _State) -> Step:
    shown = list(statement.shown)
    while shown and not shown[-1]:
        shown.pop()
    indent = len(statement.code[0]) - len(statement.code[0].lstrip()) if statement.code else 0
    source = "\n".join(line.removeprefix(" " * indent) for line in statement.lines)
    end = statement.first + len(statement.lines)
    code = "\n".join(statement.code)
    return Step(statement.first, end, source, code, tuple(shown), state.skip, state.requires, state.flags)


def _configures_an_import(steps: list[Step]) -> bool:
    """A variable that is set for a library to read as it loads comes too late in a fork."""
    setting = [n for n, step in enumerate(steps) if re.match(r"(?:os\.)?(?:environ|putenv)\b", step.code)]
    return bool(setting) and any(step.is_import for step in steps[setting[0] :])
