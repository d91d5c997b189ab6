"""What a step did, and the ways in which its author may fairly have shown that."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from twindoc.examples.compare.tokens import Comparison, agrees
from twindoc.text.characters import HAN

_TRACEBACK = re.compile(r"\s*Traceback \((?:most recent call|innermost) last\):?")
_RAISED = re.compile(r"(?:\w+\.)*(?P<type>[A-Za-z_]\w*)(?::(?P<message>.*)|(?P<cut>\.\.\..*))?", re.DOTALL)
PROSE = re.compile(rf"\s*(?:#|[^\x00-\x7f]|[A-Z][a-z]*,?(?: [a-z]+\b,?){{2}}|[A-Za-z][A-Za-z ]*:$)|.*[{HAN}]")
# More of any of these would make the search quadratic.
_MOST_PARTS = 50  # stderr lines, or earlier steps
_MOST_REMARKS = 4  # tried from each end
_LONGEST_MESSAGE = 200  # lines
_LONGEST_LINE = 2000  # characters
_LEAST_LIKENESS = 0.5  # for other output than the step's own to be set beside what is shown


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

    @property
    def undefined_name(self) -> str:
        quoted = re.search(r"'(\w+)'", self.message) if self.type == "NameError" else None
        return quoted[1] if quoted else ""


class Output(NamedTuple):
    pieces: list[str]  # printed text and echoed values, by turns
    stderr: str
    error: Raised | None


def bears_out(outputs: Sequence[Output], shown: Sequence[str], how: Comparison) -> bool:
    """`outputs` are those of every step since output was last shown."""
    if not any(shown):
        return not "".join(outputs[-1].pieces).strip()
    for lines in _without_remarks(shown) if how.remarks else [shown]:
        if not any(lines):  # only remarks are shown, which is right unless it prints lines like them
            return not any(piece.startswith("#") for piece in outputs[-1].pieces)
        for stdout, stderr in _renderings(outputs):
            if agrees("\n".join(lines), stdout, how):
                return True
            if stderr and _agrees_with_both(lines, stdout, stderr, how):
                return True
    return False


def nearest_text(outputs: Sequence[Output], shown: Sequence[str]) -> str:
    """The text to set beside output that is wrong."""
    wanted = re.findall(r"\w+|\S", "\n".join(shown)[:_LONGEST_LINE])
    texts = [text for pair in _renderings(outputs) for text in pair if text.strip()]

    def likeness(text: str) -> float:
        return SequenceMatcher(None, wanted, re.findall(r"\w+|\S", text[:_LONGEST_LINE])).quick_ratio()

    plain = "".join(outputs[-1].pieces)
    best = max(texts, key=likeness, default=plain)
    return best if likeness(best) > max(_LEAST_LIKENESS, likeness(plain)) else plain


def shows_exception(shown: Sequence[str]) -> bool:
    return any(map(_TRACEBACK.match, shown))


def expects(shown: Sequence[str], error: Raised, any_message: bool, how: Comparison) -> bool:
    """Is this exception the one shown, under a traceback's heading or by itself?"""
    for lines in _without_remarks(shown):
        start = max((n + 1 for n, line in enumerate(lines) if _TRACEBACK.match(line)), default=0)
        # Under a heading it may start on any line, after the frames. By itself it must start on the first.
        end = min(len(lines), start + _LONGEST_MESSAGE if start else 1)
        for index in range(start, end):
            match = _RAISED.fullmatch("\n".join(lines[index:]).strip())
            if not match or match["type"] != error.type:
                continue
            shows_type_only = how.wildcards if match["cut"] else match["message"] is None
            if any_message or shows_type_only:
                return True
            messages = error.message, "\n".join([error.message, *error.notes])
            if any(agrees(match["message"] or "", message, how) for message in messages):
                return True
        if start and how.wildcards and "".join(lines[start:]).strip() == "...":
            return True
    return False


def remark_starts(shown: Sequence[str]) -> list[int]:
    """Where the author may have stopped showing output: for comments or, after a blank line, for prose."""
    tail = len(shown)
    while tail and shown[tail - 1].lstrip()[:1] in ("", "#"):
        tail -= 1
    prose = [index for index in range(1, tail) if not shown[index - 1] and PROSE.match(shown[index])]
    return [*prose, *range(tail, len(shown))]


def _without_remarks(shown: Sequence[str]) -> Iterator[Sequence[str]]:
    """All the lines, then those before each remark."""
    yield shown
    starts = [index for index in remark_starts(shown) if shown[index] or not index]
    for index in sorted({*starts[:_MOST_REMARKS], *starts[-_MOST_REMARKS:]}, reverse=True):
        yield shown[:index]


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


def _agrees_with_both(shown: Sequence[str], stdout: str, stderr: str, how: Comparison) -> bool:
    """A terminal mixes the two streams, and authors keep only the lines of stderr that matter."""
    if any(agrees("\n".join(shown), text, how) for text in (stderr + stdout, stdout + stderr)):
        return True
    if len(shown) > _LONGEST_MESSAGE:
        return False
    waiting = [line for line in stderr.split("\n")[-_MOST_PARTS:] if len(line) < _LONGEST_LINE]
    rest = []
    for line in shown:
        places = (n for n, said in enumerate(waiting) if line.strip(" .") and agrees(line, said, how))
        place = next(places, None)
        if place is None:
            rest.append(line)
        else:
            del waiting[: place + 1]
    return agrees("\n".join(rest), stdout, how)
