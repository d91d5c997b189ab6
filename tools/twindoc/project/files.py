"""Finding and writing users' files."""

from __future__ import annotations

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from twindoc.project.language import Text, TwindocError

SUFFIXES = (".rst", ".py")  # pages, and code with docstrings
_NEVER_SOURCES = {"__pycache__", "_build", "node_modules", "site-packages"}


def discover(paths: Iterable[Path], suffixes: Collection[str], exclude: Collection[str] = ()) -> list[Path]:
    """Every file of these types under the paths, once each. `exclude` holds absolute patterns."""
    found: dict[str, Path] = {}  # by real path
    for path in paths:
        if not path.exists():
            raise TwindocError(Text(f"{path}: no such file or folder", f"{path}：文件或目录不存在"))
        if path.is_dir():
            root = path.resolve().as_posix().rstrip("/")
            found.update((f"{root}/{file}", path / file) for file in _walk(path, tuple(suffixes)))
        elif path.suffix in suffixes:
            found[path.resolve().as_posix()] = path
        else:
            kinds = ", ".join(suffixes)
            raise TwindocError(Text(f"{path}: only {kinds} files are read", f"{path}：只能读取 {kinds} 文件"))
    return [path for real, path in found.items() if not exclude or not matches(Path(real), exclude)]


def _walk(root: Path, suffixes: tuple[str, ...], folder: str = "") -> Iterator[str]:
    """Leaves out links, which may lead outside the paths given, and tools' and environments' folders."""
    try:
        entries = sorted(os.scandir(root / folder), key=lambda entry: entry.name)
    except OSError as error:
        raise file_error(root / folder, error) from None
    if folder and any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
        return
    for entry in entries:
        if entry.name.startswith(".") or entry.name in _NEVER_SOURCES:
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(root, suffixes, f"{folder}{entry.name}/")
        elif entry.name.endswith(suffixes) and entry.is_file(follow_symlinks=False):
            yield folder + entry.name


def matches(path: Path, patterns: Iterable[str]) -> bool:
    """Does a pattern name this absolute path, or a folder above it?"""
    name = path.as_posix()
    return any(fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern}/*") for pattern in patterns)


def shown(path: Path | str) -> str:
    """The path as reports give it: relative to the working directory."""
    try:
        return os.path.relpath(path).replace(os.sep, "/")
    except ValueError:  # on another drive
        return str(path)


def write_atomically(path: Path, data: bytes) -> None:
    """Leave the file whole, old or new, whatever happens. It keeps its mode, and a link stays a link."""
    target = path.resolve()
    draft = target.with_name(f".{os.urandom(6).hex()}.twindoc")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise file_error(path, error) from None
    finally:
        if draft.exists():
            draft.unlink()


def file_error(path: Path, error: OSError) -> TwindocError:
    cause = error.strerror or error
    return TwindocError(Text(f"{shown(path)}: {cause}", f"{shown(path)}：无法读写（{cause}）"))
