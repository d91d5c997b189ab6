"""What `twindoc init` finds in a project: its pages, their house style, and its package."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path

from twindoc.library import Library
from twindoc.library.worker.visibility import is_public_module
from twindoc.lint.style_survey import StyleSurvey
from twindoc.project.discovery import discover
from twindoc.project.files import read_source
from twindoc.project.messages import Text, TwindocError
from twindoc.readers import PAGE_SUFFIXES, read

_NOT_THE_LIBRARY = ("benchmarks", "conf", "doc", "docs", "examples", "scripts", "tools")


@dataclass
class Survey:
    source: str = "docs"
    pages: int = 0
    house: StyleSurvey = field(default_factory=StyleSurvey)
    package: str | None = None
    path: list[str] = field(default_factory=list)


def survey(root: Path) -> Survey:
    found, folders = Survey(), []
    for file in discover([root], PAGE_SUFFIXES):
        try:
            page = read(read_source(file))[0]
        except TwindocError:  # lint will say why
            continue
        if page.is_chinese and not file.name.upper().startswith(("README", "CHANGE", "CONTRIBUTING")):
            found.house.note(page)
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
        name
        for name in places
        if name.isidentifier() and is_public_module(name) and name not in _NOT_THE_LIBRARY
    ]
    packages = [name for name in candidates if places[name].stem == "__init__"] or candidates
    found.package = found.house.package or (packages[0] if len(packages) == 1 else None)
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
    if beside:
        found.path.append(".")
    return None
