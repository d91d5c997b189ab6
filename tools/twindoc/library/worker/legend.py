"""Runs a legend's code and tells what its last call did to which cells."""

from __future__ import annotations

import ast
import inspect
import math
import os
import random
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .adapters import adapter_for, loaded
from .legend_cells import Cells, indices
from .legend_trace import trace

MAX_AXES = 4
MAX_LENGTH = 32
MAX_CELLS = 256
MAX_TENSORS = 12
SECONDS = 60

_FILE = "<legend>"


class Refusal(Exception):
    """The arguments are a reason, which the extension puts into words, and its details."""


class TooSlow(BaseException):
    """Not an Exception, which the code or the tracing might swallow."""


def draw(code: str) -> dict[str, Any]:
    """The figure's facts; or `error`, with the `line` of the code that is at fault."""
    last_line = code.count("\n") + 1
    try:
        *setup, last = ast.parse(code, _FILE).body or [ast.Pass(lineno=1)]
        last_line = last.lineno
        if not (isinstance(last, (ast.Expr, ast.Assign)) and isinstance(last.value, ast.Call)):
            raise Refusal("no-call")
        with _apart():
            scope: dict[str, Any] = {"__name__": "__main__"}
            for number, statement in enumerate(setup, 1):
                _seed(number)  # before each, for the one before may have imported a library
                exec(compile(ast.Module([statement], []), _FILE, "exec"), scope)
            targets = last.targets[:1] if isinstance(last, ast.Assign) else []
            return _facts(_Call(last.value, scope), targets)
    except Refusal as refusal:
        return {"error": refusal.args, "line": last_line}
    except BaseException as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _FILE
        ]
        said = str(error)
        if isinstance(error, SyntaxError) and error.filename == _FILE:
            lines, said = [error.lineno], error.msg
        cause = (
            ("slow", SECONDS) if isinstance(error, TooSlow) else ("raised", f"{type(error).__name__}: {said}")
        )
        return {"error": cause, "line": next(iter(lines), last_line)}


@contextmanager
def _apart() -> Iterator[None]:
    """In a folder of its own, and for a limited time."""

    def stop(*_: object) -> None:
        raise TooSlow

    alarm: Callable[[int], object] = getattr(signal, "alarm", lambda _: None)
    if hasattr(signal, "SIGALRM"):
        signal.signal(signal.SIGALRM, stop)
    home = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        alarm(SECONDS)
        try:
            yield
        finally:
            alarm(0)
            os.chdir(home)


def _seed(seed: int = 0) -> None:
    """The same figure at every build, and the same draw at every experiment."""
    random.seed(seed)
    for adapter in loaded():
        if adapter.name == "torch":
            adapter.library.default_generator.manual_seed(seed)
        elif adapter.name == "paddle":
            adapter.library.seed(seed)
        else:
            adapter.library.random.seed(seed)


class _Call:
    """The last call, with its arguments worked out, ready to be made with other tensors."""

    def __init__(self, node: ast.Call, scope: dict[str, Any]) -> None:
        def value(expression: ast.expr) -> Any:
            return eval(compile(ast.fix_missing_locations(ast.Expression(expression)), _FILE, "eval"), scope)

        self.inputs: list[tuple[str, Any]] = []
        self._scope = scope
        self._method = node.func.attr if isinstance(node.func, ast.Attribute) else ""
        self._owner = value(node.func.value if isinstance(node.func, ast.Attribute) else node.func)
        function = self._function(self._owner)
        gather = ast.parse("lambda *args, **kwargs: (args, kwargs)", mode="eval").body
        self._args, self._kwargs = value(ast.copy_location(ast.Call(gather, node.args, node.keywords), node))

        written = ast.unparse(node.func)
        if adapter_for(self._owner):
            written = f"{self._spell(self._owner, 'input')}.{self._method}"
        elif not inspect.isroutine(function):
            layer = repr(function)  # says how it was set up, which its variable does not
            written = (
                layer if layer.endswith(")") and "\n" not in layer and " at 0x" not in layer else written
            )
        names = _parameter_names(function, len(self._args))
        spelled = []
        by_position = True
        for name, argument in zip(names, self._args):  # noqa: B905 - Python 3.9
            text = self._spell(argument, name or "input")
            by_position = by_position and bool(_tensors(argument))
            spelled.append(text if by_position or not all(names) else f"{name}={text}")
        spelled += [f"{name}={self._spell(argument, name)}" for name, argument in self._kwargs.items()]
        self.text = f"{written}({', '.join(spelled)})"

    def _function(self, owner: Any) -> Any:
        return getattr(owner, self._method) if self._method else owner

    def _spell(self, value: Any, hint: str) -> str:
        """Also names the tensors in it: by their variables, or else by their parameter."""
        if adapter_for(value) and not _is_number(value):
            if not any(value is tensor for _, tensor in self.inputs):
                variables = (name for name, each in self._scope.items() if each is value)
                self.inputs.append((next(variables, hint), value))
            return next(name for name, tensor in self.inputs if tensor is value)
        if type(value) in (list, tuple) and _tensors(value):
            return f"[{', '.join(self._spell(item, f'{hint}[{n}]') for n, item in enumerate(value))}]"
        text = repr(value.item() if _is_number(value) else value)
        return getattr(value, "__name__", "...") if " at 0x" in text else text

    def __call__(self, tensors: list[Any]) -> list[Any]:
        others = {id(tensor): other for (_, tensor), other in zip(self.inputs, tensors)}  # noqa: B905

        def swapped(value: Any) -> Any:
            return (
                type(value)(map(swapped, value))
                if type(value) in (list, tuple)
                else others.get(id(value), value)
            )

        _seed()
        keywords = {name: swapped(value) for name, value in self._kwargs.items()}
        result = self._function(swapped(self._owner))(*swapped(self._args), **keywords)
        return _tensors(result, numbers=True)


def _is_number(value: Any) -> bool:
    """NumPy's scalars are tensors as results, but settings as arguments."""
    return "numpy" in sys.modules and isinstance(value, sys.modules["numpy"].generic)


def _tensors(value: Any, numbers: bool = False) -> list[Any]:
    if isinstance(value, (list, tuple)):
        return [tensor for item in value for tensor in _tensors(item, numbers)]
    return [value] if adapter_for(value) and (numbers or not _is_number(value)) else []


def _parameter_names(function: Any, count: int) -> list[str]:
    """Of the first arguments; empty for one that cannot be passed by name."""
    names = []
    with suppress(TypeError, ValueError):
        for parameter in inspect.signature(getattr(function, "forward", function)).parameters.values():
            names.append(parameter.name if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else "")
            if parameter.kind is parameter.VAR_POSITIONAL:
                break
    return (names + [""] * count)[:count]


def _drawable(name: str, tensor: Any) -> Cells:
    adapter = adapter_for(tensor)
    assert adapter
    shape = adapter.shape(tensor)
    if len(shape) > MAX_AXES:
        raise Refusal("axes", name, shape, MAX_AXES)
    if math.prod(shape) > MAX_CELLS or max(shape, default=0) > MAX_LENGTH:
        raise Refusal("cells", name, shape, MAX_CELLS, MAX_LENGTH)
    return Cells(tensor)


def _output_names(targets: list[ast.expr], count: int) -> list[str]:
    written = [ast.unparse(each) for target in targets for each in getattr(target, "elts", [target])]
    if len(written) == count:
        return written
    name = written[0] if len(written) == 1 else "out"
    return [name] if count == 1 else [f"{name}[{number}]" for number in range(count)]


def _facts(call: _Call, targets: list[ast.expr]) -> dict[str, Any]:
    if not call.inputs:
        raise Refusal("no-input")
    inputs = [_drawable(name, tensor) for name, tensor in call.inputs]
    results = call([tensor.copy() for tensor in inputs])
    if not results:
        raise Refusal("no-output")
    if len(inputs) + len(results) > MAX_TENSORS:
        raise Refusal("tensors", len(inputs) + len(results), MAX_TENSORS)
    names = _output_names(targets, len(results))
    outputs = [_drawable(names[number], result) for number, result in enumerate(results)]
    sources = trace(inputs, outputs, lambda tensors: [Cells(result) for result in call(tensors)])
    return {
        "call": call.text,
        "inputs": [_panel(call.inputs[n][0], cells, lambda _: []) for n, cells in enumerate(inputs)],
        "outputs": [
            _panel(names[n], cells, lambda index, n=n: sources.get((n, index), []))  # type: ignore[misc]
            for n, cells in enumerate(outputs)
        ],
    }


def _panel(name: str, cells: Cells, sources: Callable[[tuple[int, ...]], object]) -> dict[str, Any]:
    return {
        "name": name,
        "shape": cells.shape,
        "sparse_axes": cells.sparse_axes,
        "cells": [
            [_label(cells.values[index]) if index in cells.values else None, sources(index)]
            for index in indices(cells.shape)
        ],
    }


def _label(value: Any) -> str:
    if isinstance(value, (float, complex)):
        return f"{value + 0:.{3 if abs(value) < 100 else 5}g}"
    return str(value)
