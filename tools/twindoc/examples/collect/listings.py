"""Python that a page shows from another file, with `literalinclude`, an `include` or MkDocs' snippets."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from twindoc.api.snippets import has_prompts
from twindoc.document import Block
from twindoc.examples.model import Example
from twindoc.project.messages import Text, TwindocError
from twindoc.text.lines import Line, dedented, source_lines, trimmed
from twindoc.text.source import Source
from twindoc.workspace.including import lines_taken
from twindoc.workspace.workspace import Workspace

_RANGE = re.compile(r"(?P<first>\d*)(?P<dash>-?)(?P<last>\d*)")
_UNREAD = Text("it takes in a snippet that is not read", "它引入的代码片段无法读取")
_SNIPPET = re.compile(r"""\s*-+8<-+(?: +["'](?P<name>.+)["'])?$""")


def with_snippet(example: Example, workspace: Workspace) -> Example:
    """A block that is just `--8<-- "file"` stands for that file, named from a folder above the page."""
    marks = [mark for line in example.lines if (mark := _SNIPPET.match(line.text))]
    if not marks or example.skip:
        return example
    if len(example.lines) == 1 and (name := marks[0]["name"]):
        folders = (each for each in example.file.parents if each.is_relative_to(workspace.settings.root))
        for file in filter(workspace.exists, (folder / name for folder in folders)):
            with suppress(TwindocError):
                source = workspace.source(file)
                if lines := dedented(trimmed([line.normalised() for line in source_lines(source)])):
                    is_plain = not has_prompts(line.text for line in lines)
                    return replace(example, source=source, lines=lines, may_be_fragment=is_plain)
    return replace(example, skip=_UNREAD)


def is_listing(block: Block) -> bool:
    return block.name == "literalinclude" or not block.options.keys().isdisjoint(("code", "literal"))


def lists_an_example(block: Block) -> bool:
    """Not if it lists one definition or a diff, which is shown to be read and not to be run."""
    if not block.options.keys().isdisjoint(("pyobject", "diff")):
        return False
    language = block.options.get("language") or block.options.get("code")
    return (language or Path(block.argument[0].text).suffix[1:]).lower().startswith("py")


def listed_lines(source: Source, block: Block) -> list[Line]:
    """Sphinx cuts at the markers first, and counts `lines` in what is left."""
    lines = lines_taken([line.normalised() for line in source_lines(source)], block)
    if numbers := block.options.get("lines"):
        ranges = filter(None, map(_RANGE.fullmatch, numbers.replace(" ", "").split(",")))
        lines = [line for each in ranges for line in lines[_as_slice(each)]]
    return dedented(trimmed(lines))


def _as_slice(numbers: re.Match[str]) -> slice:
    last = numbers["last"] if numbers["dash"] else numbers["first"]
    return slice(int(numbers["first"] or 1) - 1, int(last) if last else None)
