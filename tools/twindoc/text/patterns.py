"""Regular expressions that wait for their first use, as a class of Chinese characters is slow to compile."""

import re
from typing import Any, cast


class _Waiting:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def lazy(source: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, for the top of a module that lint loads for any file and needs for few."""
    return cast(re.Pattern[str], _Waiting(source, flags))
