"""The examples that are written in a page itself, or in the files that it includes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from twindoc.api.record import Api, read_apis
from twindoc.api.snippets import Snippet, find_snippets, has_prompts
from twindoc.document import Block, Document, Kind
from twindoc.examples.collect.cells import as_cell
from twindoc.examples.collect.shown_output import with_shown_output
from twindoc.examples.collect.skips import with_skips
from twindoc.examples.collect.sphinx_doctest import in_groups
from twindoc.examples.model import Example
from twindoc.project.messages import Text, TwindocError
from twindoc.readers.notebook_outputs import Stored, stored_outputs
from twindoc.workspace import including
from twindoc.workspace.workspace import Workspace

_IN_TEXT_CELL = Text("a fragment: it stands in a text cell", "代码片段：它位于文本单元格中")
_UNREAD = Text("it takes in a snippet that is not read", "它引入的代码片段无法读取")
_OTHER_KERNEL = Text("the notebook's kernel is not Python", "该 notebook 的内核不是 Python")
_NAME_IT = Text("; name that in the setting prose-directives", "；可将该指令加入 prose-directives 设置")
_OPENS_PYTHON = re.compile(
    r"(?:```|~~~|\.\. (?:code|code-block|sourcecode)::|\{code(?:-block)?\}) *py|\.\. testcode::"
)
_HOLD_PYTHON = ("ipython", "jupyter-execute", "nbinput", "plot")


def written_examples(page: Document, name: str, workspace: Workspace) -> list[Example]:
    """On a page that declares no API they share a session. Elsewhere only those of doctest do."""
    is_guide = not page.all(Kind.DECLARATION)
    alone, shared, number = [], [], 0
    for example in _unnamed(page, workspace, ()):
        block = example.node
        if not block or block.name != "testoutput":  # an output goes by the number of its code
            number += 1
        example = with_shown_output(replace(example, name=name, block=example.block or str(number)))
        if is_guide or not block or block.kind in (Kind.SESSION, Kind.TEST) or _is_cell(block):
            shared.append(example)
        else:
            alone.append(example)
    return [*alone, *in_groups(shared, page.source.path.resolve())]


def _unnamed(page: Document, workspace: Workspace, above: tuple[Path, ...]) -> list[Example]:
    """In reading order. `above` holds the files that include this one."""
    own = (*_own(page), *_in_unknown_directives(page))
    placed = [(each.lines[0].start, each) for each in own]  # by place in this page
    for block in including.includes_in(page):
        placed += [(block.argument[0].start, each) for each in _included(page, block, workspace, above)]
    placed.sort(key=lambda pair: pair[0])
    apis = read_apis(page, workspace.style)
    examples = [_under_apis(example, start, apis) for start, example in placed]
    return with_skips(page, examples, [start for start, _ in placed])


def _under_apis(example: Example, start: int, apis: list[Api]) -> Example:
    """An API's example runs unasked, and must be whole. The page's other code is like a guide's."""
    if example.skip or not example.may_be_fragment:
        return example
    sections = [section for api in apis for section in api.sections if section.role == "examples"]
    spans = [block.span for section in sections for block in section.blocks]
    is_in_section = any(span.start <= start <= span.end for span in spans)
    uses_an_api = any(re.search(rf"(?<![\w.]){re.escape(api.name)}\b", example.text) for api in apis)
    return replace(example, may_be_fragment=not (is_in_section or uses_an_api))


def _own(page: Document) -> Iterator[Example]:
    stored = stored_outputs(page.source) if page.all(Kind.CELL) else {}
    for snippet in filter(_is_python, find_snippets(page)):
        block = snippet.block
        example = Example("", snippet.name, page.source, snippet.lines, node=block)
        if block and including.marked_includes(block):  # those files run instead
            continue
        if any(including.MARK.match(line.text) for line in snippet.lines):
            example = replace(example, skip=_UNREAD)
        elif block and block.kind is Kind.CELL:
            cell = stored.get(int(block.options["cell"]))
            example = as_cell(example, cell) if cell else replace(example, skip=_OTHER_KERNEL)
        elif block and _is_cell(block) and not snippet.has_prompts:
            example = as_cell(example, Stored(re.findall(r"[\w-]+", block.options.get("tags", "")), [], None))
        elif not snippet.has_prompts and not snippet.is_test:
            example = replace(example, may_be_fragment=True, skip=_IN_TEXT_CELL if stored else None)
        yield example


def _included(page: Document, block: Block, workspace: Workspace, above: tuple[Path, ...]) -> list[Example]:
    is_built_in = block.argument[0].text.startswith("<")  # docutils' own
    if is_built_in or (including.is_listing(block) and not including.lists_an_example(block)):
        return []
    above = (*above, page.source.path.resolve())
    try:
        file = including.file_of(workspace, page, block)
        if including.is_listing(block):
            source = workspace.source(file)
            lines = including.listed_lines(source, block)
            is_plain = not has_prompts(line.text for line in lines)
            example = Example("", "", source, lines, node=block, may_be_fragment=is_plain)
            return [example if lines else _not_run(page, block, _UNREAD)]
        if file.resolve() in above:
            return []
        return _unnamed(including.part_of(workspace, page, block, file), workspace, above)
    except TwindocError as error:
        return [_not_run(page, block, error.text)]


def _not_run(page: Document, block: Block, reason: Text) -> Example:
    return Example("", "", page.source, [block.lines[0].cut(0, 0)], node=block, skip=reason)


def _is_cell(block: Block) -> bool:
    return block.kind is Kind.CELL or block.name == "code-cell"


def _is_python(snippet: Snippet) -> bool:
    """A block in no stated language is Python only if it has prompts."""
    block = snippet.block
    if snippet.has_prompts or snippet.is_test or not block or _is_cell(block):
        return True
    return block.language.startswith("py") and block.language != "pycon"


def _in_unknown_directives(page: Document) -> Iterator[Example]:
    """Their sessions run, as they would under doctest. Other Python there is only counted."""
    for block in page.all(Kind.FOREIGN):
        text = "\n".join(line.text for line in block.body)
        if ">>>" not in text and (_OPENS_PYTHON.search(text) or block.name in _HOLD_PYTHON):
            yield _not_run(page, block, _why_unread(block.name))


def _why_unread(name: str) -> Text:
    reason = Text(f"it is in the directive {name}, which is not read", f"它位于不会读取的 {name} 指令中")
    return reason if name in _HOLD_PYTHON else reason.then(_NAME_IT)
