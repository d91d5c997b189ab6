"""An example as steps to run, each with the directives that govern it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from twindoc.api.snippets import has_prompts
from twindoc.examples.script.directives import KNOWN, Directive, read_directives
from twindoc.examples.script.statements import ShownStatement, split_statements
from twindoc.project.messages import Text, did_you_mean
from twindoc.text.spelling import nearest

_IMPORT = re.compile(r"\s*(?:from\s+(?P<package>\w+)[\w.]*\s+import\b|import\s+(?P<modules>[^;]+))")
_SECONDS = re.compile(r"(?=.*[1-9])\d+(?:\.\d*)?")
# A comment that says the output varies. One such as "random seed is fixed" says something else.
_VARIES = re.compile(
    r"(?:^|\s)# ?(?:may vary\b"
    r"|(?:random|uninitialized)(?: outputs?| values?| results?)?(?: *(?:$|[,;:(])|\.$))",
    re.IGNORECASE,
)
_UNCHECKED = {"IGNORE_WANT", "IGNORE_OUTPUT", "IGNORE_RESULT"}
SILENT = "silent"  # a flag: where no output is shown, there must be none
MAY_RAISE = "may raise"  # a flag: any exception is expected
ANNOTATED = "annotated"  # a flag: as at the prompt, the author may have put remarks among the output

# As at the prompt; as a module, which echoes no value; or as a notebook's cell, which echoes the last.
Mode = Literal["prompt", "module", "cell"]


@dataclass(frozen=True)
class Manner:
    """How to run code: as the markup around its block says, and then as each directive says."""

    mode: Mode = "prompt"
    output_lines: int = 0  # except at the prompt: how many of the last lines are the output of all the others
    flags: frozenset[str] = frozenset({"ELLIPSIS"})
    directives: tuple[Directive, ...] = ()
    requires: tuple[str, ...] = ()
    setup: str = ""  # code to run before the first block of the session
    skip: str | None = None  # the reason that a directive gave, which may be empty

    def after(self, directive: Directive) -> Manner:
        if directive.name == "SKIP":
            return replace(self, skip=directive.argument if directive.on else None)
        if directive.name == "REQUIRES":
            named = directive.conditions
            others = [each for each in self.requires if named and each not in named]
            return replace(self, requires=(*self.requires, *named) if directive.on else tuple(others))
        flag = {directive.name}
        return replace(self, flags=self.flags | flag if directive.on else self.flags - flag)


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
    mode: Mode = "prompt"

    @property
    def is_checked(self) -> bool:
        if self.flags & _UNCHECKED or any(map(_VARIES.search, self.shown)):
            return False
        return any(self.shown) or SILENT in self.flags

    @property
    def is_import(self) -> bool:
        return self.mode == "prompt" and bool(_IMPORT.match(self.code)) and ";" not in self.code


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


def read_script(lines: list[str], manner: Manner | None = None) -> Script:
    """A directive on a line of its own holds from there on; beside code, it holds for that statement."""
    manner = manner or Manner()
    script, lasting = Script(), manner
    for directive in manner.directives:
        _apply_to_script(script, directive)
        lasting = lasting.after(directive)
    code = lines[: len(lines) - manner.output_lines]
    for statement in split_statements(code, plain=manner.mode != "prompt" or not has_prompts(code)):
        state = lasting
        for comment in statement.comments:
            if _VARIES.match(comment.text) and not comment.alone:
                state = state.after(Directive("IGNORE_WANT", True, ""))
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
    if manner.mode != "prompt" and script.steps:
        script.steps = [_as_one(script.steps, code, lines[len(code) :], manner.mode)]
    return script


def _as_one(steps: list[Step], code: list[str], shown: list[str], mode: Mode) -> Step:
    """What any of the statements is marked with holds for all."""
    return Step(
        first=0,
        end=len(code),
        source="\n".join(code),
        code="\n".join(step.code for step in steps),
        shown=tuple(shown),
        skip=next((step.skip for step in steps if step.skip is not None), None),
        requires=tuple(dict.fromkeys(need for step in steps for need in step.requires)),
        flags=frozenset().union(*(step.flags for step in steps)),
        mode=mode,
    )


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
        script.warnings.append(unknown.then(did_you_mean(nearest(name, sorted(KNOWN)))))


def _step(statement: ShownStatement, state: Manner) -> Step:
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
