"""Which of the lines under a statement are its output, and what they should become."""

import re
from collections.abc import Sequence

from twindoc.examples.compare.normalising import COLOUR, comments
from twindoc.examples.compare.output import PROSE, remark_starts, shows_exception
from twindoc.examples.compare.tokens import Comparison, agrees
from twindoc.examples.model import Failure
from twindoc.examples.script.steps import Step
from twindoc.project.messages import Text, TwindocError

CANNOT_HOLD = Text("the output cannot be written there as it is", "这段输出无法原样写入该处")
_MAY_BE_PROSE = Text("a line under it may be prose, not output", "其下有一行可能是正文而不是输出")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\x85\u2028\u2029\ufffd]")
_WORD = re.compile(r"[A-Za-z]{2,}|[^\x00-\x7f]")


def printed_by(failure: Failure) -> tuple[Step, str]:
    step, output = failure.step, failure.output
    if step is None or output is None or shows_exception([*step.shown, *output.split("\n")]):
        raise TwindocError(Text("exceptions and crashes are never recorded", "异常和崩溃不会记为预期输出"))
    return step, output


def rewrite(step: Step, output: str, how: Comparison) -> tuple[int, list[str]]:
    """How many of the lines under the step are replaced, and by what."""
    output = COLOUR.sub("", output).expandtabs().rstrip()
    if _UNWRITABLE.search(output):
        raise TwindocError(CANNOT_HOLD)
    printed = [line.rstrip() for line in output.split("\n")] if output else []
    if not how.remarks:  # the block holds nothing else
        return len(step.shown), printed
    old = step.shown[: _count_output(step.shown, printed)]
    new = printed if "" in old[1:] or step.mode != "prompt" else [line or "<BLANKLINE>" for line in printed]
    notes = [[] if comments(output) else comments(line) for line in old]
    if len(new) != len(old):
        whole_lines = [line for line in old if line.lstrip().startswith("#") and "#" not in output]
        return len(old), [*new, *whole_lines, *(note[0].strip() for note in notes if note)]
    kept = [
        was if agrees(was, now, how) else now + "".join(note)
        for was, now, note in zip(old, new, notes, strict=True)
    ]
    return len(old), kept


def _count_output(shown: Sequence[str], printed: list[str]) -> int:
    """After a blank line, text is output only inside brackets or if its words were printed."""
    words = set(_WORD.findall("\n".join(printed)))
    remarks = set(remark_starts(shown))
    count, depth, is_apart = 0, 0, False
    for index, line in enumerate(shown):
        is_apart |= not line and depth <= 0
        if not line:
            continue
        own = set(_WORD.findall(line))
        is_comment = line.lstrip().startswith("#")
        unprinted = own - words
        is_foreign = bool(unprinted) if is_apart else len(unprinted) > len(own & words)
        if index in remarks and (is_comment or is_foreign):
            if not is_comment and printed.count("") > shown[:count].count(""):  # it may be stale output
                raise TwindocError(_MAY_BE_PROSE)
            break
        reads_as_prose = depth <= 0 and (index > 0 or not printed) and PROSE.match(line)
        if is_foreign and not is_comment and (is_apart or reads_as_prose):
            raise TwindocError(_MAY_BE_PROSE)
        count = index + 1
        depth += sum(map(line.count, "([")) - sum(map(line.count, ")]"))
    return count
