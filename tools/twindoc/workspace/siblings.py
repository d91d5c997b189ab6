"""The other APIs of a module or class, from whose pages a description may have been pasted."""

from __future__ import annotations

from twindoc.library import Description
from twindoc.workspace.workspace import Workspace


def summaries(workspace: Workspace, owner: str) -> dict[str, str]:
    """A question for the workspace: the first paragraph of each public member's docstring, by its name."""
    library = workspace.library
    names = (f"{owner}.{name}" for name in library.ask("describe.names", owner) if not name.startswith("_"))
    found = (library.look_up(name) for name in names)
    return {
        each.name: each.docstring.partition("\n\n")[0]
        for each in found
        if isinstance(each, Description) and each.kind in ("class", "function", "method")
    }
