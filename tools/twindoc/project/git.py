"""What a branch has changed."""

from __future__ import annotations

import os
import subprocess
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from twindoc.project.messages import Text, TwindocError


@dataclass(frozen=True)
class Branch:
    top: Path
    base: str  # the commit at which it left the reference
    files: frozenset[Path]  # committed or not; new and deleted ones too

    @classmethod
    def since(cls, reference: str) -> Branch:
        git = partial(_git, reference)
        top = Path(git("rev-parse", "--show-toplevel").rstrip("\n")).resolve()
        commit = git("rev-parse", "--verify", "--end-of-options", f"{reference}^{{commit}}").strip()
        base = git("merge-base", commit, "HEAD").strip()
        names = git("-C", str(top), "diff", "--name-only", "--no-renames", "-z", base, "--")
        names += git("-C", str(top), "ls-files", "--others", "--exclude-standard", "-z")
        return cls(top, base, frozenset(top / name for name in names.split("\0") if name))

    def before(self, file: Path) -> bytes:
        """Empty for a file that the branch added."""
        name = f"{self.base}:{file.relative_to(self.top).as_posix()}"
        return subprocess.run(["git", "cat-file", "blob", name], capture_output=True, check=False).stdout

    def after(self, file: Path) -> bytes:
        """Empty for a file that the branch removed."""
        return file.read_bytes() if file.is_file() else b""


def _git(reference: str, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, check=False)
    except OSError as error:
        raise _refusal(reference, f"git: {error.strerror}") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip() or "no commit in common"
        raise _refusal(reference, cause, _is_shallow())
    return os.fsdecode(done.stdout)


def _is_shallow() -> bool:
    asked = subprocess.run(["git", "rev-parse", "--is-shallow-repository"], capture_output=True, check=False)
    return asked.stdout.strip() == b"true"


def _refusal(reference: str, cause: str, is_shallow: bool = False) -> TwindocError:
    text = Text(f"cannot compare with {reference}: {cause}", f"无法与 {reference} 比较：{cause}")
    fetch = "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'"
    advice = Text(
        f"\nThis clone is shallow. Run `{fetch}`, or give actions/checkout `fetch-depth: 0`.",
        f"\n这是一个浅克隆。请运行 `{fetch}`，或者给 actions/checkout 设置 `fetch-depth: 0`。",
    )
    return TwindocError(text.then(advice) if is_shallow else text)
