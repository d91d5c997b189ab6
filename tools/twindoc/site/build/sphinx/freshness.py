"""Which pages must be read or written again.

Sphinx asks only whether a file is newer than the last build. One that was moved, unpacked or
copied into place may be older.
"""

from pathlib import Path

from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from twindoc.project import cache
from twindoc.site.build.output import files_under
from twindoc.site.extension.notes import all_notes


def note_inputs(env: BuildEnvironment, page: str, stamps: dict[str, list[int]]) -> None:
    """`stamps` are its sources' from before they were read, so a save meanwhile is not missed."""
    dependencies = (str(Path(env.srcdir, file)) for file in env.dependencies.get(page, ()))
    inputs = {file: cache.stamp(file) for file in dependencies}
    all_notes(env)[page].extras["inputs"] = (list(stamps), inputs | stamps)
    # For a missing file Sphinx would read the page at every build. Its stamp waits until it is there.
    env.dependencies[page] = {file for file in env.dependencies[page] if Path(env.srcdir, file).exists()}


def inputs_changed(env: BuildEnvironment, page: str, sources: list[str]) -> bool:
    notes = all_notes(env).get(page)
    before, inputs = notes.extras.get("inputs", ([], {})) if notes else ([], {})
    return sources != before or any(cache.stamp(file) != stamp for file, stamp in inputs.items())


def look_digest(folder: Path, config: Config, more: list[Path]) -> str:
    """Of the templates and the static files, whose checksums every page holds, and of some more files."""
    entries = [*config.templates_path, *config.html_theme_path, *config.html_static_path, *map(str, more)]
    files = sorted(file for entry in entries for file in files_under(folder, [entry]).values())
    return cache.digest([(file.name, cache.content_digest(file)) for file in files])
