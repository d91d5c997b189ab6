"""Tells in a few words what each member of a module or class is for."""

from __future__ import annotations

import inspect
from contextlib import suppress

from .resolve import resolve
from .visibility import is_public


def summaries(owner: str) -> dict[str, str]:
    """The first paragraph of each public function's, class's and method's docstring. It imports no module."""
    found, texts = resolve(owner)[0], {}
    for name in filter(is_public, dir(found)):
        with suppress(Exception):  # lazy modules raise all sorts when touched
            member = getattr(found, name)
            if member.__doc__ and (inspect.isroutine(member) or inspect.isclass(member)):
                texts[f"{owner}.{name}"] = inspect.cleandoc(member.__doc__).partition("\n\n")[0]
    return texts
