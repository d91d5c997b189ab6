"""What only a module's source tells: attributes with their comments, overloads, imports for type checkers.

Parsing is slow beside the rest of describing, so a pattern first says whether it is worth it.
"""

from __future__ import annotations

import ast
import importlib.util
import inspect
import linecache
import os
import re
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

_TREES_KEPT = 8  # they are large, and questions come module by module
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_FOR_CHECKERS = re.compile(r"^if (?:\w+\.)?TYPE_CHECKING:.*\n(?:(?:[ \t#].*)?\n)+", re.MULTILINE)
_OVERLOADED = re.compile(r"@(?:\w+\.)?overload\s+(?:@.*\s+)*(?:async )?def (\w+)")
_HANDS_ON = re.compile(r"(def |object\.|super\(.*?\)\.)__\w+\((cls|(cls, )?\*args[^,]*, \*\*kwargs[^,)]*)\)")
_DOES_MORE = re.compile(r"\b(def|lambda|args|kwargs|__(new|call|class)__)\b|\bcls (=|in )|\breturn .*\(")
_overloaded_in = cache(_OVERLOADED.findall)


class Attribute(NamedTuple):
    module: str
    line: int
    annotation: str
    value: str  # empty for one that is set on an instance
    comment: str


def file_of(module: str) -> str:
    file = getattr(sys.modules.get(module), "__file__", None)
    return os.path.abspath(file) if isinstance(file, str) and file.endswith(".py") else ""


@cache
def text_of(module: str) -> str:
    return "".join(linecache.getlines(file_of(module)))


@lru_cache(maxsize=_TREES_KEPT)
def _parsed(code: str) -> list[ast.stmt]:
    with suppress(SyntaxError, ValueError):
        return ast.parse(code).body
    return []


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Those of one scope, whatever `if`, `try` or `with` they stand under."""
    for statement in body:
        yield statement
        if not isinstance(statement, (ast.ClassDef, *_FUNCTIONS)):
            for part in ("body", "orelse"):
                yield from _statements(getattr(statement, part, []))


def _scope(module: str, qualname: str) -> list[ast.stmt]:
    found = list(_statements(_parsed(text_of(module))))
    for name in filter(None, qualname.split(".")):
        bodies = (each.body for each in found if isinstance(each, ast.ClassDef) and each.name == name)
        found = list(_statements(next(bodies, [])))
    return found


def class_place(module: str, qualname: str) -> tuple[str, int] | None:
    """Its file and line. Of several classes with one name, the least indented is meant."""
    text, place = text_of(module), 0
    for depth, name in enumerate(qualname.split(".")):
        pattern = re.compile(rf"^[ \t]{{{depth},}}class {re.escape(name)}\b", re.MULTILINE)
        match = min(pattern.finditer(text, place), key=lambda each: len(each[0]), default=None)
        if not match:
            return None
        place = match.end()
    return file_of(module), text.count("\n", 0, place) + 1


def overloads(module: str, qualname: str) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
    owner, _, name = qualname.rpartition(".")
    found = _overloads_in(module, owner) if name in _overloaded_in(text_of(module)) else []
    return [each for each in found if each.name == name]


@cache  # the module's tree may not be kept until its next function is asked about
def _overloads_in(module: str, owner: str) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
    own = [each for each in _scope(module, owner) if isinstance(each, _FUNCTIONS)]
    return [each for each in own if any(ast.unparse(d).endswith("overload") for d in each.decorator_list)]


def only_hands_on(step: Any) -> bool:
    """Does this `__new__`, or a metaclass's `__call__`, leave the class and its arguments as they are?"""
    with suppress(OSError):  # a generated one has no source
        return not _DOES_MORE.search(_HANDS_ON.sub("", inspect.getsource(step.__code__)))
    return False


def _origin(module: str, statement: ast.ImportFrom) -> str:
    package = getattr(sys.modules[module], "__package__", None)
    with suppress(ImportError, ValueError):
        return importlib.util.resolve_name("." * statement.level + (statement.module or ""), package)
    return ""


@cache
def imported_for_checkers(module: str) -> dict[str, str]:
    """The full name of each thing that the module imports under `if TYPE_CHECKING:`."""
    names = {}
    for block in _FOR_CHECKERS.findall(text_of(module)):
        for statement in _statements(_parsed(block)):
            if isinstance(statement, ast.Import):
                names.update({each.asname or each.name: each.name for each in statement.names})
            elif isinstance(statement, ast.ImportFrom):
                origin = _origin(module, statement)
                names.update({each.asname or each.name: f"{origin}.{each.name}" for each in statement.names})
    return names


@cache
def attributes(module: str, qualname: str = "") -> dict[str, Attribute]:
    """What a module or a class assigns, and what the class's `__init__` assigns to `self`."""
    own = _scope(module, qualname)
    found = dict(_assigned(module, own, ""))
    for statement in own:
        if isinstance(statement, ast.FunctionDef) and statement.name == "__init__":
            for name, attribute in _assigned(module, list(_statements(statement.body)), "self."):
                if name not in found or (attribute.comment and not found[name].comment):
                    found[name] = attribute._replace(value="")
    return found


def constant(module: str, name: str, passed: tuple[str, ...] = ()) -> Attribute | None:
    """A module's attribute, followed through its imports to where it is assigned."""
    if module in passed or module not in sys.modules:
        return None
    if name in attributes(module):
        return attributes(module)[name]
    imports = [each for each in _scope(module, "") if isinstance(each, ast.ImportFrom)]
    for statement in reversed(imports):
        for alias in statement.names:
            if (alias.asname or alias.name) in (name, "*"):
                original = name if alias.name == "*" else alias.name
                if found := constant(_origin(module, statement), original, (*passed, module)):
                    return found
    return None


def _assigned(module: str, body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, Attribute]]:
    seen = set()
    for index, statement in enumerate(body):
        if isinstance(statement, ast.Assign):
            targets, annotation = statement.targets, ""
        elif isinstance(statement, ast.AnnAssign):
            targets, annotation = [statement.target], type_text(statement.annotation)
        else:
            continue
        value = ast.unparse(statement.value) if statement.value else ""
        string_after = ast.get_docstring(ast.Module(body[index + 1 : index + 2], []))
        comment = string_after or _comment(module, statement)
        attribute = Attribute(module, statement.lineno, annotation, value, comment)
        for target in map(ast.unparse, targets):
            name = target.removeprefix(prefix)
            if target.startswith(prefix) and name.isidentifier() and name not in seen:
                seen.add(name)
                yield name, attribute


def type_text(annotation: ast.expr) -> str:
    is_quoted = isinstance(annotation, ast.Constant) and isinstance(annotation.value, str)
    return str(ast.literal_eval(annotation)) if is_quoted else ast.unparse(annotation)


def _comment(module: str, statement: ast.stmt) -> str:
    """The `#:` comment at the end of its line, or else above it."""
    lines = linecache.getlines(file_of(module))
    last = lines[(statement.end_lineno or statement.lineno) - 1]
    after = last.encode()[statement.end_col_offset :].decode().strip()
    if after.startswith("#:"):
        return after[2:].strip()
    before = map(str.strip, reversed(lines[: statement.lineno - 1]))
    above = [line[2:] for line in takewhile(lambda line: line.startswith("#:"), before)]
    return textwrap.dedent("\n".join(reversed(above))).strip()
