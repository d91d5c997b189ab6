"""What the baseline knows a result's faults by: what they say, and not where they stand."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence

from twindoc.examples.model import Failure, Result
from twindoc.project.messages import Text


def with_faults(results: Sequence[Result]) -> Iterator[tuple[Result, dict[str, Failure | Text]]]:
    """Each with its failures and warnings, by subject.

    Equal faults are numbered, so that accepting one does not accept the next.
    """
    seen: Counter[str] = Counter()
    for result in results:
        faults: dict[str, Failure | Text] = {}
        for cause in result.failures + result.warnings:
            subject = f"{result.kind} {_name(result, cause)}"
            seen[subject] += 1
            number = f" ({seen[subject]})" if seen[subject] > 1 else ""
            faults[subject + number] = cause
        yield result, faults


def _name(result: Result, cause: Failure | Text) -> str:
    """An example's number is left out, for it changes when another is put before it."""
    if result.kind == "claim":
        return result.title
    text = cause.en if isinstance(cause, Text) else _statement(result, cause)
    return f"{result.name} {zlib.crc32(''.join(text.split()).encode(errors='replace')):08x}"


def _statement(result: Result, failure: Failure) -> str:
    example, step = result.example, failure.step
    if not example or not step:
        return example.text if example else result.block
    if failure.raised and step.mode != "prompt":  # of a whole block, the line that raised
        indices = range(step.first, step.end)
        return "".join(example.lines[n].text for n in indices if example.line_number(n) == failure.line)
    return "".join([step.code, *step.shown])
