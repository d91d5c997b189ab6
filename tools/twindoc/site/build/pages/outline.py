"""What a page declares: enough to generate its twin."""

import pickle
from pathlib import Path
from typing import NamedTuple, cast

from twindoc.api.record import declared_module, read_apis
from twindoc.document import Kind
from twindoc.project.evidence import EvidenceMemo
from twindoc.project.messages import TwindocError
from twindoc.workspace.workspace import Workspace


class Declared(NamedTuple):
    name: str
    line: int
    members: list[str]


class Outline(NamedTuple):
    label: str
    title: str
    apis: list[Declared]


def outline_of(workspace: Workspace, memo: EvidenceMemo, file: Path) -> Outline:
    """Kept from build to build, for parsing every page again would be most of a small build's work."""
    stored = memo.of_file(file, lambda file: pickle.dumps(_outline(workspace, file)))
    return cast(Outline, pickle.loads(stored))


def _outline(workspace: Workspace, file: Path) -> Outline:
    try:
        page = workspace.page(file)
    except TwindocError:  # the page's own build reports it
        return Outline("", "", [])
    first = page.root.children[:1]
    label = first[0].argument[0].text if first and first[0].kind is Kind.LABEL else ""
    title = next((block.run.text for block in page.all(Kind.TITLE) if block.run), "")
    apis = read_apis(page, workspace.style)
    module = declared_module(page)
    declared = [Declared(module.text, page.source.line_number(module.start), [])] if module else []
    of_module = tuple(f"{each.name}." for each in declared)  # its constants come with it
    for api in apis:
        if api.owner or (api.kind == "data" and api.name.startswith(of_module)):
            continue
        members = [each.short for each in apis if each.owner is api]
        declared.append(Declared(api.name, page.source.line_number(api.block.span.start), members))
    return Outline(label, title.replace("\\", ""), declared)
