"""What the two languages say of each parameter."""

import re
from collections.abc import Iterator

from twindoc.api.defaults import is_literal, same_value, stated_defaults
from twindoc.api.dtypes import DTYPE, LOOSE_NAME
from twindoc.api.english import English
from twindoc.api.entries import Entry
from twindoc.api.record import Api
from twindoc.api.style import OPTIONAL_MARK
from twindoc.document import PENDING
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.lint.rules.parity.names import LAYOUT, mentions
from twindoc.lint.rules.parity.quoting import about, differs, only_in
from twindoc.project.messages import Text
from twindoc.text.lines import Line

_LOOSE_DTYPE = re.compile(LOOSE_NAME, re.ASCII)
_QUOTED = re.compile(r"""(?<!\w)["'“‘]`*([A-Za-z][\w-]*)`*["'”’](?!\w)""", re.ASCII)
_TYPES = {
    **{name: name for name in ("int", "float", "bool", "str", "list", "tuple", "dict", "tensor")},
    **{"string": "str", "boolean": "bool", "integer": "int", "variable": "tensor"},
}


def _entry_pairs(context: Context) -> Iterator[tuple[Entry, Entry, English]]:
    """Each parameter that both languages document: the Chinese entry, then the English."""
    for api, english in context.english:
        theirs = {entry.name: entry for entry in english.api.parameters}
        yield from ((entry, theirs[entry.name], english) for entry in api.parameters if entry.name in theirs)


@rule("parity/parameter", "warning", language="zh", pages_only=True)
def parameter(context: Context) -> Iterator[Fault]:
    """Both languages document the same parameters.

    两种语言说明的参数应相同。

    Wrong::

        EN Args:
        EN     x (Tensor): The input.
        EN     mode (str, optional): How to reduce.

        .. py:function:: lib.f(x, mode="sum")

        参数
        ::::

        - **x** (Tensor) - 输入。

    Right::

        ...
        - **x** (Tensor) - 输入。
        - **mode** (str，可选) - 归约方式。
    """
    for api, english in context.english:
        ours, theirs = ({entry.name: entry for entry in each.parameters} for each in (api, english.api))
        if not ours or not theirs:
            continue
        # Only a parameter that exists can be lacking; the signature rules see to the others.
        real = english.api.signature.defaults.keys()
        for name in sorted(real & theirs.keys() - ours.keys()):
            if not _opens_a_line(name, api) and not context.is_damaged(api):
                message = Text(f"only the English documents {name}", f"只有英文说明了参数 {name}")
                yield differs(api.signature.line, message, english, theirs[name].name_at)
        for name in sorted(real & ours.keys() - theirs.keys()):
            if not _opens_a_line(name, english.api) and PENDING not in ours[name].text.text:
                message = Text(f"only the Chinese documents {name}", f"只有中文说明了参数 {name}")
                yield differs(ours[name].name_at, message, english, english.api.parameters[0].name_at)


def _opens_a_line(name: str, api: Api) -> bool:
    """Then it is documented, if in a list that is indented amiss."""
    entry = re.compile(rf"^\W*(?:\w+\W+)?{name}\W*[(（:：]", re.MULTILINE)
    return any(entry.search(run.text) for run in api.runs)


@rule("parity/type", "warning", language="zh", pages_only=True)
def type_(context: Context) -> Iterator[Fault]:
    """A parameter has the same types in both languages, and is optional in both or in neither.

    参数的类型以及是否可选，在两种语言中应一致。

    Wrong::

        EN Args:
        EN     x (Tensor|list): The input.

        .. py:function:: lib.f(x)

        参数
        ::::

        - **x** (Tensor) - 输入。

    Right::

        ...
        - **x** (Tensor|list) - 输入。
    """
    for ours, theirs, english in _entry_pairs(context):
        if not ours.bracketed or not theirs.bracketed:
            continue
        zh, en = _plain_types(ours.type), _plain_types(theirs.type)
        if zh and en and zh != en:
            message = about(ours.name, only_in(sorted(en - zh), sorted(zh - en)))
            yield differs(ours.bracketed, message, english, theirs.bracketed)
        # English often leaves the mark out, so its absence counts only where there is no default either.
        required = english.api.signature.defaults.get(ours.name, "") is None
        absence_counts = context.style.mark_optional if theirs.optional else required
        if ours.optional != theirs.optional and absence_counts:
            marks = (["optional"], []) if theirs.optional else ([], [OPTIONAL_MARK])
            yield differs(ours.bracketed, about(ours.name, only_in(*marks)), english, theirs.bracketed)


def _plain_types(written: str) -> set[str] | None:
    """The members of a union of everyday types; None when there is any other in it."""
    outer = re.sub(r"\b(list|tuple|dict)\s*(?:\[.*?\]+|\(.*?\)+| of [\w ]+)", r"\1", written.lower())
    members = re.split(r"[|,，、/]|\bor\b|或", outer)
    names = {member.strip(" `").rpartition(".")[2] for member in members} - {"none", ""}
    return {_TYPES[name] for name in names} if names and names <= _TYPES.keys() else None


@rule("parity/default", "warning", language="zh", pages_only=True)
def default(context: Context) -> Iterator[Fault]:
    """Both languages state the same default.

    两种语言给出的默认值应相同。

    Wrong::

        EN Args:
        EN     mode (str, optional): How to reduce. Default: "sum".

        .. py:function:: lib.f(mode="sum")

        参数
        ::::

        - **mode** (str，可选) - 归约方式，默认值为 "mean"。

    Right::

        ...
        - **mode** (str，可选) - 归约方式，默认值为 "sum"。
    """
    for ours, theirs, english in _entry_pairs(context):
        zh, en = ([v for v in stated_defaults(entry.text) if is_literal(v.text)] for entry in (ours, theirs))
        real = english.api.signature.defaults.get(ours.name)
        # Where the default is None, one side may say what that stands for.
        if zh and en and real != "None" and not any(_same_default(a.text, b.text) for a in zh for b in en):
            difference = Text(
                f"the default is {en[-1].text} in the English", f"英文中的默认值是 {en[-1].text}"
            )
            yield differs(zh[-1], about(ours.name, difference), english, en[-1])


def _same_default(first: str, second: str) -> bool:
    """Either side may quote or mark up a value as it likes."""
    return same_value(first, second) or first.strip("'\"`“”") == second.strip("'\"`“”")


@rule("parity/dtypes", "warning", language="zh", pages_only=True)
def dtypes(context: Context) -> Iterator[Fault]:
    """Where both languages list a parameter's data types, they list the same.

    两种语言都列出参数的数据类型时，所列的类型应相同。

    Wrong::

        EN Args:
        EN     x (Tensor): Of float16 or float32.

        .. py:function:: lib.f(x)

        参数
        ::::

        - **x** (Tensor) - 数据类型为 float32。

    Right::

        ...
        - **x** (Tensor) - 数据类型为 float16 或 float32。
    """
    for ours, theirs, english in _entry_pairs(context):
        zh, en = _listed_dtypes(ours.text), _listed_dtypes(theirs.text)
        if zh and en and zh.keys() != en.keys():
            lacking = [name for name in en if name not in zh]
            message = about(ours.name, only_in(lacking, [name for name in zh if name not in en]))
            yield differs(next(iter(zh.values())), message, english, en[next(iter(lacking or en))])


def _listed_dtypes(text: Line) -> dict[str, Line]:
    """Empty when some of them are given by a looser name, for then the list cannot be compared."""
    found = mentions(DTYPE, [text])
    if len(found) == 1 and any(name in value.text for name in found for value in stated_defaults(text)):
        return {}  # a default is no list
    return found if set(found) - {"bool"} and not _LOOSE_DTYPE.search(text.text) else {}


@rule("parity/values", "warning", language="zh", pages_only=True)
def values(context: Context) -> Iterator[Fault]:
    """Both languages allow the same values for a parameter.

    参数允许的取值在两种语言中应相同。

    Wrong::

        EN Args:
        EN     mode (str): "sum", "mean" or "max".

        .. py:function:: lib.f(mode)

        参数
        ::::

        - **mode** (str) - 可以是 "sum" 或 "mean"。

    Right::

        ...
        - **mode** (str) - 可以是 "sum"、"mean" 或 "max"。
    """
    for ours, theirs, english in _entry_pairs(context):
        zh, en = _quoted_values(ours.text), _quoted_values(theirs.text)
        if not zh.keys() & en.keys() or "str" not in ours.type.lower() + theirs.type.lower():
            continue
        names = {*context.names, "None", "True", "False"}
        lacking, extra = (
            [value for value in listed if value not in names and not _has_word(other.text, value)]
            for listed, other in ((en, ours), (zh, theirs))
        )
        if lacking or extra:
            place, mention = zh[next(iter(extra or zh))], en[next(iter(lacking or en))]
            yield differs(place, about(ours.name, only_in(lacking, extra)), english, mention)


def _quoted_values(text: Line) -> dict[str, Line]:
    found = mentions(_QUOTED, [text])
    return {word: line for word, line in found.items() if not (DTYPE.match(word) or LAYOUT.match(word))}


def _has_word(text: Line, word: str) -> bool:
    alone = rf"(?<![A-Za-z]){re.escape(word)}(?![A-Za-z])"
    return bool(re.search(alone, text.text.replace("\\", ""), re.IGNORECASE))
