"""Reading and writing users' files."""

import codecs
import os
import re
import shutil
from contextlib import suppress
from math import inf
from pathlib import Path

from twindoc.project.messages import Text, TwindocError
from twindoc.text.source import Source

SAVE_AS_UTF8 = Text("not UTF-8; save the file as UTF-8", "编码不是 UTF-8，请把文件另存为 UTF-8")

_CODECS = {
    b"": "utf-8",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_CHARSET = re.compile(rb'^(?:msgstr )?"Content-Type:[^"]*charset=(?!utf-?8|CHARSET)([\w-]+)', re.M | re.I)


def read_source(path: Path) -> Source:
    try:
        return decode(path, path.read_bytes())
    except OSError as error:
        raise file_error(path, error) from None


def decode(path: Path, data: bytes) -> Source:
    from charset_normalizer import from_bytes  # slow to import, and a cached run may read nothing

    if path.suffix.lower() == ".po" and (declared := _CHARSET.search(data)):
        return _as_declared(path, data, declared)
    # With no limit on oddness it rejects no text as unlikely, so whatever is valid UTF-8 is read as that.
    mark = max(filter(data.startswith, _CODECS), key=len)
    possible = ["utf_8", "utf_16"] if mark else ["utf_8", "utf_16", "gb18030"]
    best = from_bytes(data, 1, 1, threshold=inf, cp_isolation=possible, preemptive_behaviour=False).best()
    if best is None:
        raise error_at(path, first_line_not_utf8(data), SAVE_AS_UTF8)
    if best.encoding == "gb18030":
        return Source(path, str(best), "gb18030", is_guessed=True)
    return Source(path, data.removeprefix(mark).decode(_CODECS[mark]), _CODECS[mark], mark)


def _as_declared(path: Path, data: bytes, declared: re.Match[bytes]) -> Source:
    """A catalogue's header names its charset."""
    charset = declared[1].decode()
    try:
        return Source(path, data.decode(charset), charset)
    except (LookupError, UnicodeError):
        cause = Text(
            f"the text is not in {charset}, as this says", f"这里指定的编码是 {charset}，但内容并非如此"
        )
        raise error_at(path, data.count(b"\n", 0, declared.start()) + 1, cause) from None


def first_line_not_utf8(data: bytes) -> int:
    return data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1


def write_atomically(path: Path, data: bytes, durable: bool = True) -> None:
    """Leave the file whole, old or new. It keeps its mode, its owner and its links.

    Unless `durable`, a power cut may lose it.
    """
    target = path.resolve() if os.path.islink(path) else path
    draft = target.with_name(f".{os.urandom(6).hex()}.twindoc")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if not target.exists() or _takes_place_of(draft, target):
            draft.replace(target)
        else:
            draft.unlink()  # writing it has proved that the disk has room
            with target.open("r+b") as file:
                file.write(data)
                file.truncate()
    except OSError as error:
        raise file_error(path, error) from None
    finally:
        if draft.exists():
            draft.unlink()


def _takes_place_of(draft: Path, target: Path) -> bool:
    """Can it, once given the target's owner and mode? Not if other hard links would keep the old text."""
    old = target.stat()
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)
    shutil.copymode(target, draft)
    new = draft.stat()
    return old.st_nlink == 1 and (old.st_uid, old.st_gid) == (new.st_uid, new.st_gid)


def shown(path: Path | str, start: Path | None = None) -> str:
    """The path as reports give it: relative to the working directory, or to another."""
    try:
        return os.path.relpath(path, start).replace(os.sep, "/")
    except ValueError:  # on another drive
        return str(path)


def paths_named(name: str, folder: Path) -> list[str]:
    """What a page in a folder may mean. A leading slash is the top of the sources, somewhere above."""
    tops = [folder, *folder.parents] if name.startswith("/") else [folder]
    return [os.path.normpath(top / name.lstrip("/")) for top in tops]


def path_in_repository(path: str) -> str:
    """From the top of the working directory's repository. The path of a file outside it stays as it is."""
    top, file = repository_of(Path.cwd()), Path(os.path.abspath(path))
    return file.relative_to(top).as_posix() if top and file.is_relative_to(top) else path


def repository_of(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


def nearest_conf(start: Path, top: Path) -> Path | None:
    """The folder of the nearest conf.py at or above `start`, and within `top`."""
    within = (each for each in (start, *start.parents) if each.is_relative_to(top))
    return next((each for each in within if (each / "conf.py").is_file()), None)


def error_at(path: Path, line: int | None, cause: Text) -> TwindocError:
    where = f"{shown(path)}:{line}" if line else shown(path)
    return TwindocError(Text(f"{where}: {cause.en}", f"{where}：{cause.zh}"), path)


def file_error(path: Path, error: OSError) -> TwindocError:
    cause = str(error.strerror or error)
    return error_at(path, None, Text(cause, f"无法读写（{cause}）"))
