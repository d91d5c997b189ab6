"""What is said of defaults, against the declaration."""

import re
from collections.abc import Iterator

from twindoc.api.defaults import is_literal, same_value, stated_defaults
from twindoc.api.entries import Entry
from twindoc.api.style import OPTIONAL_MARK
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule, whole
from twindoc.project.messages import Text
from twindoc.text.lines import Change, Line

_MEMBER = re.compile(r"\b([A-Z]\w*)\.(\w+)\b(?![.(])", re.ASCII)
_EXPLAINED = re.compile("默认|缺省|[Dd]efault|[不未没](?:有|被)?(?:指定|设置|提供|传入|给定|给出)|省略")


def _declared(context: Context) -> Iterator[tuple[Entry, str | None]]:
    """Each documented parameter that the declaration names, with its default."""
    for api in context.apis:
        for entry in api.parameters:
            if entry.name in api.signature.defaults and not api.has_overloads:  # those need not agree
                yield entry, api.signature.defaults[entry.name]


@rule("signature/optional-mark", fixes=True)
def optional_mark(context: Context) -> Iterator[Fault]:
    """A parameter is marked 可选 exactly when it has a default. In English, the mark may be left out.

    有默认值的参数标注“可选”，没有的不标。英文中可以省略这个标注。

    Wrong::

        .. py:function:: lib.dropout(p=0.5)

        参数
        ::::

        - **p** (float) - 概率，默认值为 0.5。

    Right::

        ...
        - **p** (float，可选) - 概率，默认值为 0.5。
    """
    for entry, default in _declared(context):
        name, kind = entry.name, entry.bracketed
        if not kind or entry.optional == (default is not None):
            continue
        if default is None and not re.search(r"\bNone\b", kind.text):
            message = Text(
                f"{name} has no default, so it is not optional",
                f"{name} 没有默认值，不应标注“{OPTIONAL_MARK}”",
            )
            yield whole(kind, message, entry.type or None, safe=False)
        elif default is not None and _must_be_marked(context, entry):
            message = Text(
                f"{name} has a default; mark it {OPTIONAL_MARK}", f"{name} 有默认值，应标注“{OPTIONAL_MARK}”"
            )
            mark = Change(kind, len(kind.text), len(kind.text), f"，{OPTIONAL_MARK}")
            yield Fault(kind.span(), message, (mark,), safe=False)


def _must_be_marked(context: Context, entry: Entry) -> bool:
    is_chinese = context.document.is_chinese and not context.is_english_half(entry.text)
    is_alone_in_item = entry.head is not None and entry.head.name.text == entry.name_at.text
    return context.style.mark_optional and is_chinese and is_alone_in_item


@rule("signature/wrong-default", fixes=True)
def wrong_default(context: Context) -> Iterator[Fault]:
    """A stated default is the declared one. Where that is None, the text may say what it stands for.

    说明中的默认值应与声明一致。声明为 None 时，可以写出它实际代表的值。

    Wrong::

        .. py:function:: lib.dropout(p=0.5)

        参数
        ::::

        - **p** (float，可选) - 概率，默认值为 0.1。

    Right::

        ...
        - **p** (float，可选) - 概率，默认值为 0.5。
    """
    for entry, default in _declared(context):
        if default and is_literal(default):
            yield from _other_literal(entry, default)
        elif default:
            yield from _other_member(entry, default)


def _other_literal(entry: Entry, default: str) -> Iterator[Fault]:
    stated = stated_defaults(entry.text)
    if not stated or any(same_value(each.text, default) for each in stated):
        return
    value = stated[-1].text
    is_misspelt = value.lower().startswith(default.lower()) and not is_literal(value)
    is_word = not is_literal(value) and (default[0] not in "'\"" or "." in value)
    if value.lower() != default.lower() and (is_misspelt or not (default == "None" or is_word)):
        yield _contradiction(entry, stated[-1], default)


def _other_member(entry: Entry, default: str) -> Iterator[Fault]:
    """Of the same enum. Other constants may be written by their value."""
    if declared := _MEMBER.search(default):
        stated = [(value, _MEMBER.search(value.text)) for value in stated_defaults(entry.text)]
        siblings = [value.cut(*each.span()) for value, each in stated if each and each[1] == declared[1]]
        if siblings and all(each.text != declared[0] for each in siblings):
            yield _contradiction(entry, siblings[-1], declared[0])


def _contradiction(entry: Entry, value: Line, default: str) -> Fault:
    message = Text(
        f"the text gives {value.text} as the default of {entry.name}, the declaration {default}",
        f"说明中 {entry.name} 的默认值是 {value.text}，声明中却是 {default}",
    )
    return whole(value, message, default, safe=False)


@rule("signature/unstated-default", "warning", language="zh", pages_only=True)
def unstated_default(context: Context) -> Iterator[Fault]:
    """An optional parameter says what happens when it is left out.

    可选参数应说明默认值，或不传入时的行为。

    Wrong::

        .. py:function:: lib.dropout(p=0.5)

        参数
        ::::

        - **p** (float，可选) - 概率。

    Right::

        ...
        - **p** (float，可选) - 概率，默认值为 0.5。
    """
    for entry, default in _declared(context):
        if not default or default == "...":
            continue
        text = entry.text.text
        if not _EXPLAINED.search(text) and not (default == "None" and "None" in text):
            message = Text(
                f"say the default: 默认值为 {default}。", f"没有说明默认值，可补上“默认值为 {default}。”"
            )
            yield whole(entry.name_at, message)
