"""The documented parameters, against the declaration."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from twindoc.api.draft import Drafter
from twindoc.api.entries import Entry
from twindoc.api.record import Api
from twindoc.language.sentences import sentences
from twindoc.library import Parameter
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule, whole
from twindoc.project.messages import Text, did_you_mean
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Change, Line
from twindoc.text.source import Source
from twindoc.text.spelling import nearest

_TEMPLATE_FIELD = re.compile(r"\W*\{\w+\}")
# A name before its type. Napoleon makes a field of `name type:`, which lacks the brackets.
_OPENER = re.compile(r"(?:^[\s*`-]*(?=\w+[*`]* ?[(（])|^param )(\w+)", re.MULTILINE | re.ASCII)
_MID_SENTENCE = re.compile(r"\s*\w+ \w")  # of a line that napoleon took for an entry, as it is not indented
_THE_REST = re.compile(
    r"(?<![与和跟同])(?:其[余他它]|剩余|更多)的?参数|(?:^|[，；])参数[与和同见]"
    r"|(?<!as the )\b(?:other|remaining|further|rest of the|same) (?:param(?:eter)?|arg(?:ument)?)s\b",
    re.IGNORECASE,
)
_REFERS = re.compile(r"(?<!不)同(?!时)|一致|一样|见|参[考阅照]|继承|\b(?i:same|see|refer|inherited)\b")
_OTHER_API = re.compile(r"[父基]类|parent|base class|superclass|:`|`[A-Z]|[A-Za-z]{2}\.[A-Za-z_]")


@rule("signature/invalid", fixes=True, pages_only=True)
def invalid(context: Context) -> Iterator[Fault]:
    """A declaration is a signature that Python would accept.

    声明应是合法的 Python 函数签名。

    Wrong::

        .. py:function:: lib.relu(x):

    Right::

        .. py:function:: lib.relu(x)
    """
    for api in context.apis:
        line = api.signature.line
        if api.kind in ("attribute", "property", "data") or (api.owner and api.signature.parameters is None):
            continue
        if line.text.endswith((":", "：")):
            message = Text("remove the colon after the signature", "函数签名后不加冒号")
            yield fault(line, len(line.text) - 1, len(line.text), message, "", safe=False)
        elif cause := api.signature.syntax_error():
            yield whole(line, Text(f"this is not a valid signature: {cause}", f"不是合法的函数签名：{cause}"))


@rule("signature/undocumented", fixes=True)
def undocumented(context: Context) -> Iterator[Fault]:
    """Where parameters are listed, each declared one is among them, unless the rest are left to another API.

    列出参数时，声明中的每个参数都应有说明，写明其余参数参见另一个 API 的除外。

    Wrong::

        .. py:function:: lib.add(x, y)

        参数
        ::::

        - **x** (Tensor) - 加数。

    Right::

        ...
        - **x** (Tensor) - 加数。
        - **y** (Tensor) - 另一个加数。
    """
    page = context.document
    if page.owner and any(_TEMPLATE_FIELD.match(line.text) for line in page.lines):
        return  # a template fills in more
    for api in context.apis:
        documented = {entry.name for entry in api.parameters}
        # A parameter in a list of the wrong form, or nested too deep, is still documented.
        documented.update(name for run in api.runs for name in _OPENER.findall(run.text))
        missing = [name for name in api.signature.defaults if name not in documented and name[0] not in "*_"]
        should_list = api.parameters or (api.section("examples") and api.section("returns") and not api.owner)
        if missing and should_list and not context.is_damaged(api) and not _defers_the_rest(api):
            names = ", ".join(missing)
            message = Text(f"declared but not documented: {names}", f"声明中的参数没有说明：{names}")
            yield Fault(api.signature.line.span(), message, _new_entries(context, api, missing), safe=False)


def _defers_the_rest(api: Api) -> bool:
    """As in "For the other arguments, see the base class"."""
    said = (sentence for run in api.runs for sentence in sentences(run.text.replace("\n", " ")))
    return any(_THE_REST.search(each) and _REFERS.search(each) and _OTHER_API.search(each) for each in said)


def _new_entries(context: Context, api: Api, missing: list[str]) -> tuple[Change, ...]:
    """Marked entries, each after the one that is declared before it."""
    listed = {entry.name: entry for entry in api.parameters if entry.head}
    strays = [name for name in listed if name not in api.signature.names]
    if not listed or not context.document.is_chinese or any(nearest(name, strays) for name in missing):
        return ()  # a misspelt or renamed one should keep its translation
    page, defaults = context.document, api.signature.defaults
    english = next((english for each, english in context.english if each is api), None)
    drafter = Drafter(context.style, context.workspace.glossary)
    first = page.line_at(api.parameters[0].name_at.start)
    bullet = first.text[: first.indent + 2]
    added: dict[Line | None, list[str]] = defaultdict(list)  # by the line that they follow
    above = None
    for name in api.signature.names:
        if name in listed:
            above = page.line_at(listed[name].block.span.end)
        elif name in missing:
            added[above].append(bullet + drafter.entry(Parameter(name, defaults[name]), english))
    changes = []
    for line, entries in added.items():
        text = "\n".join(entries)
        if line:
            changes.append(Change(line, len(line.text), len(line.text), f"\n{text}"))
        else:
            changes.append(Change(first, 0, 0, f"{text}\n"))
    return tuple(changes)


@rule("signature/undeclared", fixes=True)
def undeclared(context: Context) -> Iterator[Fault]:
    """Each documented parameter is declared, unless `**kwargs` could take it.

    每个有说明的参数都应出现在声明中，能由 `**kwargs` 接收的除外。

    Wrong::

        .. py:function:: lib.zero(shape)

        参数
        ::::

        - **shapes** (list) - 形状。

    Right::

        ...
        - **shape** (list) - 形状。
    """
    source, is_docstring = context.document.source, bool(context.document.owner)
    for api in context.apis:
        signature = api.signature
        has_no_list = signature.parameters is None and api.kind != "function"
        if signature.is_open or api.has_overloads or has_no_list:
            continue
        listed, known = {entry.name for entry in api.parameters}, {*signature.names, "self", "cls", "None"}
        unused = [name for name in signature.names if name not in listed]
        extra = [entry for entry in api.parameters if entry.name not in known]
        extra = [entry for entry in extra if not entry.head or entry.head.bold or entry.head.brackets]
        extra = [entry for entry in extra if not _is_prose(source, entry)]
        meant = {entry.name: nearest(entry.name, unused) for entry in extra}
        # Either side may be the wrong one. With a package, another rule judges the declaration.
        names = ", ".join(name for name in meant if not meant[name])
        if names and not is_docstring and not (signature.names and context.workspace.describe(api.name)):
            message = Text(f"documented but not declared: {names}", f"有说明但没有声明的参数：{names}")
            yield whole(signature.line, message)
        for entry in extra if signature.names or is_docstring else ():
            message = Text(f"the declaration has no parameter {entry.name}", f"声明中没有参数 {entry.name}")
            renamed = meant[entry.name]
            yield whole(entry.name_at, message.then(did_you_mean(renamed)), renamed, safe=False)


def _is_prose(source: Source, entry: Entry) -> bool:
    start, end = entry.name_at.span()
    line = source.lines[source.line_number(start) - 1]
    return source.text.startswith("://", end) or bool(not entry.head and _MID_SENTENCE.match(line))


@rule("signature/order", "warning")
def order(context: Context) -> Iterator[Fault]:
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
    for api in context.apis:
        names = api.signature.names
        entries = [entry for entry in api.parameters if entry.name in names and not api.has_overloads]
        # A bilingual docstring lists them twice, and the second list begins where a name comes again.
        documented = [entry.name for entry in entries]
        again = next((index for index, name in enumerate(documented) if name in documented[:index]), 0)
        first, second = entries[:again], entries[again:]
        has_chinese = [any(HAS_HAN.search(entry.text.text) for entry in half) for half in (first, second)]
        lists = [first, second] if first and has_chinese[0] != has_chinese[1] else [entries]
        for listed in lists:
            yield from _out_of_order(listed, names)


def _out_of_order(entries: list[Entry], names: list[str]) -> Iterator[Fault]:
    once = {entry.name: entry for entry in reversed(entries)}
    for entry in (entry for entry in entries if entry is not once[entry.name]):
        yield whole(entry.name_at, Text(f"{entry.name} is documented twice", f"参数 {entry.name} 重复说明"))
    for previous, entry in pairwise(entry for entry in entries if entry is once[entry.name]):
        if names.index(entry.name) < names.index(previous.name) and entry.block is not previous.block:
            message = Text(
                f"{entry.name} is declared before {previous.name}; document them in that order",
                f"声明中 {entry.name} 在 {previous.name} 之前，说明的顺序应一致",
            )
            yield whole(entry.name_at, message)
            break


@rule("signature/function-as-class", "warning", pages_only=True)
def function_as_class(context: Context) -> Iterator[Fault]:
    """A lower-case name in a `functional` module is a function. With a package, the real object decides.

    `functional` 模块中的小写名称是函数。指定了 package 时，以实际对象为准。

    Wrong::

        .. py:class:: lib.functional.relu(x)

    Right::

        .. py:function:: lib.functional.relu(x)
    """
    for api in context.apis:
        module, _, short = api.name.rpartition(".")
        looks_like_function = module.endswith("functional") and short.islower()
        if api.kind == "class" and looks_like_function and context.workspace.describe(api.name) is None:
            message = Text("declare a function with py:function", "函数应使用 py:function 声明")
            yield whole(api.signature.line, message)
