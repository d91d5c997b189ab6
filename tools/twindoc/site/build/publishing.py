"""Copies the built site from the cache to the output folder, where a person's own files may stand too.

Sphinx and its extensions write whatever they like, so they never see that folder.
"""

import json
import os
from contextlib import suppress
from pathlib import Path

from twindoc.project.cache import content_digest
from twindoc.project.files import shown, write_atomically
from twindoc.project.messages import Text, TwindocError
from twindoc.site.build.output import files_under, remove, write_if_changed

_LIST = ".twindoc-files"
_VERSION = 2
_MOST_NAMED = 5

Copies = set[tuple[str, str]]  # each file's name in the output folder, with a digest of what was written


def publish(stage: Path, out: Path) -> None:
    """A file is the build's own only while it holds what a build wrote."""
    built, old = set(files_under(stage, ["."])), _recorded(out)
    new = {(name, content_digest(stage / name)) for name in built}
    own_digests = {digest for _, digest in old}

    def is_own(name: str) -> bool:
        return not (out / name).is_symlink() and content_digest(out / name) in own_digests

    differing = {(name, digest) for name, digest in new if content_digest(out / name) != digest}
    foreign = {
        (name, digest) for name, digest in differing if os.path.lexists(out / name) and not is_own(name)
    }
    if in_the_way := foreign - old:  # a person may edit a file for which the build has nothing new
        raise _refusal([out / name for name, _ in sorted(in_the_way)])
    _record(out, old | new)  # first, so that a build which is cut short knows its files again
    for name in {name for name, _ in old} - built:
        if is_own(name):
            remove(out, name)
    for name, _ in sorted(differing - foreign):
        write_atomically(out / name, (stage / name).read_bytes(), durable=False)
    _record(out, new)


def _record(out: Path, copies: Copies) -> None:
    """Beside the files, since the cache may go while they stay."""
    write_if_changed(out / _LIST, json.dumps({"version": _VERSION, "files": sorted(copies)}))


def _recorded(out: Path) -> Copies:
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = json.loads((out / _LIST).read_bytes())
        if record["version"] == _VERSION:
            return {(str(name), str(digest)) for name, digest in record["files"]}
    return set()


def _refusal(files: list[Path]) -> TwindocError:
    names = ", ".join(map(shown, files[:_MOST_NAMED])) + (", …" if files[_MOST_NAMED:] else "")
    return TwindocError(
        Text(
            f"{names}: not as a build wrote it, so it is not replaced, and nothing was written."
            " Move it away, or name another folder with --out",
            f"{names}：不是构建生成的内容，不予覆盖，本次没有写入任何文件。请把它移走，或用 --out 另选目录",
        )
    )
