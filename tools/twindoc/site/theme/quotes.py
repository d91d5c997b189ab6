"""What each page shows of the others, so that it is written again only when that has changed.

Whatever a plain reference finds, the last word of its name is in the reference. So a page rests on the
targets whose names end in a word of its references. One with a toctree or a list may show any page's outline.
"""

import re
from collections import defaultdict
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from twindoc.project.cache import digest
from twindoc.site.build.sphinx.internals import has_foreign_resolvers
from twindoc.site.extension.notes import all_notes, changed_for, page_notes
from twindoc.site.extension.reference.links import SCOPE
from twindoc.site.theme.tree import LIST_PLACE

_WORD = re.compile(r"\w+")
_ON_EVERY_PAGE = ("", "about", "copyright")  # names without a word, and the pages that the theme looks for


def _is_plain(node: nodes.Element) -> bool:
    if isinstance(node, addnodes.pending_xref):
        return node.get("refdomain") in ("doc", "py", "std") and node["reftype"] != "numref"
    is_list = isinstance(node, addnodes.toctree) or node.rawsource == LIST_PLACE
    return not is_list and type(node).__module__ in (nodes.__name__, addnodes.__name__)


def note_quotes(app: Sphinx, doctree: nodes.document) -> None:
    extras, elements = page_notes(app.env).extras, list(doctree.findall(nodes.Element))
    documented = extras.get("documented", {})
    extras["outline"] = digest(str(app.env.tocs[app.env.docname]), extras["search"].summary, documented)
    if all(map(_is_plain, elements)):
        names = [name for each in documented.values() for name in each.meanings.values()]
        names += [node["reftarget"] for node in elements if "reftarget" in node]
        names += [node.astext() for node in elements if SCOPE in node]
        extras["words"] = sorted({*_ON_EVERY_PAGE, *_WORD.findall(" ".join(names).lower())})


def _has_own_look(app: Sphinx) -> bool:
    """Another theme, a template or a hook may put any title or link on any page."""
    has_templates = any(any((app.confdir / each).glob("*")) for each in app.config.templates_path)
    is_extended = has_templates or has_foreign_resolvers(app, "html-page-context")
    return app.config.html_theme == "twindoc" and not is_extended


def outdated_pages(app: Sphinx, env: BuildEnvironment) -> set[str]:
    targets: list[Any] = [target for domain in env.domains.sorted() for target in domain.get_objects()]
    targets += env.domains.python_domain.modules.items()
    # Markdown links to headings too. MyST's record of each begins with its line, which is left out.
    for page, data in env.metadata.items():
        targets += ((page, slug, place[1:]) for slug, place in data.get("myst_slugs", {}).items())
    by_word: dict[str, str] = defaultdict(str)
    for target in sorted(targets, key=repr):
        by_word[["", *_WORD.findall(target[0].lower())][-1]] += repr(target)
    notes = sorted(all_notes(env).items())
    anything = digest(by_word, [each.extras["outline"] for _, each in notes])
    everywhere = digest(getattr(env, "intersphinx_inventory", None), _has_own_look(app) or by_word)
    facts = {}
    for page, each in notes:
        quoted = list(map(by_word.get, each.extras["words"])) if "words" in each.extras else anything
        facts[page] = digest(everywhere, quoted)
    return changed_for(env, "quotes", facts)
