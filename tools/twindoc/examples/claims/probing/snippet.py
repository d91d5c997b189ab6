"""A varied call as a few lines that a maintainer can paste."""

import math
import re
from typing import Any

from twindoc.examples.claims.probing.calls import Arguments, Probe
from twindoc.examples.script.names import bound_names, mentioned_names
from twindoc.library.worker.adapters import ADAPTERS
from twindoc.library.worker.values import Dtype, Kept, Tensor, leaves, tensors_in

_ALTERED = re.compile(r"^ *(\w+)(?:\.\w+|\[.*?\])+ *[-+*/]?=(?!=)", re.MULTILINE)  # as x is by `x[0] = 1`


def snippet(probe: Probe, arguments: Arguments, shown: str = "") -> list[str]:
    """The result is called `out`. `shown` is an expression to print."""
    call = probe.call
    tensors = {name: value for name, value in arguments.items() if any(tensors_in(value))}
    codes = {name: name if name in tensors else _code(value) for name, value in arguments.items()}
    parts = leaves([*arguments.values()])
    parts += [each.kept for each in parts if isinstance(each, Tensor)]
    libraries = sorted({each.library for each in parts if isinstance(each, Tensor | Dtype)})
    lines = [f"import {name}" for name in dict.fromkeys([*libraries, call.name.partition(".")[0]])]
    needed = [each.code for each in parts if isinstance(each, Kept)]
    lines += [line for line in _prelude(call.prelude, needed) if line not in lines]
    # One assignment, where the example's own variables might be overwritten before they are read.
    if needed and tensors:
        lines.append(f"{', '.join(tensors)} = {', '.join(map(_code, tensors.values()))}")
    else:
        lines += [f"{name} = {_code(value)}" for name, value in tensors.items()]
    made = call.name + _brackets(*call.split(codes))
    if call.fed is not None:
        lines.append(f"layer = {made}")
        if dtype := probe.layer_dtype(arguments):
            lines.append(f"layer.to(dtype={_code(dtype)})")
        made = "layer" + _brackets(*call.split(codes, for_layer=True))
    lines.append(f"out = {made}")
    return [*lines, f"print({shown})"] if shown else lines


def _brackets(leading: list[str], keywords: dict[str, str]) -> str:
    return f"({', '.join([*leading, *(f'{name}={code}' for name, code in keywords.items())])})"


def _code(value: Any) -> str:
    match value:
        case Tensor():
            return _tensor_code(value)
        case Dtype(library, name):
            return ADAPTERS[library].dtype_code.format(name)
        case Kept(_, code):
            return code
        case list():
            return f"[{', '.join(map(_code, value))}]"
        case tuple():
            return f"({', '.join(map(_code, value))}{',' if len(value) == 1 else ''})"
        case float() if not math.isfinite(value):
            return f"float('{value}')"
    return repr(value)


def _tensor_code(tensor: Tensor) -> str:
    adapter, shape = ADAPTERS[tensor.library], list(tensor.shape)
    dtype = adapter.dtype_code.format(tensor.dtype)
    reshaped = f".reshape({shape})" if tensor.is_dense else ""
    if tensor.values is not None:
        made = f"{adapter.name}.{adapter.constructor}({_code(list(tensor.values))}, dtype={dtype})"
        return made if len(shape) == 1 else made + reshaped
    if tensor.kept:
        code = tensor.kept.code
        cast = adapter.cast_code if tensor.is_dense else adapter.sparse_cast_code or adapter.cast_code
        return cast.format(code if code.isidentifier() else f"({code})", dtype) + reshaped
    return f"{adapter.name}.ones({shape}, dtype={dtype})"


def _prelude(statements: list[str], expressions: list[str]) -> list[str]:
    """Those of the example's statements that the expressions rest on."""
    wanted = {name for code in expressions for name in mentioned_names(code)}
    kept: list[str] = []
    for statement in reversed(statements):
        if wanted & {*bound_names(statement), *_ALTERED.findall(statement)}:
            wanted |= mentioned_names(statement)
            kept[:0] = statement.split("\n")
    return kept
