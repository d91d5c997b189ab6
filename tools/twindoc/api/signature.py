"""A signature as a page declares it. Reading is lenient, so that a faulty one can still be compared."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from twindoc.api.defaults import is_literal, same_value
from twindoc.library import Description, Parameter
from twindoc.readers.python.trees import parse_quietly
from twindoc.text.lines import Line

_SIGNATURE = re.compile(r"(?P<name>[\w.]+)\s*(?:\[[^()]*\])?(?:[(（](?P<arguments>.*)[)）])?", re.ASCII)
_MEMBER = re.compile(r"(?:\**static\** )?(?P<signature>[A-Za-z_\\][\w\\]* ?(?:[(（].*)?)", re.ASCII)
# Such as <Mode.A: 1>, which may hold another. After an operand, "<" is a shift or a comparison.
_REPR = re.compile(r"(?<![\w)\]<])<[^\W\d](?:[^<>'\"]|'[^']*'|<[^<>]*>)*>")
_STRING = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
# The commas of a string, a repr or a lambda's own parameters part nothing.
_TOKEN = re.compile(rf"{_STRING}|{_REPR.pattern}|\blambda [\w\s,=*]+:|[()\[\]{{}},，=]")
_ELLIPSIS = re.compile(r"(?<=[(,])\s*\.\.\.\s*(?=[,)])")
_NAME = re.compile(r"[\s(]*(\*{0,2}\w+)")
_WRITTEN = re.compile(r"(?:\w+\.)*(?P<name>\w+)(?P<rest>\((?:.|\n(?!\n))*?\)(?: *-> .*)?)(?:\n\n|\n?\Z)")
_OPTIONAL_GROUP = re.compile(r"\[\s*,|,\s*\[\w|^\s*\[\w")


@dataclass(frozen=True)
class Signature:
    line: Line
    name: str
    parameters: tuple[Parameter, ...] | None  # without self; None when there are no brackets

    @classmethod
    def read(cls, line: Line) -> Signature | None:
        match = _SIGNATURE.match(_unescaped(line.text))
        if not match:
            return None
        arguments = match["arguments"]
        return cls(line, match["name"], None if arguments is None else tuple(_parameters(arguments)))

    @classmethod
    def of_heading(cls, title: Line) -> Signature | None:
        """A heading such as `step(n=1)` on a class's page declares a member."""
        member = _MEMBER.fullmatch(title.text)
        return cls.read(title.cut(member.start("signature"))) if member else None

    @cached_property
    def names(self) -> list[str]:
        return [parameter.name.lstrip("*") for parameter in self.parameters or ()]

    @cached_property
    def defaults(self) -> dict[str, str | None]:
        """By each parameter's name, with its stars."""
        return dict(self.parameters or ())

    @property
    def is_open(self) -> bool:
        """Does it take arguments that it does not name?"""
        return any(name.startswith("*") for name in self.defaults)

    def syntax_error(self) -> str | None:
        """Why Python would refuse it. Reprs as defaults and Sphinx's `f(a[, b])` are let through."""
        if cause := _refusal(_unescaped(self.line.text)[len(self.name) :].strip()):
            return cause
        twice = [name for name in self.names if self.names.count(name) > 1]
        return f"duplicate argument {twice[0]}" if twice else None


def _refusal(brackets: str) -> str | None:
    text = _REPR.sub("None", brackets)
    if not text or (text.startswith("(") and _has_optional_group(text[1:])):
        return None
    try:
        parse_quietly(f"def f{_ELLIPSIS.sub('_', text)}: pass")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return str(getattr(error, "msg", error))
    return None


def _has_optional_group(arguments: str) -> bool:
    return "[" in arguments and bool(_OPTIONAL_GROUP.search(re.sub(r"[=:].*", "", arguments)))


def parameter_list(description: Description, like: Iterable[Parameter] | None = None) -> str:
    """The real parameters as Python spells them. A default that `like` has right keeps its spelling."""
    written, pieces = dict(like or ()), []
    for name, default in description.parameters or ():
        if name == description.keyword_only:
            pieces.append("*")
        if default and (old := written.get(name)) and (same_value(old, default) or not is_literal(old)):
            pieces.append(f"{name}={old}")
        else:
            pieces.append(name if default is None else f"{name}={spelling(default)}")
        if name == description.positional_only:
            pieces.append("/")
    return ", ".join(pieces)


def written_signature(name: str, docstring: str) -> re.Match[str] | None:
    """Compiled code gives its signature as the docstring's first paragraph."""
    match = _WRITTEN.match(docstring)
    return match if match and match["name"] == name.rpartition(".")[2] else None


def spelling(default: str) -> str:
    """An enum member by its name; another object that has no Python spelling, as in a stub file."""
    text = re.sub(r"<([\w.]+): [^<>]*>", r"\1", " ".join(default.split("\n")))
    try:
        ast.parse(text, mode="eval")
    except (SyntaxError, ValueError):
        return "..."
    return text


def _unescaped(text: str) -> str:
    return text.replace("\\*", "*").replace("\\_", "_")


def _parameters(arguments: str) -> Iterator[Parameter]:
    if _has_optional_group(arguments):  # f(a[, b]): b has some default
        required, _, optional = arguments.partition("[")
        yield from _parameters(required)
        for name, default in _parameters(re.sub(r"[\[\]]", "", optional)):
            yield Parameter(name, default or "...")
        return
    for index, (declared, default) in enumerate(_split(arguments)):
        match = _NAME.match(declared)
        if match and not (index == 0 and match[1] in ("self", "cls")):
            yield Parameter(match[1], default)


def _split(arguments: str) -> Iterator[tuple[str, str | None]]:
    """At the commas and equals signs that no bracket or quote encloses."""
    arguments = arguments.lstrip("(") + ","
    depth = start = 0
    equals = None
    for token in _TOKEN.finditer(arguments):
        if token[0] in "([{":
            depth += 1
        elif token[0] in ")]}":
            depth = max(0, depth - 1)
        elif token[0] == "=" and not depth and equals is None:
            equals = token.start()
        elif token[0] in ",，" and not depth:
            end = token.start()
            if equals is None:
                yield arguments[start:end], None
            else:
                yield arguments[start:equals], arguments[equals + 1 : end].strip()
            start, equals = token.end(), None
