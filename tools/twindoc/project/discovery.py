"""Finding users' files."""

import glob
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

from twindoc.project.files import error_at, file_error, repository_of
from twindoc.project.messages import Text

_NEVER_SOURCES = {"__pycache__", "_build", "node_modules", "site-packages"}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
# A language's code, as a folder's name or before a suffix. Not `id` or `it`, which are also words.
_CODES = "ar|bn|cs|da|de|el|es|fa|fi|fr|he|hi|hu|ja|jp|ko|nl|pl|pt|ro|ru|sv|th|tr|uk|ur|vi"
_THIRD_LANGUAGE = re.compile(rf"(?i)(.+\.)?(?:{_CODES})(?:[-_](?!zh|cn|en)[a-z]{{2}})?(?(1)\.\w+|/)")

# One .gitignore: its folder, and its verdict on a path from there (None where it has none).
_IgnoreFile = tuple[str, Callable[[str], bool | None]]

Reason = Literal["type", "excluded", "ignored", "link", "language"]  # why a file in a folder is not read


def discover(
    paths: Iterable[Path],
    suffixes: Collection[str],
    exclude: Collection[str] = (),
    passed_over: list[tuple[str, Reason]] | None = None,
) -> list[Path]:
    """Every file of these types under the paths, once each. `exclude` holds absolute patterns."""
    found: dict[str, Path] = {}  # by real path
    left = [] if passed_over is None else passed_over
    for path in paths:
        if not path.exists():
            raise error_at(path, None, Text("no such file or folder", "文件或目录不存在"))
        real = path.resolve()
        if path.is_dir():
            root = real.as_posix().rstrip("/") + "/"
            ignoring = _ignore_files_above(real)
            if _is_ignored(root, ignoring):  # a folder that is named is read all the same
                ignoring = []
            for file in _walk(root, ignoring, left, is_named=True):
                if file.lower().endswith(tuple(suffixes)):
                    found[file] = path / file.removeprefix(root)
                else:
                    left.append((file, "type"))
        else:
            check_type(path, suffixes)
            found[real.as_posix()] = path
    excluded = {real_path for real_path in found if exclude and matches(real_path, exclude)}
    left += [(real_path, "excluded") for real_path in sorted(excluded)]
    return [path for real_path, path in found.items() if real_path not in excluded]


def check_type(path: Path, suffixes: Collection[str]) -> None:
    if path.suffix.lower() not in suffixes:
        kinds = ", ".join(suffixes)
        raise error_at(path, None, Text(f"only {kinds} files are read", f"只能读取 {kinds} 文件"))


def _walk(
    folder: str, ignore_files: list[_IgnoreFile], left: list[tuple[str, Reason]], is_named: bool = False
) -> Iterator[str]:
    """Leaves out links, which may lead outside the paths given, and tools' and environments' folders."""
    try:
        entries = {entry.name: entry for entry in os.scandir(folder)}
    except OSError as error:
        raise file_error(Path(folder), error) from None
    is_vendored = folder.endswith("/vendor/") and "modules.txt" in entries  # by Go
    if not is_named and (is_vendored or not _ENVIRONMENT_MARKS.isdisjoint(entries)):
        return
    if ".gitignore" in entries:
        ignore_files = [_ignore_file(Path(folder)), *ignore_files]
    for name, entry in sorted(entries.items()):
        if name.startswith(".") or name in _NEVER_SOURCES:
            continue
        path = f"{folder}{name}/" if entry.is_dir() else folder + name
        if entry.is_symlink():
            left.append((path, "link"))
        elif _is_ignored(path, ignore_files):
            left.append((path, "ignored"))
        elif _is_third_language(folder, path.removeprefix(folder), entries):
            left.append((path, "language"))
        elif entry.is_dir():
            yield from _walk(path, ignore_files, left)
        elif entry.is_file():
            yield path


def _is_third_language(folder: str, name: str, siblings: Iterable[str]) -> bool:
    """As `a.ja.md` is beside `a.zh.md`, and `ja/` beside a `zh/` or `en/` with much the same in it."""
    if not (match := _THIRD_LANGUAGE.fullmatch(name)):
        return False
    ours = list(filter(re.compile(rf"{re.escape(match[1] or '')}(?i:(?:zh|en)(?![a-z]))").match, siblings))
    own, *others = ({*glob.glob("*", root_dir=folder + each)} for each in (name, *ours))
    return bool(ours) if match[1] else any(2 * len(own & each) > len(own) for each in others)


def is_ignored(path: Path) -> bool:
    """By git, whether it exists or not."""
    return _is_ignored(path.as_posix(), _ignore_files_above(path))


def _ignore_files_above(path: Path) -> list[_IgnoreFile]:
    """Those of its repository, the nearest first."""
    top = repository_of(path) or path
    above = [each for each in path.parents if each.is_relative_to(top)]
    return [_ignore_file(each) for each in above if (each / ".gitignore").is_file()]


def _ignore_file(folder: Path) -> _IgnoreFile:
    from pathspec import GitIgnoreSpec  # slow to import, and a run on named files does without it

    lines = (folder / ".gitignore").read_text("utf-8-sig", errors="replace").splitlines()
    patterns = GitIgnoreSpec.from_lines(lines)
    return folder.as_posix().rstrip("/") + "/", lambda path: patterns.check_file(path).include


def _is_ignored(path: str, ignore_files: list[_IgnoreFile]) -> bool:
    for folder, verdict_on in ignore_files:
        verdict = verdict_on(path.removeprefix(folder))
        if verdict is not None:
            return verdict
    return False


def matches(path: str, patterns: Iterable[str]) -> bool:
    """Does a pattern name this absolute path, with forward slashes, or a folder above it?"""
    return any(fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}/*") for pattern in patterns)


def pattern_under(root: Path, pattern: str) -> str:
    """A pattern from the settings, in the absolute form that `matches` takes."""
    return f"{glob.escape(root.as_posix().rstrip('/'))}/{pattern.removeprefix('./').strip('/')}"
