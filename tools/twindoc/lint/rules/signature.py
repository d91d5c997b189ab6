"""The documented parameters, against the declaration."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from twindoc.api.defaults import is_literal, same_value, stated_defaults
from twindoc.api.draft import Drafter
from twindoc.api.entries import Entry
from twindoc.api.record import Api
from twindoc.library import Parameter
from twindoc.lint.rule import Change, Fault, fault, rule, whole
from twindoc.lint.subject import Subject
from twindoc.project.language import Text, did_you_mean, nearest


def _declared(subject: Subject) -> Iterator[tuple[Api, Entry, str | None]]:
    """Each documented parameter that the declaration names, with its default."""
    for api in subject.apis:
        defaults = dict(api.signature.parameters or ())
        for entry in api.parameters:
            if entry.name in defaults and len(api.block.argument) < 2:  # overloads need not agree
                yield api, entry, defaults[entry.name]


@rule("signature/invalid", reads="pages")
def invalid(subject: Subject) -> Iterator[Fault]:
    """A declaration is a signature that Python would accept.

    声明应是合法的 Python 函数签名。

    Wrong::

        .. py:function:: lib.relu(x):

    Right::

        .. py:function:: lib.relu(x)
    """
    for api in subject.apis:
        line = api.signature.line
        if api.kind in ("attribute", "property", "data") or (api.owner and api.signature.parameters is None):
            continue
        if line.text.endswith((":", "：")):
            message = Text("remove the colon after the signature", "函数签名后不加冒号")
            yield fault(line, len(line.text) - 1, len(line.text), message, "", safe=False)
        elif cause := api.signature.syntax_error():
            yield whole(line, Text(f"this is not a valid signature: {cause}", f"不是合法的函数签名：{cause}"))


@rule("signature/undocumented", reads="all")
def undocumented(subject: Subject) -> Iterator[Fault]:
    """Where parameters are listed, each declared one is among them.

    列出参数时，声明中的每个参数都应有说明。

    Wrong::

        .. py:function:: lib.add(x, y)

        参数
        ::::

        - **x** (Tensor) - 加数。

    Right::

        .. py:function:: lib.add(x, y)

        参数
        ::::

        - **x** (Tensor) - 加数。
        - **y** (Tensor) - 另一个加数。
    """
    for api in subject.apis:
        # A parameter in a list of the wrong form, or nested too deep, is still documented.
        if api.signature.names == [entry.name for entry in api.parameters]:
            continue
        opened = {
            word
            for run in api.runs
            for word in re.findall(r"^[\s*`-]*(\w+)[*`]* ?[(（]", run.text, re.M | re.A)
        }
        documented = opened | {entry.name for entry in api.parameters}
        missing = [
            p.name
            for p in api.signature.parameters or ()
            if p.name not in documented and p.name[0] not in "*_"
        ]
        if subject.is_docstring and any(re.match(r"\W*\{\w+\}", line.text) for line in subject.page.lines):
            continue  # a template fills in more
        if (
            missing
            and not subject.is_damaged(api)
            and (api.parameters or (api.section("examples") and api.section("returns") and not api.owner))
        ):
            names = ", ".join(missing)
            message = Text(f"declared but not documented: {names}", f"声明中的参数没有说明：{names}")
            yield Fault(api.signature.line.span(), message, _new_entries(subject, api, missing), safe=False)


def _new_entries(subject: Subject, api: Api, missing: list[str]) -> tuple[Change, ...]:
    """Marked entries, each after the one that is declared before it."""
    listed = {entry.name: entry for entry in api.parameters if entry.head}
    strays = [name for name in listed if name not in api.signature.names]
    if not listed or not subject.page.is_chinese or any(nearest(name, strays) for name in missing):
        return ()  # a misspelt or renamed one should keep its translation
    page, defaults = subject.page, dict(api.signature.parameters or ())
    english = next((english for each, english in subject.english if each is api), None)
    drafter = Drafter(subject.style, subject.vocabulary.glossary)
    first = page.lines[page.line_index(api.parameters[0].name_at.start)]
    bullet = first.text[: first.indent + 2]
    added: dict[int, str] = {}  # by the index of the line that they follow
    index = -1
    for name in api.signature.names:
        if name in listed:
            index = page.line_index(listed[name].block.span.end)
        elif name in missing:
            added[index] = (
                added.get(index, "") + f"\n{bullet}{drafter.entry(Parameter(name, defaults[name]), english)}"
            )
    return tuple(
        Change(first, 0, 0, text[1:] + "\n")
        if index < 0
        else Change(line, len(line.text), len(line.text), text)
        for index, text in added.items()
        for line in [page.lines[index]]
    )


@rule("signature/undeclared", reads="all")
def undeclared(subject: Subject) -> Iterator[Fault]:
    """Each documented parameter is declared, unless `**kwargs` could take it.

    每个有说明的参数都应出现在声明中，能由 `**kwargs` 接收的除外。

    Wrong::

        .. py:function:: lib.zero()

        参数
        ::::

        - **shape** (list) - 形状。

    Right::

        .. py:function:: lib.zero(shape)

        参数
        ::::

        - **shape** (list) - 形状。
    """
    for api in subject.apis:
        signature = api.signature
        if (
            signature.is_open
            or len(api.block.argument) > 1
            or (signature.parameters is None and api.kind != "function")
        ):
            continue
        unused = [name for name in signature.names if name not in {entry.name for entry in api.parameters}]
        extra = [
            entry for entry in api.parameters if entry.name not in (*signature.names, "self", "cls", "None")
        ]
        extra = [entry for entry in extra if not entry.head or entry.head.bold or entry.head.brackets]
        meant = {entry.name: nearest(entry.name, unused) for entry in extra}
        # Either side may be the wrong one. With a package, another rule judges the declaration.
        lacking = [name for name in meant if not meant[name]]
        if (
            lacking
            and not subject.is_docstring
            and (not signature.names or not subject.outside.describe(api.name))
        ):
            names = ", ".join(lacking)
            yield whole(
                signature.line,
                Text(f"documented but not declared: {names}", f"有说明但没有声明的参数：{names}"),
            )
        for entry in extra if signature.names or subject.is_docstring else ():
            message = Text(f"the declaration has no parameter {entry.name}", f"声明中没有参数 {entry.name}")
            renamed = meant[entry.name]
            yield whole(entry.name_at, message.then(did_you_mean(renamed)), renamed, safe=False)


@rule("signature/order", "warning", reads="all")
def order(subject: Subject) -> Iterator[Fault]:
    """Parameters are documented once each, in the order of the declaration.

    参数按声明中的顺序逐个说明，不重复。

    Wrong::

        .. py:function:: lib.pow(x, y)

        参数
        ::::

        - **y** (Tensor) - 指数。
        - **x** (Tensor) - 底数。

    Right::

        .. py:function:: lib.pow(x, y)

        参数
        ::::

        - **x** (Tensor) - 底数。
        - **y** (Tensor) - 指数。
    """
    for api in subject.apis:
        names = api.signature.names
        entries = [entry for entry in api.parameters if entry.name in names and len(api.block.argument) < 2]
        once = {entry.name: entry for entry in reversed(entries)}
        for entry in (entry for entry in entries if entry is not once[entry.name]):
            yield whole(
                entry.name_at, Text(f"{entry.name} is documented twice", f"参数 {entry.name} 重复说明")
            )
        for previous, entry in pairwise(entry for entry in entries if entry is once[entry.name]):
            if names.index(entry.name) < names.index(previous.name) and entry.block is not previous.block:
                message = Text(
                    f"{entry.name} is declared before {previous.name}; document them in that order",
                    f"声明中 {entry.name} 在 {previous.name} 之前，说明的顺序应一致",
                )
                yield whole(entry.name_at, message)
                break


@rule("signature/optional-mark", reads="all")
def optional_mark(subject: Subject) -> Iterator[Fault]:
    """A parameter is marked 可选 exactly when it has a default. In English, the mark may be left out.

    有默认值的参数标注“可选”，没有的不标。英文中可以省略这个标注。

    Wrong::

        .. py:function:: lib.dropout(p=0.5)

        参数
        ::::

        - **p** (float) - 概率，默认值为 0.5。

    Right::

        .. py:function:: lib.dropout(p=0.5)

        参数
        ::::

        - **p** (float，可选) - 概率，默认值为 0.5。
    """
    for _, entry, default in _declared(subject):
        name, kind = entry.name, entry.bracketed
        if not kind or entry.optional == (default is not None):
            continue
        if default is None and not re.search(r"\bNone\b", kind.text):
            message = Text(
                f"{name} has no default, so it is not optional", f"{name} 没有默认值，不应标注“可选”"
            )
            yield whole(kind, message, entry.type or None, safe=False)
        elif (
            default is not None
            and subject.style.mark_optional
            and subject.page.is_chinese
            and entry.head
            and entry.head.name.text == entry.name_at.text
        ):
            message = Text(f"{name} has a default; mark it 可选", f"{name} 有默认值，应标注“可选”")
            yield Fault(
                kind.span(), message, (Change(kind, len(kind.text), len(kind.text), "，可选"),), safe=False
            )


@rule("signature/wrong-default", reads="all")
def wrong_default(subject: Subject) -> Iterator[Fault]:
    """A stated default is the declared one. Where that is None, the text may say what it stands for.

    说明中的默认值应与声明一致。声明为 None 时，可以写出它实际代表的值。

    Wrong::

        .. py:function:: lib.dropout(p=0.5)

        参数
        ::::

        - **p** (float，可选) - 概率，默认值为 0.1。

    Right::

        .. py:function:: lib.dropout(p=0.5)

        参数
        ::::

        - **p** (float，可选) - 概率，默认值为 0.5。
    """
    for _, entry, default in _declared(subject):
        stated = stated_defaults(entry.text) if default and is_literal(default) else []
        if not default or not stated or any(same_value(each.text, default) for each in stated):
            continue
        value = stated[-1]
        misspelt = value.text.lower().startswith(default.lower()) and not is_literal(value.text)
        is_word = not is_literal(value.text) and (default[0] not in "'\"" or "." in value.text)
        if value.text.lower() == default.lower() or (not misspelt and (default == "None" or is_word)):
            continue
        message = Text(
            f"the text gives {value.text} as the default of {entry.name}, the declaration {default}",
            f"说明中 {entry.name} 的默认值是 {value.text}，声明中却是 {default}",
        )
        yield whole(value, message, default, safe=False)


@rule("signature/unstated-default", "warning")
def unstated_default(subject: Subject) -> Iterator[Fault]:
    """An optional parameter says what happens when it is left out.

    可选参数应说明默认值，或不传入时的行为。

    Wrong::

        .. py:function:: lib.dropout(p=0.5)

        参数
        ::::

        - **p** (float，可选) - 概率。

    Right::

        .. py:function:: lib.dropout(p=0.5)

        参数
        ::::

        - **p** (float，可选) - 概率，默认值为 0.5。
    """
    for _, entry, default in _declared(subject):
        text = entry.text.text
        explained = re.search(
            "默认|缺省|[Dd]efault|[不未没](?:有|被)?(?:指定|设置|提供|传入|给定|给出)|省略", text
        )
        if default and default != "..." and not explained and not (default == "None" and "None" in text):
            message = Text(
                f"say the default: 默认值为 {default}。", f"没有说明默认值，可补上“默认值为 {default}。”"
            )
            yield whole(entry.name_at, message)


@rule("signature/function-as-class", "warning", reads="pages")
def function_as_class(subject: Subject) -> Iterator[Fault]:
    """A lower-case name in a `functional` module is a function. With a package, the real object decides.

    `functional` 模块中的小写名称是函数。指定了 package 时，以实际对象为准。

    Wrong::

        .. py:class:: lib.functional.relu(x)

    Right::

        .. py:function:: lib.functional.relu(x)
    """
    for api in subject.apis:
        module, _, short = api.name.rpartition(".")
        looks_like_function = module.endswith("functional") and short.islower()
        if api.kind == "class" and looks_like_function and subject.outside.describe(api.name) is None:
            yield whole(
                api.signature.line, Text("declare a function with py:function", "函数应使用 py:function 声明")
            )
