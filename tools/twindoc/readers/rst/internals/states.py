"""docutils' parser states, extended to note where each thing that they read stands."""

import re
from itertools import dropwhile
from typing import Any

from docutils import nodes
from docutils.parsers.rst.languages import zh_cn

from twindoc.document import InlineKind, Kind
from twindoc.readers.directives import DIRECTIVES
from twindoc.readers.limits import check_nesting, check_paragraph
from twindoc.readers.rst.internals.directives import Box, Opaque, directive_class
from twindoc.readers.rst.internals.inlines import Parsed
from twindoc.readers.rst.internals.machines import NestedMachine, states
from twindoc.readers.rst.internals.origins import Lines, located, within
from twindoc.text.lines import Line, dedented, trimmed

_DIRECTIVE = next(
    pattern for method, pattern in states.Body.explicit.constructs if method.__name__ == "directive"
)
# What opens anything but a paragraph. The pattern named "line" goes first, as it refers back to group 1.
_CONSTRUCT = re.compile(
    "|".join(
        getattr(pattern, "pattern", pattern)
        for name, pattern in sorted(states.Body.patterns.items(), key=lambda item: item[0] != "line")
        if name not in ("text", "blank", "indent")
    )
)


class marker(nodes.Text):
    """Stands for all the inline nodes of a run, and holds its place."""

    located: Line
    parsed: Parsed


class directive(nodes.container):
    """Holds what a directive produced."""

    kind: Kind
    facts: dict[str, Any]  # fields of its block; some other nodes get them too


class _Noting(states.RSTState):  # type: ignore[misc]
    nested_sm = NestedMachine.get
    nested_sm_cache: list[Any] = []  # noqa: RUF012 - shared on purpose, and apart from docutils' own

    def __init__(self, machine: Any, debug: bool = False) -> None:
        super().__init__(machine, debug)
        self.nested_sm_kwargs["state_classes"] = STATES

    @property
    def parent(self) -> Any:
        """Before docutils 0.22 each state had its own, which a machine that is used again would outdate."""
        return self.state_machine.node

    @parent.setter
    def parent(self, node: Any) -> None:
        self.state_machine.node = node

    def _since(self, first: int) -> list[Line]:
        """The lines from an index to the one just read."""
        return located(self.state_machine.input_lines[first : self.state_machine.line_offset + 1])

    def nested_parse(
        self, block: Lines, input_offset: int, node: Any = None, *more: Any, **options: Any
    ) -> Any:
        """Most list items and cells are one line of text, which needs no state machine."""
        text, *rest = block.data or [""]
        if not any(rest) and not more and not options and is_paragraph(text):
            found, messages = self._inline(text, input_offset + 1, block, 0)
            node.extend([_holding(nodes.paragraph, found), *messages])
            return input_offset + len(block.data)
        self.document.depth += 1
        if block.data:
            check_nesting(self.document.file, within(block.items[0][0], text).start, self.document.depth)
        try:
            return super().nested_parse(block, input_offset, node, *more, **options)
        finally:
            self.document.depth -= 1

    def paragraph(self, lines: list[str], lineno: int) -> Any:
        text = "\n".join(lines).rstrip()
        if text.endswith("::"):  # docutils' own search for these is slow
            return super().paragraph(lines, lineno)
        found, messages = self.inline_text(text, lineno)
        return [_holding(nodes.paragraph, found), *messages], False

    def section(self, title: str, source: str, style: Any, lineno: int, messages: list[Any]) -> None:
        """The same in every docutils. The title becomes a link's target only if the page has links."""
        styles, holders = self.memo.title_styles, [self.parent]
        while isinstance(holders[0], nodes.section):
            holders.insert(0, holders[0].parent)
        depth = styles.index(style) if style in styles else len(styles)
        if depth >= len(holders):
            shown = nodes.literal_block("", source)
            self.parent += self.reporter.error("Inconsistent title style", shown, line=lineno)
            return
        if style not in styles:
            styles.append(style)
        found, more = self.inline_text(title, lineno)
        self.parent = nodes.section("", _holding(nodes.title, found), *messages, *more)
        holders[depth].append(self.parent)

    def inline_text(self, text: str, lineno: int) -> Any:
        first = max(0, lineno - self.state_machine.input_offset - 1)
        return self._inline(text, lineno, self.state_machine.input_lines, first)

    def _inline(self, text: str, lineno: int, lines: Lines, first: int) -> Any:
        pieces = enumerate(text.split("\n"), first)
        place = Line.join([_find(piece, lines, index) for index, piece in pieces])
        check_paragraph(self.document.file, place)
        parsed = self.inliner.read(text, lineno, self.memo, self.parent)
        lead = marker(parsed.text.replace(" : ", ": "))  # docutils would split a term there
        lead.located, lead.parsed = place, parsed
        if parsed.messages:
            faults = (inline for inline in parsed.inlines if inline.kind is InlineKind.BROKEN)
            for message, fault in zip((m for m in parsed.messages if m["backrefs"]), faults, strict=False):
                message.facts = {"span": lead.located.span(fault.start, fault.end)}
        return [lead, *parsed.linking], list(parsed.messages)

    def directive(self, match: re.Match[str], **presets: Any) -> Any:
        name = zh_cn.directives.get(match[1], match[1]).lower()  # `注解` is `note` on a Chinese page
        is_own_box = name in self.document.boxes
        kind = Box if is_own_box else directive_class(name)
        first = self.state_machine.line_offset
        found, blank_finish = self.run_directive(kind, match, name, presets)
        if isinstance(self.parent, nodes.substitution_definition):
            return found if kind is not Opaque else [nodes.Text(name)], blank_finish
        holder = directive("", *found)
        holder.kind = Kind.BOX if is_own_box else DIRECTIVES.get(name, Kind.FOREIGN)
        lines = self._since(first)
        parts = self.parts or (_meant_code(lines) if holder.kind is Kind.CODE else {})
        holder.facts = {"name": name, "lines": lines, **parts}
        return [holder], blank_finish

    def parse_directive_block(self, indented: Lines, offset: int, kind: Any, presets: Any) -> Any:
        lines = located(indented)
        self.parts: dict[str, Any] = {}
        parsed = super().parse_directive_block(indented, offset, kind, presets)
        arguments, options, content, _ = parsed
        self.parts = {
            "options": {name: str(value or "") for name, value in options.items()},
            "body": located(content),
        }
        if arguments:
            written = [line for line in lines if line.text][: "\n".join(arguments).count("\n") + 1]
            self.parts["argument"] = [line.strip() for line in written]
        return parsed

    def explicit_construct(self, match: re.Match[str]) -> Any:
        first = self.state_machine.line_offset
        before = len(self.parent)
        if is_directive := _DIRECTIVE.match(match.string):
            return self.directive(is_directive)
        found, blank_finish = super().explicit_construct(match)
        for node in [*self.parent[before:], *found]:
            if isinstance(node, nodes.comment | nodes.target | nodes.substitution_definition):
                node.facts = {"lines": self._since(first)}  # type: ignore[union-attr]
        return found, blank_finish

    def table(self, isolate: Any, parser: Any) -> Any:
        first = self.state_machine.line_offset
        found, blank_finish = super().table(isolate, parser)
        if found:
            found[0].facts = {"lines": self._since(first)}
        return found, blank_finish

    def doctest(self, match: re.Match[str], context: Any, next_state: str) -> Any:
        first = self.state_machine.line_offset
        result = super().doctest(match, context, next_state)
        lines = self._since(first)
        self.parent[-1].facts = {"lines": lines, "body": lines}
        return result

    def literal_block(self) -> Any:
        first = self.state_machine.line_offset
        found = super().literal_block()
        if found and found[0].tagname == "literal_block":
            lines = dedented(self._since(first))
            found[0].facts = {"lines": lines, "body": lines}
        return found


def is_paragraph(line: str) -> bool:
    """If it stands alone."""
    return bool(line[:1].strip()) and not line.endswith("::") and not _CONSTRUCT.match(line)


def _holding(kind: type[nodes.TextElement], inline_nodes: list[Any]) -> nodes.TextElement:
    """A paragraph or a title. What docutils later finds wrong in it is reported at its source."""
    element = kind("", "", *inline_nodes)
    element.source, element.line = inline_nodes[0].located, 1
    return element


def _meant_code(lines: list[Line]) -> dict[str, Any]:
    """docutils refuses a block with no blank line before its code, but it is still an example."""
    language = lines[0].cut(lines[0].text.index("::") + 2).strip()
    body = dropwhile(lambda line: line.text.lstrip().startswith(":"), lines[1:])
    return {"argument": [language], "body": dedented(trimmed(list(body)))}


def _find(piece: str, lines: Lines, index: int) -> Line:
    """Inline text ends its line, except for a field's name and the text before "::"."""
    index = min(index, len(lines.data) - 1)
    origin, text = lines.items[index][0], lines.data[index]
    if text.endswith(piece):
        return within(origin, piece)
    line, start = within(origin, text), text.find(piece)
    return line.cut(start, start + len(piece)) if start >= 0 else Line.near(piece, line.start)


def _extended(state: Any) -> type:
    refusals = {"doctest": state.doctest} if issubclass(state, states.SpecializedBody) else {}
    return type(state.__name__, (_Noting, state), refusals)


STATES = NestedMachine.state_classes = tuple(map(_extended, states.state_classes))
