"""What a project's examples use without importing it."""

import ast
import builtins
from collections import Counter, defaultdict
from symtable import SymbolTable

from twindoc.api.snippets import prompted
from twindoc.document import Document
from twindoc.examples.script.names import bound_names
from twindoc.readers.python.trees import symbol_table, tree_or_empty

# An import counts as assumed if this many examples lack it, and this share of those that use it.
# Fewer have merely forgotten it, and should fail.
_FEWEST_LACKING = 2
_HABIT = 0.2


class Assumptions:
    def __init__(self, package: str | None) -> None:
        self._package = package
        self._imports: dict[str, Counter[str]] = defaultdict(Counter)  # by the name that they bind
        self._used: Counter[str] = Counter()
        self._lacked: Counter[str] = Counter()
        self._needs_module: list[bool] = []

    def note(self, documents: list[Document]) -> None:
        """Take in the documents of one file."""
        module = tree_or_empty(documents[0].source.text if documents[0].owner else "")
        defined = {node.name for node in module.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        self._note_imports(module)
        for document in documents:
            code = "\n".join(line.text for line in prompted(document.lines))
            if not code or not (table := symbol_table(code)):
                continue
            self._note_imports(tree_or_empty(code))
            used = _globals_used(table)
            lacked = used - bound_names(code) - set(vars(builtins))
            self._used.update(used)
            self._lacked.update(lacked - defined)
            if document.owner:
                self._needs_module.append(bool(lacked & defined))

    def _note_imports(self, tree: ast.Module) -> None:
        """Only `import x` counts: examples take a module for granted, but never a function."""
        for node in (node for node in tree.body if isinstance(node, ast.Import)):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                self._imports[name][f"import {ast.unparse(alias) if alias.asname else name}"] += 1

    @property
    def setup(self) -> str:
        lines = []
        for name, count in self._lacked.items():
            if count < _HABIT * self._used[name]:
                continue
            if name == self._package:
                lines.append(f"import {name}")
            elif count >= _FEWEST_LACKING:
                lines += [statement for statement, _ in self._imports[name].most_common(1)]
        return "\n".join(sorted(lines))

    @property
    def module_globals(self) -> bool:
        return sum(self._needs_module) >= max(1, _HABIT * len(self._needs_module))


def _globals_used(scope: SymbolTable) -> set[str]:
    own = {each.get_name() for each in scope.get_symbols() if each.is_global() and each.is_referenced()}
    return own.union(*map(_globals_used, scope.get_children()))
