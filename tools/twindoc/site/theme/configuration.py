"""The `[site]` settings, and defaults that give way to conf.py."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.config import Config


@dataclass(frozen=True)
class SiteSettings:
    title: str | None = None  # where conf.py names no project
    remote_images: Literal["link", "embed"] = "link"
    repository: str | None = None  # the address to which a file's path from the project's root is added
    url: str | None = None  # where the site is published
    version: str | None = None
    versions: dict[str, str] = field(default_factory=dict)  # the address of each one's site
    trusted_links: tuple[str, ...] = ()  # patterns of addresses that lead to something put beside the site


def is_website(app: Sphinx) -> bool:
    return app.builder.name in ("html", "dirhtml")


def is_set(config: Config, name: str) -> bool:
    """By conf.py or on the command line. Sphinx has no public way to ask."""
    return name in config._raw_config or name in config._overrides


def set_default(config: Config, name: str, value: object) -> None:
    if not is_set(config, name):
        config[name] = value
