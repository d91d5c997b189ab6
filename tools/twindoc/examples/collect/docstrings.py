"""The examples in docstrings: of an object that the worker described, or of a file that is only read."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from twindoc.api import examples as extractor
from twindoc.api.locate import locate_docstring
from twindoc.api.snippets import Snippet
from twindoc.examples.collect.sphinx_doctest import in_groups
from twindoc.examples.model import ApiWithoutExample, Example
from twindoc.library import Description
from twindoc.library.worker.visibility import is_public
from twindoc.project.files import shown
from twindoc.readers.python.strings import Definition, find_docstrings, literal_lines, parse_python
from twindoc.text.lines import Line
from twindoc.text.source import Source


def described_examples(
    description: Description, block: str | None = None, fallback: tuple[Source, int] | None = None
) -> list[Example]:
    """All of them, or the one that `block` picks, with its session.

    Compiled code is reported at the `fallback` offset.
    """
    name, docstring = description.name, description.docstring
    picked = None if block is None else extractor.pick_example(name, docstring, block)
    if not extractor.find_examples(docstring):
        return []
    source, lines = docstring_lines(description, fallback)
    names = () if description.kind in ("module", "data") else _api_names(name, description.qualname)
    examples = _located(Example(name, "", source, lines, description.module, names), docstring)
    return [each for each in examples if not picked or each.block == picked.name or each.session]


def _located(whole: Example, docstring: str) -> list[Example]:
    """The examples within a docstring's lines. They share a session only where Sphinx's tests are used."""
    found = extractor.find_examples(docstring)
    has_tests = any(each.is_test for each in found)
    if has_tests:
        found = sorted(found + extractor.find_outputs(docstring), key=lambda each: each.line)
    examples = [
        replace(whole, block=each.name, lines=_code(each, whole.lines), node=each.block) for each in found
    ]
    if not has_tests:
        return examples
    return [replace(each, api_names=()) for each in in_groups(examples, whole.identity)]


def docstring_lines(
    description: Description, fallback: tuple[Source, int] | None = None
) -> tuple[Source, list[Line]]:
    if located := locate_docstring(description):
        return located
    if fallback:
        return fallback[0], [Line.near(line, fallback[1]) for line in description.docstring.split("\n")]
    source = Source(Path(f"<{description.name}>"), description.docstring)
    return source, Line.at(source.text, 0).split()


def file_examples(source: Source) -> Iterator[Example]:
    if not extractor.may_hold_examples(source.text):
        return
    module, folder = module_of(source.path)
    for qualname, _, literal in find_docstrings(parse_python(source)):
        if "<locals>" in qualname or not extractor.may_hold_examples(str(literal.value)):
            continue
        lines = literal_lines(source, literal)
        name = f"{module}.{qualname}".removesuffix(".")
        whole = Example(name, "", source, lines, module, _api_names(qualname), folder)
        yield from _located(whole, "\n".join(line.text for line in lines))


def described_without_example(description: Description) -> ApiWithoutExample:
    located = locate_docstring(description)
    line = description.line or (located[0].line_number(located[1][0].start) if located else 1)
    return ApiWithoutExample(description.name, shown(description.file or f"<{description.name}>"), line)


def file_without_example(source: Source, module: str, examples: list[Example]) -> Iterator[ApiWithoutExample]:
    """The file's public functions and classes that have no example, nor a member with one."""
    tree = parse_python(source)
    covered = {example.name.removeprefix(f"{module}.").partition(".")[0] for example in examples}
    listed = _declared_names(tree)
    for node in {node.name: node for node in tree.body if isinstance(node, Definition)}.values():
        if is_public(node.name, listed) and node.name not in covered:
            yield ApiWithoutExample(f"{module}.{node.name}", shown(source.path), node.lineno)


def module_of(path: Path) -> tuple[str, Path]:
    """The name under which a file is imported, and the folder that it is imported from."""
    path = path.absolute()
    parts = [] if path.stem == "__init__" else [path.stem]
    folder = path.parent.resolve()
    while (folder / "__init__.py").is_file() and folder.name.isidentifier():
        parts.insert(0, folder.name)
        folder = folder.parent
    return ".".join(parts) or path.stem, folder


def _declared_names(tree: ast.Module) -> list[object] | None:
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name("__all__")], ast.List(items) | ast.Tuple(items)):
                return [item.value for item in items if isinstance(item, ast.Constant)]
    return None


def _api_names(*dotted: str) -> tuple[str, ...]:
    """None for a special method, which is used without being named."""
    names = tuple(name.rpartition(".")[2] for name in dotted)
    return () if not names[0] or names[0].startswith("__") else names


def _code(example: Snippet, docstring: list[Line]) -> list[Line]:
    """The located lines of the extractor's dedented code."""
    code = []
    for dedented, line in zip(example.lines, docstring[example.line :], strict=False):
        end = len(line.text.rstrip())
        code.append(line.cut(end - len(dedented.text), end))
    return code
