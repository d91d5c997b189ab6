"""Arranges blocks as the builder of `sphinx.ext.doctest` does: in groups, between set-up and clean-up."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from twindoc.document import Block, Kind
from twindoc.examples.model import Example
from twindoc.examples.script.directives import read_directives
from twindoc.examples.script.steps import SILENT, Manner
from twindoc.project.messages import TwindocError
from twindoc.readers.python.strings import parse_python
from twindoc.workspace.workspace import Workspace

_DEFAULT_FLAGS = frozenset({"ELLIPSIS", "IGNORE_EXCEPTION_DETAIL"})
_STAGES = {"testsetup": -1, "testcleanup": 1}


class Member(NamedTuple):
    example: Example
    block: Block | None

    @property
    def directive(self) -> str:
        """Empty for a block that is not one of Sphinx's tests."""
        return self.block.name if self.block and self.block.kind is Kind.TEST else ""

    def option(self, name: str) -> str:
        return self.block.options.get(name, "") if self.block and self.directive else ""

    @property
    def groups(self) -> list[str]:
        named = " ".join(line.text for line in self.block.argument) if self.block and self.directive else ""
        return [group.strip() for group in (named or "default").split(",")]


def in_groups(members: Sequence[Member], scope: object) -> Iterator[Example]:
    """In the order in which they run. A block comes once for each group that it is in."""
    everywhere = [member for member in members if "*" in member.groups]
    others = [member for member in members if "*" not in member.groups]
    for group in dict.fromkeys(group for member in others for group in member.groups) or ["default"]:
        listed = [member for member in others if group in member.groups] + everywhere
        listed.sort(key=lambda member: _STAGES.get(member.directive, 0))
        for index, member in enumerate(listed):
            for example in _as_tests(member, listed[index + 1 :]):
                yield replace(example, session=(scope, group))


def _as_tests(member: Member, following: Sequence[Member]) -> Iterator[Example]:
    example, directive = member.example, member.directive
    if not directive:
        yield example
    elif directive == "doctest":
        yield replace(example, manner=_manner(member, member))
    elif directive == "testcode":
        yield from _with_outputs(member, following)
    elif directive != "testoutput":
        manner = replace(_manner(member, None), mode="module", flags=frozenset())
        yield replace(example, manner=manner, is_setup=directive == "testsetup")


def _with_outputs(code: Member, following: Sequence[Member]) -> Iterator[Example]:
    """The last `testoutput` that is not skipped counts.

    Only the worker can evaluate `:skipif:`, so the code comes once with each output, under its conditions.
    """
    outputs: list[Member | None] = [None]
    for member in following:
        if member.directive == "testoutput":
            outputs.append(member)
        elif member.directive:
            break
    later: list[str] = []  # the conditions that must hold for an earlier output to count
    for output in reversed(outputs):
        manner = _manner(code, output)
        shown = output.example.lines if output else []
        requires = (*manner.requires, *(f"unless:not ({condition})" for condition in later))
        manner = replace(manner, mode="module", output_lines=len(shown), requires=requires)
        yield replace(code.example, lines=[*code.example.lines, *shown], manner=manner)
        if not (output and output.option("skipif")):
            return
        later.append(output.option("skipif"))


def _manner(code: Member, output: Member | None) -> Manner:
    conditions = dict.fromkeys(member.option("skipif") for member in (code, output) if member)
    requires = [f"unless:{condition}" for condition in conditions if condition]
    requires += [f"python:{clause.strip()}" for clause in code.option("pyversion").split(",") if clause]
    options = read_directives(f"# doctest: {output.option('options')}") if output else []
    return replace(
        code.example.manner,
        flags=_DEFAULT_FLAGS | {SILENT},
        directives=tuple(options),
        requires=(*code.example.manner.requires, *requires),
    )


class Configuration(NamedTuple):
    """What a `conf.py` says of doctests. It is read, never run."""

    setup: str = ""
    flags: frozenset[str] = _DEFAULT_FLAGS

    @classmethod
    def read(cls, workspace: Workspace, path: Path) -> Configuration:
        configuration = cls()
        try:
            statements = parse_python(workspace.source(path)).body
        except TwindocError:  # the build reports it
            return configuration
        for statement in statements:
            match statement:
                case ast.Assign([ast.Name("doctest_global_setup")], ast.Constant(str(code))):
                    configuration = configuration._replace(setup=code)
                case ast.Assign([ast.Name("doctest_default_flags")], flags):
                    names = re.findall(r"\b[A-Z_]+\b", ast.unparse(flags))
                    configuration = configuration._replace(flags=frozenset(names))
        return configuration

    def applied_to(self, example: Example) -> Example:
        flags = example.manner.flags
        if SILENT in flags:
            flags = self.flags | {SILENT}
        return replace(example, manner=replace(example.manner, flags=flags, setup=self.setup))
