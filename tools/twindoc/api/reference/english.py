"""The reference as reST, in the docstrings' own words."""

import re

from twindoc.api.reference.members import outline
from twindoc.api.reference.rows import BLANK, Row, indented, joined, rows_of
from twindoc.api.reference.sections import DESCRIPTION, DocstringSection, Item, all_sections, ordered
from twindoc.api.render import declaration
from twindoc.library.details import Details
from twindoc.project.messages import Language
from twindoc.readers.rst.syntax import heading

_OPENS_BLOCK = re.compile(r"(?:[-*+]|\(?(?:\d+|#)[.)]|\.\.|>>>) |[+=][-=]{2}")


def text_rows(details: Details, language: Language, with_examples: bool = False) -> list[Row]:
    """Only what the docstring speaks of. Its sections are fields, so that it may stand anywhere."""
    sections = all_sections(details, with_examples=with_examples)
    for section in sections.values():
        section.items = [item for item in section.items if item.is_written]
    return joined(_as_field(section, language) for section in ordered(sections))


def page_rows(details: Details, members: list[Details], language: Language) -> list[Row]:
    """All of the docstring under headings, and the members."""
    blocks = []
    for section, inside in outline(details, members):
        if section.role != DESCRIPTION:
            blocks.append(rows_of(heading(section.title.say(language), '"')))
        blocks += [_body(section), *(_member(each, language) for each in inside)]
    return joined(blocks)


def _member(member: Details, language: Language) -> list[Row]:
    return joined([rows_of(declaration(member)), indented(text_rows(member, language, with_examples=True))])


def _as_field(section: DocstringSection, language: Language) -> list[Row]:
    if section.role == DESCRIPTION:
        return section.text
    title = section.title.say(language).replace(":", r"\:")
    return [Row(f":{title}:"), *indented(_body(section))]


def _body(section: DocstringSection) -> list[Row]:
    if len(section.items) == 1 and not section.items[0].name:
        return joined([_item(section.items[0], section.role), section.text])
    bullets = []
    for item in section.items:
        first, *rest = _item(item, section.role)
        bullets += [first.saying(f"- {first.text}"), *indented(rest, 2)]
    return joined([bullets, section.text])


def _item(item: Item, role: str) -> list[Row]:
    head = item_head(item, role)
    if not item.text:
        return [Row(head)]
    first, *rest = item.text
    if not head:
        return item.text
    if _OPENS_BLOCK.match(first.text):
        return [first.saying(head), BLANK, *item.text]
    return [first.saying(f"{head} – {first.text}"), *rest]


def item_head(item: Item, role: str) -> str:
    if not item.name:
        return escaped(item.type)
    if role in ("raises", "warns"):
        return f":exc:`{item.name}`" if re.fullmatch(r"[~\w.]+", item.name) else escaped(item.name)
    name = "**" + item.name.replace("*", r"\*") + "**"
    return f"{name} ({escaped(item.type)})" if item.type else name


def escaped(text: str) -> str:
    """A type with a role in it is reST already."""
    return text if "`" in text else re.sub(r"(?<!\\)(?:\*|\|(?! )|_(?!\w))", r"\\\g<0>", text)
