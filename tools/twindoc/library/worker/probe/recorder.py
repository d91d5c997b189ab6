"""Records an example's calls of one API, and of the layers that it makes."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .. import evidence
from ..describe.definitions import parameters_of
from ..resolve import resolve
from .objects import PLAIN, KeptObjects
from .repeater import CallRepeater, RecordedCall

_HOOK = "__twindoc_callee__"
_MOST_CALLS = 8  # of one example; a loop would repeat much the same call


class CallRecorder(ast.NodeTransformer):
    """Rewrites `f(x)` as `hook(f, ...)(x)`, which finds the API under any alias, and in compiled code."""

    def __init__(self, claims: dict[str, Any], namespace: dict[str, Any]) -> None:
        self._claims = claims
        evidence.listen()
        self._target = resolve(claims["name"])[0]
        self._objects = KeptObjects()
        self._calls: list[RecordedCall] = []
        self._layers: list[tuple[Any, RecordedCall]] = []  # with the calls that made them
        self._statements: list[str] = []
        namespace[_HOOK] = self._callee

    def rewrite(self, tree: ast.Module) -> ast.Module:
        self._statements.append(ast.unparse(tree))
        return ast.fix_missing_locations(self.visit(tree))  # type: ignore[no-any-return]

    def visit_Call(self, node: ast.Call) -> ast.Call:
        """The hook is also told how each argument is written, by position or keyword."""
        written = {str(index): ast.unparse(each) for index, each in enumerate(node.args)}
        written.update({each.arg: ast.unparse(each.value) for each in node.keywords if each.arg})
        if isinstance(node.func, ast.Attribute):
            written["."] = ast.unparse(node.func.value)
        self.generic_visit(node)
        table = ast.Dict([*map(ast.Constant, written)], [*map(ast.Constant, written.values())])
        node.func = ast.Call(ast.Name(_HOOK, ast.Load()), [node.func, table], [])
        return node

    def _callee(self, function: Any, written: dict[str, str]) -> Any:
        is_method = inspect.ismethod(function) and function.__func__ is self._target
        maker = next((call for layer, call in self._layers if layer is function), None)
        if not (function is self._target or is_method or maker) or len(self._calls) >= _MOST_CALLS:
            return function

        def record(*positional: Any, **named: Any) -> Any:
            values = [(value, written.get(str(index), "...")) for index, value in enumerate(positional)]
            if is_method:  # so that `x.abs()` is repeated as `abs(x)`
                values.insert(0, (function.__self__, written.get(".", "...")))
            keywords = {name: (value, written.get(name, "...")) for name, value in named.items()}
            call = None
            with suppress(Exception):
                callee = getattr(function, "forward", function) if maker else self._target
                call = self._call(callee, values, keywords, maker)
                self._calls.append(call)
            made = function(*positional, **named)
            if call and not maker and inspect.isclass(function):
                self._layers.append((made, call))
            return made

        return record

    def _call(
        self, callee: Any, values: list[tuple[Any, str]], keywords: dict[str, Any], maker: RecordedCall | None
    ) -> RecordedCall:
        parameters = parameters_of(callee)
        names = [each.name for each in parameters if each.kind < each.VAR_POSITIONAL]
        if not names and not maker:  # compiled code: go by the page
            names = [name for name in self._claims["parameters"] if name not in keywords]
        positional = [names[index] if index < len(names) else f"arg{index}" for index in range(len(values))]
        given = {**{name: values[index] for index, name in enumerate(positional)}, **keywords}
        arguments = {name: self._objects.argument(*each) for name, each in given.items()}
        defaults = {each.name: each.default for each in parameters if type(each.default) in PLAIN}
        fed = None
        if maker:
            if arguments.keys() & maker.arguments.keys():
                raise ValueError("a name is given both to the layer and to its class")
            fed = list(arguments)
            arguments = maker.arguments | arguments
            positional = maker.positional + positional
            defaults |= maker.defaults
        return RecordedCall(arguments, positional, fed, defaults, prelude=self._statements[:-1])

    def trials(self) -> Iterator[dict[str, Any]]:
        """The calls that can be repeated or, once twindoc has those, what came of each of its probes."""
        repeater = CallRepeater(self._target, self._calls, self._objects)
        if self._claims["probes"]:
            yield from map(repeater.run, self._claims["probes"])
        else:
            yield {"calls": repeater.survey()}
        yield {"stamps": evidence.take()}
