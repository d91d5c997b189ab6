"""The examples of a docstring. One extractor serves the site and the runner, so readers see what ran."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace

from twindoc.project.language import Text, TwindocError, did_you_mean, nearest

PYTHON_LANGUAGES = ("", "python", "python3", "py", "py3", "pycon", "ipython", "ipython3", "default")

_DIRECTIVE = re.compile(r"\s*\.\. +(?P<name>[\w:-]+) ?::(?: +(?P<argument>.*))?$")
_OPTION = re.compile(r"\s*:(?P<name>[\w-]+):(?: +(?P<value>.*))?$")
_PROMPT = re.compile(r"\s*>>>(?: |$)")
_EXAMPLES = re.compile(
    r"(?:\.\. rubric:: |\*\*)?(?:code |usage )?examples?(?: ?\d+)? ?(?P<colon>:*)\**", re.I
)
_HEADING = re.compile(r"[A-Z][A-Za-z]*(?: [A-Za-z]+)?:")
_UNDERLINE = re.compile(r"\s*([-=~^])\1{2,}$")
_CODE = ("code-block", "code", "sourcecode", "doctest")


@dataclass(frozen=True)
class Example:
    name: str  # its :name:, else its number
    number: int
    code: str  # dedented, line for line as in the docstring
    line: int  # of its first line of code; the docstring's first line is 0
    extent: range  # the docstring's lines that it takes up, directive included


def may_hold_examples(text: str) -> bool:
    """A quick test, which spares the parsing of most files."""
    return ">>>" in text or ("::" in text and any(name in text for name in _CODE))


def find_examples(docstring: str) -> list[Example]:
    """In the order of their numbers: those of the Examples section come first.

    Elsewhere a block counts only if it has prompts or a name, for a bare snippet need not run.
    The bare `>>>` blocks of one section are one example, as they are to doctest.
    """
    lines = [line.rstrip() for line in docstring.split("\n")]
    sections = list(_example_sections(lines))
    inside: list[Example] = []
    outside: list[Example] = []
    open_section: range | None = None  # where the last block stood, if it was a bare one
    for example, bare in _blocks(lines):
        section = next((section for section in sections if example.line in section), range(0))
        found = inside if section else outside
        if bare and section == open_section:
            found[-1] = _continued(found[-1], example)
        elif section or example.name or any(map(_PROMPT.match, example.code.split("\n"))):
            found.append(example)
        open_section = section if bare else None
    return [replace(each, name=each.name or str(n), number=n) for n, each in enumerate(inside + outside, 1)]


def pick_example(name: str, docstring: str, block: str = "") -> Example:
    """The example that `name:block` means; the first when no block is given."""
    examples = find_examples(docstring)
    if not examples:
        raise TwindocError(Text(f"the docstring of {name} has no example", f"{name} 的文档字符串中没有示例"))
    for key in (lambda each: each.name, lambda each: str(each.number)):
        for example in examples:
            if key(example) == (block or "1"):
                return example
    names = [example.name for example in examples]
    listed = ", ".join(names)
    cause = Text(
        f"{name} has no example {block} (it has {listed})", f"{name} 没有示例 {block}（现有 {listed}）"
    )
    raise TwindocError(cause.then(did_you_mean(nearest(block, names))))


def without_examples(docstring: str) -> list[tuple[int, str]]:
    """The other lines, each with its index."""
    lines = [line.rstrip() for line in docstring.split("\n")]
    blocks = list(_blocks(lines))
    # An "Example" with no Python in it is a worked one, and part of the text.
    sections = [
        each for each in _example_sections(lines) if any(example.line in each for example, _ in blocks)
    ]
    gone = {index for section in sections for index in section}
    for example, bare in blocks:
        if bare or example.name or any(map(_PROMPT.match, example.code.split("\n"))):
            gone.update(example.extent)
    return [(index, line) for index, line in enumerate(lines) if index not in gone]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _end_of_indented(lines: list[str], start: int, margin: int) -> int:
    end = start
    for index in range(start, len(lines)):
        if lines[index] and _indent(lines[index]) <= margin:
            break
        end = index + 1 if lines[index] else end
    return end


def _example_sections(lines: list[str]) -> Iterator[range]:
    """Each runs from its heading to the next heading, in Google's style or NumPy's."""
    padded = [*lines, ""]
    for start, line in enumerate(lines):
        if not _EXAMPLES.fullmatch(line.strip()):
            continue
        underlined = bool(_UNDERLINE.match(padded[start + 1]))
        end = start + 1 + underlined
        nested = 0 if underlined else _end_of_indented(lines, end, _indent(line))
        while end < len(lines):
            text = lines[end]
            is_outer = text and _indent(text) <= _indent(line) and not _starts_code(text)
            if is_outer and nested > start + 1:
                break
            is_heading = _UNDERLINE.match(padded[end + 1]) or (
                not underlined and _HEADING.fullmatch(text.strip())
            )
            if is_outer and is_heading and not lines[end - 1]:
                break
            end += 1
        yield range(start, end)


def _starts_code(line: str) -> bool:
    directive = _DIRECTIVE.match(line)
    return bool(_PROMPT.match(line) or (directive and directive["name"] in _CODE))


def _blocks(lines: list[str]) -> Iterator[tuple[Example, bool]]:
    """Each block of Python, and whether it is a bare one."""
    index = 0
    while index < len(lines):
        start, index = index, index + 1
        directive = _DIRECTIVE.match(lines[start])
        if directive and directive["name"] in _CODE:
            options = {}
            while index < len(lines) and (option := _OPTION.match(lines[index])):
                options[option["name"]] = option["value"] or ""
                index += 1
            first, index = index, _end_of_indented(lines, index, _indent(lines[start]))
            if first == index:  # the code was not indented: it is found below, as a bare block
                continue
            first = next(n for n in range(first, index) if lines[n])
            if (directive["argument"] or "").strip().lower() in PYTHON_LANGUAGES:
                yield _example(lines, options.get("name", ""), start, first, index), False
        elif _PROMPT.match(lines[start]):
            index = _end_of_bare(lines, start)
            yield _example(lines, "", start, start, index), True


def _end_of_bare(lines: list[str], start: int) -> int:
    """A blank line ends it, unless that is inside brackets, as between the planes of an array."""
    end, depth = start, 0
    for index in range(start, len(lines)):
        line = lines[index]
        if not line and depth > 0:
            continue
        after_gap = index > end
        if not line or _indent(line) < _indent(lines[start]) + after_gap:
            break
        depth = 0 if _PROMPT.match(line) else depth + sum(map(line.count, "([")) - sum(map(line.count, ")]"))
        end = index + 1
    return end


def _example(lines: list[str], name: str, start: int, first: int, end: int) -> Example:
    return Example(name, 0, textwrap.dedent("\n".join(lines[first:end])), first, range(start, end))


def _continued(example: Example, more: Example) -> Example:
    """The prose between two blocks becomes blank lines."""
    code = example.code + "\n" * (more.line - example.extent.stop + 1) + more.code
    return replace(example, code=code, extent=range(example.extent.start, more.extent.stop))
