"""What a step did, and the ways in which its author may fairly have shown that."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from twindoc.examples.compare.tokens import agrees

_TRACEBACK = re.compile(r"\s*Traceback \((?:most recent call|innermost) last\):?")
_RAISED = re.compile(r"(?:\w+\.)*(?P<type>[A-Za-z_]\w*)(?::(?P<message>.*)|(?P<cut>\.\.\..*))?", re.DOTALL)
_REMARK = re.compile(r"\s*(?:#|[^\x00-\x7f]|[A-Z][a-z]*,?(?: [a-z]+\b,?){2}|[A-Za-z][A-Za-z ]*:$)")
_MOST_PARTS = 50  # of stderr lines or earlier steps: more would make the search quadratic


class Raised(NamedTuple):
    type: str
    message: str
    notes: list[str]
    cause: str
    line: int  # within the step
    frames: list[tuple[str, int, str]]

    @property
    def text(self) -> str:
        return f"{self.type}: {self.message}" if self.message else self.type


class Output(NamedTuple):
    pieces: list[str]  # printed text and echoed values, by turns
    stderr: str
    error: Raised | None

    @classmethod
    def from_json(cls, event: dict[str, Any]) -> Output:
        return cls(event["pieces"], event["stderr"], event["error"] and Raised(**event["error"]))


def bears_out(outputs: Sequence[Output], shown: Sequence[str]) -> bool:
    """`outputs` are those of every step since output was last shown."""
    for lines in _without_remarks(shown):
        if not any(lines):  # nothing but remarks, unless such lines are just what it prints
            return not any(piece.startswith("#") for piece in outputs[-1].pieces)
        for stdout, stderr in _renderings(outputs):
            if agrees("\n".join(lines), stdout):
                return True
            if stderr and _agrees_with_both(lines, stdout, stderr):
                return True
    return False


def nearest_rendering(outputs: Sequence[Output], shown: Sequence[str]) -> str:
    """The text to set beside output that is wrong."""
    wanted = re.findall(r"\w+|\S", "\n".join(shown)[:2000])
    texts = [text for pair in _renderings(outputs) for text in pair if text.strip()]

    def likeness(text: str) -> float:
        return SequenceMatcher(None, wanted, re.findall(r"\w+|\S", text[:2000])).quick_ratio()

    plain = "".join(outputs[-1].pieces)
    best = max(texts, key=likeness, default=plain)
    return best if likeness(best) > max(0.5, likeness(plain)) else plain


def shows_exception(shown: Sequence[str]) -> bool:
    return any(map(_TRACEBACK.match, shown))


def expects(shown: Sequence[str], error: Raised, any_message: bool) -> bool:
    """Is this exception the one shown, under a traceback's heading or by itself?"""
    for lines in _without_remarks(shown):
        start = max((n + 1 for n, line in enumerate(lines) if _TRACEBACK.match(line)), default=0)
        for index in range(start, len(lines) if start else min(1, len(lines))):
            match = _RAISED.fullmatch("\n".join(lines[index:]).strip())
            if not match or match["type"] != error.type:
                continue
            if any_message or match["cut"] or match["message"] is None:
                return True
            messages = error.message, "\n".join([error.message, *error.notes])
            if any(agrees(match["message"], message) for message in messages):
                return True
        if start and "".join(lines[start:]).strip() == "...":
            return True
    return False


def is_remark(shown: Sequence[str], index: int) -> bool:
    """May the author have stopped showing output here, for comments or, after a blank line, for prose?"""
    if index and not shown[index - 1] and _REMARK.match(shown[index]):
        return True
    return all(line.lstrip().startswith("#") or not line for line in shown[index:])


def _without_remarks(shown: Sequence[str]) -> Iterator[Sequence[str]]:
    """All the lines, then those before each remark."""
    yield shown
    yield from (shown[:index] for index in reversed(range(len(shown))) if is_remark(shown, index))


def _renderings(outputs: Sequence[Output]) -> Iterator[tuple[str, str]]:
    """Stdout and stderr of the last step, then of the last two, and so on: xdoctest lets output pile up."""
    for count in range(1, min(len(outputs), _MOST_PARTS) + 1):
        *earlier, last = outputs[-count:]
        if earlier and not (any(earlier[0].pieces) or earlier[0].stderr):
            continue
        stderr = "".join(output.stderr for output in outputs[-count:])
        printed = "".join(piece for output in earlier for piece in output.pieces[::2])
        texts = [
            "".join(piece for output in outputs[-count:] for piece in output.pieces),
            printed + "".join(last.pieces),
            printed + "".join(last.pieces[::2]),  # a value need not be shown
        ]
        if not earlier and last.pieces[1::2]:
            texts.append("".join(last.pieces[1::2]))  # nor need the chatter that came with one
        for text in dict.fromkeys(texts):
            yield text, stderr


def _agrees_with_both(shown: Sequence[str], stdout: str, stderr: str) -> bool:
    """A terminal mixes the two streams, and authors keep only the lines of stderr that matter."""
    if any(agrees("\n".join(shown), text) for text in (stderr + stdout, stdout + stderr)):
        return True
    waiting = stderr.split("\n")[-_MOST_PARTS:]
    rest = []
    for line in shown:
        place = next((n for n, said in enumerate(waiting) if line.strip(" .") and agrees(line, said)), None)
        if place is None:
            rest.append(line)
        else:
            del waiting[: place + 1]
    return agrees("\n".join(rest), stdout)
