"""Links written as addresses, such as `guide <../guide.html>`_, which Sphinx does not check.

One that leads nowhere is reported. Readers are not offered it, nor one that MyST could not resolve.
"""

import posixpath
import re
from collections.abc import Iterator, Set
from fnmatch import fnmatchcase
from urllib.parse import unquote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import docname_join, logging

from twindoc.project.messages import OTHER, Text
from twindoc.site.build.sphinx.application import LanguageSite
from twindoc.site.extension.notes import all_notes, changed_for, log_problem, page_notes

# What begins with a slash depends on where the site is put.
_ELSEWHERE = re.compile(r"[A-Za-z][\w+.-]*:|/|#?$")
_RAW_ANCHOR = re.compile(r"""\b(?:id|name)\s*=\s*["']?([^"'\s>]+)""")
_ALWAYS_THERE = ("index.html", "llms.txt", "objects.inv")
_SPHINX_S_PAGES = ("search", "genindex", "py-modindex")


def html_anchors(within: nodes.Element) -> set[str]:
    return {anchor for raw in within.findall(nodes.raw) for anchor in _RAW_ANCHOR.findall(raw.astext())}


def note_links(app: Sphinx, doctree: nodes.document) -> None:
    anchors = html_anchors(doctree)
    addresses = []  # each with its place
    for node in doctree.findall(nodes.Element):
        anchors.update(node["ids"])
        if isinstance(node, nodes.reference) and not _ELSEWHERE.match(node.get("refuri", "")):
            addresses.append((node["refuri"], logging.get_node_location(node) or app.env.docname))
    page_notes(app.env).extras.update(anchors=anchors, addresses=addresses)


def _lacks_anchor(env: BuildEnvironment, page: str, anchor: str) -> bool:
    if not anchor or page not in env.all_docs:
        return False
    return unquote(anchor) not in all_notes(env)[page].extras["anchors"]


def _files(app: LanguageSite) -> set[str]:
    """By their paths from the site's root."""
    files = {"index.html", *(f"{app.language}/{name}" for name in app.builder.published())}
    twins = app.sources.twins
    for language, pages in ((app.language, twins.keys()), (OTHER[app.language], twins.values())):
        names = (page + app.job.found[language].suffix for page in (*pages, *_SPHINX_S_PAGES))
        files |= {f"{language}/{name}" for name in (*names, *_ALWAYS_THERE)}
    return files


def _dead(app: LanguageSite, page: str, files: Set[str]) -> Iterator[tuple[str, str, str]]:
    """Each dead address, with its place and what is left of it: the page, if only the anchor is missing."""
    env, language, suffix = app.env, app.language, app.builder.link_suffix
    for address, place in all_notes(env)[page].extras["addresses"]:
        path, _, anchor = address.partition("#")
        relative = unquote(path.partition("?")[0]) or posixpath.basename(page) + suffix
        file = posixpath.normpath(posixpath.join(language, posixpath.dirname(page), relative))
        target = file.removeprefix(f"{language}/").removesuffix(suffix)
        is_folder = posixpath.normpath(f"{file}/index.html") in files
        is_generated = re.match(r"(zh|en)/_", file)  # extensions add to folders such as _static and _modules
        if not (file in files or is_folder or is_generated):
            yield address, place, ""
        elif _lacks_anchor(env, target, anchor):
            yield address, place, path


def check_links(app: LanguageSite, env: BuildEnvironment) -> set[str]:
    """At every build, for a link dies with an edit to another page."""
    trusted, files = app.job.site.trusted_links, _files(app)
    remains: dict[str, dict[str, str]] = {page: {} for page in env.all_docs}
    for page in sorted(remains):
        for address, place, rest in _dead(app, page, files):
            if not any(fnmatchcase(address, pattern) for pattern in trusted):
                remains[page][address] = rest
                cause = Text(f"the site has no {address}", f"站点中没有 {address}")
                log_problem(app.config, "warning", "link", cause, place)
    return changed_for(env, "dead links", remains)


def _rest_of_myst_link(app: LanguageSite, page: str, link: nodes.reference) -> str | None:
    """MyST reports a dead link, but keeps it. What is left of its address; None if it is not dead."""
    path, _, anchor = link.get("refuri", f"#{link.get('refid', '')}").partition("#")
    words = link.next_node()
    is_unresolved = "internal" not in link and isinstance(words, nodes.Element) and "myst" in words["classes"]
    if is_unresolved and path:
        return ""
    target = docname_join(page, unquote(path).removesuffix(app.builder.link_suffix)) if path else page
    return str(path) if _lacks_anchor(app.env, target, anchor) else None


def remove_dead_links(app: LanguageSite, doctree: nodes.document, page: str) -> None:
    remains = all_notes(app.env)[page].extras.get("dead links", {})
    is_markdown = not str(app.env.doc2path(page, False)).endswith(".rst")
    for link in list(doctree.findall(nodes.reference)):
        rest = remains.get(link.get("refuri"))
        if rest is None and is_markdown:
            rest = _rest_of_myst_link(app, page, link)
        if rest:
            link["refuri"] = rest
        elif rest is not None:
            link.parent.replace(link, link.children)
