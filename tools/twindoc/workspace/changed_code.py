"""Which of a library's objects a branch has changed."""

from __future__ import annotations

import ast
from functools import cached_property, lru_cache
from pathlib import Path

from twindoc.library import Library, NotFound
from twindoc.library.worker.visibility import is_public
from twindoc.project.git import Branch
from twindoc.readers import is_code
from twindoc.readers.python.strings import definitions
from twindoc.readers.python.trees import tree_or_empty

_REST = "<rest>"  # of a module: its constants, imports and private helpers
_parse = lru_cache(maxsize=256)(tree_or_empty)


class ChangedCode:
    def __init__(self, branch: Branch) -> None:
        self._branch = branch

    @cached_property
    def _trees(self) -> dict[Path, tuple[ast.Module, ast.Module]]:
        files = filter(is_code, self._branch.files)
        return {file: (_parse(self._branch.before(file)), _parse(self._branch.after(file))) for file in files}

    @cached_property
    def _definitions(self) -> dict[Path, tuple[set[str], set[str]]]:
        """For each changed file: all that it defines, and what of that has changed."""
        outlines = {file: (_outline(old), _outline(new)) for file, (old, new) in self._trees.items()}
        return {file: (set(new), _differing(old, new)) for file, (old, new) in outlines.items()}

    @cached_property
    def _names(self) -> set[str]:
        """The constants and classes that changed, in whichever file."""
        dumps = (
            [{name: ast.dump(node) for name, node in _bindings(tree).items()} for tree in trees]
            for trees in self._trees.values()
        )
        return {name for old, new in dumps for name in _differing(old, new)}

    def affects(self, name: str, library: Library, code: bool) -> bool:
        if not self._trees:
            return False
        try:
            api = library.describe(name)
        except NotFound:  # did the branch remove it?
            short = name.rpartition(".")[2].encode()
            return any(short in self._branch.before(file) for file in self._trees)
        file = Path(api.file or "").resolve()
        defined, changed = self._definitions.get(file, (set(), set()))
        if (
            api.qualname in changed
            or (changed and api.qualname not in defined)
            or (code and _REST in changed)
        ):
            return True
        if not self._names or not file.is_relative_to(self._branch.top):
            return False
        return not self._names.isdisjoint(_rests_on(_parse(self._branch.after(file)), api.qualname))


def _differing(old: dict[str, str], new: dict[str, str]) -> set[str]:
    return {name for name in old | new if old.get(name) != new.get(name)}


def _outline(tree: ast.Module) -> dict[str, str]:
    """Each public definition without its positions, so that one which only moved is the same."""
    public = {name: node for name, node in definitions(tree) if name and is_public(name.partition(".")[0])}
    rest = "".join(ast.dump(node) for node in tree.body if node not in public.values())
    return {name: ast.dump(node) for name, node in public.items()} | {_REST: rest}


def _bindings(tree: ast.Module) -> dict[str, ast.AST]:
    """What a signature elsewhere may be made of: the module's assignments, classes and renaming imports."""
    found: dict[str, ast.AST] = {}
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            found |= {name: node for target in targets for name in _mentions(target)}
        elif isinstance(node, ast.ClassDef):
            found[node.name] = node
        elif isinstance(node, ast.ImportFrom):
            found |= {each.asname or each.name: ast.Name(each.name) for each in node.names if each.asname}
    return found


def _rests_on(tree: ast.Module, qualname: str) -> set[str]:
    """The names in an object's signature, decorators and bases, and those that they are defined by."""
    own = (qualname, f"{qualname}.__init__", f"{qualname}.__new__")
    pending = [part for name, node in definitions(tree) if name in own for part in _header(node)]
    bindings, names = _bindings(tree), set[str]()
    while pending:
        fresh = _mentions(pending.pop()) - names
        names |= fresh
        pending += [part for name in fresh & bindings.keys() for part in _header(bindings[name])]
    return names


def _header(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, ast.ClassDef):
        fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
        return [*node.bases, *node.decorator_list, *fields]
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return [node.args, *node.decorator_list]
    return [node]


def _mentions(node: ast.AST) -> set[str]:
    parts = list(ast.walk(node))
    names = {each.id for each in parts if isinstance(each, ast.Name)}
    return names | {each.attr for each in parts if isinstance(each, ast.Attribute)}
