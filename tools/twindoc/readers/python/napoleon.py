"""Google and NumPy docstrings as plain reST, still located in their file. For lint and the build alike."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from sphinx.ext.napoleon import Config
from sphinx.ext.napoleon.docstring import GoogleDocstring, NumpyDocstring

from twindoc.text.lines import Line
from twindoc.text.memos import memo

_NAPOLEON: Any = Config(napoleon_use_ivar=True)
_REGULAR: Any = Config(
    napoleon_use_ivar=True,
    napoleon_custom_sections=[
        *"Notes References Example Examples Shape Shapes Input Inputs Output Outputs".split(),  # noqa: SIM905
        *((word, "returns_style") for word in ("Return", "Returns", "Yield", "Yields")),
        *((word, "params_style") for word in ("Receive", "Receives", "Warn", "Warns", "Methods")),
    ],
)
# What napoleon puts before the author's words.
_GENERATED = re.compile(
    r" *(?:\.\. \w+:: |:(?P<field>\w+)(?: (?P<name>[^:]*))?:(?: +|$))?(?:\* )?(?:\*\S.*?\*\)? -- )?"
)
_LOOSE_ENTRY = re.compile(r"^( *)(?:[-*] )?([*\w]+ ?\((?:[^()]|\([^()]*\))*\)) *(?:[：–-] *)?(?=[^\s:)])")
_REACH = 300  # characters that napoleon may drop between two lines: headings, names and types
_compiled = memo()(re.compile)  # a library has more parameters' names than `re` keeps patterns


class _Regular(GoogleDocstring):
    """Each section becomes fields with types, as parameters do, or else a topic, which shows where it ends.

    Napoleon's own forms differ by section, and their headings by the language of the build.
    """

    def _fields(self, section: str, fields: list[tuple[str, str, list[str]]]) -> list[str]:
        word = section.lower()
        return self._format_docutils_params(fields, word, f"{word}type")

    def _parse_custom_params_style_section(self, section: str) -> list[str]:
        return self._fields(section, self._consume_fields())

    def _parse_custom_returns_style_section(self, section: str) -> list[str]:
        return self._fields(section, self._consume_returns_section())

    def _parse_custom_generic_section(self, section: str) -> list[str]:
        lines = self._dedent(self._strip_empty(self._consume_to_next_section()))
        return [f".. topic:: {section}", "", *self._indent(lines, 3), ""]


class _RegularGoogle(_Regular):
    def _consume_field(self, parse_type: bool = True, prefer_type: bool = False) -> Any:
        """Napoleon drops what follows the type of an entry that lacks its colon."""
        if parse_type:
            self._lines[0] = _LOOSE_ENTRY.sub(r"\1\2: ", self._lines[0])
        return super()._consume_field(parse_type, prefer_type)


class _RegularNumpy(_Regular, NumpyDocstring):
    pass


def as_rst(lines: Sequence[Line]) -> list[Line]:
    return _converted(lines, (NumpyDocstring, GoogleDocstring), _NAPOLEON)


def as_regular_rst(lines: Sequence[Line]) -> list[Line]:
    """For taking apart into sections."""
    return _converted(lines, (_RegularNumpy, _RegularGoogle), _REGULAR)


def _converted(lines: Sequence[Line], styles: Sequence[type[GoogleDocstring]], config: Any) -> list[Line]:
    converted = [line.text for line in lines]
    for style in styles:
        converted = style(converted, config).lines()
    return list(_aligned(converted, Line.join(lines)))


def _aligned(converted: list[str], written: Line) -> Iterator[Line]:
    """Napoleon keeps the author's words and nearly their order, so each line is looked for near the last."""
    cursor = 0
    for text in converted:
        generated = _GENERATED.match(text)
        assert generated
        own, prefix = text[generated.end() :].rstrip(), None
        if generated["field"] in ("param", "keyword") and generated["name"]:
            name = re.escape(generated["name"].lstrip("\\*").replace("\\", ""))
            entry = _compiled(rf"^ *(?::\w+ )?(?:[\w*]+, *)*[\\*]*({name})(?!\w)", re.MULTILINE)
            if found := entry.search(written.text, written.text.rfind("\n", 0, cursor) + 1):
                cursor, at = found.end(), written.cut(*found.span(1))
                before, named, after = generated[0].rpartition(at.text)
                pieces = [Line.near(before, at.start), at, Line.near(after, at.offsets[-1])]
                prefix = Line.join(pieces, "") if named else None
        # A type is written before its description, but generated after it.
        ahead = 0 if (generated["field"] or "").endswith("type") else _REACH
        start = written.text.find(own, cursor, cursor + len(own) + ahead)
        start = written.text.rfind(own, 0, cursor) if start < 0 else start
        start = written.text.find(own, cursor) if start < 0 else start
        if own and start >= 0:
            line = written.cut(start, start + len(own))
            cursor = max(cursor, start + len(own))
        else:
            line = Line.near(own, written.offsets[cursor])
        yield Line.join([prefix or Line.near(generated[0], line.start), line], "")
