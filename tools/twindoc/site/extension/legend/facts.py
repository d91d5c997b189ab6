"""What the worker found when it ran a legend's code."""

from __future__ import annotations

from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from twindoc.library.process import WorkerError
from twindoc.project.messages import Text, TwindocError
from twindoc.project.tables import read_texts
from twindoc.workspace.workspace import Workspace

Index = tuple[int, ...]
Origin = tuple[int, Index]  # which input, and where in it

_REFUSALS = read_texts(Path(__file__).with_name("refusals.toml"))


class LegendError(TwindocError):
    def __init__(self, text: Text, line: int = 1) -> None:
        super().__init__(text)
        self.line = line  # within the code


class Cell(NamedTuple):
    value: str | None  # None at an inactive site
    origins: tuple[Origin, ...]


class Panel(NamedTuple):
    """One tensor."""

    name: str
    shape: list[int]
    sparse_axes: int
    cells: dict[Index, Cell]

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Panel:
        cells = (
            Cell(value, tuple((number, tuple(index)) for number, index in origins))
            for value, origins in fields["cells"]
        )
        indices = product(*map(range, fields["shape"]))
        return cls(**{**fields, "cells": dict(zip(indices, cells, strict=True))})

    @property
    def is_traced(self) -> bool:
        """False for an output that holds no data, such as a sort's indices."""
        return any(cell.origins for cell in self.cells.values())


class Facts(NamedTuple):
    call: str  # with the values of its arguments
    inputs: list[Panel]
    outputs: list[Panel]


def run_legend(workspace: Workspace, code: str) -> Facts:
    """The library's cache keeps the answer until a file that the code loaded changes."""
    try:
        answer = workspace.library.ask("legend.figure:draw", code)
    except WorkerError:
        workspace.library.describe("sys")  # if no worker can start at all, that is the thing to say
        raise LegendError(_REFUSALS["died"]) from None
    if "error" in answer:
        reason, *details = answer["error"]
        raise LegendError(Text(*(text.format(*details) for text in _REFUSALS[reason])), answer["line"])
    inputs, outputs = (list(map(Panel.from_json, answer[side])) for side in ("inputs", "outputs"))
    return Facts(answer["call"], inputs, outputs)
