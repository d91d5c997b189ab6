"""A page as its readers divide it: sections, each of some member and with some role, made of blocks.

A section may be headed by a title, a signature, a field's name, a rubric or a line such as **参数**.
Anchors, search, the language switch and the side-by-side view all go by this one division.
"""

import re
from dataclasses import dataclass, field

from docutils import nodes
from sphinx import addnodes

from twindoc.api.style import HEADINGS, Style

# Sphinx's own names for fields, and the heading under which generated pages list members.
_ALSO = {"return type": "other", "variables": "attributes", "变量": "attributes", "抛出": "raises"}
_ALSO["members"] = "methods"
_ROLES = _ALSO | {name.lower(): role for role, names in HEADINGS.items() for name in names}
_MEMBER = re.compile(r"(?:\w+\.)*([A-Za-z_]\w*)\s*([(（].*)?", re.ASCII | re.DOTALL)
_UNSEEN = (nodes.Invisible, nodes.system_message, nodes.raw, nodes.transition, nodes.docinfo, nodes.meta)
_DISPLAYED = (nodes.math_block, nodes.literal_block, nodes.table)
_GROUPS = (
    *(nodes.bullet_list, nodes.enumerated_list, nodes.block_quote),
    *(nodes.definition_list, nodes.definition_list_item, nodes.definition),
    *(nodes.field_list, nodes.field, nodes.field_body),
    *(addnodes.desc_content, addnodes.only),
)


@dataclass(eq=False)
class PageSection:
    member: str  # "" for the page's own subject
    role: str  # "" where the heading is not a standard one
    opener: nodes.Element | None  # what an anchor is put on; None at the top of the page
    title: str
    blocks: list[nodes.Element] = field(default_factory=list)  # the heading first

    @property
    def anchor(self) -> str:
        return "".join(self.opener["ids"][:1]) if self.opener is not None else ""


def sections_of(doctree: nodes.document, style: Style) -> list[PageSection]:
    division = _Division(style)
    division.read(doctree)
    return division.sections


def declared_name(signature: nodes.Element) -> str:
    """A signature that Sphinx cannot parse, say for a colon at its end, still begins with the name."""
    if signature.parent.get("domain") == "py" and not signature.get("fullname"):
        name = re.match(r"[\w.]+", signature.astext(), re.ASCII)
        return name[0] if name else ""
    return ".".join(filter(None, [signature.get("module"), signature.get("fullname")]))


class _Division:
    def __init__(self, style: Style) -> None:
        self.roles = _ROLES | {name.lower(): role for role, name in style.headings.items()}
        self.sections = [PageSection("", "", None, "")]
        self.member = ""
        self.subject: nodes.Element | None = None  # the page's first declaration

    def read(self, parent: nodes.Element) -> None:
        for node in parent.children:
            if not isinstance(node, nodes.Element) or isinstance(node, _UNSEEN):
                continue
            if isinstance(node, nodes.section | addnodes.desc):
                self._read_scope(node)
            elif self._is_group(node):
                self.read(node)
            else:
                self._note_heading(node)
                self.sections[-1].blocks.append(node)

    def _is_group(self, node: nodes.Element) -> bool:
        if isinstance(node, nodes.list_item) and not self.sections[-1].role:  # a step with its formula, say
            return node.next_node(lambda each: isinstance(each, _DISPLAYED)) is not None
        return isinstance(node, _GROUPS) or (isinstance(node, nodes.container) and not node["classes"])

    def _read_scope(self, node: nodes.Element) -> None:
        outer = self.member
        self.read(node)
        # A declaration with nothing indented under it is described by what follows it.
        if isinstance(node, nodes.section) or node[-1].children:
            self.member = outer

    def _note_heading(self, node: nodes.Element) -> None:
        if isinstance(node, addnodes.desc_signature):
            self._note_declaration(node)
        elif isinstance(node, nodes.title) and not self.sections[0].title:
            self.sections[0].title = node.astext()
        elif isinstance(node, nodes.title):
            self._note_title(node.parent, node.astext())
        elif isinstance(node, nodes.field_name | nodes.rubric):
            self._note_title(node, node.astext())
        elif isinstance(node, nodes.paragraph | nodes.term) and node.children:
            opening = re.split("[:：]", node[0].astext(), maxsplit=1)
            is_label = len(opening) > 1 or len(node) == 1 or isinstance(node[0], nodes.strong)
            if is_label and self._role(opening[0]) not in ("", "other"):
                self._open(node, opening[0])

    def _note_title(self, opener: nodes.Element, title: str) -> None:
        has_members = self.subject is not None and self.subject.get("objtype") == "class"
        member = _MEMBER.fullmatch(title) if has_members and isinstance(opener, nodes.section) else None
        if member and (member[2] or not member[1].istitle()):
            self.member = member[1]
        self._open(opener, title)

    def _note_declaration(self, signature: nodes.Element) -> None:
        if self.subject is None:
            self.subject = signature.parent
        name = (declared_name(signature) or signature.astext()).rpartition(".")[2]
        if signature.parent is self.subject or not signature["ids"] or name == self.sections[-1].member:
            return
        self.member = name
        self._open(signature, name)

    def _open(self, opener: nodes.Element, title: str) -> None:
        is_member_s_name = title == self.member  # a method may be called `parameters`
        self.sections.append(
            PageSection(self.member, "" if is_member_s_name else self._role(title), opener, title)
        )

    def _role(self, title: str) -> str:
        return self.roles.get(title.rstrip("0123456789一二三四五 :：").lower(), "")
