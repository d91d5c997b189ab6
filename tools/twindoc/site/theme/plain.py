"""A block as plain text: no markup, and no TeX."""

import re
from collections.abc import Callable, Iterator

from docutils import nodes
from docutils.utils.math import tex2unichar
from sphinx import addnodes

_SYMBOLS = tex2unichar.mathalpha | tex2unichar.mathbin | tex2unichar.mathrel | tex2unichar.mathord
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_STYLING = re.compile(r"\\(?:text\w*|math\w+|operatorname|left|right)\b|\\(?=[_ ,;!])")
# TeX that its author left outside a formula.
_STRAY = re.compile(r"\$+[^$]*[\\{][^$]*\$+|\\[A-Za-z]{2,}(?:\{\S*\})?")
_SCRIPT = re.compile(r"(?<=[_^])\{([^{}]*)\}")
_UNSEEN = (nodes.Invisible, nodes.system_message, nodes.raw, nodes.image, nodes.math_block)

LinkText = Callable[[addnodes.pending_xref], str]


def plain(node: nodes.Node, link_text: LinkText = nodes.Element.astext) -> str:
    """A line for each paragraph. `link_text` gives the words of a link that is not resolved yet."""
    if isinstance(node, nodes.FixedTextElement) and not isinstance(node, _UNSEEN):
        return node.astext()
    return "\n".join(filter(None, _lines(node, link_text)))


def _lines(node: nodes.Node, link_text: LinkText) -> Iterator[str]:
    if isinstance(node, _UNSEEN):
        return
    if isinstance(node, nodes.TextElement):
        yield " ".join(_SCRIPT.sub(r"\1", _inline(node, link_text)).split())
    else:
        for child in node.children:
            yield from _lines(child, link_text)


def _inline(node: nodes.Node, link_text: LinkText) -> str:
    if isinstance(node, nodes.Text):
        text = node.astext()
        return _STRAY.sub("…", text) if "\\" in text or "$" in text else text
    if isinstance(node, nodes.math):
        return _spoken(node.astext())
    if isinstance(node, addnodes.pending_xref):
        return link_text(node)
    if isinstance(node, nodes.literal):
        return node.astext()
    return "" if isinstance(node, _UNSEEN) else "".join(_inline(child, link_text) for child in node.children)


def _spoken(tex: str) -> str:
    """A simple formula in ordinary characters; any other is left out."""
    text = _COMMAND.sub(lambda command: _SYMBOLS.get(command[1], command[0]), _STYLING.sub("", tex))
    return "…" if "\\" in text else re.sub("[{}]", "", text)
