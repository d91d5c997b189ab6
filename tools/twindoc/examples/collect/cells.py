"""The cells of a notebook, and MyST's code cells, as examples."""

import re
from dataclasses import replace

from twindoc.examples.model import Example
from twindoc.examples.script.steps import MAY_RAISE, Manner
from twindoc.project.messages import Text
from twindoc.readers.notebook_outputs import Stored
from twindoc.readers.python.trees import parsed
from twindoc.text.lines import Line

# As MyST-NB and nbval spell them.
_SKIPPING = {"skip-execution", "nbval-skip"}
_RAISING = {"raises-exception", "nbval-raises-exception"}
_VARYING = {"nbval-ignore-output"}

_MAGIC = re.compile(r"(?P<indent>\s*)(?:(?:\w+ *= *)?(?:%[A-Za-z]|!(?!=))|\?|[\w.]+\?+$)")
_TIMED = re.compile(r"(?P<indent>\s*)%%?time(?: +|$)")
_HARMLESS = re.compile(r"\s*%(?:matplotlib|config|load_ext|reload_ext|autoreload)\b")
_INTERRUPTED = Text("it was interrupted when the notebook was saved", "保存 notebook 时它已被中断")


def as_cell(example: Example, stored: Stored) -> Example:
    """The example's lines are the cell's code."""
    tags, error = set(stored.tags), stored.error
    if marks := tags & _SKIPPING:
        return replace(example, skip=Text(f"tagged {min(marks)}", f"标记了 {min(marks)}"))
    if error and error.text.startswith("KeyboardInterrupt"):
        return replace(example, skip=_INTERRUPTED)
    code, left_out = _without_magics(example.lines)
    if code is None:
        return replace(example, skip=_not_run(left_out))
    shown = stored.text
    if error:
        shown = [Line.near("Traceback (most recent call last):", error.start), error]
    flags = {MAY_RAISE} if tags & _RAISING else set()
    if tags & _VARYING or left_out or any(_TIMED.match(line.text) for line in example.lines):
        flags.add("IGNORE_WANT")
    manner = Manner("cell", len(shown), frozenset(flags), requires=example.manner.requires)
    warnings = (_not_run(left_out),) if left_out else ()
    return replace(example, lines=[*code, *shown], manner=manner, warnings=warnings)


def _without_magics(lines: list[Line]) -> tuple[list[Line] | None, list[str]]:
    """The Python, or None if there is none; and the commands that were left out."""
    if parsed("\n".join(line.text for line in lines)):
        return lines, []
    if lines[0].text.startswith("%%") and not _TIMED.match(lines[0].text):
        return None, [lines[0].text]
    code, left_out, has_python = [], [], False
    for line in lines:
        if timed := _TIMED.match(line.text):
            line = Line.near(timed["indent"] + line.text[timed.end() :], line.start)
        if magic := _MAGIC.match(line.text):
            if not _HARMLESS.match(line.text):
                left_out.append(line.text.strip())
            line = Line.near(f"{magic['indent']}pass", line.start)
        else:
            has_python |= line.text.strip()[:1] not in ("", "#")
        code.append(line)
    return (code if has_python or not left_out else None), left_out


def _not_run(commands: list[str]) -> Text:
    first = commands[0]
    return Text(f"shell commands and magics are not run: {first}", f"不运行 shell 命令和魔法命令：{first}")
