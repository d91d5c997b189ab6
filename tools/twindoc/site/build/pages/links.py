"""Links written as addresses, such as `guide <../guide.html>`_, which Sphinx does not check.

One that leads nowhere is reported, and readers are not offered it.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Set
from fnmatch import fnmatchcase
from typing import NamedTuple
from urllib.parse import unquote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from twindoc.project.messages import OTHER, Text
from twindoc.site.build.sphinx.builder import SiteBuilder
from twindoc.site.build.sphinx.freshness import changed_for
from twindoc.site.extension.notes import all_notes, page_notes
from twindoc.site.extension.workspaces import page_language

logger = logging.getLogger(__name__)

# What begins with a slash depends on where the site is put.
_ELSEWHERE = re.compile(r"[A-Za-z][\w+.-]*:|/|#?$")
_RAW_ANCHOR = re.compile(r"""\b(?:id|name)\s*=\s*["']?([^"'\s>]+)""")
_ALWAYS_THERE = ("index.html", "search.html", "genindex.html", "py-modindex.html", "llms.txt", "objects.inv")


class Links(NamedTuple):
    anchors: set[str]
    written: list[tuple[str, str]]  # each address, with its place


def links_of(env: BuildEnvironment, page: str) -> Links:
    links: Links = all_notes(env)[page].extras["links"]
    return links


def html_anchors(within: nodes.Element) -> set[str]:
    return {anchor for raw in within.findall(nodes.raw) for anchor in _RAW_ANCHOR.findall(raw.astext())}


def _collect(app: Sphinx, doctree: nodes.document) -> None:
    links = page_notes(app.env).extras["links"] = Links(set(), [])
    for node in doctree.findall(nodes.Element):
        links.anchors.update(node["ids"])
        if isinstance(node, nodes.raw):
            links.anchors.update(html_anchors(node))
        elif isinstance(node, nodes.reference) and not _ELSEWHERE.match(node.get("refuri", "")):
            links.written.append((node["refuri"], logging.get_node_location(node) or app.env.docname))


def _files(builder: SiteBuilder) -> set[str]:
    """By their paths from the site's root."""
    language = page_language(builder.config)
    own = [*builder.published(), *(f"{page}.html" for page in builder.config.html_additional_pages)]
    theirs = [f"{twin}.html" for twin in builder.sources.twins.values()]
    return {
        "index.html",
        *(f"{language}/{name}" for name in (*own, *_ALWAYS_THERE)),
        *(f"{OTHER[language]}/{name}" for name in (*theirs, *_ALWAYS_THERE)),
    }


def _dead(env: BuildEnvironment, page: str, files: Set[str]) -> Iterator[tuple[str, str, str]]:
    """Each dead address, with its place and what is left of it: the page, if only the anchor is missing."""
    language = page_language(env.config)
    for address, place in links_of(env, page).written:
        path, _, anchor = address.partition("#")
        relative = unquote(path.partition("?")[0]) or f"{posixpath.basename(page)}.html"
        file = posixpath.normpath(posixpath.join(language, posixpath.dirname(page), relative))
        target = file.removeprefix(f"{language}/").removesuffix(".html")
        is_folder = posixpath.normpath(f"{file}/index.html") in files
        is_generated = re.match(r"(zh|en)/_", file)  # extensions add to folders such as _static and _modules
        if not (file in files or is_folder or is_generated):
            yield address, place, ""
        elif anchor and target in env.all_docs and unquote(anchor) not in links_of(env, target).anchors:
            yield address, place, path


def _check(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """At every build, for a link dies with an edit to another page."""
    assert isinstance(app.builder, SiteBuilder)
    trusted = app.builder.job.site.trusted_links
    files = _files(app.builder)
    remains: dict[str, dict[str, str]] = {page: {} for page in env.all_docs}
    for page in sorted(remains):
        for address, place, rest in _dead(env, page, files):
            if not any(fnmatchcase(address, pattern) for pattern in trusted):
                remains[page][address] = rest
                text = Text(f"the site has no {address}", f"站点中没有 {address}")
                message = text.say(app.config.twindoc_messages)
                logger.warning("%s", message, location=place, type="twindoc", subtype="link")
    return changed_for(env, "dead links", remains)


def _unlink(app: Sphinx, doctree: nodes.document, page: str) -> None:
    remains = all_notes(app.env)[page].extras.get("dead links")
    if not remains:
        return
    for link in list(doctree.findall(nodes.reference)):
        address = link.get("refuri")
        if remains.get(address):
            link["refuri"] = remains[address]
        elif address in remains:
            link.parent.replace(link, link.children)


def register(app: Sphinx) -> None:
    app.connect("doctree-read", _collect, priority=900)
    app.connect("env-updated", _check)
    app.connect("doctree-resolved", _unlink)
