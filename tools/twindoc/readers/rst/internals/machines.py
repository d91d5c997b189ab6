"""docutils' state machines, less the work that only a build needs. They read just the same."""

from __future__ import annotations

from typing import Any, ClassVar

from docutils.parsers.rst import states as docutils_states

states: Any = docutils_states  # its stubs leave out the internals


class StatesOnDemand(dict[str, Any]):
    """Building all fifteen states for every list and quotation takes a third of the parsing time."""

    def __init__(self, machine: Any, classes: Any) -> None:
        self.machine, self.given = machine, classes
        self.classes = {kind.__name__: kind for kind in classes}

    def __missing__(self, name: str) -> Any:
        state = self[name] = self.classes[name](self.machine)
        if getattr(self.machine, "memo", None):
            state.runtime_init()
        return state


class _OnDemand:
    def add_states(self, classes: Any) -> None:
        self.states = StatesOnDemand(self, classes)

    def attach_observer(self, observer: Any) -> None:
        """docutils would tell the document of every line read, to no use here."""

    def runtime_init(self: Any) -> None:
        """Once for each page is enough."""
        if getattr(self, "started_with", None) is not self.memo:
            self.started_with = self.memo
            for state in self.states.values():
                state.runtime_init()


class Machine(_OnDemand, states.RSTStateMachine):  # type: ignore[misc]
    pass


class NestedMachine(_OnDemand, states.NestedStateMachine):  # type: ignore[misc]
    """docutils makes one for every list and throws it away; here it waits for the next."""

    state_classes: ClassVar[Any]  # of those that wait
    idle: ClassVar[list[NestedMachine]] = []

    @classmethod
    def get(cls, state_classes: Any, initial_state: str, **more: Any) -> Any:
        if state_classes is not cls.state_classes:
            return cls(state_classes, initial_state, **more)
        machine = cls.idle.pop() if cls.idle else cls(state_classes, initial_state)
        machine.initial_state, machine.parent_state_machine = initial_state, more.get("parent_state_machine")
        return machine

    def unlink(self) -> None:
        if self.states.given is self.state_classes:
            self.idle.append(self)
