"""docutils' parser states, extended to note where each thing that they read stands.

All that relies on docutils' internals is here and in `origins`.
"""

from __future__ import annotations

import re
from typing import Any

from docutils import nodes
from docutils.parsers.rst import states as docutils_states

from twindoc.pages.directives import KNOWN, Opaque
from twindoc.pages.lines import Line
from twindoc.pages.origins import Lines, located
from twindoc.pages.prose import Inline

states: Any = docutils_states  # its stubs leave out the internals
_DIRECTIVE = next(
    pattern for method, pattern in states.Body.explicit.constructs if method.__name__ == "directive"
)


class marker(nodes.Inline, nodes.TextElement):
    """Leads the inline nodes of a run, and holds its place."""

    located: Line
    inlines: tuple[Inline, ...]


class directive(nodes.container):
    """Holds what a directive produced."""

    facts: dict[str, Any]  # fields of its block; some other nodes get them too


def _noting_spans(method: Any) -> Any:
    def noted(inliner: Any, match: re.Match[str], lineno: int) -> Any:
        before, found, after, messages = method(inliner, match, lineno)
        if found:
            start, end = inliner.length - len(match.string) + len(before), inliner.length - len(after)
            role = found[0].get("role")
            inliner.found.append(Inline(found[0].tagname if role is None else "role", start, end, role or ""))
        return before, found, after, messages

    return noted


def _any_role(rawsource: str, text: str, role: str, _lineno: int) -> Any:
    return [nodes.inline(rawsource, text, role=role)], []


def new_inliner(settings: Any) -> Any:
    # An instance is adjusted because Inliner builds its patterns in a way that subclasses break.
    inliner = states.Inliner()
    inliner.init_customizations(settings)
    inliner.init_customizations = lambda _settings: None
    inliner.implicit_dispatch = []  # bare addresses are masked more cheaply in `prose`
    inliner.dispatch = {start: _noting_spans(method) for start, method in inliner.dispatch.items()}
    inliner.interpreted = _any_role
    return inliner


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


class Machine(_OnDemand, states.RSTStateMachine):  # type: ignore[misc]
    pass


class _NestedMachine(_OnDemand, states.NestedStateMachine):  # type: ignore[misc]
    pass


class _Noting(states.RSTState):  # type: ignore[misc]
    nested_sm = _NestedMachine
    nested_sm_cache: list[Any] = []  # noqa: RUF012 - shared on purpose, and apart from docutils' own

    def __init__(self, machine: Any, debug: bool = False) -> None:
        super().__init__(machine, debug)
        self.nested_sm_kwargs["state_classes"] = STATES

    def _since(self, first: int) -> list[Line]:
        """The lines from an index to the one just read."""
        return located(self.state_machine.input_lines[first : self.state_machine.line_offset + 1])

    def inline_text(self, text: str, lineno: int) -> Any:
        self.inliner.found, self.inliner.length = [], len(text)
        found, messages = super().inline_text(text, lineno)
        pieces = text.split("\n")
        first = max(0, lineno - self.state_machine.input_offset - 1)
        written = located(self.state_machine.input_lines[first : first + len(pieces)])
        lead = marker()
        lead.located = Line.join(
            _find(piece, written[min(n, len(written) - 1)]) for n, piece in enumerate(pieces)
        )
        lead.inlines = tuple(self.inliner.found)
        faults = (inline for inline in lead.inlines if inline.kind == "problematic")
        for message, fault in zip((m for m in messages if m["backrefs"]), faults, strict=False):
            message.facts = {"span": lead.located.span(fault.start, fault.end)}
        return [lead, *found], messages

    def directive(self, match: re.Match[str], **presets: Any) -> Any:
        name = match[1].lower()
        kind = KNOWN.get(name, Opaque)
        first = self.state_machine.line_offset
        found, blank_finish = self.run_directive(kind, match, name, presets)
        if isinstance(self.parent, nodes.substitution_definition):
            return found, blank_finish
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


def _find(piece: str, line: Line) -> Line:
    """Inline text ends its line, except for a field's name and the text before "::"."""
    start = len(line.text) - len(piece) if line.text.endswith(piece) else line.text.find(piece)
    return line.cut(start, start + len(piece)) if start >= 0 else Line.near(piece, line.start)


def _extended(state: Any) -> type:
    refusals = {"doctest": state.doctest} if issubclass(state, states.SpecializedBody) else {}
    return type(state.__name__, (_Noting, state), refusals)


STATES = tuple(map(_extended, states.state_classes))
