"""Completion and definitions, for the names after copy-from and the labels of :ref:.

Half-typed markup does not parse, so both go by the text of the line.
"""

import os
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from twindoc.api.examples import find_examples
from twindoc.api.locate import locate_docstring
from twindoc.document.document import split_target
from twindoc.document.inlines import BARE_COPY
from twindoc.library import Description
from twindoc.library.worker.visibility import is_public
from twindoc.project.cache import stamp
from twindoc.project.files import read_source
from twindoc.project.messages import TwindocError
from twindoc.readers.names import labels_in, normal
from twindoc.server.buffers import EditorText
from twindoc.server.linted import Linted
from twindoc.server.projects import Project
from twindoc.text.source import Source
from twindoc.workspace.targets import root_of

_REFERENCE = re.compile(
    rf"(?:\.\. +copy-from:: +|\{{copy-from\}} +|{BARE_COPY} *)(?P<name>[\w.]*(?::[\w.-]*)?)"
    r"|[:{](?:num)?ref[:}]`(?:[^`<]*<)?(?P<label>[^`<>]*(?=[`>])|[\w.:-]*)"
)


class _Reference(NamedTuple):
    part: EditorText
    start: int  # in that part
    cursor: int
    text: str
    is_label: bool


def _reference_at(linted: Linted, uri: str, position: types.Position) -> _Reference | None:
    part = linted.buffer.part(uri)
    cursor = part.offset(position)
    for match in _REFERENCE.finditer(part.source.text, *part.source.line_at(cursor)):
        start, end = match.span(match.lastgroup or 0)
        if start <= cursor <= end:
            return _Reference(part, start, cursor, match.string[start:end], match.lastgroup == "label")
    return None


def completions(
    linted: Linted, params: types.CompletionParams, **_: object
) -> list[types.CompletionItem] | None:
    found, project = _reference_at(linted, params.text_document.uri, params.position), linted.project
    if not found or not project:
        return None
    typed = found.text[: found.cursor - found.start]
    if found.is_label:
        kept, kind = 0, types.CompletionItemKind.Reference
        files = _label_files(project, linted)
        names = sorted({label for file in files for label, _ in _labels(project, file)})
    else:
        kept, kind = max(typed.rfind("."), typed.rfind(":")) + 1, types.CompletionItemKind.Function
        names = _names_after(project, typed[:kept])
    span = types.Range(found.part.position(found.start + kept), found.part.position(found.cursor))
    return [types.CompletionItem(name, kind=kind, text_edit=types.TextEdit(span, name)) for name in names]


def _names_after(project: Project, owner: str) -> list[str]:
    """After a dot, what a module or class holds; after a colon, its examples."""
    package, name = project.workspace.settings.package, owner[:-1]
    if not owner:
        return [package] if package else []
    if package and name != package and package.startswith(owner):
        return [package.removeprefix(owner)]
    described = project.workspace.describe(name)
    if not isinstance(described, Description):
        return []
    if owner.endswith(":"):
        return [example.name for example in find_examples(described.docstring)]
    return sorted(set(filter(is_public, project.library.ask("describe.description:names", name))))


def definition(linted: Linted, params: types.DefinitionParams, **_: object) -> types.Location | None:
    found, project = _reference_at(linted, params.text_document.uri, params.position), linted.project
    if not found or not project:
        return None
    place = _label(project, linted, normal(found.text)) if found.is_label else _docstring(project, found.text)
    if not place:
        return None
    file, line = place
    start = types.Position(line - 1, 0)
    return types.Location(file.as_uri(), types.Range(start, start))


def _docstring(project: Project, target: str) -> tuple[Path, int] | None:
    """The example that is named, or else the object."""
    name, block = split_target(target)
    described = project.workspace.describe(name)
    if not isinstance(described, Description) or not described.file:
        return None
    examples = find_examples(described.docstring)
    example = next((each for each in examples if block in (each.name, str(each.number))), None)
    if not example and described.line:
        return Path(described.file), described.line
    if located := locate_docstring(described):
        source, lines = located
        return source.path, source.line_number(lines[example.line if example else 0].offsets[-1])
    return None


def _label(project: Project, linted: Linted, label: str) -> tuple[Path, int] | None:
    """Both languages may have it, and the nearer file is of this page's language."""
    page, files = linted.buffer.path, _label_files(project, linted, label)
    for file in sorted(files, key=lambda file: (file != page, -len(os.path.commonpath([file, page])))):
        for name, line in _labels(project, file):
            if normal(name) == label:
                return file, line
    return None


def _label_files(project: Project, linted: Linted, label: str | None = None) -> list[Path]:
    workspace = project.workspace
    files = workspace.targets(root_of(workspace, str(linted.buffer.path))).files
    return [file for file, names in files.items() if (label in names.labels if label else names.labels)]


def _labels(project: Project, file: Path) -> list[tuple[str, int]]:
    text = project.workspace.buffers.get(file)
    return _saved_labels(file, *stamp(file)) if text is None else labels_in(Source(file, text))


@cache  # it grows by an entry for each save, not for each keystroke
def _saved_labels(file: Path, *_stamp: int) -> list[tuple[str, int]]:
    try:
        return labels_in(read_source(file))
    except TwindocError:
        return []
