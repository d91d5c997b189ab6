"""What is public. The worker and the rest of twindoc both go by this."""

from __future__ import annotations

from collections.abc import Container

_NOT_API = ("conftest", "noxfile", "setup", "test", "tests")


def is_public(name: str, listed: Container[object] | None = None) -> bool:
    """`listed` is the `__all__` of the name's owner, which decides where there is one."""
    if listed is not None:
        return name in listed
    parts = name.removesuffix(".__init__").split(".")  # a constructor is part of its class
    return not any(part.startswith(("_", "<")) for part in parts)


def is_public_module(name: str) -> bool:
    is_test = any(part in _NOT_API or part.startswith("test_") for part in name.split("."))
    return is_public(name) and not is_test
