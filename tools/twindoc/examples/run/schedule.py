"""Decides which examples run together, and gathers their results."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from twindoc.examples.model import LEFT, Example, Result
from twindoc.examples.options import Options
from twindoc.examples.run.pool import Pool
from twindoc.examples.run.requests import Job
from twindoc.examples.run.verdicts import judge, skipped_whole
from twindoc.project.messages import Text

_WEIGHTS = {"skip": 0, "pass": 1, "fail": 2}


def run_examples(examples: Sequence[Example], pool: Pool) -> Iterator[Result]:
    """One result for each block, as soon as it is known. If it runs in several ways, the worst counts."""
    expected = Counter(example.key for example in examples)
    results: dict[object, list[Result]] = defaultdict(list)
    for result in _run(examples, pool):
        assert result.example
        key = result.example.key
        results[key].append(result)
        if len(results[key]) == expected[key]:
            yield max(results.pop(key), key=lambda each: _WEIGHTS[each.verdict])


def _run(examples: Sequence[Example], pool: Pool) -> Iterator[Result]:
    groups: dict[object, list[Example]] = defaultdict(list)
    for example in examples:
        groups[example.name, example.session or example].append(under_settings(example, pool.options))
    jobs = []
    for group in groups.values():
        skipped = list(filter(None, map(skipped_whole, group)))
        if len(skipped) == len(group):
            yield from skipped
        else:
            jobs.append(Job(group, pool.options))
    for job, record in pool.run(jobs):
        yield from judge(job, record)


def under_settings(example: Example, options: Options) -> Example:
    for pattern, reason in options.skip.items():
        if any(fnmatchcase(name, pattern) for name in (example.name, f"{example.name}:{example.block}")):
            return replace(example, skip=Text(reason, reason), may_be_fragment=False)
    if example.skip or not example.may_be_fragment or options.plain_blocks == "complete":
        return example
    return replace(example, skip=LEFT if options.plain_blocks == "none" else None, may_be_fragment=False)
