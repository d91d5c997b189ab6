"""The text of a project's first `twindoc.toml`."""

from collections.abc import Iterator
from pathlib import Path

from twindoc.commands.init.package import Package
from twindoc.commands.init.survey import Survey
from twindoc.project.messages import Language
from twindoc.project.tables import quoted, read_texts
from twindoc.workspace.marks import USUAL

_COMMENTS = read_texts(Path(__file__).with_name("comments.toml"))


def settings_lines(found: Survey, package: Package, python: str | None, language: Language) -> Iterator[str]:
    def line(key: str, value: object, off: bool = False) -> str:
        return f"{'# ' if off else ''}{key} = {quoted(value)}  # {_COMMENTS[key].say(language)}"

    def table(name: str, values: dict[str, object]) -> list[str]:
        lines = [line(key, value) for key, value in values.items() if key in _COMMENTS]
        return ["", f"[{name}]", *lines] if lines else []

    yield line("source", found.source.as_posix())
    yield line("package", package.name or "mylib", off=bool(package.trouble))
    yield line("python", python or ".venv/bin/python", off=not python)
    if package.path:
        yield line("path", package.path)
    unusual = {key: words for key, words in vars(found.marks).items() if words != vars(USUAL)[key]}
    yield from table("pairing", unusual)
    yield from table("translations", {"original": found.original})
    style = {key.replace("_", "-"): value for key, value in vars(found.house.style).items()}
    yield from table("style", style)
    if headings := style["headings"]:
        yield from ("", "[style.headings]", *(f"{role} = {quoted(word)}" for role, word in headings.items()))
    read = dict.fromkeys([*found.own_folders, *map(Path, found.elsewhere)] if found.elsewhere else [])
    paths = [path.as_posix() for path in read if read.keys().isdisjoint(path.parents)]
    yield from table("lint", _given({"paths": paths}) | {"ignore": found.house.ignored})
    assumed = found.assumptions(package.name)
    yield from table("examples", _given({"setup": assumed.setup, "module-globals": assumed.module_globals}))


def _given(values: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}
