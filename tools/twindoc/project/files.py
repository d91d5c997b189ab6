"""Reading and writing users' files."""

from __future__ import annotations

import codecs
import os
import shutil
import stat
from pathlib import Path
from typing import TYPE_CHECKING

from twindoc.project.messages import Text, TwindocError
from twindoc.text.source import Source

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# GB2312, the everyday part of GB18030, tells a short page in that from one in Big5.
_CODECS = {"utf_8": "utf-8", "utf_16": "utf-16-le", "gb2312": "gb18030", "gb18030": "gb18030", "big5": "big5"}
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ANY_MESS = 99  # a page full of tables or formulas is still a page


def read_source(path: Path) -> Source:
    try:
        return decode(path, path.read_bytes())
    except OSError as error:
        raise file_error(path, error) from None


def decode(path: Path, data: bytes) -> Source:
    from charset_normalizer import from_bytes  # slow to import, and a cached run may read nothing

    readings = from_bytes(
        data,
        cp_isolation=[*_CODECS],
        steps=3,
        chunk_size=48,
        threshold=_ANY_MESS,
        language_threshold=1,
        preemptive_behaviour=False,
    )
    best = min(readings, key=_oddness, default=None)
    if best is None:
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        cause = Text(
            "not UTF-8, UTF-16, GB18030 or Big5 text", "不是 UTF-8、UTF-16、GB18030 或 Big5 编码的文本"
        )
        raise error_at(path, line, cause)
    mark = next(filter(data.startswith, _MARKS), b"") if best.bom else b""
    encoding = "utf-16-be" if mark == codecs.BOM_UTF16_BE else _CODECS[best.encoding]
    return Source(path, data.removeprefix(mark).decode(encoding), encoding, mark)


def _oddness(reading: CharsetMatch) -> tuple[bool, bool, float]:
    """A few characters fit several encodings, and the library's own ranking then puts the rare ones first."""
    return (
        not reading.encoding.startswith("utf"),
        "gb2312" not in reading.could_be_from_charset,
        reading.chaos,
    )


def write_source(source: Source, original: Source) -> None:
    """Write, unless someone has saved something else since the original was read."""
    if not source.path.stat().st_mode & stat.S_IWUSR:
        raise error_at(source.path, None, Text("read-only, so left alone", "文件是只读的，未写入"))
    if read_source(source.path).text not in (original.text, source.text):
        raise error_at(source.path, None, Text("changed meanwhile, so left alone", "处理期间被修改，未写入"))
    try:
        write_atomically(source.path, source.encoded())
    except UnicodeEncodeError as error:
        character, name = source.text[error.start], source.encoding.upper()
        cause = Text(
            f"{name} has no {character}; save the file as UTF-8",
            f"{name} 编码中没有“{character}”，请另存为 UTF-8",
        )
        raise error_at(source.path, source.line_number(error.start), cause) from None


def write_atomically(path: Path, data: bytes, durable: bool = True) -> None:
    """Leave the file whole, old or new. It keeps its mode, and a link stays a link.

    Unless `durable`, a power cut may lose it.
    """
    target = path.resolve()
    draft = target.with_name(f".{os.urandom(6).hex()}.twindoc")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            if durable:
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


def error_at(path: Path, line: int | None, cause: Text) -> TwindocError:
    where = f"{shown(path)}:{line}" if line else shown(path)
    return TwindocError(Text(f"{where}: {cause.en}", f"{where}：{cause.zh}"))


def file_error(path: Path, error: OSError) -> TwindocError:
    cause = str(error.strerror or error)
    return error_at(path, None, Text(cause, f"无法读写（{cause}）"))
