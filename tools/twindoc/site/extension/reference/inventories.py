"""Turns intersphinx on, for the projects that `[reference.intersphinx]` names."""

from __future__ import annotations

from sphinx.application import Sphinx
from sphinx.config import Config

from twindoc.project.messages import Text
from twindoc.workspace.reference import ReferenceSettings
from twindoc.workspace.settings import Settings


def _inventories(settings: Settings) -> dict[str, tuple[str, str | None]]:
    """As `intersphinx_mapping` has them."""
    table, mapping = settings.table.table("reference"), {}
    for name, values in table.record(ReferenceSettings).intersphinx.items():
        if len(values) not in (1, 2):
            cause = Text(
                f"{name} must be [address] or [address, inventory file]",
                f"{name} 应写作 [网址] 或 [网址, 清单文件]",
            )
            raise table.error(name, cause)
        file = settings.root / values[1] if len(values) == 2 else None
        if file and not file.is_file():
            raise table.error(name, Text(f"{values[1]}: no such file", f"{values[1]}：文件不存在"))
        mapping[name] = values[0], str(file) if file else None
    return mapping


def add_inventories(app: Sphinx, settings: Settings) -> None:
    mapping = _inventories(settings)

    def add(_app: Sphinx, config: Config) -> None:
        config.intersphinx_mapping = mapping | config.intersphinx_mapping

    if mapping:
        app.setup_extension("sphinx.ext.intersphinx")
        app.connect("config-inited", add)
