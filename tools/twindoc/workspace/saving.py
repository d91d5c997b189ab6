"""The one way by which any command changes a person's page, or adds one."""

import stat
from pathlib import Path

from twindoc import readers
from twindoc.project.files import SAVE_AS_UTF8, error_at, first_line_not_utf8, read_source, write_atomically
from twindoc.project.messages import Text, TwindocError
from twindoc.text.memos import memo
from twindoc.text.source import Source

_READ_ONLY = Text("read-only, so left alone", "文件是只读的，未写入")
_CHANGED = Text("changed meanwhile, so left alone", "处理期间被修改，未写入")
_BROKEN = Text("the change would break its markup, so it was left alone", "修改会破坏文件的标记，未写入")


def save(edited: Source, original: Source) -> None:
    """Write, unless that would break the file, or undo what someone has saved since it was read."""
    path, data = edited.path, encoded(edited, original)
    if (errors := _errors(edited)) and errors > _errors(original):
        raise error_at(path, None, _BROKEN)
    if read_source(path).text not in (original.text, edited.text):
        raise error_at(path, None, _CHANGED)
    if not path.stat().st_mode & stat.S_IWUSR:
        raise error_at(path, None, _READ_ONLY)
    write_atomically(path, data)


def encoded(edited: Source, original: Source) -> bytes:
    if original.is_guessed:
        raise error_at(original.path, first_line_not_utf8(original.encoded()), SAVE_AS_UTF8)
    try:
        return edited.encoded()
    except UnicodeEncodeError as error:
        character, name = edited.text[error.start], edited.encoding.upper()
        cause = Text(
            f"{name} has no {character}; save the file as UTF-8",
            f"{name} 编码中没有“{character}”，请另存为 UTF-8",
        )
        raise error_at(edited.path, edited.line_number(error.start), cause) from None


@memo(2)  # the text of one saving is the original of the next
def _errors(source: Source) -> float:
    try:
        documents = readers.read(source)
    except TwindocError:
        return float("inf")
    return sum(problem.severity == "error" for document in documents for problem in document.problems)


def create(path: Path, text: str) -> Path | None:
    """Unless a page has this name already, in any format or letter case: then it gives that page."""
    neighbours = sorted(path.parent.iterdir()) if path.parent.is_dir() else []
    for each in neighbours:
        if each.stem.lower() == path.stem.lower() and readers.is_page(each):
            return each
    write_atomically(path, text.encode(errors="replace"))
    return None
