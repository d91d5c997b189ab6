"""Links from short references and from the names in types, to this site and to others."""

import re
from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

from twindoc.project.messages import Text
from twindoc.site.extension.reference.objects import objects_of
from twindoc.workspace.reference import ReferenceSettings
from twindoc.workspace.settings import Settings

SCOPE = "twindoc_scope"  # on a reference or a type: the object in whose description it stands

_NAME = re.compile(r"""'[^']*'|"[^"]*"|(?P<name>[A-Za-z_]\w*(?:\.\w+)*)""", re.ASCII)


def type_node(text: str, scope: str, *classes: str) -> nodes.inline:
    """It stays one node until the page is written, which costs far less than a reference for each name."""
    node = nodes.inline(text, text, classes=list(classes))
    node[SCOPE] = scope
    return node


def link_to(app: Sphinx, page: str, name: str, content: nodes.Node) -> nodes.reference:
    entry = objects_of(app.env).entries[name]
    return make_refnode(app.builder, page, entry.docname, entry.node_id, content, name)


def resolve_short_reference(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, content: nodes.Element
) -> nodes.reference | None:
    if node.get("refdomain") != "py" or "intersphinx" in node:
        return None
    name = objects_of(env).find(node["reftarget"].removesuffix("()"), node["reftype"], node.get(SCOPE, ""))
    return link_to(app, node.get("refdoc", env.docname), name, content) if name else None


def link_types(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for node in list(doctree.findall(nodes.inline)):
        if SCOPE in node:
            node[:] = list(_linked(app, page, node.astext(), node[SCOPE]))


def _linked(app: Sphinx, page: str, text: str, scope: str) -> Iterator[nodes.Node]:
    done = 0
    for match in _NAME.finditer(text):
        if match["name"] and (link := _type_link(app, page, match["name"], scope)):
            yield from (nodes.Text(text[done : match.start()]), link)
            done = match.end()
    yield nodes.Text(text[done:])


def _type_link(app: Sphinx, page: str, written: str, scope: str) -> nodes.reference | None:
    objects = objects_of(app.env)
    if name := objects.find(written, "class", scope):
        return link_to(app, page, name, nodes.Text(written))
    if "sphinx.ext.intersphinx" not in app.extensions:
        return None
    from sphinx.ext.intersphinx import missing_reference

    meant = objects.meaning(written, scope)
    role = "obj" if meant == "None" or "." in meant else "class"  # typing's names are not all classes
    wanted = addnodes.pending_xref("", refdomain="py", reftype=role, reftarget=meant, refdoc=page)
    return missing_reference(app, app.env, wanted, nodes.inline(written, written))


def _inventories(settings: Settings) -> dict[str, tuple[str, str | None]]:
    """As `intersphinx_mapping` has them."""
    table, mapping = settings.table.table("reference"), {}
    for name, values in table.record(ReferenceSettings).intersphinx.items():
        if len(values) not in (1, 2):
            cause = Text(
                f"{name} must be [address] or [address, inventory file]",
                f"{name} 应写作 [网址] 或 [网址, 清单文件]",
            )
            raise table.error(name, cause)
        file = settings.root / values[1] if len(values) == 2 else None
        if file and not file.is_file():
            raise table.error(name, Text(f"{values[1]}: no such file", f"{values[1]}：文件不存在"))
        mapping[name] = values[0], str(file) if file else None
    return mapping


def add_inventories(app: Sphinx, settings: Settings) -> None:
    """Turns intersphinx on, for the projects that `[reference.intersphinx]` names."""
    mapping = _inventories(settings)

    def add(_app: Sphinx, config: Config) -> None:
        config.intersphinx_mapping = mapping | config.intersphinx_mapping

    if mapping:
        app.setup_extension("sphinx.ext.intersphinx")
        app.connect("config-inited", add)
