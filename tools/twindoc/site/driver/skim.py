"""What a page declares, read at a glance: parsing it for its twin would be a third parse of the site."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from twindoc.project.language import TwindocError
from twindoc.project.source import Source

_LABEL = re.compile(r"\s*\.\. +_([\w.-]+):\n")
_LANDMARK = re.compile(
    r"^ *\.\. +(?:py:)?(?P<kind>\w+) ?:: *(?P<name>[\w.]+)"
    r"|^(?!\.\. )(?=.*\w)(?P<heading>.+)\n(?P<rule>[-=:'\"`~^_*+#.])(?P=rule){2,} *$",
    re.MULTILINE,
)
_MODULES = ("module", "currentmodule")
_OBJECTS = ("function", "class", "decorator", "exception", "data")
_MEMBERS = ("method", "classmethod", "staticmethod", "property", "attribute")


class Api(NamedTuple):
    name: str
    line: int
    members: list[str]  # what may be one: PaddlePaddle's pages give members as headings


class Skimmed(NamedTuple):
    label: str
    title: str
    apis: list[Api]


def skim(file: Path) -> Skimmed:
    try:
        text = re.sub(r"\r\n?", "\n", Source.read(file).text)
    except TwindocError:  # the page's own build reports it
        text = ""
    title = module = owner = ""
    apis: list[Api] = []
    for match in _LANDMARK.finditer(text):
        kind, name = match["kind"], match["name"]
        if match["heading"]:
            heading = match["heading"].strip().replace("\\", "")
            if title and owner:
                apis[-1].members.extend(re.findall(r"^\w+", heading, re.ASCII))
            title = title or heading
        elif kind in _MODULES:
            module = name
        elif kind in _MEMBERS and owner:
            apis[-1].members.append(name.rpartition(".")[2])
        elif kind in _OBJECTS + _MEMBERS:
            is_short = module and not name.startswith(f"{module}.")
            apis.append(
                Api(f"{module}.{name}" if is_short else name, text.count("\n", 0, match.start()) + 1, [])
            )
            owner = "" if kind in _MEMBERS else name
    label = _LABEL.match(text)
    return Skimmed(label[1] if label else "", title, apis)
