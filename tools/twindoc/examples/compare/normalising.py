"""Output without what does not matter: comments, devices, addresses and the order of sets."""

import re
from dataclasses import dataclass, field

from twindoc.library.worker.adapters import ADAPTERS, ANY_DEVICE, DEVICE, TYPED_SCALAR

STRING = re.compile(r"""(?<![\w'"\\])b?(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")(?!\w)""")
_COMMENT = re.compile(rf"{STRING.pattern}|(?<=\S)(?P<comment> +#.*)")
_PUNCTUATION = re.compile(rf"({STRING.pattern}|[{{}}()\[\],:])")
_DEEPEST = 50  # brackets; each level copies the text within it

COLOUR = re.compile(r"\x1b\[[\d;]*m")
_INCIDENTAL = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"<BLANKLINE>", ""),
        (COLOUR.pattern, ""),
        *(each for adapter in ADAPTERS.values() for each in adapter.incidental),
        (rf"^ *{DEVICE}$", ANY_DEVICE),
        (r"\bat 0x(?:[\da-fA-F]+(?:\.\.\.)?|\.\.\.)", "at <address>"),
        (r"^\S+:\d+: (?=\w*Warning: )", ""),  # the file and line of a warning
    ]
]
_SCALAR = re.compile(TYPED_SCALAR)
_DTYPE = re.compile(r"\bdtype\('(\w+)'\)")
_LABELS = re.compile(
    r""",\s*(?:dtype=(?:\[[^][]*\]|[^,()]*(?:\([^()]*\))?)|shape=\([^()]*\))
    | (?<![\w.])[A-Za-z_][\w.]*(?:=|(?=\()|(?=\ object\ at\ <address>))""",
    re.VERBOSE,
)


def normalised(text: str) -> str:
    for pattern, replacement in _INCIDENTAL:
        text = pattern.sub(replacement, text)
    return _SCALAR.sub(lambda match: match["truth"] or match["value"], text)


def scalar_types(text: str) -> list[str]:
    return [match["type"] or "bool" for match in _SCALAR.finditer(text)]


def comments(text: str) -> list[str]:
    """Those that follow something on their line, each with the space before it."""
    return [comment for comment in _COMMENT.findall(text) if comment] if "#" in text else []


def without_comments(text: str) -> str:
    return _COMMENT.sub(lambda match: "" if match["comment"] else match[0], text) if "#" in text else text


@dataclass
class _Group:
    opening: str
    items: list[list[str]] = field(default_factory=lambda: [[]])  # what stands between its commas


def in_order(text: str, by_value: bool) -> str:
    """With the members of each set sorted.

    By value, dictionaries are sorted too, and all that is left of other containers is their nesting.
    """
    if by_value:  # a tuple may be shown without its brackets
        bare = _LABELS.sub("", _DTYPE.sub(r"\1", text))
        text = f"({bare})"
    groups = [_Group("")]
    for part in _PUNCTUATION.split(text):
        group = groups[-1]
        if part in ("(", "[", "{") and len(groups) < _DEEPEST:
            groups.append(_Group(part))
        elif group.opening + part in ("()", "[]", "{}") and group.opening:
            groups.pop()
            groups[-1].items[-1].append(_written(group, part, by_value))
        elif part == ",":
            group.items.append([])
        else:
            group.items[-1].append(part)
    return "".join(group.opening + ",".join(map("".join, group.items)) for group in groups)


def _written(group: _Group, closing: str, by_value: bool) -> str:
    items = ["".join(item) for item in group.items]
    has_keys = any(":" in parts for parts in group.items)
    if group.opening == "{" and (by_value or not has_keys):
        members = sorted(" ".join(item.split()) for item in items)
        gap = "..." if "..." in members else ""  # the members that are left out may sort anywhere
        return "{" + "".join(f"{gap} {member} ," for member in members if member != "...") + gap + "}"
    if not by_value:
        return group.opening + ",".join(items) + closing
    if group.opening == "(" and len(items) == 1:
        return f" {items[0]} "
    return f"[{' '.join(items)}]"
