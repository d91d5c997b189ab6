"""Chinese reST drafted from the English: translated where a translation is known, and marked where not."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from twindoc.api.defaults import is_literal, same_value, stated_defaults
from twindoc.api.english import English
from twindoc.api.entries import Entry
from twindoc.api.signature import spelling
from twindoc.api.style import OPTIONAL_MARK, Style
from twindoc.document import PENDING, Block, InlineKind, Kind, Run
from twindoc.glossary import Glossary
from twindoc.library import Parameter
from twindoc.text.lines import Line

_SHOWN_AS_WRITTEN = (Kind.MATH, Kind.CODE, Kind.IMAGE)


@dataclass
class Drafter:
    style: Style
    glossary: Glossary
    recall: Callable[[str], str | None] = lambda _english: None

    def text(self, english: str) -> str:
        return self.recall(english) or self.marked(english)

    def marked(self, english: str) -> str:
        terms = self.glossary.translations().items()
        hints = "，".join(
            f"{en}={zh}" for en, zh in terms if re.search(rf"\b{re.escape(en)}", english, re.IGNORECASE)
        )
        mark = f"{PENDING}：{hints}】" if hints else f"{PENDING}】"
        opens_with_markup = english and not english[0].isalnum()  # which may not touch the bracket
        return f"{mark} {english}" if opens_with_markup else mark + english

    def entry(self, parameter: Parameter, english: English | None) -> str:
        """One item of the parameter list, without its bullet."""
        name, default = parameter.name.lstrip("*"), parameter.default
        theirs = (
            next((each for each in english.api.parameters if each.name == name), None) if english else None
        )
        annotations = english.description.annotations if english and english.description else {}
        kind = _type_text((theirs and theirs.type) or annotations.get(name, "")) or _type_of(parameter)
        words = entry_text(theirs) if theirs else ""
        text = self.recall(words)
        stated = stated_defaults(Line.at(text or "", 0))
        if not text or any(not default or not same_value(each.text, default) for each in stated):
            text, stated = self.marked(words), []
        if default and not stated:
            value = f"``{spelling(default)}``" if is_literal(default) or spelling(default) != "..." else ""
            text += " " if text[-1].isascii() else ""
            text += f"默认值为 {value}。" if value else "可以省略。"
        escaped = parameter.name.replace("*", r"\*")
        if default is not None:
            kind += f"，{OPTIONAL_MARK}"
        return f"**{escaped}** ({kind}){self.style.separator}{text}"

    def blocks(self, blocks: list[Block]) -> Iterator[str]:
        for block in blocks:
            if block.run:
                yield self.text(plain(block.run))
            elif block.kind in (Kind.BULLET_LIST, Kind.NUMBERED_LIST):
                items = ("\n\n".join(self.blocks(item.children)) for item in block.children)
                yield "\n".join("- " + textwrap.indent(item, "  ").lstrip() for item in items)
            elif block.kind is Kind.NOTE and (body := "\n\n".join(self.blocks(block.children))):
                yield f".. {block.name}::\n\n{textwrap.indent(body, '    ')}"
            elif block.kind in _SHOWN_AS_WRITTEN and (block.body or block.argument):
                yield textwrap.dedent("\n".join(line.text for line in block.lines)).strip()
            elif block.kind is Kind.LITERAL and block.lines:
                yield "::\n\n" + textwrap.indent(
                    "\n".join(line.text for line in block.lines).strip("\n"), "    "
                )
            elif block.kind is not Kind.FIELD_LIST:
                yield from self.blocks(block.children)


def plain(run: Run, start: int = 0) -> str:
    """The run on one line, with the markup disarmed that would not build on another page."""
    pieces, done = [], start
    for inline in run.inlines:
        if inline.start >= start and (inline.by_name or inline.kind is InlineKind.BROKEN):
            pieces += [run.text[done : inline.start], re.sub(r"[*`|_]", r"\\\g<0>", run.raw(inline))]
            done = inline.end
    return " ".join("".join([*pieces, run.text[done:]]).split())


def entry_text(entry: Entry) -> str:
    first, *more = entry.block.runs()
    return " ".join(
        [plain(first, entry.head.end if entry.head else len(first.text)), *map(plain, more)]
    ).strip()


def _type_text(written: str) -> str:
    text = re.sub(r":\w+:|[`*~]|\b(?:typing|collections\.abc)\.", "", " ".join(written.split()))
    text = re.sub(r"\s*\|\s*", "|", re.sub(r"\bor\b", "|", text)).strip(" ,.|")
    is_sound = text.count("(") == text.count(")") and not re.search(r"\b[Oo]ptional\b(?!\[)|_\b", text)
    return text if is_sound else ""


def _type_of(parameter: Parameter) -> str:
    with suppress(ValueError, SyntaxError):
        if parameter.default not in (None, "None"):
            return type(ast.literal_eval(parameter.default or "")).__name__
    return "Any"
