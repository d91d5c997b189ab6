"""Records an example's calls of one API, and repeats them with other dtypes."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, Union

from . import adapters
from .resolve import resolve

_HOOK = "__twindoc_callee__"
_MOST_CALLS = 8

Key = Union[int, str]  # noqa: UP007 - evaluated, and by Python 3.9 too
Arguments = dict[Key, Any]


class Call(NamedTuple):
    function: Any
    names: list[str]  # of the parameters that may be given by position
    arguments: Arguments  # by position or by keyword

    def repeat(self, arguments: Arguments) -> None:
        positional = [value for key, value in arguments.items() if isinstance(key, int)]
        self.function(*positional, **{key: value for key, value in arguments.items() if isinstance(key, str)})


class CallRecorder(ast.NodeTransformer):
    """Rewrites `f(x)` as `hook(f)(x)`, which finds the API under any alias and in compiled code alike."""

    def __init__(self, claims: dict[str, Any]) -> None:
        self._claims = claims
        self._target = resolve(claims["name"])[0]
        self._calls: list[Call] = []

    def install(self, namespace: dict[str, Any]) -> None:
        namespace[_HOOK] = self._callee

    def rewrite(self, tree: ast.Module) -> ast.Module:
        return ast.fix_missing_locations(self.visit(tree))  # type: ignore[no-any-return]

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        node.func = ast.Call(ast.Name(_HOOK, ast.Load()), [node.func], [])
        return node

    def _callee(self, function: Any) -> Any:
        is_method = inspect.ismethod(function) and function.__func__ is self._target
        if not (function is self._target or is_method) or len(self._calls) >= _MOST_CALLS:
            return function

        def record(*positional: Any, **named: Any) -> Any:
            callee = function
            if is_method:  # so that `x.abs()` is repeated as `abs(x)`
                callee, positional = self._target, (function.__self__, *positional)
            given: Arguments = {**dict(enumerate(positional)), **named}  # type: ignore[dict-item]
            with suppress(Exception):
                self._calls.append(Call(callee, self._names(callee), _recast(given, {})))
            return function(*positional, **named)

        return record

    def _names(self, function: Any) -> list[str]:
        with suppress(TypeError, ValueError):
            listed = inspect.signature(function).parameters.values()
            if names := [each.name for each in listed if each.kind < each.VAR_POSITIONAL]:
                return names
        return list(self._claims["parameters"])  # compiled code: go by the page

    def trials(self) -> Iterator[dict[str, Any]]:
        """For each claim: whether some repeat ran, and the errors of those that did not."""
        calls = [call for call in self._calls if not _error(call, _recast(call.arguments, {}))]
        for parameter, dtype in self._claims["dtypes"]:
            errors = []
            with suppress(Exception):  # a cast that fails says nothing of the API
                for error in (
                    _error(call, each) for call in calls for each in _variants(call, parameter, dtype)
                ):
                    errors.append(error)
                    if not error:
                        break
            yield {"ran": "" in errors, "errors": [error for error in errors if error]}


def _variants(call: Call, parameter: str, dtype: str) -> Iterator[Arguments]:
    """The parameter together with those that may have to match it, alone, in pairs, and with all."""
    position = call.names.index(parameter) if parameter in call.names else -1
    key: Key = position if position in call.arguments else parameter
    tensors = {each: dtypes for each, value in call.arguments.items() if (dtypes := set(_dtypes(value)))}
    if key in tensors:
        alike = [each for each in tensors if tensors[each] & tensors[key]]
        groups = [alike, [key], *([key, other] for other in tensors), tensors]
        for group in dict.fromkeys(map(frozenset, groups)):
            yield _recast(call.arguments, dict.fromkeys(group, dtype))
    elif parameter == "dtype":
        # A call with no tensor, such as `zeros`, does not show whose dtype it wants.
        owners = [each for each in map(adapters.adapter_for, call.arguments.values()) if each]
        for adapter in owners[:1] or adapters.loaded():
            for spelling in adapter.dtype_arguments(dtype):
                yield {**_recast(call.arguments, {}), key: spelling}
                yield {**_recast(call.arguments, dict.fromkeys(tensors, dtype)), key: spelling}


def _error(call: Call, arguments: Arguments) -> str:
    try:
        call.repeat(arguments)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return ""


def _dtypes(value: Any) -> Iterator[str]:
    if adapter := adapters.adapter_for(value):
        yield adapter.dtype(value)
    elif type(value) in (list, tuple):
        for item in value:
            yield from _dtypes(item)


def _recast(arguments: Arguments, dtypes: dict[Key, str]) -> Arguments:
    """A copy of the arguments, each tensor in the dtype given for it, else in its own."""
    return {key: _copy(value, dtypes.get(key)) for key, value in arguments.items()}


def _copy(value: Any, dtype: str | None) -> Any:
    if adapter := adapters.adapter_for(value):
        copy = adapter.cast(value, dtype or adapter.dtype(value))
        if dtype and adapter.dtype(copy) != dtype:  # to PaddlePaddle, uint16 means bfloat16
            raise TypeError(dtype)
        return copy
    return type(value)(_copy(item, dtype) for item in value) if type(value) in (list, tuple) else value
