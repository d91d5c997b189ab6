"""The declaration, against the real object. The examples suppose a package with `relu(x, inplace=False)`."""

import re
from collections.abc import Iterator

from twindoc.api.defaults import is_literal, same_value
from twindoc.api.examples import pick_example
from twindoc.api.record import Api
from twindoc.api.signature import parameter_list
from twindoc.library import Description, Parameter
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule, whole
from twindoc.project.messages import Text, TwindocError
from twindoc.text.lines import Change


def _described(context: Context) -> Iterator[tuple[Api, Description]]:
    for api in context.apis:
        if isinstance(real := context.workspace.describe(api.name), Description):
            yield api, real


@rule("signature/no-such-api", pages_only=True, needs_package=True)
def no_such_api(context: Context) -> Iterator[Fault]:
    """What a page declares exists in the package. Attributes are not checked, for instances may add them.

    页面声明的对象应存在于包中。属性可能由实例添加，因此不检查。

    Wrong::

        .. py:function:: lib.rleu(x, inplace=False)

    Right::

        .. py:function:: lib.relu(x, inplace=False)
    """
    for api in context.apis:
        if api.owner:
            is_method = api.signature.parameters is not None
            if not is_method or not isinstance(context.workspace.describe(api.owner.name), Description):
                continue
        if api.kind != "attribute" and isinstance(cause := context.workspace.describe(api.name), Text):
            yield whole(api.signature.line, cause)


@rule("signature/wrong-kind", fixes=True, pages_only=True, needs_package=True)
def wrong_kind(context: Context) -> Iterator[Fault]:
    """A function is declared with `py:function`, and a class with `py:class`.

    函数用 `py:function` 声明，类用 `py:class` 声明。

    Wrong::

        .. py:class:: lib.relu(x, inplace=False)

    Right::

        .. py:function:: lib.relu(x, inplace=False)
    """
    for api, real in _described(context):
        # A class with a lower-case name, such as no_grad, is meant to pass for a function.
        in_disguise = real.kind == "class" and api.short.islower()
        if {api.kind, real.kind} == {"function", "class"} and not in_disguise:
            line = api.block.lines[0]
            start = line.text.lower().index(api.kind)
            noun = "类" if real.kind == "class" else "函数"
            message = Text(
                f"{api.name} is a {real.kind}; write py:{real.kind}",
                f"{api.name} 是{noun}，应使用 py:{real.kind}",
            )
            yield fault(line, start, start + len(api.kind), message, real.kind, safe=False)


def _differences(declared: tuple[Parameter, ...], real: tuple[Parameter, ...]) -> Iterator[Text]:
    ours = {name: default for name, default in declared if name[0] != "*"}
    theirs = {name: default for name, default in real if name[0] != "*"}
    is_open = any(name[0] == "*" for name, _ in real)
    missing = ", ".join(name for name in theirs if name not in ours and name[0] != "_")
    if missing and (is_open or not any(name.startswith("**") for name, _ in declared)):
        yield Text(f"lacks {missing}", f"缺少 {missing}")
    if not is_open and (extra := ", ".join(name for name in ours if name not in theirs)):
        yield Text(f"has {extra}, which the code does not", f"多出 {extra}")
    shared = [name for name in ours if name in theirs]
    if shared != [name for name in theirs if name in ours]:
        yield Text("has its parameters in another order", "参数顺序不同")
    for name in shared:
        stated, actual = ours[name], theirs[name]
        # A named constant cannot be compared with its value.
        are_literal = stated and actual and is_literal(stated) and is_literal(actual)
        differ = are_literal and not same_value(stated or "", actual or "")
        if differ or (stated is None) != (actual is None):
            wanted = name if actual is None else f"{name}={actual}"
            yield Text(f"should have {wanted}", f"应为 {wanted}")


@rule("signature/outdated", fixes=True, pages_only=True, needs_package=True)
def outdated(context: Context) -> Iterator[Fault]:
    """A declaration has the real object's parameters, in their order and with their defaults.

    声明中参数的名称、顺序和默认值应与实际对象一致。

    Wrong::

        .. py:function:: lib.relu(x)

    Right::

        .. py:function:: lib.relu(x, inplace=False)
    """
    for api, real in _described(context):
        declared = api.signature.parameters
        if declared is None or real.parameters is None or api.has_overloads:
            continue
        if real.kind == "method" and len(declared) > len(real.parameters) and not api.owner:
            declared = declared[1:]  # declared as a function, with the instance first
        if differences := list(_differences(declared, real.parameters)):
            actual = parameter_list(real)
            message = Text(
                f"the declaration {'; '.join(each.en for each in differences)}; the code has ({actual})",
                f"声明与代码不符：{'；'.join(each.zh for each in differences)}。代码中为 ({actual})",
            )
            yield Fault(api.signature.line.span(), message, _redeclare(api, real), safe=False)


def _redeclare(api: Api, real: Description) -> tuple[Change, ...]:
    line = api.signature.line
    brackets = re.search(r"[(（](.*)[)）]", line.text)
    listed = parameter_list(real, like=api.signature.parameters)
    listed = listed.replace("*", r"\*") if api.kind == "member" else listed  # a heading is reST
    return (Change(line, *brackets.span(1), listed),) if brackets else ()


@rule("signature/nothing-to-copy", pages_only=True, needs_package=True)
def nothing_to_copy(context: Context) -> Iterator[Fault]:
    """The name and the block that a page copies exist.

    copy-from 指定的对象和示例必须存在。

    Wrong::

        COPY-FROM: lib.relu:2

    Right::

        COPY-FROM: lib.relu
    """
    for copy in context.document.copies:
        real = context.workspace.describe(copy.name)
        if isinstance(real, Text):
            if copy.name not in {api.name for api in context.apis if not api.owner}:
                yield whole(copy.target, real)
        elif real and copy.part != "text":
            try:
                pick_example(copy.name, real.docstring, copy.block)
            except TwindocError as error:
                yield whole(copy.target, error.text)
