"""Links in Markdown. MyST takes any without a host for a reference to a page of this language."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import docname_join

from twindoc.site.build.pages.links import html_anchors
from twindoc.site.build.sphinx.sources import Sources
from twindoc.site.extension.notes import consult
from twindoc.workspace.workspace import existence

_BUILT_PAGE = re.compile(r"[^#?]*\.x?html?([#?].*)?")


def _references(doctree: nodes.document) -> list[addnodes.pending_xref]:
    return [node for node in doctree.findall(addnodes.pending_xref) if node["reftype"] == "myst"]


def _as_address(link: addnodes.pending_xref, address: str) -> None:
    words = link[0].children or [nodes.Text(address)]
    reference = nodes.reference("", "", *words, refuri=address)
    reference.source, reference.line = link.source, link.line
    link.replace_self(reference)


def read_links(app: Sphinx, doctree: nodes.document) -> None:
    links = _references(doctree)
    anchors = html_anchors(doctree) if links else set()  # which MyST does not see
    for link in links:
        if not link["refdomain"] and link["reftarget"] in anchors:
            _as_address(link, f"#{link['reftarget']}")
        elif not link["refdomain"] and _BUILT_PAGE.fullmatch(link["reftarget"]):
            _as_address(link, link["reftarget"])  # which is checked like any other
        else:
            for file in _files_meant(app, link):  # MyST reads a link by whether its file is there
                consult(app.env, existence, file)


def _files_meant(app: Sphinx, link: addnodes.pending_xref) -> Iterator[str]:
    target = link["reftarget"]
    if link["refdomain"]:
        yield from (os.path.join(app.srcdir, target + suffix) for suffix in app.config.source_suffix)
    elif path := target.partition("#")[0]:
        yield app.env.relfn2path(path)[1]


class LinksToTheOtherLanguage(SphinxPostTransform):
    default_priority = 8  # before MyST, which knows only the pages that this language has files for

    def run(self, **_: Any) -> None:
        sources = self.env.project
        assert isinstance(sources, Sources)
        for link in _references(self.document):
            target, start = link["reftarget"], link["refdoc"]
            if not link["refdomain"]:
                page = self.env.path2doc(docname_join(start, target.partition("#")[0]))
                if page in sources.generated:  # it stands in for a twin that nobody has written
                    link.attributes.update(refdomain="doc", reftarget=page, reftargetid=None)
            elif target not in sources.files:
                file = Path(os.path.normpath(self.env.srcdir / target))
                if address := sources.other_pages.get(file):
                    _as_address(link, "../" * start.count("/") + address)
