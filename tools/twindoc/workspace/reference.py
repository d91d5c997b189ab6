"""The `[reference]` settings, and the questions that reference pages ask of the workspace."""

from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase

from twindoc.api.reference.members import public_members
from twindoc.library.details import Details, look_up_details
from twindoc.workspace.workspace import Workspace


@dataclass(frozen=True)
class ReferenceSettings:
    annotations: bool = True  # do declarations show the code's types and overloads?
    inherited: tuple[str, ...] = ()  # patterns of the classes that show their inherited members
    source_url: str | None = None  # of the folder that holds the package, where that is not in the project
    intersphinx: dict[str, tuple[str, ...]] = field(default_factory=dict)  # an address, and maybe a file


def reference_settings(workspace: Workspace) -> ReferenceSettings:
    return workspace.settings.section("reference", ReferenceSettings)


def required_details(workspace: Workspace, name: str) -> Details:
    details = details_if_any(workspace, name)
    if details is None:
        workspace.library.describe(name)  # says why
    assert details
    return details


def details_if_any(workspace: Workspace, name: str) -> Details | None:
    """Without its place, so that no page is built again because its code has moved."""
    details = look_up_details(workspace.library, name)
    return details and replace(details, file=None, line=None, place=(None, 0))


def member_names(workspace: Workspace, owner: str) -> list[str]:
    inherited = any(fnmatchcase(owner, pattern) for pattern in reference_settings(workspace).inherited)
    return public_members(workspace.library, owner, inherited)
