"""Code that a page shows, against the real library. The example supposes `relu(x, inplace=False)`."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, takewhile

from twindoc.api.snippets import ANY_PROMPT, has_prompts, prompted
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule, whole
from twindoc.project.messages import Text, did_you_mean
from twindoc.readers.python.trees import parsed
from twindoc.text.lines import Line
from twindoc.text.spelling import nearest
from twindoc.workspace import shown
from twindoc.workspace.workspace import Workspace, verdict_on

_MAY_FAIL = re.compile(r"hasattr|version|except:|(?:Import|ModuleNotFound|Attribute|Type)Error")
_STATEMENT = re.compile(r"[(=]|\bimport\b")  # among other text, a bare `lib.cfg` may be a file
_PLACEHOLDER = re.compile("(?i)(?<![a-z])x{2,}(?![a-z])|^(?:_|my|your|foo$|(?:sub)?(?:module|package)$)")
_AND_SO_ON = re.compile(r"\.\.\.(?=,?\s*\))")  # Python takes no such dots after a keyword
_BRACKETS = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"  # up to three deep
_LEAD = r"[\w., ]+= *|@|(?:(?:el)?if|while|for [\w, ]+ in|with|return|yield|await|raise|assert) "
_CALL = re.compile(rf"(?:{_LEAD})?(?P<call>(?P<name>[\w.]+)(?:{_BRACKETS}|\())")
_LIKENESS = 0.7  # of a name that is proposed; among hundreds, a lesser one comes by chance
_Node = ast.expr | ast.stmt | ast.keyword


@rule("signature/shown-code", "warning", fixes=True, needs_package=True)
def shown_code(context: Context) -> Iterator[Fault]:
    """Code that is shown uses only names and arguments that the package has, and nothing deprecated.

    页面中的代码只应使用包中存在的名称和参数，并且不使用已弃用的 API。

    Wrong::

        >>> lib.relu(x, in_place=True)

    Right::

        >>> lib.relu(x, inplace=True)
    """
    page, workspace = context.document, context.workspace
    if shown.is_of_other_versions(workspace, page):
        return
    introduced = set[str]()  # names that the page's code sets, defines or quotes, and so may register
    reader = _Reader(workspace, introduced, spares_deprecated=bool(page.owner))  # a docstring shows its own
    spared = shown.sections_of_other_versions(page)
    for fault in chain.from_iterable(map(reader.read, shown.code_in(workspace, page))):
        if not any(start <= fault.span.start <= end for start, end in spared):
            yield fault
    for name in shown.names_in_prose(page, f"{workspace.settings.package}."):
        faults = _Reader(workspace, introduced, spares_deprecated=True).read([name])
        if faults and (not name.text.islower() or workspace.ask(shown.is_no_key, name.text)):
            yield from faults


class _Reader(ast.NodeVisitor):
    """A visit gives the library's name for an expression, with `()` after a class that was called."""

    def __init__(self, workspace: Workspace, introduced: set[str], spares_deprecated: bool) -> None:
        self._workspace, self._spares_deprecated = workspace, spares_deprecated
        self._package = str(workspace.settings.package)
        self._names: dict[str, str | None] = {self._package: self._package}  # its import is often left out
        self._introduced = introduced
        self._foreign: set[str] = set()  # variables that have held what is not the library's

    def read(self, lines: list[Line]) -> list[Fault]:
        self._found: list[Fault] = []
        self._forget(self._foreign)  # tabs may set two libraries side by side
        fails_on_purpose = any("Traceback" in line.text for line in lines)
        if has_prompts(line.text for line in lines):
            leading = takewhile(lambda line: not ANY_PROMPT.match(line.text), lines)  # no output comes first
            lines = [*leading, *prompted(lines)]
        if not self._parse(lines):  # it is a sketch, or holds a notebook's commands
            block = Line.join(lines)
            for line in re.finditer(r"\S.*", block.text):
                if not (_STATEMENT.search(line[0]) and self._parse([block.cut(*line.span())])):
                    self._forget(re.findall(r"(?<= as )\w+|\b\w+(?=[\w, ]{0,80}(?:=| in |\):))", line[0]))
                    if call := _CALL.match(block.text, line.start()):  # its arguments may not parse
                        self._parse([block.cut(*call.span("name"))])
                        self._parse(block.cut(*call.span("call")).split())
        return [] if fails_on_purpose else self._found

    def _parse(self, lines: list[Line]) -> bool:
        self._lines, code = lines, "\n".join(line.text.replace("\r", " ") for line in lines)
        if tree := parsed(code) or parsed(_AND_SO_ON.sub("**_", code)):
            with suppress(RecursionError):  # a chain of hundreds of operators
                self.visit(tree)
        return tree is not None

    def _forget(self, names: Iterable[str]) -> None:
        self._names.update(dict.fromkeys(names))

    def visit_Name(self, node: ast.Name) -> str | None:
        if not isinstance(node.ctx, ast.Load):
            self._forget([node.id])
        return self._names.get(node.id)

    def visit_Constant(self, node: ast.Constant) -> None:
        if isinstance(node.value, str):
            self._introduced.update(node.value.split()[:1])

    def visit_Assign(self, node: ast.Assign) -> None:
        value = self.visit(node.value)
        for target in node.targets:
            self.visit(target)
            if isinstance(target, ast.Name):
                self._names[target.id] = value
                if value is None:
                    self._foreign.add(target.id)

    def _visit_import(self, node: ast.Import | ast.ImportFrom) -> None:
        above = ["." * node.level + (node.module or "")] if isinstance(node, ast.ImportFrom) else []
        for alias in node.names:
            first, *parts = ".".join([*above, alias.name]).removesuffix(".*").split(".")
            top = value = first if first == self._package else None
            for part in parts:
                value = self._member(value, part, node)
            bound = alias.asname or alias.name.partition(".")[0]
            self._names[bound] = value if alias.asname or above else top

    visit_Import = visit_ImportFrom = _visit_import

    def _visit_scope(self, node: ast.AST) -> None:
        outer, name = dict(self._names), getattr(node, "name", "")
        self._forget(each.arg for each in ast.walk(node) if isinstance(each, ast.arg))
        self.generic_visit(node)
        self._names = outer | {name: None}
        self._introduced.add(name)

    visit_FunctionDef = visit_AsyncFunctionDef = visit_ClassDef = visit_Lambda = _visit_scope

    def _visit_branches(self, node: ast.AST) -> None:
        """Which of its assignments holds is not known, before it or after."""
        names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
        stored, before = [each.id for each in names if isinstance(each.ctx, ast.Store)], len(self._found)
        self._forget(stored)
        self.generic_visit(node)
        self._forget(stored)
        if len(self._found) > before and _MAY_FAIL.search(ast.unparse(node)):
            del self._found[before:]

    visit_If = visit_IfExp = visit_Try = visit_For = visit_While = visit_Match = _visit_branches
    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _visit_branches

    def visit_Attribute(self, node: ast.Attribute) -> str | None:
        owner = self.visit(node.value)
        if not isinstance(node.ctx, ast.Load):
            self._introduced |= {node.attr, f"{owner}.{node.attr}"}  # bare too: its owner may have an alias
        return self._member(owner, node.attr, node)

    def _member(self, owner: str | None, part: str, node: _Node) -> str | None:
        if not owner or f"{owner}.{part}" in self._introduced:
            return None
        verdict, said = self._workspace.ask(verdict_on, f"{owner}.{part}"), owner.replace("()", "")
        if "unknown" in verdict and part not in self._introduced and not _PLACEHOLDER.search(part):
            self._report(node, part, Text(f"{said} has no {part}", f"{said} 中没有 {part}"), verdict["known"])
        elif (notice := verdict.get("notice")) and not self._spares_deprecated:
            self._report(node, part, Text(f"{part} is deprecated: {notice}", f"{part} 已弃用：{notice}"))
        return f"{owner}.{part}" if "notice" in verdict else None

    def visit_Call(self, node: ast.Call) -> str | None:
        name = self.visit(node.func)
        for argument in (*node.args, *node.keywords):
            self.visit(argument)
        if not name or name.endswith("()"):
            return None
        self._check_arguments(name, node)
        return None if "()" in name else f"{name}()"

    def _check_arguments(self, name: str, node: ast.Call) -> None:
        keywords = {each.arg: each for each in node.keywords if each.arg}
        count = sum(not ast.unparse(each).startswith(("...", "*")) for each in node.args)
        verdict = self._workspace.ask(verdict_on, " ".join([name, str(count), *keywords]))
        called, short = getattr(node.func, "attr", ""), name.rpartition(".")[2]
        written = "".join(line.text for line in self._lines[node.lineno - 1 : node.end_lineno])
        is_whole = (count or keywords) and not re.search(r"\.\.\.|#|\w \(|[(,]\s*\*", written)
        if unknown := verdict.get("unknown"):
            for word in unknown:
                message = Text(f"{short} takes no keyword {word}", f"{short} 没有关键字参数 {word}")
                self._report(keywords[word], word, message, verdict["known"])
        elif (most := verdict.get("most")) is not None:
            message = Text(f"{short} takes at most {most} by position", f"{short} 最多接受 {most} 个位置参数")
            self._report(node.func, called, message)
        elif is_whole and (lacking := ", ".join(verdict.get("lacking", ()))):
            self._report(node.func, called, Text(f"{short} needs {lacking}", f"{short} 缺少参数 {lacking}"))

    def _report(self, node: _Node, word: str, cause: Text, known: Iterable[str] = ()) -> None:
        """At a word in a node: the last, if that is an attribute. `ast` counts its columns in bytes."""
        *lines, last = self._lines[node.lineno - 1 : node.end_lineno]
        lines.append(last.cut(0, len(last.text.encode()[: node.end_col_offset].decode())))
        code = Line.join(lines).cut(len(lines[0].text.encode()[: node.col_offset].decode()))
        if places := [match.span() for match in re.finditer(rf"\b{word}\b", code.text) if match[0]]:
            code = code.cut(*places[-1 if isinstance(node, ast.Attribute) else 0])
        meant = nearest(word, [each for each in known if not each.startswith("_")], _LIKENESS)
        self._found.append(whole(code, cause.then(did_you_mean(meant)), meant, safe=False))
