"""The generators that may build a site. They are known by files that are never run."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from twindoc.workspace.marks import USUAL


class Dialect(NamedTuple):
    name: str
    configuration: str  # a pattern
    # A translated page may name what only the default language has, so no folder shows that it is missing.
    borrows_pages: bool = False
    borrows_images: bool = False
    is_commonmark: bool = True  # Python-Markdown also takes stars beside a mark for bold


SPHINX = Dialect("Sphinx", "conf.py")  # as `twindoc build` is
_OTHERS = (
    Dialect("MkDocs", "mkdocs.*y*ml", borrows_pages=True, borrows_images=True, is_commonmark=False),
    Dialect("Zensical", "zensical.toml", borrows_pages=True, borrows_images=True, is_commonmark=False),
    Dialect("Docusaurus", "docusaurus.config.*", borrows_pages=True),
    Dialect("VitePress", ".vitepress"),
)
CONFIGURATIONS = tuple(each.configuration for each in (SPHINX, *_OTHERS))
SERVED_AT_THE_TOP = ("static", "public")  # the folders of Docusaurus and VitePress
_PLUGIN = "docusaurus-plugin-content-"


def dialect_in(root: Path) -> Dialect:
    places = (("*/" * depth + each.configuration, each) for depth in range(3) for each in _OTHERS)
    return next((dialect for pattern, dialect in places if any(root.glob(pattern))), SPHINX)


def docusaurus_roots(root: Path) -> list[tuple[Path, Path]]:
    """It keeps the default language's folders at the top of the site, and their translations under `i18n`."""
    found: dict[str | None, list[tuple[Path, Path]]] = defaultdict(list)  # by the translation's language
    for plugin in sorted(each for up in ("", "*/") for each in root.glob(f"{up}i18n/*/{_PLUGIN}*")):
        site, (kind, _, name) = plugin.parents[2], plugin.name.removeprefix(_PLUGIN).partition("-")
        current = plugin / "current" if kind == "docs" else plugin
        folders = {current: name or kind.replace("pages", "src/pages")}
        for version in plugin.glob("version-*"):
            folders[version] = f"{name}_versioned_docs/{version.name}".lstrip("_")
        for translated, default in sorted(folders.items()):
            if (site / default).is_dir() and any(translated.rglob("*.md*")):
                found[USUAL.language_of(plugin.parent.name)].append((translated, site / default))
    return found["zh"] or [(default, translated) for translated, default in found["en"]]
