"""gettext catalogues, compiled into the cache. Sphinx would write them beside their sources."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile
from sphinx.config import Config

from twindoc.project import cache
from twindoc.project.files import read_source, write_atomically
from twindoc.readers.catalogue import read_entries


def compile_catalogue(file: Path, config: Config, domain: str) -> None:
    catalogue = Catalog()
    for entry in read_entries(read_source(file)):
        if config.gettext_allow_fuzzy_translations or "fuzzy" not in entry.flags:
            original, translation = entry.pairs[0]
            catalogue.add(original.text, translation.text, context=entry.text("msgctxt").text or None)
    mofile.write_mo(compiled := BytesIO(), catalogue)
    write_atomically(_compiled(config, domain), compiled.getvalue(), durable=False)


def _compiled(config: Config, domain: str) -> Path:
    return Path(config.locale_dirs[0], config.language, "LC_MESSAGES", f"{domain}.mo")


@contextmanager
def translating(file: Path | None, config: Config) -> Iterator[None]:
    """Within it, Sphinx translates whatever it reads by this catalogue, or by none."""
    # Named by its content, for Python never reads a catalogue of one name twice.
    domain = cache.digest(file and cache.content_digest(file), config.gettext_allow_fuzzy_translations)
    if file and not _compiled(config, domain).is_file():
        compile_catalogue(file, config, domain)
    usual, config.gettext_compact = config.gettext_compact, domain
    try:
        yield
    finally:
        config.gettext_compact = usual
