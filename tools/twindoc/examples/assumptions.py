"""What a project's examples use without importing it."""

from __future__ import annotations

import ast
import builtins
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from twindoc.document import Document
from twindoc.readers.python.trees import tree_or_empty

_PROMPTED = re.compile(r"\s*(?:>>>|\.\.\.) (.*)")
_HABIT = 0.2  # a smaller share of the examples has merely forgotten, and should fail


class Assumptions:
    def __init__(self, package: str | None) -> None:
        self._package = package
        self._imports: dict[str, Counter[str]] = defaultdict(Counter)  # by the name that they bind
        self._used: Counter[str] = Counter()
        self._lacked: Counter[str] = Counter()
        self._needs_module: list[bool] = []

    def note(self, documents: list[Document]) -> None:
        """Those of one file."""
        module = tree_or_empty(documents[0].source.text if documents[0].owner else "")
        defined = {node.name for node in module.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        self._note_imports(module)
        for document in documents:
            prompted = (_PROMPTED.match(line.text) for line in document.lines)
            example = tree_or_empty("\n".join(match[1] for match in prompted if match))
            if not example.body:
                continue
            self._note_imports(example)
            used = {
                n.id for n in ast.walk(example) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)
            }
            lacked = used - set(_bound(example)) - set(vars(builtins))
            self._used.update(used)
            self._lacked.update(lacked - defined)
            if document.owner:
                self._needs_module.append(bool(lacked & defined))

    def _note_imports(self, tree: ast.Module) -> None:
        """Of whole modules, for nobody assumes that a function is there."""
        for node in (node for node in tree.body if isinstance(node, ast.Import)):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                self._imports[name][f"import {ast.unparse(alias) if alias.asname else name}"] += 1

    @property
    def setup(self) -> str:
        lines = []
        for name, count in self._lacked.items():
            statements = [statement for statement, _ in self._imports[name].most_common(1)]
            if count >= max(1 if name == self._package else 2, _HABIT * self._used[name]):
                lines += [f"import {name}"] if name == self._package else statements
        return "\n".join(sorted(lines))

    @property
    def module_globals(self) -> bool:
        return sum(self._needs_module) >= max(1, _HABIT * len(self._needs_module))


def _bound(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name):
                yield name
            case ast.alias(name, asname):
                yield asname or name.partition(".")[0]
