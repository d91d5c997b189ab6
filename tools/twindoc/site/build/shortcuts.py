"""Work that docutils and Sphinx repeat for every page, done once. The pages come out just the same.

These replace parts of both, so they are for a process that does nothing but build.
"""

from __future__ import annotations

import copy
from collections.abc import Callable
from functools import cache
from typing import Any

from docutils.parsers.rst import states
from docutils.utils import DependencyList
from sphinx.builders import html
from sphinx.util import docutils as sphinx_docutils

from twindoc.readers.rst.machines import StatesOnDemand


def take_shortcuts() -> None:
    machines: list[Any] = [states.RSTStateMachine, states.NestedStateMachine]
    for machine in machines:
        machine.add_states = _add_states_on_demand
    vars(html)["_file_checksum"] = cache(vars(html)["_file_checksum"])  # it resolves every script's path
    if make_settings := vars(sphinx_docutils).get("_get_settings"):  # since Sphinx 9
        vars(sphinx_docutils)["_get_settings"] = _reusing(make_settings)


def _add_states_on_demand(machine: Any, classes: Any) -> None:
    machine.states = StatesOnDemand(machine, classes)


def _reusing(make_settings: Callable[..., Any]) -> Callable[..., Any]:
    """Making a page's settings builds a whole command-line parser."""
    last: dict[str, Any] = {}

    def settings_for(*components: object, **options: Any) -> Any:
        request = [each if isinstance(each, type) else type(each) for each in components], options
        if last.get("request") != request:
            last.update(request=request, settings=make_settings(*components, **options))
        settings = copy.copy(last["settings"])
        settings.record_dependencies = DependencyList()
        return settings

    return settings_for
