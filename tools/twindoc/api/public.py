"""The public API of a module."""

from __future__ import annotations

from twindoc.library import Description, Library


def public_apis(library: Library, module: str) -> list[Description]:
    """The module, its public submodules, and their functions, classes, methods and properties.

    `__all__` decides where there is one. Each object comes once, under its shortest name.
    """
    library.describe(module)  # says why, if there is no such module
    return [library.describe(name) for name in library.ask("public.names", module)]
