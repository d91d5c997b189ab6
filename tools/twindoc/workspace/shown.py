"""Which of a page's code and names lint compares with the library."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from twindoc.api.snippets import find_snippets, names_output
from twindoc.document import Block, Document, InlineKind, Kind
from twindoc.project.files import shown
from twindoc.project.messages import TwindocError
from twindoc.readers import is_catalogue
from twindoc.readers.catalogue import read_entries
from twindoc.readers.gettext import holds_code
from twindoc.text.lines import Line
from twindoc.text.source import Span
from twindoc.workspace.including import file_of, includes_in, listed_lines, lists_an_example
from twindoc.workspace.workspace import Workspace

_OF_OTHER_VERSIONS = re.compile(
    r"(?i)release|change[-_ ]?log|changes|history|news|what.?s[-_ ]?new|migrat|transition|upgrad"
    r"|legacy|blog|version-\d|deprecat|announce|proposal|roadmap|contribut"
    r"|(?<![a-z])(?:old(?:er)?|rfcs?|porting)(?![a-z])|devel(?:opment)?/"
    r"|迁移(?!学习)|升级|更新日志|变更|发布说明|版本说明|旧|老版|提案|贡献"
)
# An everyday word in the name of an API, such as `HistoryBuffer`, says nothing of versions.
_IN_A_NAME = re.compile(r"(?i:release|history|news|transition)(?!_?[Nn]otes)(?=[A-Z][a-z]|_[a-z]|\(\))")
_OF_OLD_NAMES = re.compile(r"(?i)remov|renam|replac|refactor|no longer|\d\.x|弃|[移删]除|改名|替[代换]|之前")
_EXTENSIONS = "c|cc|cfg|cn|com|conf|db|dll|exe|h|ini|io|js|json|log|md|org|pyi?|rst|sh|so|toml|txt|ya?ml|zip"
# Three words or more in small letters are more likely a key, or a module that the reader is to write.
_DOTTED = re.compile(
    rf"(?![a-z\d]+(?:\.[a-z\d]+){{2,}}$)\w+(?:\.(?!(?:{_EXTENSIONS})$)\w+)+(?=$|\()", re.ASCII
)


def is_of_other_versions(workspace: Workspace, page: Document) -> bool:
    title = next((block.run.text for block in page.all(Kind.TITLE) if block.run), "")
    path = shown(page.source.path.absolute(), workspace.settings.root)
    return bool(_OF_OTHER_VERSIONS.search(f"{path} {title}"))


def sections_of_other_versions(page: Document) -> list[Span]:
    words = ((each.parent, _IN_A_NAME.sub("", each.run.text)) for each in page.all(Kind.TITLE) if each.run)
    return [section.span for section, title in words if section and _OF_OTHER_VERSIONS.search(title)]


def code_in(workspace: Workspace, page: Document) -> list[list[Line]]:
    """Block by block, in order. Code from another file stands at the directive that lists it."""
    labels = {block: label.run for label, block in pairwise(page.blocks) if label.run and block.is_code}
    outputs = {block for block, label in labels.items() if names_output(label.text)}
    blocks = [each.lines for each in find_snippets(page) if not each.is_output and each.block not in outputs]
    blocks += page.owner.fenced if page.owner else []
    if is_catalogue(page.source.path):
        blocks += [entry.text("msgstr").split() for entry in read_entries(page.source) if holds_code(entry)]
    for block in filter(lists_an_example, includes_in(page)):
        with suppress(TwindocError):
            lines = listed_lines(workspace.source(file_of(workspace, page, block)), block)
            blocks.append([Line.near(line.text, block.argument[0].start) for line in lines])
    return sorted(filter(None, blocks), key=lambda lines: lines[0].start)


def names_in_prose(page: Document, prefix: str) -> Iterator[Line]:
    """In each section, up to the first words about old names: beside a name, or in what heads others."""
    of_old_names = set[Block]()
    for run in (run for run in page.runs if prefix in run.text or not run.text.endswith((".", "。"))):
        if _OF_OLD_NAMES.search(run.text) or _OF_OTHER_VERSIONS.search(run.text):
            sections = (each for each in run.block.ancestors() if each.kind is Kind.SECTION)
            of_old_names.add(next(sections, page.root))
        if of_old_names.isdisjoint(run.block.ancestors()):
            literals = (run.content(inline) for inline in run.inlines if inline.kind is InlineKind.LITERAL)
            yield from (each.cut(*name.span()) for each in literals if (name := _DOTTED.match(each.text)))


def is_no_key(workspace: Workspace, name: str) -> bool:
    """Those of settings, tasks and loggers look like the library's names."""
    return bool(workspace.library.ask("describe.uses:is_never_quoted", name))
