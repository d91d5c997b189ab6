"""Work that docutils and Sphinx repeat for every page, done once. The pages come out just the same.

These replace parts of both, so they are for a process that does nothing but build.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from docutils import nodes, utils
from docutils.parsers.rst import states
from sphinx.builders import html
from sphinx.util import docutils as sphinx_docutils

from twindoc.readers.rst.machines import StatesOnDemand


def take_shortcuts() -> None:
    machines: list[Any] = [states.RSTStateMachine, states.NestedStateMachine]
    for machine in machines:
        machine.add_states = _add_states_on_demand
    for name in ("_fast_findall", "_superfast_findall"):
        setattr(nodes.Node, name, _descendants)
    vars(html)["_file_checksum"] = cache(vars(html)["_file_checksum"])  # it resolves every script's path
    vars(utils)["get_stylesheet_list"] = lambda _settings: []  # docutils' own, which Sphinx does not link
    if make_settings := vars(sphinx_docutils).get("_get_settings"):  # since Sphinx 9
        vars(sphinx_docutils)["_get_settings"] = _reusing(make_settings)


def _add_states_on_demand(machine: Any, classes: Any) -> None:
    machine.states = StatesOnDemand(machine, classes)


def _descendants(root: nodes.Node, kind: type = object) -> Iterator[nodes.Node]:
    """Each page is searched a hundred times, and docutils makes a generator for every node."""
    levels = [iter([root])]
    while levels:
        for node in levels[-1]:
            if isinstance(node, kind):
                yield node
            if node.children:
                levels.append(iter(node.children))
                break
        else:
            levels.pop()


def _reusing(make_settings: Callable[..., Any]) -> Callable[..., Any]:
    """Making a page's settings builds a whole command-line parser."""
    last: dict[str, Any] = {}

    def settings_for(*components: object, **options: Any) -> Any:
        request = [each if isinstance(each, type) else type(each) for each in components], options
        if last.get("request") != request:
            last.update(request=request, settings=make_settings(*components, **options))
        settings = copy.copy(last["settings"])
        settings.record_dependencies = utils.DependencyList()
        return settings

    return settings_for
