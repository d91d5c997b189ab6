"""Arranges blocks as the builder of `sphinx.ext.doctest` does: in groups, between set-up and clean-up."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from twindoc.document import Block, Kind
from twindoc.examples.model import Example
from twindoc.examples.script.directives import read_directives
from twindoc.examples.script.steps import SILENT, Manner
from twindoc.readers.python.trees import tree_or_empty
from twindoc.text.memos import memo

_DEFAULT_FLAGS = frozenset({"ELLIPSIS", "IGNORE_EXCEPTION_DETAIL", SILENT})
_STAGES = {"testsetup": -1, "testcleanup": 1}
_parsed_conf = memo(4)(tree_or_empty)


def in_groups(examples: Sequence[Example], scope: object) -> Iterator[Example]:
    """In the order in which they run. A block comes once for each group that it is in."""
    everywhere = [example for example in examples if "*" in _groups(example)]
    others = [example for example in examples if example not in everywhere]
    for group in dict.fromkeys(group for example in others for group in _groups(example)) or ["default"]:
        listed = [example for example in others if group in _groups(example)] + everywhere
        listed.sort(key=lambda example: _STAGES.get(_test(example).name, 0))
        for index, example in enumerate(listed):
            for each in _as_tests(example, listed[index + 1 :]):
                yield replace(each, session=(scope, group))


def _test(example: Example) -> Block:
    """Its directive, if that is one of Sphinx's tests. Otherwise one with no name and no options."""
    return example.node if example.node and example.node.kind is Kind.TEST else Block(Kind.CODE)


def _groups(example: Example) -> list[str]:
    named = " ".join(line.text for line in _test(example).argument)
    return [group.strip() for group in (named or "default").split(",")]


def _option(example: Example | None, name: str) -> str:
    return _test(example).options.get(name, "") if example else ""


def _as_tests(example: Example, following: Sequence[Example]) -> Iterator[Example]:
    directive = _test(example).name
    if not directive:
        yield example
    elif directive == "doctest":
        yield replace(example, manner=_manner(example, example))
    elif directive == "testcode":
        yield from _with_outputs(example, following)
    elif directive != "testoutput":
        manner = replace(_manner(example, None), mode="module", flags=frozenset())
        yield replace(example, manner=manner, is_setup=directive == "testsetup")


def _with_outputs(code: Example, following: Sequence[Example]) -> Iterator[Example]:
    """The last `testoutput` that is not skipped counts.

    Only the worker can evaluate `:skipif:`, so the code comes once with each output, under its conditions.
    """
    tests = (each for each in following if _test(each).name)
    outputs = takewhile(lambda each: _test(each).name == "testoutput", tests)
    later: list[str] = []  # the conditions that must hold for an earlier output to count
    for output in reversed([None, *outputs]):
        manner = _manner(code, output)
        shown = output.lines if output else []
        requires = (*manner.requires, *(f"unless:not ({condition})" for condition in later))
        manner = replace(manner, mode="module", output_lines=len(shown), requires=requires)
        yield replace(code, lines=[*code.lines, *shown], manner=manner)
        if not _option(output, "skipif"):
            return
        later.append(_option(output, "skipif"))


def _manner(code: Example, output: Example | None) -> Manner:
    conditions = dict.fromkeys(_option(each, "skipif") for each in (code, output))
    requires = [f"unless:{condition}" for condition in conditions if condition]
    requires += [f"python:{clause.strip()}" for clause in _option(code, "pyversion").split(",") if clause]
    directives = tuple(read_directives(f"# doctest: {_option(output, 'options')}"))
    return Manner(flags=_DEFAULT_FLAGS, directives=directives, requires=(*code.manner.requires, *requires))


def configured(example: Example, conf: str) -> Example:
    """A `conf.py` is read, never run. If it is broken, the build says so."""
    manner = example.manner
    for statement in _parsed_conf(conf).body:
        match statement:
            case ast.Assign([ast.Name("doctest_global_setup")], ast.Constant(str(code))):
                manner = replace(manner, setup=code)
            case ast.Assign([ast.Name("doctest_default_flags")], flags) if SILENT in manner.flags:
                names = re.findall(r"\b[A-Z_]+\b", ast.unparse(flags))
                manner = replace(manner, flags=frozenset({SILENT, *names}))
    return replace(example, manner=manner)
