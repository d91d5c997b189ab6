"""gettext catalogues, compiled into the cache. Sphinx would write them beside their sources."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile
from sphinx.config import Config

from twindoc.project import cache
from twindoc.project.files import read_source, write_atomically
from twindoc.project.messages import Language
from twindoc.readers.catalogue import read_entries
from twindoc.site.build.job import BuildJob
from twindoc.workspace.catalogues import catalogue_files


def find_catalogues(job: BuildJob, language: Language, config: Config) -> dict[str, list[Path]]:
    """By domain. Those in conf.py's `locale_dirs` come before those that the settings know."""
    own = (job.folder(language) / each for each in config.locale_dirs)
    found: dict[str, list[Path]] = {}
    for folder in dict.fromkeys(each.resolve() for each in (*own, *job.settings.catalogue_folders)):
        for domain, file in catalogue_files(job.settings, language, folder).items():
            found.setdefault(domain, []).append(file)
    return found


def _compiled(files: list[Path], with_fuzzy: bool) -> bytes:
    """The first file that translates a text wins, as in Sphinx."""
    catalogue = Catalog()
    for entry in (entry for file in files for entry in read_entries(read_source(file))):
        original, translation = entry.pairs[0]
        if translation.text and (with_fuzzy or "fuzzy" not in entry.flags):
            catalogue.add(original.text, translation.text, context=entry.text("msgctxt").text or None)
    mofile.write_mo(compiled := BytesIO(), catalogue)
    return compiled.getvalue()


@contextmanager
def translating(files: list[Path], config: Config, store: Path, domain: str = "") -> Iterator[None]:
    """Within it, Sphinx finds these catalogues and no others, in the domain or else for any page."""
    # Named by their content, for Python never reads a catalogue of one name twice.
    name = cache.digest(list(map(cache.content_digest, files)), config.gettext_allow_fuzzy_translations)
    file = store / name / config.language / "LC_MESSAGES" / f"{domain or name}.mo"
    if files and not file.is_file():
        write_atomically(file, _compiled(files, config.gettext_allow_fuzzy_translations), durable=False)
    ours = {"locale_dirs": [str(store / name)]} | ({} if domain else {"gettext_compact": name})
    usual = {setting: config[setting] for setting in ours}
    vars(config).update(ours)
    try:
        yield
    finally:
        vars(config).update(usual)
