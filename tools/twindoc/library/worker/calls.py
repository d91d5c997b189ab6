"""Records an example's calls of one API, and repeats them with other dtypes."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from . import adapters
from .resolve import resolve

_HOOK = "__twindoc_callee__"
_MOST_CALLS = 8


class Call(NamedTuple):
    function: Any
    names: list[str]  # of the parameters that may be given by position
    arguments: dict[int | str, Any]  # by position or by keyword

    def repeat(self, arguments: dict[int | str, Any]) -> None:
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
            given: dict[int | str, Any] = {**dict(enumerate(positional)), **named}  # type: ignore[dict-item]
            with suppress(Exception):
                self._calls.append(Call(callee, self._names(callee), _recast(given, _keep)))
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
        calls = [call for call in self._calls if not _error(call, lambda: _recast(call.arguments, _keep))]  # noqa: B023
        for parameter, dtype in self._claims["dtypes"]:
            errors: list[str] = []
            for call in calls:
                for variant in _variants(call, parameter, dtype):
                    if not errors or errors[-1]:
                        errors.append(_error(call, variant))
            yield {"ran": "" in errors, "errors": [error for error in errors if error]}


def _keep(_key: int | str, _dtype: str) -> None:
    return None


def _variants(call: Call, parameter: str, dtype: str) -> Iterator[Callable[[], dict[int | str, Any]]]:
    """The parameter together with those that may have to match it, then alone."""
    position = call.names.index(parameter) if parameter in call.names else -1
    key = position if position in call.arguments else parameter
    if parameter == "dtype" and not any(_dtypes(call.arguments.get(key))):
        # A call with no tensor, such as `zeros`, does not show whose dtype it wants.
        owners = [each for each in map(adapters.adapter_for, call.arguments.values()) if each]
        for adapter in owners[:1] or adapters.loaded():
            yield lambda: {**_recast(call.arguments, _keep), key: adapter.dtype_named(dtype)}  # noqa: B023
        return
    if not (own := set(_dtypes(call.arguments.get(key)))):
        return
    yield lambda: _recast(call.arguments, lambda _, old: dtype if old in own else None)
    yield lambda: _recast(call.arguments, lambda each, _: dtype if each == key else None)
    for other in call.arguments:
        if other != key and any(_dtypes(call.arguments[other])):
            yield lambda: _recast(call.arguments, lambda each, _: dtype if each in (key, other) else None)  # noqa: B023
    yield lambda: _recast(call.arguments, lambda *_: dtype)


def _error(call: Call, arguments: Callable[[], dict[int | str, Any]]) -> str:
    try:
        ready = arguments()
    except Exception:
        return "?"  # the cast failed, which says nothing of the API
    try:
        call.repeat(ready)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return ""


def _dtypes(value: Any) -> Iterator[str]:
    if adapter := adapters.adapter_for(value):
        yield adapter.dtype(value)
    elif type(value) in (list, tuple):
        for item in value:
            yield from _dtypes(item)


def _recast(
    arguments: dict[int | str, Any], choose: Callable[[int | str, str], str | None]
) -> dict[int | str, Any]:
    """A copy of the arguments, each tensor in the dtype chosen for it, else in its own."""

    def copy(key: int | str, value: Any) -> Any:
        if adapter := adapters.adapter_for(value):
            return adapter.cast(value, choose(key, adapter.dtype(value)) or adapter.dtype(value))
        return type(value)(copy(key, item) for item in value) if type(value) in (list, tuple) else value

    return {key: copy(key, value) for key, value in arguments.items()}
