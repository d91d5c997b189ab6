"""A docstring taken apart into sections, and made whole from the object's signature."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from twindoc.api.reference.examples import ExampleLayout
from twindoc.api.reference.rows import BLANK, Row, joined, text_of
from twindoc.api.signature import written_signature
from twindoc.library import Parameter
from twindoc.library.details import Details
from twindoc.project.messages import Text
from twindoc.project.tables import read_texts
from twindoc.text.lines import dedented, trimmed

DESCRIPTION = ""  # the role of the text that is in no section

TITLES = read_texts(Path(__file__).with_name("titles.toml"))
_SYNONYMS = {
    "parameters": "param arg argument key keyword kwarg kwparam type kwtype",
    "returns": "rtype",
    "yields": "ytype",
    "raises": "exception except",
    "attributes": "var ivar cvar",
}
_ROLES = {
    word: role for role in TITLES for word in (role, role.removesuffix("s"), *_SYNONYMS.get(role, "").split())
} | {"shapes": "shape"}

_LISTS = ("parameters", "returns", "yields", "receives", "raises", "warns", "attributes", "methods")

_OPENING_WORDS = 3  # among which the description of a result may name its type
_FIELD = re.compile(r":(?P<word>\w+)(?: (?P<argument>(?:[^:`]|:\w+:`[^`]*`|`[^`]*`)*))?:(?: +|$)")
_TOPIC = re.compile(r"\.\. (?:topic:: (?=\w+$)|(?=seealso::))(?P<word>\w+)(?::: *)?")
_UNDERLINE = re.compile(r"([-=~^])\1{2,}")
_OPTIONAL = re.compile(r"[, ]*\b[Oo]ptional\b(?!\[)")


@dataclass
class Item:
    """A parameter, a result, an exception..."""

    name: str  # empty for a result that has none
    type: str = ""
    text: list[Row] = field(default_factory=list)
    is_written: bool = True  # in the docstring

    @property
    def key(self) -> str:
        return self.name.lstrip("*")

    @property
    def is_optional(self) -> bool:
        return bool(_OPTIONAL.search(self.type))

    @property
    def bare_type(self) -> str:
        return _OPTIONAL.sub("", self.type).strip(", ")


@dataclass
class DocstringSection:
    role: str
    items: list[Item] = field(default_factory=list)
    text: list[Row] = field(default_factory=list)  # after the items

    @property
    def title(self) -> Text:
        return TITLES.get(self.role, Text(self.role, self.role))


Sections = dict[str, DocstringSection]  # by role


def written_sections(details: Details, with_examples: bool = False) -> Sections:
    """What the docstring says."""
    signature = written_signature(details.name, details.docstring)
    first = signature[0].rstrip().count("\n") + 1 if signature else 0
    layout, reader = ExampleLayout(details.name, details.docstring), _Reader(details.docstring)
    reader.read(layout.text(first, with_examples))
    examples = reader.sections.setdefault("examples", DocstringSection("examples"))
    examples.text = joined([examples.text, layout.section() if with_examples else []])
    for section in reader.sections.values():
        section.text = trimmed(section.text)
    return reader.sections


def all_sections(details: Details, with_examples: bool = True, fields: tuple[str, ...] = ()) -> Sections:
    """With what only the signature tells. `fields` are described as members instead."""
    sections = written_sections(details, with_examples)
    if details.is_callable:
        listed = sections.setdefault("parameters", DocstringSection("parameters"))
        listed.items = _parameters(details, listed.items, fields)
    if details.kind in ("function", "method"):
        _add_result(details, sections)
    return sections


def ordered(sections: Sections, also: tuple[str, ...] = ()) -> list[DocstringSection]:
    """Those that hold something, and those of some more roles."""
    roles = [DESCRIPTION, *TITLES]
    roles[roles.index("notes") : roles.index("notes")] = [role for role in sections if role not in roles]
    found = (sections.get(role, DocstringSection(role)) for role in roles)
    return [section for section in found if section.items or section.text or section.role in also]


def shown_parameters(details: Details) -> tuple[Parameter, ...] | None:
    """The `*args` and `**kwargs` of an inherited constructor say nothing of the class, unless it says so."""
    if details.parameters is None or not details.inherits_signature:
        return details.parameters
    words = set(re.findall(r"\w+", details.docstring))
    return tuple(each for each in details.parameters if each.name[0] != "*" or each.name.lstrip("*") in words)


def _parameters(details: Details, written: list[Item], fields: tuple[str, ...]) -> list[Item]:
    """In the order of the signature, and then those that it does not name."""
    declared = [each.name for each in shown_parameters(details) or ()]
    if not written and set(declared) <= set(fields):
        return []
    remaining, items = list(written), []
    for name in declared:
        item = next((each for each in remaining if each.key == name.lstrip("*")), None)
        if item:
            remaining.remove(item)
        elif name.lstrip("*").startswith("_"):
            continue
        item = replace(item, name=name) if item else Item(name, is_written=False)
        if not item.bare_type and item.key in details.annotations:
            item.type = ", ".join(filter(None, [details.annotations[item.key], item.type]))
        items.append(item)
    return items + remaining


def _add_result(details: Details, sections: Sections) -> None:
    annotation = details.annotations.get("return", "None")
    if annotation in ("None", "NoReturn", "Never"):
        return
    if "yields" in sections:
        yielded = re.fullmatch(r"\w+\[((?:[^\[\],]|\[.*\])+)(?:,[^\[\]]*)?\]", annotation)
        role, annotation = "yields", yielded[1] if yielded else ""
    else:
        role = "returns"
    items = sections.setdefault(role, DocstringSection(role)).items
    if not items and details.kind == "function":  # for a method, its signature says enough
        items.append(Item("", annotation, is_written=False))
    elif len(items) == 1 and not items[0].type:
        opening = re.findall(r"\w+", text_of(items[0].text))[:_OPENING_WORDS]
        if not set(opening) & set(re.findall(r"\w+", annotation)):  # as in "Tensor, the sum."
            items[0].type = annotation


def _blocks(rows: list[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """Each line at the margin, with the blank and indented ones that follow it."""
    starts = [index for index, row in enumerate(rows) if not index or (row.text and not row.indent)]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=False):
        yield rows[start], rows[start + 1 : end]


class _Reader:
    def __init__(self, docstring: str) -> None:
        self.docstring = docstring
        self.sections: Sections = {}
        self.open = self._section(DESCRIPTION)  # where plain text goes

    def _section(self, role: str) -> DocstringSection:
        return self.sections.setdefault(role, DocstringSection(role))

    def read(self, rows: list[Row]) -> None:
        for head, rest in _blocks(rows):
            found = _FIELD.match(head.text) or _TOPIC.match(head.text)
            word = found["word"] if found else ""
            role = _ROLES.get(word.lower()) or _ROLES.get(word.removesuffix("type"))
            if found and role:
                text = trimmed([head.cut(found.end()), *dedented(rest)])
                self._add(self._section(role), found, text)
            elif _UNDERLINE.fullmatch(head.text):
                self._underline(rest)
            elif word != "meta":
                self.open.text += [head, *rest]

    def _add(self, section: DocstringSection, found: re.Match[str], text: list[Row]) -> None:
        if found.re is _FIELD and section.role in _LISTS:
            self._item(section, (found["argument"] or "").strip(), text, found["word"].endswith("type"))
        else:
            section.text = joined([section.text, text])
        self.open = self._section(DESCRIPTION)
        if self.open.text and self.open.text[-1].text:
            self.open.text.append(BLANK)

    def _underline(self, rest: list[Row]) -> None:
        """An overline or a rule across the page is dropped."""
        if self.open.text and self.open.text[-1].text:
            title = self.open.text.pop().text.strip().removesuffix(":")
            self.open = self._section(_ROLES.get(title.lower(), title))
        self.open.text += rest

    def _item(self, section: DocstringSection, argument: str, text: list[Row], is_type: bool) -> None:
        kind, name = "", argument.replace("\\", "")
        if section.role in ("parameters", "attributes"):
            name = re.sub(r"^(?:\*\*|`+)(\w+)(?:\*\*|`+)$", r"\1", name)
            typed = re.fullmatch(r"(.+) ([*\w]+)", name)
            if typed and re.search(rf":\w+ {re.escape(argument)}:", self.docstring):  # :param int x:
                kind, name = typed.groups()
            if not re.fullmatch(r"\*{0,2}[A-Za-z_][\w.]*", name):
                self._continue(section, argument, text, is_type)
                return
        same = next((item for item in reversed(section.items) if item.name == name), None)
        if same is None or (same.type if is_type else same.text or not same.type):
            section.items.append(same := Item(name, kind))
        if is_type:
            same.type = " ".join(row.text.strip() for row in text)
        else:
            same.text = text

    def _continue(self, section: DocstringSection, words: str, text: list[Row], is_type: bool) -> None:
        """Napoleon takes a line that is indented too little for a name. It belongs to the item before."""
        rows = section.items[-1].text if section.items else section.text
        near = next(iter(text or rows[-1:]), BLANK)
        if is_type:
            rows.append(near.saying(f"({near.text})"))
        else:
            rows += [near.saying(f"{words}: {near.text}" if text else words), *text[1:]]
