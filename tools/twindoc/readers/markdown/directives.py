"""MyST's directives, which stand in fences."""

from __future__ import annotations

import re

from twindoc.text.lines import Line, trimmed

# Besides notes, boxes and declarations.
HOLD_PROSE = """
    admonition compound container deprecated epigraph figure highlights list-table only pull-quote seealso
    sidebar table topic versionadded versionchanged versionremoved
""".split()  # noqa: SIM905

_OPTION = re.compile(r"\s*:?(?P<name>[\w-]+):(?:\s+(?P<value>.*))?$")


def split_options(body: list[Line]) -> tuple[dict[str, str], list[Line]]:
    """They come first: as lines that start with a colon, or as YAML between rules."""
    texts = [line.text.strip() for line in body]
    if texts[:1] == ["---"] and "---" in texts[1:]:
        end = texts.index("---", 1) + 1
    else:
        end = next((index for index, text in enumerate(texts) if not re.match(":[^:]", text)), len(texts))
    options = {match["name"]: match["value"] or "" for match in map(_OPTION.match, texts[:end]) if match}
    return options, trimmed(body[end:])
