"""The `[site]` settings."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class SiteSettings:
    title: str | None = None  # where conf.py names no project
    remote_images: Literal["link", "embed"] = "link"
    repository: str | None = None  # the address to which a file's path from the project's root is added
    url: str | None = None  # where the site is published
    version: str | None = None
    versions: dict[str, str] = field(default_factory=dict)  # the address of each one's site
    trusted_links: tuple[str, ...] = ()  # patterns of addresses that lead to something put beside the site
