"""docutils' inline parser, made to say where each piece of markup stands."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from docutils import nodes
from docutils.parsers.rst import states

from twindoc.pages.prose import Inline

_MAYBE_MARKUP = re.compile(r"[*`|\\]|_(?![A-Za-z0-9])")
_REMEMBERED = 5000


class Parsed(NamedTuple):
    text: str  # as readers see it
    inlines: tuple[Inline, ...]
    linking: tuple[nodes.Node, ...] = ()  # the nodes that docutils' later checks need
    messages: tuple[nodes.system_message, ...] = ()


class InlineParser:
    def __init__(self, settings: Any) -> None:
        # An instance is adjusted because Inliner builds its patterns in a way that subclasses break.
        inliner: Any = states.Inliner()
        inliner.init_customizations(settings)
        inliner.implicit_dispatch = []  # bare addresses are masked more cheaply in `prose`
        inliner.dispatch = {start: self._noting(method) for start, method in inliner.dispatch.items()}
        inliner.interpreted = _any_role
        self._read_pair, inliner.inline_obj = inliner.inline_obj, self._pair
        self._inliner = inliner
        self.adjust_uri = inliner.adjust_uri  # the block parser uses this one
        self._found: list[Inline] = []
        self._length = 0
        self._known: dict[str, Parsed] = {}  # headings and stock sentences come again on every page

    def init_customizations(self, _settings: Any) -> None:
        """docutils asks for this on every page; once is enough."""

    def read(self, text: str, lineno: int, memo: Any, parent: nodes.Element) -> Parsed:
        if not _MAYBE_MARKUP.search(text):
            return Parsed(text, ())
        if text in self._known:
            return self._known[text]
        self._found, self._length = [], len(text)
        found, messages = self._inliner.parse(text, lineno, memo, parent)
        linking = [node for node in found if isinstance(node, nodes.Element)]
        parsed = Parsed(
            nodes.unescape("".join(map(_text, found))), (*self._found,), (*linking,), (*messages,)
        )
        if not linking and not messages and len(self._known) < _REMEMBERED:
            self._known[text] = parsed
        return parsed

    def _pair(
        self, match: re.Match[str], lineno: int, end: Any, kind: Any, *more: Any, **options: Any
    ) -> Any:
        """Emphasis and literals need no element of their own, and elements are slow to make."""
        return self._read_pair(match, lineno, end, _INERT.get(kind, kind), *more, **options)

    def _noting(self, method: Any) -> Any:
        def noted(inliner: Any, match: re.Match[str], lineno: int) -> Any:
            before, found, after, messages = method(inliner, match, lineno)
            if found:
                start, end = self._length - len(match.string) + len(before), self._length - len(after)
                self._found.append(Inline(found[0].tagname, start, end, getattr(found[0], "role", "")))
            return before, found, after, messages

        return noted


def _inert(name: str) -> type:
    """A piece of text that stands in for the element of this name."""
    return type(
        name, (nodes.Text,), {"tagname": name, "__new__": lambda kind, _raw, text: str.__new__(kind, text)}
    )


_Role = _inert("role")
_INERT = {kind: _inert(kind.__name__) for kind in (nodes.emphasis, nodes.literal, nodes.strong)}


def _text(node: nodes.Node) -> str:
    return node if isinstance(node, str) else node.astext()


def _any_role(rawsource: str, text: str, role: str, _lineno: int) -> Any:
    """Projects bring their own roles, so none is unknown, and none is run."""
    node = _Role(rawsource, text)
    node.role = role
    return [node], []
