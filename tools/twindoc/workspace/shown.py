"""Which of a page's code and names lint compares with the library."""

import re
from collections.abc import Iterator
from contextlib import suppress

from twindoc.api.snippets import find_snippets
from twindoc.document import Document, InlineKind, Kind
from twindoc.project.files import shown
from twindoc.project.messages import TwindocError
from twindoc.readers import is_catalogue
from twindoc.readers.catalogue import read_entries
from twindoc.readers.gettext import holds_code
from twindoc.text.lines import Line
from twindoc.workspace.including import file_of, includes_in, listed_lines, lists_an_example
from twindoc.workspace.workspace import Workspace

_OF_OLD_VERSIONS = re.compile(
    r"(?i)release|change[-_ ]?log|changes|history|news|what.?s[-_ ]?new|migrat|upgrad|legacy|blog|version-\d"
    r"|deprecat|(?<![a-z])old(?![a-z])|迁移(?!学习)|升级|更新日志|变更|发布说明|版本说明|旧"
)
_OF_OTHER_NAMES = re.compile(  # old ones, and those that are not Python's
    r"(?i)deprecat|remov|renam|replac|no longer|\d\.x|弃|[移删]除|改名|替[代换]|之前|entry.?point|logger"
)
_EXTENSIONS = "c|cc|cfg|cn|com|conf|db|dll|exe|h|ini|io|js|json|log|md|org|pyi?|rst|sh|so|toml|txt|ya?ml|zip"
# Three words or more in small letters are more likely the key of a setting.
_DOTTED = re.compile(
    rf"(?![a-z\d]+(?:\.[a-z\d]+){{2,}}$)\w+(?:\.(?!(?:{_EXTENSIONS})$)\w+)+(?=$|\()", re.ASCII
)


def is_of_old_versions(workspace: Workspace, page: Document) -> bool:
    title = next((block.run.text for block in page.all(Kind.TITLE) if block.run), "")
    path = shown(page.source.path.absolute(), workspace.settings.root)
    return bool(_OF_OLD_VERSIONS.search(f"{path} {title}"))


def code_in(workspace: Workspace, page: Document) -> list[list[Line]]:
    """Block by block, in order. Code from another file stands at the directive that lists it."""
    blocks = [snippet.lines for snippet in find_snippets(page) if not snippet.is_output]
    blocks += page.owner.fenced if page.owner else []
    if is_catalogue(page.source.path):
        blocks += [entry.text("msgstr").split() for entry in read_entries(page.source) if holds_code(entry)]
    for block in filter(lists_an_example, includes_in(page)):
        with suppress(TwindocError):
            lines = listed_lines(workspace.source(file_of(workspace, page, block)), block)
            blocks.append([Line.near(line.text, block.argument[0].start) for line in lines])
    return sorted(filter(None, blocks), key=lambda lines: lines[0].start)


def names_in_prose(page: Document, prefix: str) -> Iterator[Line]:
    """Up to the first paragraph about old names, for a list of them may follow."""
    for run in (run for run in page.runs if prefix in run.text):
        if _OF_OTHER_NAMES.search(run.text) or _OF_OLD_VERSIONS.search(run.text):
            return
        literals = (run.content(inline) for inline in run.inlines if inline.kind is InlineKind.LITERAL)
        yield from (each.cut(*name.span()) for each in literals if (name := _DOTTED.match(each.text)))
