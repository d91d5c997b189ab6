"""The text of a new pair of pages."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator

from twindoc.api.draft import Drafter, plain
from twindoc.api.english import English
from twindoc.api.render import SHAPES, declaration, example_targets, reference
from twindoc.api.signature import parameter_list
from twindoc.api.style import UPPER, Role
from twindoc.document import Block, Kind
from twindoc.library import Description
from twindoc.readers.rst.syntax import heading


def english_page(api: Description, members: list[Description], drafter: Drafter, upper: bool) -> str:
    style = drafter.style
    label = re.sub("^(?:cn|zh)_", "en_", style.label_of(api.name))
    # One folder may hold both languages, and a label may stand in it only once.
    top = _top(label if label != style.label_of(api.name) else "", style.title_of(api.name), upper)
    return "\n\n".join([*top, reference(api, members)])


def chinese_page(api: Description, members: list[Description], drafter: Drafter, upper: bool) -> str:
    style = drafter.style
    blocks = [*_top(style.label_of(api.name), style.title_of(api.name), upper), declaration(api)]
    if style.sections == "plain":  # all is nested in the declaration
        inside = list(_body(api, drafter, "plain"))
        for member in members:
            short = declaration(member).replace(f"{api.name}.", "", 1)
            inside += [short, *(_indented(block) for block in _body(member, drafter, "plain"))]
        return "\n\n".join([*blocks, *map(_indented, inside)]) + "\n"
    blocks += _body(api, drafter, "title")
    for role in ("attributes", "methods"):
        listed = [member for member in members if (member.kind == "property") == (role == "attributes")]
        if listed:
            blocks.append(heading(style.heading(role), ":"))
        for member in listed:
            brackets = "" if member.parameters is None else f"({parameter_list(member)})"
            blocks += [
                heading(member.name.rpartition(".")[2] + brackets, "'"),
                *_body(member, drafter, "bold"),
            ]
    return "\n\n".join(blocks) + "\n"


def _top(label: str, title: str, upper: bool) -> list[str]:
    top = [heading(title or "API", "-")]
    return [f".. _{label}{UPPER if upper else ''}:", *top] if label else top


def _indented(block: str) -> str:
    return textwrap.indent(block, "    ")


def _body(api: Description, drafter: Drafter, form: str) -> Iterator[str]:
    def section(role: Role, *blocks: str) -> Iterator[str]:
        word = drafter.style.heading(role)
        if form == "plain":
            yield f"{word}：\n" + "\n\n".join(map(_indented, blocks))
        else:
            yield from (heading(word, ":") if form == "title" else f"**{word}**", *blocks)

    english = English.of_docstring(api)
    description, shapes = _without_shapes(english.api.description)
    yield from list(drafter.blocks(description)) or [drafter.marked("")]
    if listed := [each for each in api.parameters or () if each.name.lstrip("*")[:1] != "_"]:
        yield from section("parameters", "\n".join(f"- {drafter.entry(each, english)}" for each in listed))
    if shapes:
        yield from section("shape", *drafter.blocks(shapes))
    if api.kind != "class" and (returned := _returned(english)) is not None:
        yield from section("returns", drafter.text(returned))
    if targets := example_targets(api):
        yield from section("examples", *(f".. copy-from:: {target}" for target in targets))


def _without_shapes(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """Napoleon knows no `Shape:` section, so it stands in the description as a definition."""
    term = next((b for b in blocks if b.kind is Kind.TERM and b.run and b.run.text in SHAPES), None)
    inside = [block for block in blocks if term and term.parent in [*block.ancestors()]]
    return [block for block in blocks if block not in inside], inside[1:]


def _returned(english: English) -> str | None:
    """The type, then the meaning; None when the docstring and the annotation tell of no result."""
    fields = [
        field.runs()
        for block in english.api.blocks
        if block.kind is Kind.FIELD_LIST
        for field in block.children
    ]
    said = {name.text: " ".join(map(plain, body)) for name, *body in filter(None, fields)}
    words = [said[key] for key in ("rtype", "returns", "return") if said.get(key)]
    annotation = english.description.annotations.get("return", "None") if english.description else "None"
    return ", ".join(words) if words else None if annotation == "None" else f"``{annotation}``"
