"""The members that a page shows."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal

from twindoc.api.reference.rows import text_of
from twindoc.api.reference.sections import DocstringSection, Item, all_sections, ordered, written_sections
from twindoc.library import Library
from twindoc.library.details import Details, look_up_details

LookUp = Callable[[str], "Details | None"]

_ROLES = {"method": "methods", "function": "methods", "data": "constants"}


def public_members(library: Library, owner: str, inherited: bool) -> list[str]:
    """Those that are documented, and all constants, fields and members of an enum."""
    names = []
    for name, is_inherited in library.ask("describe.details:members", owner):
        member = look_up_details(library, f"{owner}.{name}") if inherited or not is_inherited else None
        if member is None:
            continue
        may_borrow = inherited and member.kind != "attribute"
        is_documented = member.docstring and (may_borrow or not member.inherits_docstring)
        is_constant = member.kind == "data" or (member.kind == "attribute" and name.isupper())
        if is_documented or is_constant or member.is_field:
            names.append(name)
    return names


def members_of(owner: Details, names: Iterable[str], look_up: LookUp) -> list[Details]:
    """Those that are named and exist, and those that the owner's docstring lists as its attributes."""
    if owner.kind not in ("class", "module"):
        return []
    attributes = written_sections(owner).get("attributes")
    listed = {item.key: item for item in attributes.items} if attributes else {}
    members = []
    for name in dict.fromkeys([*names, *listed]):
        member = look_up(f"{owner.name}.{name}")
        if member and member.kind in ("attribute", "data") and member.inherits_docstring:
            member = replace(member, docstring="")  # that of its class says nothing of it
        if name in listed:
            members.append(_as_listed(member or _attribute(owner, name), listed[name]))
        elif member:
            members.append(member)
    return members


def outline(owner: Details, members: list[Details]) -> list[tuple[DocstringSection, list[Details]]]:
    """The sections of a page, each with the members that stand in it."""
    fields = tuple(member.short for member in members if member.is_field)
    sections = all_sections(owner, fields=fields)
    if members and "attributes" in sections:
        sections["attributes"].items = []
    roles = [_ROLES.get(member.kind, "attributes") for member in members]
    return [
        (section, [member for member, role in zip(members, roles, strict=True) if role == section.role])
        for section in ordered(sections, also=tuple(roles))
    ]


def _attribute(owner: Details, name: str) -> Details:
    kind: Literal["data", "attribute"] = "data" if owner.kind == "module" else "attribute"
    return Details(f"{owner.name}.{name}", kind, None, "", owner.module, name, None, None)


def _as_listed(member: Details, item: Item) -> Details:
    text = text_of(item.text)
    docstring = member.docstring if text in member.docstring else f"{text}\n\n{member.docstring}".strip()
    annotations = {"return": item.bare_type} | {key: each for key, each in member.annotations.items() if each}
    return replace(member, docstring=docstring, annotations=annotations)
