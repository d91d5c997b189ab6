"""What the pages rest on, by content. Sphinx asks only whether a file is newer than the last build."""

from collections.abc import Callable
from pathlib import Path

from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment

from twindoc.project import cache
from twindoc.site.build import footprint
from twindoc.site.build.output import files_under
from twindoc.site.extension.notes import all_notes
from twindoc.site.extension.workspaces import workspace_of


def state_of(path: str) -> object:
    """A folder has no content to go by."""
    return cache.content_digest(path) or cache.stamp(path)


def note_inputs(env: BuildEnvironment, page: str, states: dict[str, object]) -> None:
    """`states` are its sources' from before they were read, so a save meanwhile is not missed."""
    files = {str(Path(env.srcdir, file)) for file in env.dependencies.get(page, ())}
    files.update(footprint.uninstalled(footprint.opened))  # such as a hook's data, or a missing include
    others = {file: state_of(file) for file in files - states.keys()}
    all_notes(env)[page].extras["inputs"] = list(states), others | states


def has_changed(env: BuildEnvironment, page: str, sources: list[str], now: Callable[[str], object]) -> bool:
    notes = all_notes(env).get(page)
    before, inputs = notes.extras.get("inputs", ([], {})) if notes else ([], {})
    return sources != before or any(now(file) != state for file, state in inputs.items())


def look_digest(builder: StandaloneHTMLBuilder) -> str:
    """Of what every page shows: settings, templates, the static files' checksums, and its twin's pairing."""
    config, workspace = builder.config, workspace_of(builder.env)
    entries = [*config.templates_path, *builder.theme.get_theme_dirs(), *config.html_static_path]
    entries += [*workspace.settings.glossaries, workspace.words_file]
    folders = (sorted(files_under(Path(builder.confdir), [str(entry)]).items()) for entry in entries)
    files = [(name, cache.content_digest(file)) for folder in folders for name, file in folder]
    return cache.digest(files, builder.build_info.config_hash, builder.build_info.tags_hash)


def digest_of_inputs() -> str:
    """Of the project's files that this process has looked at so far."""
    contents = map(cache.content_digest, footprint.uninstalled(footprint.inputs()))
    return cache.digest(sorted(filter(None, contents)))
