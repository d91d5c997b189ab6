"""Tells an exception that is a block's own fault from one that only shows what the block was not given."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from twindoc.examples.compare.output import Raised
from twindoc.examples.script.names import ANY_NAME, bound_names, mentioned_names
from twindoc.examples.script.steps import Step
from twindoc.project.messages import Text
from twindoc.text.spelling import slip_of

_PLACEHOLDER = re.compile(r"[(=,] *\.\.\. *(?:[,)]|$)|^ *\.\.\.,?$", re.MULTILINE)
_SHORTEST_MISSPELT = 5  # letters; shorter names are often one letter apart on purpose


class Excuse(NamedTuple):
    reason: Text
    is_fragment: bool = False
    warnings: tuple[Text, ...] = ()


AFTER_FAILURE = Excuse(Text("an earlier block of the page failed", "本页前面的代码块未能运行完"))
AFTER_SKIP = Excuse(Text("it needs a block of the page that was skipped", "它依赖本页中被跳过的代码块"))
AFTER_FRAGMENT = Excuse(Text("it needs a fragment above it", "它依赖前面的代码片段"), is_fragment=True)


class SessionNames:
    """What the blocks of a session have bound so far, and what they would have bound had they run."""

    def __init__(self) -> None:
        self._bound: set[str] = set()
        self._lost: dict[str, Excuse] = {}

    def bind(self, steps: Iterable[Step]) -> None:
        for step in steps:
            for name in bound_names(step.source) - {ANY_NAME}:
                self._bound.add(name)
                self._lost.pop(name, None)

    def lose(self, steps: Iterable[Step], why: Excuse) -> None:
        for step in steps:
            names = bound_names(step.source)
            if step.is_import:  # to import a name again would change nothing
                names -= self._bound
            self._lost |= dict.fromkeys(names, why)

    def note_reported(self, error: Raised) -> None:
        """A page that forgets an import is told so once."""
        if error.undefined_name:
            self._lost[error.undefined_name] = AFTER_FAILURE

    def excuse(self, step: Step, error: Raised, may_be_fragment: bool) -> Excuse | None:
        if name := error.undefined_name:
            if lost := self._lost.get(name) or self._lost.get(ANY_NAME):
                return lost
            if may_be_fragment and not slip_of(name, self._bound, _SHORTEST_MISSPELT):
                cause = Text(f"the page does not define {name}", f"本页没有定义 {name}")
                warning = Text(
                    f"it calls {name}, which nothing above defines", f"调用了前文没有定义的 {name}"
                )
                is_called = re.search(rf"(?<![\w.]){name}\(", step.code)
                return _fragment(cause, warning) if is_called else _fragment(cause)
            return None
        if not may_be_fragment:
            return None
        if stale := sorted(mentioned_names(step.code) & self._lost.keys()):
            return self._lost[stale[0]]
        if error.type in ("SyntaxError", "IndentationError") and not error.frames:
            return _fragment(Text("it is not complete Python", "它不是完整的 Python 代码"))
        if error.type == "ImportError" and "relative import" in error.message and not error.frames:
            return _fragment(Text("it is part of a package", "它是某个包的一部分"))
        if error.type == "FileNotFoundError":
            return _fragment(Text("it needs a file that the page does not make", "它需要本页没有生成的文件"))
        if _PLACEHOLDER.search(step.code):
            return _fragment(Text("... stands for part of it", "其中有内容以 ... 代替"))
        return None


def _fragment(cause: Text, *warnings: Text) -> Excuse:
    return Excuse(Text("a fragment: ", "代码片段：").then(cause), is_fragment=True, warnings=warnings)
