"""The names that a step binds and mentions."""

import re

from twindoc.readers.python.trees import symbol_table

ANY_NAME = "*"  # as a star import may bind
_STAR_IMPORT = re.compile(r"^[^#\n]*\bimport *\*", re.MULTILINE)


def mentioned_names(code: str) -> set[str]:
    return set(re.findall(r"(?<![\w.])[^\W\d]\w*", code))


def bound_names(code: str) -> set[str]:
    """Code that this Python cannot parse may bind any name that it mentions."""
    table = symbol_table(code)
    if table is None:
        return mentioned_names(code)
    bound = {each.get_name() for each in table.get_symbols() if each.is_local() or each.is_declared_global()}
    return bound | {ANY_NAME} if _STAR_IMPORT.search(code) else bound
