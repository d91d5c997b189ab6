"""Sees whether an example reaches an API that it never names: through an operator, say, or a subclass."""

from __future__ import annotations

import inspect
import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from ..describe.definitions import definition_of
from ..resolve import Broken, Missing, resolve


class ApiUse:
    """A context in which calls are watched, until the first use. With no name it does nothing."""

    def __init__(self, name: str | None) -> None:
        self.seen = False
        self._target: Any = None
        with suppress(Missing, Broken):
            self._target = definition_of(resolve(name)[0]) if name else None
        members = vars(self._target).values() if inspect.isclass(self._target) else [self._target]
        self._codes = {each.__code__ for each in map(definition_of, members) if inspect.isfunction(each)}

    def __enter__(self) -> None:
        if self._target is not None and not self.seen:
            sys.setprofile(self._notice)

    def __exit__(self, *_: object) -> None:
        if self._target is None:
            return
        sys.setprofile(None)
        if inspect.isclass(self._target):  # an instance counts, even if none of its methods ran
            values = list(vars(sys.modules["__main__"]).values())
            self.seen |= any(self._target in type(value).__mro__ for value in values)

    def _notice(self, frame: FrameType, event: str, callee: object) -> None:
        if frame.f_code in self._codes or (event == "c_call" and callee is self._target):
            self.seen = True
            sys.setprofile(None)
