"""The search page and its index.

The index is the pages' plain text, which `search.js` scans. Chinese has no spaces, and a word
segmenter that cuts a query otherwise than it cut the page finds nothing.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment

from twindoc.project.messages import Text
from twindoc.site.extension.notes import all_notes, page_notes
from twindoc.site.extension.workspaces import page_language, workspace_of

_INDEX = "searchindex.js"
_MEMBER = re.compile(r"([A-Za-z_]\w*)(?:\(.*)?", re.ASCII)
_UNSEARCHED = (nodes.FixedTextElement, nodes.Invisible, nodes.system_message, addnodes.desc_signature)
_WORDS = {
    "search": Text("Search", "搜索"),
    "hint": Text("An API name, a phrase, or both", "输入 API 名称或关键词"),
    "found": Text("Pages found: {}", "找到 {} 个页面"),
    "none": Text(
        "No page matches. Try fewer or shorter words.", "没有找到相关页面，请尝试更少或更短的关键词。"
    ),
    "more": Text("Show more", "显示更多"),
}


class Extract(NamedTuple):
    """What can be found of one page."""

    names: dict[str, str]  # of the APIs that it describes, each with its anchor
    summary: str
    text: str


def extract_of(env: BuildEnvironment, page: str) -> Extract:
    extract: Extract = all_notes(env)[page].extras["search"]
    return extract


def _blocks(node: nodes.Element) -> Iterator[nodes.TextElement]:
    for child in node.children:
        if isinstance(child, _UNSEARCHED) or not isinstance(child, nodes.Element):
            continue
        if isinstance(child, nodes.TextElement):
            yield child
        else:
            yield from _blocks(child)


def _plain(node: nodes.Element) -> str:
    return " ".join(node.astext().split())


def _names(doctree: nodes.document) -> dict[str, str]:
    names: dict[str, str] = {}
    owner = ""
    for node in doctree.findall(lambda node: isinstance(node, addnodes.desc_signature | nodes.section)):
        assert isinstance(node, nodes.Element)
        if isinstance(node, nodes.section):  # a member may be only a heading in its class's page
            if owner and (member := _MEMBER.fullmatch(node[0].astext())) and not member[0].istitle():
                names.setdefault(f"{owner}.{member[1]}", node["ids"][0])
        elif name := ".".join(filter(None, [node.get("module"), node.get("fullname")])):
            names[name] = "".join(node["ids"][:1]) if names else ""
            owner = name if node.parent["objtype"] == "class" else owner
    return names


def _read(app: Sphinx, doctree: nodes.document) -> None:
    blocks = list(_blocks(doctree))
    prose = (
        block
        for block in blocks
        if isinstance(block, nodes.paragraph)
        and isinstance(block.parent, nodes.section | nodes.document | nodes.container | addnodes.desc_content)
    )
    # A first paragraph that is only a name in bold does not say enough.
    summary = ""
    for block in prose:
        summary = f"{summary}\n{_plain(block)}".strip()
        if not all(isinstance(child, nodes.strong) for child in block.children):
            break
    text = "\n".join(dict.fromkeys(map(_plain, blocks)))
    page_notes(app.env).extras["search"] = Extract(_names(doctree), summary, text)


def _replace_stock_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder) and app.builder.name in ("html", "dirhtml"):
        app.builder.search = False
        app.connect("html-collect-pages", _search_page)


def _search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    env = app.env
    words = {key: text.say(page_language(app.config)) for key, text in _WORDS.items()}
    index = {
        "words": words,
        "synonyms": workspace_of(env).glossary.synonyms(),
        "pages": [
            [app.builder.get_target_uri(page), title.astext(), *extract_of(env, page)]
            for page, title in sorted(env.titles.items())
            if not {"nosearch", "no-search"} & env.metadata[page].keys()
        ],
    }
    # A script, because a page opened from a file may not fetch anything.
    data = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    Path(app.outdir, _INDEX).write_text(f"window.twindocIndex={data};\n", "utf-8", "replace")
    root = "../" * app.builder.get_target_uri("search").count("/")
    body = (
        f'<h1>{words["search"]}</h1><form class="twindoc-search" role="search">'
        f'<input type="search" name="q" aria-label="{words["search"]}" placeholder="{escape(words["hint"])}"'
        ' autocomplete="off" autocapitalize="off" spellcheck="false"></form>'
        '<p id="search-count" role="status"></p><div id="search-results"></div>'
        f'<script defer src="{root}{_INDEX}"></script>'
        f'<script defer src="{root}_static/twindoc-search.js"></script>'
    )
    yield "search", {"title": words["search"], "body": body}, "page.html"


def register(app: Sphinx) -> None:
    app.connect("builder-inited", _replace_stock_search)
    app.connect("doctree-read", _read)
