"""Adds a new page to the toctree that lists its neighbours."""

from __future__ import annotations

from pathlib import Path, PurePosixPath

from twindoc.document import Kind
from twindoc.project.files import read_source, write_source
from twindoc.project.messages import TwindocError
from twindoc.readers import read
from twindoc.text.source import Edit, Span


def add_to_toctree(page: Path, candidates: list[Path]) -> Path | None:
    """Gives the index that was edited. With no toctree, the site takes its navigation from the folders."""
    above = [each for each in candidates if each != page and page.is_relative_to(each.parent)]
    for index in sorted(above, key=lambda each: -len(each.parts)):
        try:
            source = read_source(index)
            trees = read(source)[0].all(Kind.TOCTREE) if "toctree" in source.text else []
        except TwindocError:
            continue
        entry = PurePosixPath(page.relative_to(index.parent).with_suffix("").as_posix())
        lines = [line.strip() for tree in trees for line in tree.body if line.text.strip()]
        listed = [line for line in lines if not line.text.startswith(":")]
        is_glob = any(line.text == ":glob:" for line in lines)
        if any(
            line.text.removesuffix(".rst") == str(entry) or (is_glob and _globs(line.text, entry))
            for line in listed
        ):
            return None
        if not trees:
            continue
        siblings = [line for line in listed if PurePosixPath(line.text).parent == entry.parent]
        last = next(reversed(siblings or listed), None)
        previous = last or next(line for line in reversed(trees[-1].lines) if line.text)
        start, end = source.line_at(previous.start)
        newline = source.line_end(end)
        indent = source.text[start : last.start] if last else " " * (previous.indent or 4)
        gap = newline if last else newline * 2
        write_source(source.edited([Edit(Span(end, end), f"{gap}{indent}{entry}")]), source)
        return index
    return None


def _globs(pattern: str, entry: PurePosixPath) -> bool:
    from sphinx.util.matching import patmatch

    return bool(patmatch(str(entry), pattern))
