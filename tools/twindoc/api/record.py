"""The API record: what a page declares, its sections, and the parameters that it documents."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from twindoc.api.entries import Entry, bullet_entries, field_entries
from twindoc.api.signature import Signature
from twindoc.api.style import HEADINGS, Form, Role, Style
from twindoc.document import Block, Document, Kind, Run
from twindoc.text.lines import Line

_ROLES = {word: role for role, words in HEADINGS.items() for word in words}
_HEADING = re.compile(
    r"(?P<bold>\*\*)?(?P<word>[^\s\d*:：]{2,8}(?: Arg\w+)?|Parameters|Arguments|Attributes)"
    r"(?P<number> ?[\d一二三四五]+)?(?P<colon> ?[:：](?!\w+:`))?"
    r"(?(bold)\*\*)(?P<late_colon>[:：])?(?P<rest>.*)"
)
_REMARKS = ("输入", "输出", "注意", "说明")  # with text after the colon, these head no section
# What mere indentation makes of prose. Authors indent unevenly, and mean nothing by it.
INDENTED = (Kind.QUOTE, Kind.DEFINITION_LIST, Kind.DEFINITION_ITEM, Kind.DEFINITION)
_TRANSPARENT = frozenset({Kind.ROOT, Kind.FRAGMENT, Kind.SECTION, *INDENTED})


@dataclass(eq=False)
class Section:
    role: Role
    heading: Line  # the whole heading, with its stars, number or colon
    word: Line
    form: Form
    block: Block  # of the heading
    blocks: list[Block] = field(default_factory=list)

    @cached_property
    def entries(self) -> list[Entry]:
        lists = (block for block in self.blocks if block.kind is Kind.BULLET_LIST)
        return [entry for block in lists for item in block.children for entry in bullet_entries(item)]


@dataclass(eq=False)
class Api:
    name: str  # in full, as far as the page tells
    kind: str  # the directive without its domain, or "member" for a heading on a class's page
    signature: Signature
    block: Block  # the directive or heading
    owner: Api | None = None
    description: list[Block] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)

    def section(self, role: Role) -> Section | None:
        return next((section for section in self.sections if section.role == role), None)

    @property
    def short(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def has_overloads(self) -> bool:
        return len(self.block.argument) > 1

    @property
    def blocks(self) -> list[Block]:
        return self.description + [block for section in self.sections for block in section.blocks]

    @cached_property
    def runs(self) -> list[Run]:
        return [run for block in self.blocks for run in block.runs()]

    @property
    def only_points(self) -> bool:
        """Does it just link to another API's page, as that of an in-place variant or an alias does?"""
        has_link = any(inline.role == "ref" for run in self.runs for inline in run.inlines)
        return has_link and not self.parameters and not self.section("examples")

    @cached_property
    def parameters(self) -> list[Entry]:
        listed = [section for section in self.sections if section.role in ("parameters", "keywords")]
        entries = [entry for section in listed for entry in section.entries]
        fields = (block for block in self.blocks if block.kind is Kind.FIELD_LIST)
        return entries + [entry for block in fields for entry in field_entries(block)]


def read_apis(page: Document, style: Style | None = None) -> list[Api]:
    """Every declared API and member, in source order; for a docstring, what it documents."""
    if page.owner:
        signature = Signature.read(page.owner.signature) if page.owner.signature else None
        return [docstring_api(page, signature, page.owner.kind)] if signature else []
    if not page.all(Kind.DECLARATION):
        return []
    reader = _Reader(style or Style())
    blocks = _outline(page.root)
    for block, following in zip_longest(blocks, blocks[1:]):
        reader.read(block, following)
    return reader.apis


def declared_module(page: Document) -> Line | None:
    """The name in its first `py:module`."""
    declaring = (block for block in page.all(Kind.MODULE) if "current" not in block.name)
    names = (line.strip() for block in declaring for line in (block.argument or block.body)[:1])
    return next(names, None)


def docstring_api(page: Document, signature: Signature, kind: str) -> Api:
    """The same record for a docstring, which does not declare itself."""
    return Api(signature.name, kind, signature, page.root, description=_outline(page.root))


def _outline(outer: Block) -> list[Block]:
    """The blocks in reading order, whatever they were indented under."""
    blocks = []
    for block in outer.children:
        if block.kind not in _TRANSPARENT:
            blocks.append(block)
        if block.kind in _TRANSPARENT or block.kind is Kind.DECLARATION:
            blocks += _outline(block)
    return blocks


class _Reader:
    def __init__(self, style: Style) -> None:
        self.roles = _ROLES | {style.heading(role): role for role in HEADINGS}
        self.apis: list[Api] = []
        self.module = ""
        self.current: Api | None = None
        self.blocks: list[Block] = []  # where the next block belongs

    def read(self, block: Block, following: Block | None) -> None:
        if block.kind is Kind.DECLARATION:
            self._declare(block)
        elif block.kind is Kind.MODULE:
            self.module = block.body[0].text.strip() if block.body else ""
        elif self.current and block.run and (section := self._section(block, following)):
            self._open(self.current, section)
        elif self.current and block.run and block.kind is Kind.TITLE:
            self._other_title(self.current, block, block.run)
        else:
            self.blocks.append(block)

    def _declare(self, block: Block) -> None:
        signature = Signature.read(_first_signature(block.argument)) if block.argument else None
        if signature is None:
            return
        kind = block.name.removeprefix("py:")
        outer = set(block.ancestors())
        owner = next((api for api in reversed(self.apis) if api.block in outer), None)
        if not owner and self.current and "." not in signature.name and kind not in ("class", "exception"):
            main = self.current.owner or self.current
            if main.kind == "class" and (kind != "function" or "." in main.signature.name):
                owner = main
        module = block.options.get("module", self.module)
        name = signature.name
        if owner and "." not in name:
            name = f"{owner.name}.{name}"
        elif module and module != "None" and not name.startswith(f"{module}."):
            name = f"{module}.{name}"
        self._start(Api(name, kind, signature, block, owner))

    def _start(self, api: Api) -> None:
        self.apis.append(api)
        self.current, self.blocks = api, api.description

    def _section(self, block: Block, following: Block | None) -> Section | None:
        assert block.run
        match = _HEADING.match(block.run.text)
        role = self.roles.get(match["word"]) if match else None
        if not match or not role:
            return None
        has_colon = match["colon"] or match["late_colon"]
        if match["rest"].strip() and not (has_colon or match["number"]):
            return None
        if block.kind is not Kind.TITLE and not (match["bold"] or has_colon):
            return None
        if match["rest"] and match["word"] in _REMARKS:
            return None
        shows_code = "代码" in match["word"] or _is_python(block) or _is_python(following)
        if role == "examples" and not shows_code:
            return None  # a worked example, within the description
        form: Form = "bold" if match["bold"] else "plain"
        heading, word = block.run.cut(0, match.start("rest")), block.run.cut(*match.span("word"))
        section = Section(role, heading, word, "title" if block.kind is Kind.TITLE else form, block)
        if block.kind is not Kind.TITLE and len(heading.text) < len(block.run.text):
            section.blocks.append(block)
        return section

    def _open(self, api: Api, section: Section) -> None:
        if api.owner and section.form == "title" and not _belongs_to_member(section, api, api.owner):
            api = api.owner
        api.sections.append(section)
        self.current, self.blocks = api, section.blocks

    def _other_title(self, api: Api, block: Block, title: Line) -> None:
        main = api.owner or api
        signature = Signature.of_heading(title) if main.kind == "class" else None
        if signature:
            self._start(Api(f"{main.name}.{signature.name}", "member", signature, block, main))
        else:
            self._open(api, Section("other", title, title, "title", block))


def _is_python(block: Block | None) -> bool:
    if block is None:
        return False
    return block.may_be_python or block.kind is Kind.COPY or bool(block.run and block.run.has_copy)


def _first_signature(argument: Sequence[Line]) -> Line:
    """Further lines are further signatures, unless a backslash joins them."""
    pieces = []
    for line in argument:
        pieces.append(line.cut(0, len(line.text.removesuffix("\\"))))
        if not line.text.endswith("\\"):
            break
    return Line.join(pieces, "")


def _belongs_to_member(section: Section, member: Api, owner: Api) -> bool:
    """A titled section after a member is the class's, unless it is nested, repeats one, or suits a method."""
    if section.role in ("attributes", "methods", "shape", "other"):
        return False
    if member.block.parent in list(section.block.ancestors())[1:] and member.kind == "member":
        return True
    if any(earlier.form == "title" for earlier in member.sections):
        return not member.section(section.role)
    suits_a_method = member.signature.parameters is not None and section.role != "examples"
    return not member.section(section.role) and (suits_a_method or bool(owner.section(section.role)))
