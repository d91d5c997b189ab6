"""The api-summary directive: a table of what the site documents of a module."""

from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

from twindoc.project.cache import digest
from twindoc.project.messages import Text
from twindoc.site.extension.notes import all_notes, changed_for, page_notes
from twindoc.site.extension.reference.links import link_to
from twindoc.site.extension.reference.objects import Documented, objects_of
from twindoc.site.extension.workspaces import page_language

_COLUMNS = (Text("Name", "名称"), Text("Kind", "类别"), Text("Summary", "简介"))
_INDEX = Text("Index of all names", "全部名称的索引")
_KINDS = {
    "module": Text("module", "模块"),
    "class": Text("class", "类"),
    "exception": Text("exception", "异常"),
    "function": Text("function", "函数"),
    "data": Text("constant", "常量"),
}


class summary_table(nodes.General, nodes.Element):
    pass


class ApiSummary(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        module = self.arguments[0]
        page_notes(self.env).extras.setdefault("summaries", []).append(module)
        return [summary_table(module=module)]


def _rows(env: BuildEnvironment, module: str) -> list[tuple[str, str, str]]:
    """The name, the kind and the first sentence. A submodule with no page of its own lends its contents."""
    objects, rows = objects_of(env), []
    for name, entry in objects.entries.items():
        if not name.startswith(f"{module}.") or entry.objtype not in _KINDS or entry.aliased:
            continue
        if not any(owner in objects.entries for owner in _between(module, name)):
            rows.append((name, entry.objtype, objects.documented.get(name, Documented()).summary))
    return sorted(rows, key=lambda row: (list(_KINDS).index(row[1]), row[0].lower(), row[0]))


def _between(module: str, name: str) -> Iterator[str]:
    while (name := name.rpartition(".")[0]) != module:
        yield name


def outdated_tables(_app: Sphinx, env: BuildEnvironment) -> set[str]:
    """The pages whose tables quote something that has changed."""
    tables = {
        page: digest([_rows(env, module) for module in notes.extras["summaries"]])
        for page, notes in all_notes(env).items()
        if "summaries" in notes.extras
    }
    return changed_for(env, "summary rows", tables)


def fill_tables(app: Sphinx, doctree: nodes.document, page: str) -> None:
    language = page_language(app.config)
    for place in list(doctree.findall(summary_table)):
        module, body = place["module"], nodes.tbody()
        for name, kind, summary in _rows(app.env, module):
            link = link_to(app, page, name, nodes.literal(text=name.removeprefix(f"{module}.")))
            body += _row(link, nodes.Text(_KINDS[kind].say(language)), nodes.Text(summary))
        head = nodes.thead("", _row(*(nodes.Text(each.say(language)) for each in _COLUMNS)))
        columns = [nodes.colspec(colwidth=1) for _ in _COLUMNS]
        table = nodes.table("", nodes.tgroup("", *columns, head, body, cols=len(columns)))
        table["classes"] += ["colwidths-auto", "twindoc-summary"]
        pieces: list[nodes.Node] = [table] if body.children else []
        if getattr(app.builder, "use_index", False):
            index = make_refnode(app.builder, page, "genindex", None, nodes.Text(_INDEX.say(language)))
            pieces.append(nodes.paragraph("", "", index))
        place.parent.replace(place, pieces)


def _row(*cells: nodes.Node) -> nodes.row:
    return nodes.row("", *(nodes.entry("", nodes.paragraph("", "", cell)) for cell in cells))
