"""Which package a project documents, and from where it imports."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from twindoc.library import Library
from twindoc.library.worker.visibility import is_public_module
from twindoc.project.messages import Text, TwindocError

_NOT_THE_LIBRARY = ("benchmarks", "conf", "doc", "docs", "examples", "scripts", "tools")


class Package(NamedTuple):
    name: str | None
    path: tuple[str, ...] = ()
    trouble: Text | None = None  # why it cannot be used


def find_package(root: Path, named: str | None, documented: Counter[str], python: str | None) -> Package:
    """The checkout's own copy; or else the installed one, for a checkout may need building first."""
    files = [file for top in (root, root / "src") for file in (*top.glob("*.py"), *top.glob("*/__init__.py"))]
    places = {(file.parent if file.stem == "__init__" else file).stem: file for file in files}
    name = named or next((each for each, _ in documented.most_common() if each in places), _only_one(places))
    if not name:
        return Package(None, trouble=Text("No package was found", "没有找到 Python 包"))
    if name not in places:
        return Package(name, trouble=_trouble(name, root, (), python))
    path = ("src",) if places[name].is_relative_to(root / "src") else (".",)
    trouble = _trouble(name, root, path, python)
    return Package(name) if trouble and not _trouble(name, root, (), python) else Package(name, path, trouble)


def _only_one(places: dict[str, Path]) -> str | None:
    names = [name for name in places if name.isidentifier() and is_public_module(name)]
    names = [name for name in names if name not in _NOT_THE_LIBRARY]
    packages = [name for name in names if places[name].stem == "__init__"] or names
    return packages[0] if len(packages) == 1 else None


def _trouble(name: str, root: Path, path: tuple[str, ...], python: str | None) -> Text | None:
    try:
        with Library(python, [str(root / entry) for entry in path], use_cache=False) as library:
            # A folder of pages named after the package would import as an empty one.
            if library.describe(name).file is None and (root / name).is_dir():
                return Text(f"{name} is not installed here", f"当前环境没有安装 {name}")
    except TwindocError as error:
        return error.text
    return None
