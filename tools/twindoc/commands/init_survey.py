"""What `twindoc init` finds in a project: its pages, their habits, and its package."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path

from twindoc.library import Library
from twindoc.lint.habits import Habits
from twindoc.pages.parser import parse
from twindoc.project.files import discover
from twindoc.project.language import Text, TwindocError
from twindoc.project.source import Source

_NOT_THE_LIBRARY = (
    "test",
    "tests",
    "doc",
    "docs",
    "examples",
    "scripts",
    "tools",
    "benchmarks",
    "setup",
    "conf",
    "conftest",
    "noxfile",
)


@dataclass
class Survey:
    source: str = "docs"
    pages: int = 0
    habits: Habits = field(default_factory=Habits)
    package: str | None = None
    path: list[str] = field(default_factory=list)


def survey(root: Path) -> Survey:
    found, folders = Survey(), []
    for file in discover([root], (".rst",)):
        try:
            page = parse(Source.read(file))
        except TwindocError:  # lint will say why
            continue
        if page.is_chinese and not file.name.upper().startswith(("README", "CHANGE", "CONTRIBUTING")):
            found.habits.note(page)
            folders.append(file.parent)
    if folders:
        parts = Path(os.path.commonpath(folders)).relative_to(root).parts
        found.source = "/".join(parts[: parts.index("zh")] if "zh" in parts else parts) or "."
    found.pages = len(folders)
    modules = [
        module
        for folder in (root / "src", root)
        for module in (*folder.glob("*/__init__.py"), *folder.glob("*.py"))
    ]
    places = {(m.parent if m.stem == "__init__" else m).stem: m for m in reversed(modules)}
    candidates = [
        name for name in places if name.isidentifier() and name[0] != "_" and name not in _NOT_THE_LIBRARY
    ]
    packages = [name for name in candidates if places[name].stem == "__init__"] or candidates
    found.package = found.habits.package or (packages[0] if len(packages) == 1 else None)
    if found.package in places and places[found.package].is_relative_to(root / "src"):
        found.path = ["src"]
    return found


def import_trouble(found: Survey, root: Path, python: str | None) -> Text | None:
    if not found.package:
        return Text("No package was found", "没有找到 Python 包")
    beside = (
        [str(root)]
        if (root / found.package / "__init__.py").exists() or (root / f"{found.package}.py").exists()
        else []
    )
    try:
        with Library(
            python, [*(str(root / entry) for entry in found.path), *beside], use_cache=False
        ) as library:
            # A folder of pages named after the package would import as an empty one.
            if library.describe(found.package).file is None and (root / found.package).is_dir():
                return Text(f"{found.package} is not installed here", f"当前环境没有安装 {found.package}")
    except TwindocError as error:
        return error.text
    found.path += ["."] * len(beside)
    return None
