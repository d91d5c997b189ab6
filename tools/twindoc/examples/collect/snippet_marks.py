"""Python that a page shows from another file, with MkDocs' snippets."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from twindoc.api.snippets import has_prompts
from twindoc.examples.model import Example
from twindoc.project.messages import Text, TwindocError
from twindoc.text.lines import dedented, source_lines, trimmed
from twindoc.workspace.workspace import Workspace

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
