"""References, links and images that lead nowhere. Silent where the target may come from outside."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from twindoc.document import Document, InlineKind, Kind
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule, whole
from twindoc.project.files import paths_named, shown
from twindoc.project.messages import Text, TwindocError, did_you_mean
from twindoc.readers import PAGE_SUFFIXES, SUFFIXES, is_page
from twindoc.readers.names import normal, slug, title_words
from twindoc.text.lines import Line
from twindoc.text.memos import memo
from twindoc.text.spelling import nearest
from twindoc.workspace.dialects import SERVED_AT_THE_TOP
from twindoc.workspace.targets import SPHINX_LABELS, file_verdict, is_label, label_verdict, root_for
from twindoc.workspace.workspace import chinese_twin_files

_ELSEWHERE = re.compile(r"^[A-Za-z][\w+.-]*:|^//|^www\.|^[@~]|[*{}$<>]")  # an address, an alias, a template
# Not a built page, a folder, a site or a bare label.
_SOURCE_FILE = re.compile(r"\w\.(?!html?$|com$|cn$|org$|io$|net$)[A-Za-z]\w{0,7}$")
_LIKENESS = 0.5  # of an anchor that is suggested
_ANCHOR = re.compile(r"""\b(?:id|name) *= *["']?([^"'>]+)|\{[^{}\n]*?#([^\s{}]+)""")
_NUMBERED_ANCHOR = re.compile(r"(?:id|l|top)?\d*")  # as generators and GitHub make up


def _contents(page: Document, kind: InlineKind, *roles: str) -> Iterator[Line]:
    for run, inline in page.inlines:
        if inline.kind is kind and inline.role in (roles or ("",)) and not inline.by_name:
            yield run.content(inline)


def _missing_file(context: Context, name: str, suffixes: tuple[str, ...] = ("",)) -> str | None:
    """None if it is there, or may be generated. Otherwise the nearest name, or an empty text."""
    page = context.document.source.path.absolute()
    return context.workspace.ask(file_verdict, "\n".join([str(page.parent), name, *suffixes]))


def _is_one_of_several(context: Context) -> bool:
    """Of the languages of its site."""
    settings, path = context.workspace.settings, context.document.source.path
    is_marked = settings.marks.language_along(shown(path, settings.root))
    return bool(is_marked or context.workspace.ask(chinese_twin_files, str(path)))


@rule("markup/dead-reference", pages_only=True)
def dead_reference(context: Context) -> Iterator[Fault]:
    """A `:ref:`, a `:doc:` and an entry of a toctree lead to something in the project.

    `:ref:`、`:doc:` 和 toctree 的条目应指向项目中存在的目标。

    Wrong::

        .. _installing:

        安装
        ====

        参见 :ref:`instaling`。

    Right::

        ...
        参见 :ref:`installing`。
    """
    page, workspace = context.document, context.workspace
    if not is_page(page.source.path):
        return
    for target in _contents(page, InlineKind.ROLE, "ref", "numref"):
        label = normal(target.text)
        if re.search(r"^[_!]|[<>`:]", label):  # another rule reports a malformed one
            continue
        meant = workspace.ask(label_verdict, f"{root_for(workspace, page.source.path)}\n{label}")
        if meant is not None:
            message = Text(f"no page has the label {target.text}", f"没有页面定义标签 {target.text}")
            yield whole(target, message.then(did_you_mean(meant)))
    for target in (*_contents(page, InlineKind.ROLE, "doc"), *_entries(page)):
        if _ELSEWHERE.search(target.text):
            continue
        if (meant := _missing_file(context, target.text, (*PAGE_SUFFIXES, ".txt", ""))) is not None:
            message = Text(f"there is no page {target.text}", f"页面 {target.text} 不存在")
            yield whole(target, message.then(did_you_mean(meant)))


def _entries(page: Document) -> Iterator[Line]:
    for toctree in page.all(Kind.TOCTREE):
        for line in (line.strip() for line in toctree.body):
            captioned = re.fullmatch(r".*<([^<>]+)>", line.text)
            entry = line.cut(*captioned.span(1)) if captioned else line
            is_option_or_pattern = re.search(r"^:|[?\[]", entry.text)
            if entry.text not in ("", "self", *SPHINX_LABELS) and not is_option_or_pattern:
                yield entry


@rule("markup/dead-link", pages_only=True)
def dead_link(context: Context) -> Iterator[Fault]:
    """A link to a file of the project, or to an anchor in one, leads somewhere. This example is `relu_cn.md`.

    指向项目内文件或锚点的链接，其目标必须存在。以下示例的文件名是 `relu_cn.md`。

    Wrong::

        # 安装

        参见[上文](#按装)。

    Right::

        # 安装

        参见[上文](#安装)。
    """
    page = context.document
    if not is_page(page.source.path):
        return
    defined = [block.argument[0] for block in page.all(Kind.ADDRESS) if block.argument]
    is_borrowed = context.dialect.borrows_pages and _is_one_of_several(context)
    for target in (*_contents(page, InlineKind.LINK), *defined):
        address, _, anchor = "".join(target.text.split("\n")).replace("\\", "").partition("#")
        name = unquote(address.partition("?")[0])
        is_source = _SOURCE_FILE.search(name) and not name.startswith("/")
        # MyST also links to Python objects.
        is_object = re.fullmatch(r"[\w.]+", name, re.ASCII) and not name.lower().endswith(SUFFIXES)
        if _ELSEWHERE.search(address) or (name and (is_object or not is_source or is_borrowed)):
            continue
        meant = _missing_file(context, name) if name else None
        if meant is not None:
            message = Text(f"there is no file {name}", f"文件 {name} 不存在")
            yield whole(target, message.then(did_you_mean(meant)))
        elif anchor and (linked := _linked_page(context, name)):
            yield from _dead_anchor(context, target, unquote(anchor), linked)


def _linked_page(context: Context, name: str) -> Document | None:
    """If its anchors can be told from its text."""
    path = Path(os.path.normpath(context.document.source.path.parent / name))
    if name and not is_page(path):
        return None
    try:
        page = context.workspace.page(path) if name else context.document
    except TwindocError:
        return None
    has_generated_text = page.all(Kind.INCLUDE) or page.all(Kind.DECLARATION) or ":::" in page.source.text
    return page if page.markup == "markdown" and not has_generated_text else None


@memo(8)  # each link asks again
def _anchors(page: Document) -> tuple[set[str], list[str]]:
    """Their letters and digits, for generators differ in what they make of the rest; and those to suggest."""
    titles = [title_words(block.run.text) for block in page.all(Kind.TITLE) if block.run]
    written = [match[1] or match[2] for line in page.lines for match in _ANCHOR.finditer(line.text)]
    labels = [block.argument[0].text for block in page.all(Kind.LABEL) if block.argument]
    known = set(map(_letters, [*titles, *written, *labels]))
    ascii_only = {re.sub(r"[^\0-\x7f]|^\d+", "", each) for each in known}
    return known | ascii_only, [*map(slug, titles), *written]


def _dead_anchor(context: Context, target: Line, anchor: str, page: Document) -> Iterator[Fault]:
    known, spelt = _anchors(page)
    letters, unnumbered = _letters(anchor), _letters(re.sub(r"[-_]\d+$", "", anchor))
    if {letters, unnumbered} & known or _NUMBERED_ANCHOR.fullmatch(letters):
        return
    root = root_for(context.workspace, page.source.path)
    if context.workspace.ask(is_label, f"{root}\n{normal(anchor)}"):  # MyST looks in all pages
        return
    meant = nearest(anchor, spelt, cutoff=_LIKENESS)
    message = Text(f"the page has no anchor #{anchor}", f"页面中没有锚点 #{anchor}")
    yield whole(target, message.then(did_you_mean(meant and f"#{meant}")))


def _letters(anchor: str) -> str:
    return re.sub(r"[\W_]", "", anchor.lower())


@rule("markup/missing-image", pages_only=True)
def missing_image(context: Context) -> Iterator[Fault]:
    """An image's file exists. It is looked for, never opened.

    图片文件必须存在。只检查是否存在，不会打开文件。

    Wrong::

        .. image:: nowhere.png

    Right::

        .. image:: https://example.org/somewhere.png
    """
    page = context.document.source.path.absolute()
    if context.dialect.borrows_images and _is_one_of_several(context):
        return
    figures = [Line.join(block.argument, "") for block in context.document.all(Kind.IMAGE) if block.argument]
    for image in (*figures, *_contents(context.document, InlineKind.IMAGE)):
        name = image.text.replace("\\ ", " ")
        if not name or _ELSEWHERE.search(name) or not is_page(page):
            continue
        plain = unquote(re.split("[?#]", name)[0])
        served = [f"/{folder}{plain}" for folder in SERVED_AT_THE_TOP if plain.startswith("/")]
        spellings = dict.fromkeys([name, plain, *served])
        paths = (Path(path) for each in spellings for path in paths_named(each, page.parent))
        if not any(map(context.workspace.exists, paths)):
            yield whole(image, Text(f"the image {name} does not exist", f"图片 {name} 不存在"))
