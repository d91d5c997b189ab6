"""The text of a new pair of pages."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from twindoc.api.draft import Drafter
from twindoc.api.reference.english import item_head
from twindoc.api.reference.members import outline
from twindoc.api.reference.rows import text_of
from twindoc.api.reference.sections import DESCRIPTION, DocstringSection, Item
from twindoc.api.render import declaration, reference, signature, summary
from twindoc.api.style import UPPER, Form, Style
from twindoc.document.inlines import BARE_COPY
from twindoc.library import Parameter
from twindoc.library.details import Details
from twindoc.readers.rst.syntax import heading

_COPY = re.compile(r"\.\. copy-from:: (.*)$(?!\n +:)", re.MULTILINE)
_CONTENTS = ".. toctree::\n    :hidden:"  # for the pages that are written next
_indented = partial(textwrap.indent, prefix="    ")


def english_page(api: Details, style: Style, upper: bool) -> str:
    label = re.sub("^(?:cn|zh)_", "en_", style.label_of(api.name))
    # One folder may hold both languages, and a label may stand in it only once.
    label = label if label != style.label_of(api.name) else ""
    if api.kind == "module":
        return "\n\n".join([*_top(label, api.name, upper), reference(api)]) + f"\n{_CONTENTS}\n"
    return "\n\n".join([*_top(label, style.title_of(api.name), upper), reference(api)])


def chinese_page(api: Details, members: list[Details], drafter: Drafter, upper: bool) -> str:
    style = drafter.style
    title = style.title_of(api.name)
    if api.kind == "module":
        title = f"{api.name}模块" if style.spacing == "never" else f"{api.name} 模块"
        body = [*_body(api, members, drafter, "title"), _CONTENTS]
    elif style.sections == "plain":  # all is nested in the declaration
        body = list(map(_indented, _body(api, members, drafter, "plain")))
    else:
        body = list(_body(api, members, drafter, "title"))
    return "\n\n".join([*_top(style.label_of(api.name), title, upper), declaration(api), *body]) + "\n"


def with_bare_copies(page: str) -> str:
    return _COPY.sub(rf"{BARE_COPY} \1", page)


def _top(label: str, title: str, upper: bool) -> list[str]:
    top = [heading(title or "API", "-")]
    return [f".. _{label}{UPPER if upper else ''}:", *top] if label else top


def _body(api: Details, members: list[Details], drafter: Drafter, form: Form) -> Iterator[str]:
    drafter = replace(drafter, context=api.docstring)
    sections = outline(api, members)
    if sections and sections[0][0].role == DESCRIPTION:
        yield drafter.rewritten(text_of(sections.pop(0)[0].text))
    elif api.is_callable:
        yield drafter.marked("")
    if api.kind == "module":
        yield summary(api)
    for section, inside in sections:
        en, zh = section.title
        word = drafter.marked(en) if zh == en else drafter.style.headings.get(section.role, zh)
        blocks = list(_section(api, section, drafter))
        if form != "plain":
            yield from (heading(word, ":") if form == "title" else f"**{word}**", *blocks)
        elif blocks:
            yield f"{word}：\n" + "\n\n".join(map(_indented, blocks))
        for member in inside:
            yield from _member(api, member, drafter, form)


def _member(owner: Details, member: Details, drafter: Drafter, form: Form) -> Iterator[str]:
    if form == "plain" or owner.kind == "module":
        yield declaration(member).replace(f"{owner.name}.", "", 1)
        yield from map(_indented, _body(member, [], drafter, "plain"))
    else:
        yield heading(signature(member).removeprefix(f"{owner.name}."), "'")
        yield from _body(member, [], drafter, "bold")


def _section(api: Details, section: DocstringSection, drafter: Drafter) -> Iterator[str]:
    items = [_item(api, section.role, item, drafter) for item in section.items]
    if len(items) == 1 and not section.items[0].name:
        yield items[0]
    elif items:
        bullets = ("- " + textwrap.indent(item, "  ").lstrip() for item in items)
        yield "\n".join(each + "\n" if "\n" in each else each for each in bullets).rstrip()
    if section.text:
        yield drafter.rewritten(text_of(section.text), cites=section.role == "references")


def _item(api: Details, role: str, item: Item, drafter: Drafter) -> str:
    words, rest = drafter.opening(text_of(item.text))
    if role == "parameters":
        defaults = dict(api.parameters or ())
        is_undeclared = item.key not in defaults  # then only the docstring can tell whether it is optional
        is_optional = is_undeclared and item.is_optional
        parameter = Parameter(item.name, defaults.get(item.name))
        first = drafter.parameter(parameter, item.bare_type, words, is_optional)
    elif item.name:
        first = item_head(item, role) + drafter.style.separator + drafter.text(words)
    else:  # a result: the type, then the meaning
        first = drafter.text(", ".join(filter(None, [item_head(item, role), words])))
    return f"{first}\n\n{drafter.rewritten(rest)}" if rest else first
