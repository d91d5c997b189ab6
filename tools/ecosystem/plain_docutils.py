"""reST as docutils reads it by itself, with stand-ins for Sphinx's directives and roles."""

import re
from collections import Counter
from unittest.mock import patch

from docutils import nodes
from docutils.core import publish_doctree
from docutils.parsers.rst import Directive, directives, roles

_HOLD_CODE = {"code", "code-block", "sourcecode", "math", "raw", "toctree", "doctest", "testcode", "ipython"}
_SETTINGS = {"report_level": 5, "halt_level": 5, "doctitle_xform": False, "file_insertion_enabled": False}
_MACHINE_TEXT = (nodes.literal_block, nodes.doctest_block, nodes.literal)
_COUNTED = (nodes.section, nodes.table, nodes.entry, nodes.strong, nodes.emphasis)


class _AnyDirective(Directive):
    has_content = True

    def run(self):
        if self.name in _HOLD_CODE:
            code = "\n".join(self.content)
            return [nodes.literal_block(code, code)]
        body = nodes.container()
        self.state.nested_parse(self.content, self.content_offset, body)
        return [body]


def _any_role(_name, written, text, *_):
    target = text.rpartition("<")[2]  # a caption is prose
    return [nodes.literal(written, target)], []


def _is_whole(code):
    """Not broken markup that runs on into the next piece, nor what lies between two: a fix may part them."""
    return "`" not in code and bool(re.search(r"\w", code, re.ASCII))


def seen_by_docutils(text):
    """Its code, its addresses, and how many sections, cells and the like it has."""
    with (
        patch.object(directives, "directive", return_value=(_AnyDirective, [])),
        patch.object(roles, "role", return_value=(_any_role, [])),
    ):
        tree = publish_doctree(text.removeprefix("\ufeff"), settings_overrides=_SETTINGS)
    for message in list(tree.findall(nodes.system_message)):  # each quotes the text that it is about
        message.parent.remove(message)
    seen = Counter()
    for node in tree.findall(nodes.Element):
        if isinstance(node, _MACHINE_TEXT) and _is_whole(node.astext()):
            seen[" ".join(node.astext().split())] += 1
        elif isinstance(node, _COUNTED) and "*" not in node.astext():
            seen[node.tagname] += 1
        elif isinstance(node, nodes.reference) and node.get("refuri") and "*" not in node["refuri"]:
            seen[node["refuri"]] += 1
    return seen
