"""A Chinese page against its English twin, or the docstring.

Each finding quotes the English and says where it is. Either side may be the one to mend.
In the examples, the lines that start with `EN` are the docstring of `lib.f(x, mode="sum")`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from twindoc.api.defaults import is_literal, same_value, stated_defaults
from twindoc.api.english import English
from twindoc.api.entries import Entry
from twindoc.api.record import Api
from twindoc.lint import facts
from twindoc.lint.quoting import differs
from twindoc.lint.rule import Fault, rule
from twindoc.lint.subject import Subject
from twindoc.pages.lines import Line
from twindoc.pages.prose import PENDING
from twindoc.project.language import Text


def _pairs(subject: Subject) -> Iterator[tuple[Entry, Entry, English]]:
    """Each parameter that both languages document: the Chinese entry, then the English."""
    for api, english in subject.english:
        theirs = {entry.name: entry for entry in english.api.parameters}
        yield from ((entry, theirs[entry.name], english) for entry in api.parameters if entry.name in theirs)


def _only_in(english: Iterable[str], chinese: Iterable[str]) -> Text:
    sides = [(", ".join(english), "the English", "英文"), (", ".join(chinese), "the Chinese", "中文")]
    return Text(
        "; ".join(f"only {en} has {names}" for names, en, _ in sides if names),
        "；".join(f"只有{zh}写了 {names}" for names, _, zh in sides if names),
    )


def _about(entry: Entry, difference: Text) -> Text:
    return Text(f"{entry.name}: ", f"{entry.name}：").then(difference)


@rule("parity/parameter", "warning")
def parameter(subject: Subject) -> Iterator[Fault]:
    """Both languages document the same parameters.

    两种语言说明的参数应相同。

    Wrong::

        EN Args:
        EN     x (Tensor): The input.
        EN     mode (str, optional): How to reduce.

        .. py:function:: lib.f(x)

        参数
        ::::

        - **x** (Tensor) - 输入。

    Right::

        EN Args:
        EN     x (Tensor): The input.

        .. py:function:: lib.f(x)

        参数
        ::::

        - **x** (Tensor) - 输入。
    """
    for api, english in subject.english:
        ours, theirs = ({entry.name: entry for entry in each.parameters} for each in (api, english.api))
        if not ours or not theirs:
            continue
        # Only a parameter that exists can be lacking; the signature rules see to the others.
        real = {parameter.name for parameter in english.api.signature.parameters or ()}
        for name in sorted(real & theirs.keys() - ours.keys()):
            if not _opens_a_line(name, api) and not subject.is_damaged(api):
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


@rule("parity/type", "warning")
def type_(subject: Subject) -> Iterator[Fault]:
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

        EN Args:
        EN     x (Tensor|list): The input.

        .. py:function:: lib.f(x)

        参数
        ::::

        - **x** (Tensor|list) - 输入。
    """
    for ours, theirs, english in _pairs(subject):
        if not ours.bracketed or not theirs.bracketed:
            continue
        zh, en = facts.plain_types(ours.type), facts.plain_types(theirs.type)
        if zh and en and zh != en:
            message = _about(ours, _only_in(sorted(en - zh), sorted(zh - en)))
            yield differs(ours.bracketed, message, english, theirs.bracketed)
        # English often leaves the mark out, so its absence counts only where there is no default either.
        required = dict(english.api.signature.parameters or ()).get(ours.name, "") is None
        if ours.optional != theirs.optional and (
            subject.style.mark_optional if theirs.optional else required
        ):
            marks = (["optional"], []) if theirs.optional else ([], ["可选"])
            yield differs(ours.bracketed, _about(ours, _only_in(*marks)), english, theirs.bracketed)


@rule("parity/default", "warning")
def default(subject: Subject) -> Iterator[Fault]:
    """Both languages state the same default.

    两种语言给出的默认值应相同。

    Wrong::

        EN Args:
        EN     mode (str, optional): How to reduce. Default: "sum".

        .. py:function:: lib.f(mode="mean")

        参数
        ::::

        - **mode** (str，可选) - 归约方式，默认值为 "mean"。

    Right::

        EN Args:
        EN     mode (str, optional): How to reduce. Default: "sum".

        .. py:function:: lib.f(mode="sum")

        参数
        ::::

        - **mode** (str，可选) - 归约方式，默认值为 "sum"。
    """
    for ours, theirs, english in _pairs(subject):
        zh, en = ([v for v in stated_defaults(entry.text) if is_literal(v.text)] for entry in (ours, theirs))
        real = dict(english.api.signature.parameters or ()).get(ours.name)
        # Where the default is None, one side may say what that stands for.
        if zh and en and real != "None" and not any(_same_default(a.text, b.text) for a in zh for b in en):
            difference = Text(
                f"the default is {en[-1].text} in the English", f"英文中的默认值是 {en[-1].text}"
            )
            yield differs(zh[-1], _about(ours, difference), english, en[-1])


def _same_default(first: str, second: str) -> bool:
    """Either side may quote or mark up a value as it likes."""
    return same_value(first, second) or first.strip("'\"`“”") == second.strip("'\"`“”")


@rule("parity/dtypes", "warning")
def dtypes(subject: Subject) -> Iterator[Fault]:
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

        EN Args:
        EN     x (Tensor): Of float16 or float32.

        .. py:function:: lib.f(x)

        参数
        ::::

        - **x** (Tensor) - 数据类型为 float16 或 float32。
    """
    for ours, theirs, english in _pairs(subject):
        zh, en = facts.dtypes(ours.text), facts.dtypes(theirs.text)
        if zh and en and zh.keys() != en.keys():
            lacking = [name for name in en if name not in zh]
            message = _about(ours, _only_in(lacking, [name for name in zh if name not in en]))
            yield differs(next(iter(zh.values())), message, english, en[next(iter(lacking or en))])


@rule("parity/values", "warning")
def values(subject: Subject) -> Iterator[Fault]:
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

        EN Args:
        EN     mode (str): "sum", "mean" or "max".

        .. py:function:: lib.f(mode)

        参数
        ::::

        - **mode** (str) - 可以是 "sum"、"mean" 或 "max"。
    """
    for ours, theirs, english in _pairs(subject):
        zh, en = facts.quoted_values(ours.text), facts.quoted_values(theirs.text)
        if not zh.keys() & en.keys() or "str" not in ours.type.lower() + theirs.type.lower():
            continue
        names = {*subject.names, "None", "True", "False"}
        lacking, extra = (
            [value for value in listed if value not in names and not _has_word(other.text, value)]
            for listed, other in ((en, ours), (zh, theirs))
        )
        if lacking or extra:
            place = zh[next(iter(extra or zh))]
            yield differs(
                place, _about(ours, _only_in(lacking, extra)), english, en[next(iter(lacking or en))]
            )


def _has_word(text: Line, word: str) -> bool:
    return bool(
        re.search(rf"(?<![A-Za-z]){re.escape(word)}(?![A-Za-z])", text.text.replace("\\", ""), re.IGNORECASE)
    )


@rule("parity/layouts", "warning")
def layouts(subject: Subject) -> Iterator[Fault]:
    """Both languages name the same layouts, such as NCHW.

    两种语言提到的数据布局（如 NCHW）应相同。

    Wrong::

        EN Takes NCHW or NHWC.

        .. py:function:: lib.f(x)

        输入为 NCHW 格式。

    Right::

        EN Takes NCHW or NHWC.

        .. py:function:: lib.f(x)

        输入为 NCHW 或 NHWC 格式。
    """
    for api, english in subject.english:
        zh, en = facts.layouts(api.runs), facts.layouts(english.api.runs)
        if zh and en and zh.keys() != en.keys():
            lacking, extra = [name for name in en if name not in zh], [name for name in zh if name not in en]
            yield differs(
                zh[next(iter(extra or zh))], _only_in(lacking, extra), english, en[next(iter(lacking or en))]
            )


@rule("parity/name-left-out", "warning")
def name_left_out(subject: Subject) -> Iterator[Fault]:
    """The English description, or a parameter's, names a type or an API that its Chinese leaves out.

    英文的描述或参数说明提到了某个类型或 API，对应的中文却没有。

    Wrong::

        EN Both tensors are SparseCooTensors.

        .. py:function:: lib.f(x)

        输入和输出都是 Tensor。

    Right::

        EN Both tensors are SparseCooTensors.

        .. py:function:: lib.f(x)

        输入和输出都是 SparseCooTensor。
    """
    for api, english in subject.english:
        zh, en = _paragraphs(api), _paragraphs(english.api)
        parts = [(zh, en)] if zh and not api.only_points else []
        parts += [
            ([a.text, *filter(None, [a.bracketed])], [b.text])
            for a, b, side in _pairs(subject)
            if side is english
        ]
        for ours, theirs in parts:
            said = re.sub(r"[\W_]", "", " ".join(line.text for line in (*ours, api.signature.line)).lower())
            for name, mention in facts.type_names(theirs).items():
                short = name.rpartition(".")[2].replace("_", "").lower().removesuffix("s")
                is_said = short in said or _names_the_format(short, said)
                if not is_said and _is_type_or_api(subject, name):
                    message = Text(f"the Chinese leaves out {name}", f"中文漏掉了 {name}")
                    yield differs(ours[0], message, english, mention)


def _paragraphs(api: Api) -> list[Line]:
    """The description, without a title in bold or the notes, which are compared on their own."""
    blocks = [
        block for block in api.description if block.kind in ("paragraph", "bullet_list", "enumerated_list")
    ]
    return [run for block in blocks for run in block.runs() if not re.fullmatch(r"\*\*[^*]+\*\*", run.text)]


def _names_the_format(short: str, said: str) -> bool:
    """“Csr 格式” says SparseCsrTensor as well, and “稀疏 Tensor” says SparseTensor."""
    sparse = re.fullmatch(r"sparse(\w*)tensor", short)
    return bool(sparse and re.search(sparse[1] or "sparse|稀疏", said))


def _is_type_or_api(subject: Subject, name: str) -> bool:
    # Every tensor is one of these inside, and Chinese pages rightly say Tensor.
    if re.search("(?:Dense|Lo[Dd])Tensor", name):
        return False
    return subject.outside.is_api(name) if "." in name else bool(re.fullmatch(r"\w+Tensors?", name))
