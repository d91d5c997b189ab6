"""Goes through a page that has been read, and completes what it declares from the code."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms import SphinxTransform

from twindoc.api.reference.members import members_of
from twindoc.api.reference.sections import TITLES
from twindoc.api.signature import Signature
from twindoc.api.style import HEADINGS
from twindoc.language.sentences import sentences
from twindoc.library.details import Details
from twindoc.project.messages import Text, TwindocError
from twindoc.site.extension.copy_from import DOCSTRING_OF
from twindoc.site.extension.notes import consult, page_notes
from twindoc.site.extension.reference import signatures
from twindoc.site.extension.reference.links import SCOPE, type_node
from twindoc.site.extension.reference.objects import Documented
from twindoc.site.extension.reference.source_links import source_address, source_link
from twindoc.site.extension.workspaces import page_language, workspace_of
from twindoc.text.lines import Line
from twindoc.workspace.reference import details_if_any, reference_settings
from twindoc.workspace.workspace import Workspace

_BASES = Text("Bases: ", "基类：")
_PRIVATE = re.compile(r"(\w+\.)*_\w*(\[|$)")
_SECTION_TITLES = {
    *(title.en for title in TITLES.values()),
    *(word for each in HEADINGS.values() for word in each),
}
_ONE_TYPE = r"[A-Za-z_][\w.]*(?:\[[ -~]*\])?"
_OPENING_TYPE = re.compile(
    rf"(?P<type>{_ONE_TYPE}(?: ?\| ?{_ONE_TYPE})*)(?=[，。]| –|, [a-zA-Z]|$)", re.ASCII
)
_ENTRY_TYPE = re.compile(r"\s*[(（](?P<type>[ -~]+?)(?=，|[)）]\s*(?:[-–—:：]|$))")


def _declared(workspace: Workspace, name: str) -> Details | None:
    """An attribute's type may stand only in the docstring of its class."""
    details = details_if_any(workspace, name)
    if details and (details.kind not in ("attribute", "data") or details.annotations["return"]):
        return details
    owner = details_if_any(workspace, name.rpartition(".")[0]) if "." in name else None
    listed = members_of(owner, [], partial(details_if_any, workspace)) if owner else []
    return next((each for each in listed if each.name == name), details)


class CompleteReference(SphinxTransform):
    default_priority = 400  # before the index and the contents are gathered

    def apply(self, **_: Any) -> None:
        self._scope = ""  # the object that is being described
        self._class = ""  # whose members may follow as headings
        self._documented = Documented()
        for name, entry in self.env.domains.python_domain.modules.items():
            if entry.docname == self.env.docname:
                self._enter(name, None)
        self._visit(self.document)

    def _visit(self, parent: nodes.Element) -> None:
        for node in list(parent.children):
            if isinstance(node, nodes.TextElement):
                self._text(node)
            elif isinstance(node, nodes.Element):
                if isinstance(node, addnodes.desc) and node.get("domain") == "py":
                    self._declaration(node)
                elif isinstance(node, nodes.section) and self._class:
                    self._heading(node)
                self._visit(node)

    def _enter(self, name: str, details: Details | None) -> None:
        self._scope, self._documented = name, Documented(details.meanings if details else {})
        page_notes(self.env).extras.setdefault("documented", {}).setdefault(name, self._documented)

    def _look_up(self, name: str, is_copied: bool = False) -> Details | None:
        """A plain Sphinx project imports only its package and what it copies from."""
        package = workspace_of(self.env).settings.package
        is_ours = f"{name}.".startswith(f"{package}.") if package else self.config.twindoc_settings
        with suppress(TwindocError):  # lint reports a declaration that leads nowhere
            return consult(self.env, _declared, name) if is_ours or is_copied else None
        return None

    def _declaration(self, node: addnodes.desc) -> None:
        signature = node[0]
        if not isinstance(signature, addnodes.desc_signature) or "fullname" not in signature:
            return
        name = ".".join(filter(None, [signature["module"], signature["fullname"]]))
        is_copied = DOCSTRING_OF in (signature.source or "")
        is_from_autodoc = is_copied and signature["module"]
        details = None if is_from_autodoc else self._look_up(name, is_copied)
        self._enter(name, details)
        if not name.startswith(f"{self._class}."):
            self._class = name if node["objtype"] in ("class", "exception") else ""
        index = node.previous_sibling()
        is_misnamed = "." in name and not signature["module"]  # Sphinx would call it built-in
        if isinstance(index, addnodes.index) and index["entries"] and (details or is_misnamed):
            index["entries"] = [_index_entry(name, signature["ids"][0])]
        if details:
            self._complete(node, signature, details)

    def _complete(self, node: addnodes.desc, signature: addnodes.desc_signature, details: Details) -> None:
        signatures.add_keywords(signature, details)
        is_alone = len(node) == 2  # or the page lists the overloads itself
        if is_alone and reference_settings(workspace_of(self.env)).annotations:
            signatures.add_types(signature, details)
            node[1:1] = signatures.overload_signatures(details)
        if address := consult(self.env, source_address, details.name):
            signature += source_link(address)
        if public := [base for base in details.bases if not _PRIVATE.match(base)]:
            bases = type_node(", ".join(public), details.name)
            line = nodes.line("", _BASES.say(page_language(self.config)), bases)
            content = next(node.findall(addnodes.desc_content))
            content.insert(0, nodes.line_block("", line, classes=["twindoc-bases"]))

    def _heading(self, section: nodes.section) -> None:
        """On a class's page, it may declare a member."""
        title = section[0].astext()
        written = Signature.of_heading(Line.at(title, 0)) if title not in _SECTION_TITLES else None
        if not written or next(section.findall(addnodes.desc), None):
            return
        name = f"{self._class}.{written.name}"
        details = self._look_up(name)
        is_listed = section.parent[0].astext() in HEADINGS["attributes"]
        if not details and written.parameters is None and not is_listed:
            return
        self._enter(name, details)
        kind = details.kind if details else "attribute" if written.parameters is None else "method"
        self._add_target(section, name, kind)
        if details:
            signature = signatures.member_signature(details, written.parameters)
            node = addnodes.desc("", signature, addnodes.desc_content(), domain="py", objtype=kind)
            node["classes"] += ["py", kind]
            self._complete(node, signature, details)
            if signature.astext() != title or len(node) > 2:  # the signature takes over the parameters
                section.insert(1, node)
                brackets = "" if written.parameters is None else "()"
                section[0] = nodes.title(text=written.name + brackets)

    def _add_target(self, section: nodes.section, name: str, kind: str) -> None:
        """It gives way to a declaration of the same member, on whatever page."""
        if name in self.document.ids:
            return
        section["ids"].append(name)
        self.document.ids[name] = section
        domain = self.env.domains.python_domain
        if name not in domain.objects:
            domain.note_object(name, kind, name, aliased=True)
        page_notes(self.env).extras.setdefault("headings", {})[name] = kind
        section.append(addnodes.index(entries=[_index_entry(name, name)]))

    def _text(self, node: nodes.TextElement) -> None:
        if not self._scope or isinstance(node, nodes.FixedTextElement):
            return
        for reference in node.findall(addnodes.pending_xref):
            reference[SCOPE] = self._scope
        if not isinstance(node, nodes.paragraph | nodes.term) or not node.children:
            return
        self._mark_type(node)
        if not self._documented.summary and _is_description(node):
            self._documented.summary = next(iter(sentences(" ".join(node.astext().split()))), "")

    def _mark_type(self, node: nodes.TextElement) -> None:
        """That of an entry, as in `**x** (Box) - …`, or of a result, as in `Box，…`."""
        is_entry = isinstance(node[0], nodes.strong) and len(node) > 1
        index, pattern = (1, _ENTRY_TYPE) if is_entry else (0, _OPENING_TYPE)
        text = node[index]
        if isinstance(text, nodes.Text) and (match := pattern.match(text.astext())):
            before, after = match.string[: match.start("type")], match.string[match.end("type") :]
            pieces = [nodes.Text(before), type_node(match["type"], self._scope), nodes.Text(after)]
            node[index : index + 1] = [piece for piece in pieces if piece.astext()]


def _is_description(text: nodes.TextElement) -> bool:
    holder = text.parent.parent if isinstance(text.parent, nodes.block_quote) else text.parent
    if isinstance(holder, nodes.section):
        return holder[0].astext() not in _SECTION_TITLES
    return isinstance(holder, nodes.document | addnodes.desc_content)


def _index_entry(name: str, anchor: str) -> tuple[str, str, str, str, None]:
    owner, _, short = name.rpartition(".")
    return "single", f"{short} ({owner})", anchor, "", None
