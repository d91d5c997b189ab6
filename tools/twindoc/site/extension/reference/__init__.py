"""What makes pages a reference: declarations completed from the code, links, and summaries."""

from __future__ import annotations

from sphinx.application import Sphinx

from twindoc.site.extension.reference import completion, inventories, links, objects, summary


def register(app: Sphinx) -> None:
    for part in (objects, completion, links, summary, inventories):
        part.register(app)
