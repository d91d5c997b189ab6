"""What git knows: what a branch has changed, and what files held before."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from twindoc.project import cache
from twindoc.project.files import repository_of, shown
from twindoc.project.messages import Text, TwindocError


class Branch:
    def __init__(self, reference: str) -> None:
        git = partial(_git, reference)
        self.top = top = Path(git("rev-parse", "--show-toplevel").rstrip("\n")).resolve()
        commit = git("rev-parse", "--verify", "--end-of-options", f"{reference}^{{commit}}").strip()
        self.base = git("merge-base", commit, "HEAD").strip()  # the commit at which it left the reference
        # Committed or not; new and deleted ones too.
        names = git("-C", str(top), "diff", "--name-only", "--no-renames", "-z", self.base, "--")
        names += git("-C", str(top), "ls-files", "--others", "--exclude-standard", "-z")
        self.files = frozenset(top / name for name in names.split("\0") if name)

    def before(self, file: Path) -> bytes:
        """Empty for a file that the branch added."""
        return _output(self.top, "cat-file", "blob", f"{self.base}:{file.relative_to(self.top).as_posix()}")

    def after(self, file: Path) -> bytes:
        """Empty for a file that the branch removed."""
        return file.read_bytes() if file.is_file() else b""


def versions(*files: Path) -> Iterator[list[bytes]]:
    """What they held at each commit that changed one, the latest first. A merge counts as one change."""
    folder = files[0].parent
    for commit in _output(folder, "log", "--first-parent", "--format=%H", "--", *files).decode().split():
        yield [_output(folder, "cat-file", "blob", f"{commit}:./{shown(file, folder)}") for file in files]


def folder_at(reference: str, folder: Path) -> Path:
    """A copy in the cache, of the folder as the reference has it."""
    top = repository_of(folder) or folder
    git = partial(_git, reference, "-C", str(top))
    tree = git("rev-parse", "--verify", "--end-of-options", f"{reference}:./{shown(folder, top)}").strip()
    copy = cache.made_folder().resolve() / f"tree-{tree}"
    if not copy.exists():
        with TemporaryDirectory(dir=copy.parent) as draft:
            git("archive", "--output", f"{draft}/tree.zip", tree)
            shutil.unpack_archive(f"{draft}/tree.zip", f"{draft}/tree")
            with suppress(OSError):  # another run was first
                os.rename(f"{draft}/tree", copy)
    return copy


def _output(folder: Path, *arguments: str | Path) -> bytes:
    """Empty if git has no answer, or is not installed."""
    with suppress(OSError):
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False).stdout
    return b""


def _git(reference: str, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, check=False)
    except OSError as error:
        raise _refusal(reference, f"git: {error.strerror}") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip() or "no commit in common"
        is_shallow = _output(Path(), "rev-parse", "--is-shallow-repository").strip() == b"true"
        raise _refusal(reference, cause, is_shallow)
    return os.fsdecode(done.stdout)


def _refusal(reference: str, cause: str, is_shallow: bool = False) -> TwindocError:
    text = Text(f"cannot compare with {reference}: {cause}", f"无法与 {reference} 比较：{cause}")
    fetch = "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'"
    advice = Text(
        f"\nThis clone is shallow. Run `{fetch}`, or give actions/checkout `fetch-depth: 0`.",
        f"\n这是一个浅克隆。请运行 `{fetch}`，或者给 actions/checkout 设置 `fetch-depth: 0`。",
    )
    return TwindocError(text.then(advice) if is_shallow else text)
