"""Which of a docstring's snippets are its examples, and what they are called."""

import re
from collections.abc import Iterator

from twindoc.api.snippets import PROMPT, Snippet, find_snippets
from twindoc.document import Block, Document, Kind, Owner
from twindoc.project.messages import Text, TwindocError, did_you_mean
from twindoc.readers import NO_FILE, reader_of
from twindoc.readers.directives import DIRECTIVES
from twindoc.readers.python.fences import fences, may_hold_fences, without_fences
from twindoc.text.lines import Line, source_lines
from twindoc.text.memos import memo
from twindoc.text.source import Source
from twindoc.text.spelling import nearest

_OPENS_CODE = tuple(f"{name}::" for name, kind in DIRECTIVES.items() if kind in (Kind.CODE, Kind.TEST))
_EXAMPLES = re.compile(r"(?:\.\. rubric:: |\*\*|#+ )?(?:code |usage )?examples?(?: ?\d+)? ?:*\**", re.I)
_HEADING = re.compile(r"[A-Z][A-Za-z]*(?: [A-Za-z]+)?:")
_UNDERLINE = re.compile(r"\s*([-=~^])\1{2,}$")


def may_hold_examples(text: str) -> bool:
    """A quick test, which spares the parsing of most text."""
    return ">>>" in text or _opens_code(text) or may_hold_fences(text)


def _opens_code(text: str) -> bool:
    return "::" in text and any(name in text.replace(" ::", "::") for name in _OPENS_CODE)


@memo(64)
def _snippets(docstring: str) -> list[Snippet]:
    """Only what follows the first block of code is parsed: Google's and NumPy's sections are not markup."""
    source = Source(NO_FILE, docstring)
    lines = [line.normalised() for line in source_lines(source)]
    markup = without_fences(lines)
    first = next((index for index, line in enumerate(markup) if _opens_code(line.text)), len(lines))
    root = reader_of("rst").parse(source, markup[first:]).root if markup[first:] else Block(Kind.ROOT)
    root.children += [block for _, block in fences(lines)]
    return find_snippets(Document(source, "rst", lines, root, owner=Owner("")))


def find_examples(docstring: str) -> list[Snippet]:
    """In the order of their numbers: those of the Examples section come first.

    Elsewhere a block counts only if it has prompts or a name, or is a test, for a bare snippet need not run.
    The bare `>>>` blocks of one section are one example, as they are to doctest.
    """
    lines = [line.rstrip() for line in docstring.split("\n")]
    sections = list(_example_sections(lines))
    inside: list[Snippet] = []
    outside: list[Snippet] = []
    open_section: range | None = None  # where the last block stood, if it was a bare one
    for snippet in _snippets(docstring):
        if snippet.is_output:
            continue
        bare = snippet.block is None
        is_marked = snippet.name or snippet.has_prompts or snippet.is_test
        section = next((section for section in sections if snippet.line in section), range(0))
        found = inside if section else outside
        if bare and section == open_section:
            found[-1] = _continued(found[-1], snippet)
        elif is_marked or (section and not _is_unmarked_fence(snippet.block)):
            found.append(snippet)
        open_section = section if bare else None
    return [each._replace(number=number) for number, each in enumerate(inside + outside, 1)]


def _is_unmarked_fence(block: Block | None) -> bool:
    """Unlike a directive, it is as likely to hold a shell's command or some output."""
    return bool(block and block.kind is Kind.CODE and not block.name and not block.language)


def find_outputs(docstring: str) -> list[Snippet]:
    """The `testoutput` blocks, which have no number."""
    return [snippet for snippet in _snippets(docstring) if snippet.is_output]


def pick_example(name: str, docstring: str, block: str = "") -> Snippet:
    """The example that `name:block` means; the first when no block is given."""
    examples = find_examples(docstring)
    if not examples:
        raise TwindocError(Text(f"the docstring of {name} has no example", f"{name} 的文档字符串中没有示例"))
    wanted = block or "1"
    named = [example for example in examples if example.name == wanted]
    if found := named or [example for example in examples if str(example.number) == wanted]:
        return found[0]
    names = [example.name for example in examples]
    listed = ", ".join(names)
    cause = Text(
        f"{name} has no example {block} (it has {listed})", f"{name} 没有示例 {block}（现有 {listed}）"
    )
    raise TwindocError(cause.then(did_you_mean(nearest(block, names))))


def without_examples(docstring: str) -> list[tuple[int, str]]:
    """The other lines, each with its index."""
    lines = [line.rstrip() for line in docstring.split("\n")]
    snippets, gone = _snippets(docstring), set[int]()
    for section in _example_sections(lines):
        # An "Example" with no Python in it is a worked one, and part of the text.
        if any(snippet.line in section for snippet in snippets):
            gone.update(section)
    for snippet in snippets:
        if snippet.name or snippet.has_prompts:
            gone.update(snippet.extent)
    return [(index, line) for index, line in enumerate(lines) if index not in gone]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _example_sections(lines: list[str]) -> Iterator[range]:
    for start, line in enumerate(lines):
        if _EXAMPLES.fullmatch(line.strip()):
            yield range(start, _end_of_section(lines, start))


def _end_of_section(lines: list[str], start: int) -> int:
    """An indented section ends with its indentation, and any other at the next heading."""
    padded, margin = [*lines, ""], _indent(lines[start])
    is_underlined = bool(_UNDERLINE.match(padded[start + 1]))
    first = next((line for line in lines[start + 1 :] if line), "")
    is_indented = not is_underlined and _indent(first) > margin
    for end in range(start + 1 + is_underlined, len(lines)):
        text = lines[end]
        is_code = PROMPT.match(text) or _opens_code(text) or text.lstrip().startswith("```")
        if not text or _indent(text) > margin or is_code:
            continue
        has_colon = not is_underlined and _HEADING.fullmatch(text.strip())
        is_heading = has_colon or _UNDERLINE.match(padded[end + 1])
        if is_indented or (is_heading and not lines[end - 1]):
            return end
    return len(lines)


def _continued(example: Snippet, more: Snippet) -> Snippet:
    """The prose between two blocks becomes blank lines."""
    blanks = [Line.at("", more.lines[0].start)] * (more.line - example.extent.stop)
    extent = range(example.extent.start, more.extent.stop)
    return example._replace(lines=[*example.lines, *blanks, *more.lines], extent=extent)
