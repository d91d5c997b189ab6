"""docutils' parser states, extended to note where each thing that they read stands.

All that relies on docutils' internals is here and in `origins`.
"""

from __future__ import annotations

import re
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import states as docutils_states

from twindoc.pages.directives import Opaque, directive_class
from twindoc.pages.limits import check_nesting, check_paragraph
from twindoc.pages.lines import Line
from twindoc.pages.origins import Lines, located, within
from twindoc.pages.prose import Inline

states: Any = docutils_states  # its stubs leave out the internals
_DIRECTIVE = next(
    pattern for method, pattern in states.Body.explicit.constructs if method.__name__ == "directive"
)
# The line patterns come first in the alternation, for theirs holds a back-reference.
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
    inlines: tuple[Inline, ...]


class directive(nodes.container):
    """Holds what a directive produced."""

    facts: dict[str, Any]  # fields of its block; some other nodes get them too


class _StatesOnDemand(dict[str, Any]):
    """Building all fifteen states for every list and quotation takes a third of the parsing time."""

    def __init__(self, machine: Any, classes: Any) -> None:
        self.machine, self.classes = machine, {kind.__name__: kind for kind in classes}

    def __missing__(self, name: str) -> Any:
        state = self[name] = self.classes[name](self.machine)
        if getattr(self.machine, "memo", None):
            state.runtime_init()
        return state


class _OnDemand:
    def add_states(self, classes: Any) -> None:
        self.states = _StatesOnDemand(self, classes)

    def attach_observer(self, observer: Any) -> None:
        """docutils would tell the document of every line read, to no use here."""


class Machine(_OnDemand, states.RSTStateMachine):  # type: ignore[misc]
    pass


class _NestedMachine(_OnDemand, states.NestedStateMachine):  # type: ignore[misc]
    """docutils makes one for every list and throws it away; here it waits for the next."""

    idle: ClassVar[list[_NestedMachine]] = []

    @classmethod
    def get(cls, state_classes: Any, initial_state: str, **more: Any) -> Any:
        if state_classes is not STATES:
            return states.NestedStateMachine(state_classes, initial_state, **more)
        machine = cls.idle.pop() if cls.idle else cls(state_classes, initial_state)
        machine.initial_state, machine.parent_state_machine = initial_state, more.get("parent_state_machine")
        return machine

    def unlink(self) -> None:
        self.idle.append(self)


class _Noting(states.RSTState):  # type: ignore[misc]
    nested_sm = _NestedMachine.get
    nested_sm_cache: list[Any] = []  # noqa: RUF012 - shared on purpose, and apart from docutils' own

    def __init__(self, machine: Any, debug: bool = False) -> None:
        super().__init__(machine, debug)
        self.nested_sm_kwargs["state_classes"] = STATES

    def _since(self, first: int) -> list[Line]:
        """The lines from an index to the one just read."""
        return located(self.state_machine.input_lines[first : self.state_machine.line_offset + 1])

    def nested_parse(
        self, block: Lines, input_offset: int, node: Any = None, *more: Any, **options: Any
    ) -> Any:
        """Most list items and cells are one line of text, which needs no state machine."""
        text, *rest = block.data or [""]
        if (
            more
            or options
            or any(rest)
            or not text[:1].strip()
            or text.endswith("::")
            or _CONSTRUCT.match(text)
        ):
            self.document.depth += 1
            try:
                if block.data:
                    check_nesting(self.document.depth, within(block.items[0][0], text))
                return super().nested_parse(block, input_offset, node, *more, **options)
            finally:
                self.document.depth -= 1
        found, messages = self._inline(text, input_offset + 1, block, 0)
        paragraph = nodes.paragraph(text, "", *found)
        paragraph.source, paragraph.line = block.items[0]
        node.extend([paragraph, *messages])
        return input_offset + len(block.data)

    def inline_text(self, text: str, lineno: int) -> Any:
        first = max(0, lineno - self.state_machine.input_offset - 1)
        return self._inline(text, lineno, self.state_machine.input_lines, first)

    def _inline(self, text: str, lineno: int, lines: Lines, first: int) -> Any:
        place = Line.join([_find(piece, lines, first + n) for n, piece in enumerate(text.split("\n"))])
        check_paragraph(place)
        parsed = self.inliner.read(text, lineno, self.memo, self.parent)
        lead = marker(parsed.text.replace(" : ", ": "))  # docutils would split a term there
        lead.located, lead.inlines = place, parsed.inlines
        if parsed.messages:
            faults = (inline for inline in lead.inlines if inline.kind == "problematic")
            for message, fault in zip((m for m in parsed.messages if m["backrefs"]), faults, strict=False):
                message.facts = {"span": lead.located.span(fault.start, fault.end)}
        return [lead, *parsed.linking], list(parsed.messages)

    def directive(self, match: re.Match[str], **presets: Any) -> Any:
        name = match[1].lower()
        kind = directive_class(name)
        first = self.state_machine.line_offset
        found, blank_finish = self.run_directive(kind, match, name, presets)
        if isinstance(self.parent, nodes.substitution_definition):
            return found if kind is not Opaque else [nodes.Text(name)], blank_finish
        holder = directive("", *found)
        holder.facts = {"name": name, "opaque": kind is Opaque, "lines": self._since(first), **self.parts}
        return [holder], blank_finish

    def parse_directive_block(self, indented: Lines, offset: int, kind: Any, presets: Any) -> Any:
        lines = located(indented)
        self.parts: dict[str, Any] = {}
        arguments, options, content, content_offset = super().parse_directive_block(
            indented, offset, kind, presets
        )
        self.parts = {
            "options": {name: str(value or "") for name, value in options.items()},
            "body": located(content),
        }
        if arguments:
            written = [line for line in lines if line.text][: "\n".join(arguments).count("\n") + 1]
            self.parts["argument"] = [line.strip() for line in written]
        return arguments, options, content, content_offset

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
        self.parent[-1].facts = {"lines": self._since(first)}
        return result

    def literal_block(self) -> Any:
        first = self.state_machine.line_offset
        found = super().literal_block()
        if found and found[0].tagname == "literal_block":
            lines = self._since(first)
            margin = min((line.indent for line in lines if line.text), default=0)
            found[0].facts = {"lines": [line.cut(min(margin, len(line.text))) for line in lines]}
        return found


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


STATES = tuple(map(_extended, states.state_classes))
