"""Decides which examples run together, and gathers their results."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase

from twindoc.examples.model import Example, Result
from twindoc.examples.options import Options
from twindoc.examples.run.pool import Pool
from twindoc.examples.run.requests import Job
from twindoc.examples.run.verdicts import judge, skipped_whole
from twindoc.project.messages import Text


def run_examples(examples: Iterable[Example], pool: Pool, options: Options, at_once: int) -> Iterator[Result]:
    """One result for each example, as soon as it is known. Under several names, an example runs once."""
    names: dict[object, list[Example]] = defaultdict(list)
    for example in examples:
        if result := skipped_by_settings(example, options) or (
            not example.session and skipped_whole(example)
        ):
            yield result
        else:
            names[example.identity].append(example)
    groups: dict[object, list[Example]] = defaultdict(list)
    for example, *_ in names.values():
        groups[example.session or example].append(example)
    for job, record in pool.run([Job(group, options) for group in groups.values()], at_once):
        for example, result in zip(job.examples, judge(job, record), strict=True):
            for alias in names[example.identity]:
                yield replace(result, name=alias.name, block=alias.block)


def skipped_by_settings(example: Example, options: Options) -> Result | None:
    for pattern, reason in options.skip.items():
        if any(fnmatchcase(name, pattern) for name in (example.name, f"{example.name}:{example.block}")):
            return Result.of(example, "skip", Text(reason, reason))
    return None
