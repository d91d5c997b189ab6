"""Runs a legend's code, in the worker's temporary folder, and tells what its last call did to which cells."""

from __future__ import annotations

import ast
import math
import traceback
from typing import Any

from ..adapters import adapter_for
from .cells import Cells, indices
from .last_call import FILE, LastCall, seed_all
from .tracing import Cell, trace

MAX_AXES = 4
MAX_LENGTH = 32
MAX_CELLS = 256
MAX_TENSORS = 12
_LARGE = 100  # a label has more digits from here up, so that it needs no exponent


class Refusal(Exception):
    """The arguments are a reason, which the extension puts into words, and its details."""


def draw(code: str) -> dict[str, Any]:
    """The figure's facts; or `error`, with the `line` of the code that is at fault."""
    last_line = code.count("\n") + 1
    try:
        *setup, last = ast.parse(code, FILE).body or [ast.Pass(lineno=1)]
        last_line = last.lineno
        if not (isinstance(last, (ast.Expr, ast.Assign)) and isinstance(last.value, ast.Call)):
            raise Refusal("no-call")
        scope: dict[str, Any] = {"__name__": "__main__"}
        for number, statement in enumerate(setup, 1):
            seed_all(number)  # before each, for the one before may have imported a library
            exec(compile(ast.Module([statement], []), FILE, "exec"), scope)
        targets = last.targets[:1] if isinstance(last, ast.Assign) else []
        return _facts(LastCall(last.value, scope), targets)
    except Refusal as refusal:
        return {"error": refusal.args, "line": last_line}
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in frames if frame.filename == FILE), last_line)
        said = str(error)
        if isinstance(error, SyntaxError) and error.filename == FILE:
            line, said = error.lineno, error.msg
        return {"error": ("raised", f"{type(error).__name__}: {said}"), "line": line}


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


def _facts(call: LastCall, targets: list[ast.expr]) -> dict[str, Any]:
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
    traced = trace(inputs, outputs, lambda tensors: [Cells(result) for result in call(tensors)])
    return {
        "call": call.text,
        "inputs": [_panel(call.inputs[n][0], cells, n, {}) for n, cells in enumerate(inputs)],
        "outputs": [_panel(names[n], cells, n, traced) for n, cells in enumerate(outputs)],
    }


def _panel(name: str, cells: Cells, number: int, sources: dict[Cell, list[Cell]]) -> dict[str, Any]:
    labels = {index: _label(value) for index, value in cells.values.items()}
    return {
        "name": name,
        "shape": cells.shape,
        "sparse_axes": cells.sparse_axes,
        "cells": [[labels.get(index), sources.get((number, index), [])] for index in indices(cells.shape)],
    }


def _label(value: Any) -> str:
    if not isinstance(value, (float, complex)):
        return str(value)
    digits = 3 if abs(value) < _LARGE else 5
    return f"{value + 0:.{digits}g}"  # adding 0 drops the sign of -0.0
