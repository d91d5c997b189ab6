"""A legend's last call: how it is written in the caption, and how it is made again with other tensors."""

from __future__ import annotations

import ast
import inspect
import random
from functools import partial
from typing import Any

from ..adapters import adapter_for, loaded
from ..describe.definitions import parameters_of
from ..values import leaves, mapped

FILE = "<legend>"


def seed_all(seed: int = 0) -> None:
    """For the same figure at every build, and the same draw at every experiment."""
    random.seed(seed)
    for adapter in loaded():
        adapter.seed(seed)


class LastCall:
    """Its arguments are worked out once. `inputs` has the tensors among them, with their names."""

    def __init__(self, node: ast.Call, scope: dict[str, Any]) -> None:
        def value(expression: ast.expr) -> Any:
            return eval(compile(ast.fix_missing_locations(ast.Expression(expression)), FILE, "eval"), scope)

        self.inputs: list[tuple[str, Any]] = []
        self._scope = scope
        self._method = node.func.attr if isinstance(node.func, ast.Attribute) else ""
        self._owner = value(node.func.value if isinstance(node.func, ast.Attribute) else node.func)
        function = self._function(self._owner)
        gather = ast.parse("lambda *args, **kwargs: (args, kwargs)", mode="eval").body
        self._args, self._kwargs = value(ast.copy_location(ast.Call(gather, node.args, node.keywords), node))
        self.text = f"{self._spell_callee(function, node)}({self._spell_arguments(function)})"

    def _function(self, owner: Any) -> Any:
        return getattr(owner, self._method) if self._method else owner

    def _spell_callee(self, function: Any, node: ast.Call) -> str:
        if adapter_for(self._owner):
            return f"{self._spell(self._owner, 'input')}.{self._method}"
        layer = "" if inspect.isroutine(function) else repr(function)
        shows_its_settings = layer.endswith(")") and "\n" not in layer and " at 0x" not in layer
        return layer if shows_its_settings else ast.unparse(node.func)

    def _spell_arguments(self, function: Any) -> str:
        """The leading tensors go by position, and the rest by name where Python allows it."""
        names = _parameter_names(function, len(self._args))
        spelled, by_position = [], True
        for name, argument in zip(names, self._args):
            text = self._spell(argument, name or "input")
            by_position = by_position and bool(_tensors(argument))
            spelled.append(text if by_position or not all(names) else f"{name}={text}")
        spelled += [f"{name}={self._spell(argument, name)}" for name, argument in self._kwargs.items()]
        return ", ".join(spelled)

    def _spell(self, value: Any, hint: str) -> str:
        """Also names the tensors in it: by their variables, or else by their parameter."""
        if adapter_for(value) and not _is_scalar(value):
            if not any(value is tensor for _, tensor in self.inputs):
                variables = (name for name, each in self._scope.items() if each is value)
                self.inputs.append((next(variables, hint), value))
            return next(name for name, tensor in self.inputs if tensor is value)
        if type(value) in (list, tuple) and _tensors(value):
            items = [self._spell(item, f"{hint}[{index}]") for index, item in enumerate(value)]
            return f"[{', '.join(items)}]"
        text = repr(value.item() if _is_scalar(value) else value)
        return getattr(value, "__name__", "...") if " at 0x" in text else text

    def __call__(self, tensors: list[Any]) -> list[Any]:
        """With these in place of its inputs."""
        others = {id(tensor): other for (_, tensor), other in zip(self.inputs, tensors)}
        swapped = partial(mapped, lambda leaf: others.get(id(leaf), leaf))
        seed_all()
        keywords = {name: swapped(value) for name, value in self._kwargs.items()}
        result = self._function(swapped(self._owner))(*swapped(self._args), **keywords)
        return _tensors(result, with_scalars=True)


def _is_scalar(value: Any) -> bool:
    adapter = adapter_for(value)
    return bool(adapter and adapter.is_scalar(value))


def _tensors(value: Any, with_scalars: bool = False) -> list[Any]:
    """A scalar is a tensor among the results, but a setting among the arguments."""
    return [leaf for leaf in leaves(value) if adapter_for(leaf) and (with_scalars or not _is_scalar(leaf))]


def _parameter_names(function: Any, count: int) -> list[str]:
    """Of the first arguments; empty for one that cannot be passed by name."""
    parameters = parameters_of(getattr(function, "forward", function))
    names = [each.name if each.kind is each.POSITIONAL_OR_KEYWORD else "" for each in parameters]
    return (names + [""] * count)[:count]
