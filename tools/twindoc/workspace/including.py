"""The files that a page includes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from twindoc import readers
from twindoc.document import Block, Document, Kind
from twindoc.project.files import paths_named
from twindoc.project.messages import Text, TwindocError
from twindoc.text.lines import Line, dedented, source_lines, trimmed
from twindoc.text.source import Source
from twindoc.workspace.workspace import Workspace

_INCLUDE = re.compile(r"\binclude(?:::|\})")
_RANGE = re.compile(r"(?P<first>\d*)(?P<dash>[-:]?)(?P<last>\d*)")
# MkDocs' ways: `--8<-- "FILE:PART"`, `{! FILE !}` and `{* FILE hl[2] *}`.
MARK = re.compile(r"""\s*(?:-+8<-+|\{(?=.*[!*]\}$)[!*]>?) *["']?(?P<file>[^\s:"'!]*):?(?P<part>[\w:,-]*)""")


def includes_in(page: Document) -> Iterator[Block]:
    """Its directives that name a file. Each of MkDocs' marks comes as the directive that does the same."""
    may_have_marks = any(piece in page.source.text for piece in ("8<", "!}", "*}"))
    for block in page.blocks:
        if block.name in ("include", "literalinclude") and block.argument:
            yield block
        elif may_have_marks:
            yield from marked_includes(block)


def marked_includes(block: Block) -> list[Block]:
    """Those of a paragraph or of Python code, if it holds nothing else."""
    is_prose = block.kind in (Kind.PARAGRAPH, Kind.OTHER)  # a line in braces is no paragraph
    lines = block.run.split() if block.run else block.body or block.lines
    found = []
    for line in (line for line in lines if line.text and (is_prose or block.may_be_python)):
        mark = MARK.match(line.text)
        if not mark or not mark["file"]:
            return []
        name = "include" if is_prose and readers.is_page(Path(mark["file"])) else "literalinclude"
        file = Line.near(f"/{mark['file']}", line.start)  # it is named from some folder above the page
        options = {"language": block.language, **_options_for(mark["part"])}
        found.append(Block(Kind.INCLUDE, lines=[line], name=name, argument=[file], options=options))
    return found


def _options_for(part: str) -> dict[str, str]:
    """A part is a named section, or ranges of lines such as `1:3,7`, of which the last runs to the end."""
    if part[:1].isalpha():
        return {"start-after": f"[start:{part}]", "end-before": f"[end:{part}]"}
    return {"lines": ",".join(each if ":" in each else f"{each}:" for each in part.split(","))}


def included(workspace: Workspace, page: Document, above: tuple[Path, ...] = ()) -> Iterator[Document]:
    """Each as much of it as the page takes, and then what it includes itself. Lint reports what is absent."""
    above = (*above, page.source.path)
    for block in (block for block in page.all(Kind.INCLUDE) if block.name == "include" and block.argument):
        with suppress(TwindocError):
            if (file := file_of(workspace, page, block)) not in above:
                yield (part := part_of(workspace, page, block, file))
                yield from included(workspace, part, above)


def only_includes_chinese(workspace: Workspace, path: Path) -> bool:
    """A page with no paragraph of its own is in the language of what it includes."""
    with suppress(TwindocError):  # whoever reads the page reports why it cannot be read
        if _INCLUDE.search(workspace.source(path).text):
            page = workspace.page(path)
            return not page.all(Kind.PARAGRAPH) and any(part.is_chinese for part in included(workspace, page))
    return False


def part_of(workspace: Workspace, page: Document, block: Block, file: Path) -> Document:
    source = workspace.source(file)
    markup = readers.MARKUPS.get(file.suffix.lower(), page.markup)
    lines = lines_taken(source_lines(source), block)
    return readers.reader_of(markup).parse(source, lines, workspace.settings.boxes)


def file_of(workspace: Workspace, page: Document, block: Block) -> Path:
    name = block.argument[0].text.strip()
    for path in map(Path, paths_named(name, page.source.path.absolute().parent)):
        if workspace.exists(path):
            return path
    raise TwindocError(Text(f"{name.lstrip('/')} does not exist", f"{name.lstrip('/')} 不存在"))


def lines_taken(lines: list[Line], block: Block) -> list[Line]:
    """Sphinx looks for the end only after the start, and counts `lines` in what is left."""
    numbers = (block.options.get(name, "").strip() for name in ("start-line", "end-line"))
    lines = lines[slice(*(int(each) if each.lstrip("-").isdecimal() else None for each in numbers))]
    for option, shift in (("start-at", 0), ("start-after", 1), ("end-before", 0), ("end-at", 1)):
        if marker := block.options.get(option):
            index = next((n + shift for n, line in enumerate(lines) if marker in line.text), len(lines))
            lines = lines[index:] if option.startswith("start") else lines[:index]
    if wanted := block.options.get("lines"):
        ranges = filter(None, map(_RANGE.fullmatch, wanted.replace(" ", "").split(",")))
        lines = [line for each in ranges for line in lines[_as_slice(each)]]
    return lines


def is_listing(block: Block) -> bool:
    return block.name == "literalinclude" or not block.options.keys().isdisjoint(("code", "literal"))


def lists_an_example(block: Block) -> bool:
    """Not if it lists one definition or a diff, which is shown to be read and not to be run."""
    if not is_listing(block) or not block.options.keys().isdisjoint(("pyobject", "diff")):
        return False
    language = block.options.get("language") or block.options.get("code")
    return (language or Path(block.argument[0].text).suffix[1:]).lower().startswith("py")


def listed_lines(source: Source, block: Block) -> list[Line]:
    return dedented(trimmed(lines_taken([line.normalised() for line in source_lines(source)], block)))


def _as_slice(numbers: re.Match[str]) -> slice:
    last = numbers["last"] if numbers["dash"] else numbers["first"]
    return slice(int(numbers["first"] or 1) - 1, int(last) if last else None)
