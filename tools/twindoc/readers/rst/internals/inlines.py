"""docutils' inline parser, made to say where each piece of markup stands."""

import re
from functools import partial
from typing import Any, NamedTuple

from docutils import nodes, utils
from docutils.utils import punctuation_chars as marks

from twindoc.document import Inline
from twindoc.readers.rst import masking
from twindoc.readers.rst.internals.machines import states

_MAYBE_MARKUP = re.compile(r"[*`|\\]|_(?![A-Za-z0-9])")
_REMEMBERED = 10_000  # runs

# What may stand just outside inline markup.
MAY_PRECEDE = re.compile(rf"[\s{marks.openers}{marks.delimiters}]|$")
MAY_FOLLOW = re.compile(rf"[\s\\{marks.closing_delimiters}{marks.delimiters}{marks.closers}]|$")


class Parsed(NamedTuple):
    text: str  # as readers see it
    inlines: tuple[Inline, ...]
    masked: str
    linking: tuple[nodes.Node, ...] = ()  # the nodes that docutils' later checks need
    messages: tuple[nodes.system_message, ...] = ()


class _OnlyText(nodes.Text):
    """Stands for an element that links to nothing. A real one is slow to make and to free."""

    role = ""

    def __new__(cls, _rawsource: str, text: str) -> Any:
        return str.__new__(cls, text)


_STAND_INS: Any = {
    kind: type(kind.__name__, (_OnlyText,), {"tagname": kind.__name__})
    for kind in (nodes.emphasis, nodes.inline, nodes.literal, nodes.strong)
}


class InlineParser:
    def __init__(self, settings: Any) -> None:
        # An instance is adjusted because Inliner builds its patterns in a way that subclasses break.
        inliner = states.Inliner()
        inliner.init_customizations(settings)
        inliner.implicit_dispatch = []  # `masking` finds bare addresses more cheaply
        inliner.dispatch = {start: self._noting(method) for start, method in inliner.dispatch.items()}
        inliner.interpreted, inliner.inline_obj = _any_role, partial(_inline_object, inliner)
        self._inliner = inliner
        self.adjust_uri = inliner.adjust_uri  # the block parser uses this one
        self._found: list[Inline] = []
        self._text = ""
        self._known: dict[str, Parsed] = {}  # headings and stock sentences come again on every page
        blank = utils.new_document("page", settings)
        self._nowhere = states.Struct(document=blank, reporter=blank.reporter, language=None)

    def init_customizations(self, _settings: Any) -> None:
        """docutils asks for this on every page; once is enough."""

    def read(self, text: str, lineno: int = 1, memo: Any = None, parent: Any = None) -> Parsed:
        """With only the text, as if it stood on no page."""
        parsed = self._known.get(text) or self._parse(text, lineno, memo or self._nowhere, parent)
        if not parsed.linking and not parsed.messages:
            if len(self._known) > _REMEMBERED:
                self._known.clear()
            self._known[text] = parsed
        return parsed

    def _parse(self, text: str, lineno: int, memo: Any, parent: nodes.Element) -> Parsed:
        self._found, self._text = [], text
        seen, linking, messages = text, [], []
        if _MAYBE_MARKUP.search(text):
            found, messages = self._inliner.parse(text, lineno, memo, parent)
            seen = nodes.unescape("".join([n if isinstance(n, str) else n.astext() for n in found]))
            linking = [node for node in found if not isinstance(node, str)]
        inlines = masking.with_copy_lines(text, self._found)
        return Parsed(seen, tuple(inlines), masking.masked(text, inlines), tuple(linking), tuple(messages))

    def _noting(self, method: Any) -> Any:
        def noted(inliner: Any, match: re.Match[str], lineno: int) -> Any:
            before, found, after, messages = method(inliner, match, lineno)
            if found:
                length, role = len(self._text), getattr(found[0], "role", "")
                start, end = length - len(match.string) + len(before), length - len(after)
                self._found.append(masking.inline(self._text, found[0].tagname, start, end, role))
            return before, found, after, messages

        return noted


def _any_role(rawsource: str, text: str, role: str, _lineno: int) -> Any:
    """Projects bring their own roles, so none is unknown, and none is run."""
    node = _STAND_INS[nodes.inline](rawsource, text)
    node.role = role
    return [node], []


def _inline_object(inliner: Any, match: Any, lineno: int, end: Any, kind: Any, **options: Any) -> Any:
    return states.Inliner.inline_obj(inliner, match, lineno, end, _STAND_INS.get(kind, kind), **options)
