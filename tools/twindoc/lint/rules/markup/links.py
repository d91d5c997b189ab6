"""References that are written amiss, or lead somewhere else than they say."""

import re
from collections.abc import Iterator

from twindoc.api.style import UPPER
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule, whole
from twindoc.project.messages import Text
from twindoc.text.lines import Line

_SHORTEST_PREFIX = 6  # one wrong letter in a shorter one may well make another label
_NOT_A_LABEL = Text(
    "an address is not a label; write `text <address>`_", "网址不是标签，应写作 `文字 <网址>`_"
)


def _references(context: Context) -> Iterator[tuple[Line | None, Line]]:
    for run, inline in context.document.inlines:
        if inline.role == "ref" and run.raw(inline).count("`") == 2:
            yield run.caption(inline), run.content(inline)


@rule("markup/malformed-ref", fixes=True)
def malformed_ref(context: Context) -> Iterator[Fault]:
    """A `:ref:` names its label without the leading underscore, in angle brackets if it has a caption.

    `:ref:` 引用的标签不带开头的下划线；带链接文字时，标签写在尖括号里。

    Wrong::

        参见 :ref:`_cn_api_lib_relu`。

    Right::

        参见 :ref:`cn_api_lib_relu`。
    """
    prefix = context.style.label_prefix
    for _, target in _references(context):
        label = target.text
        wanted = label.strip().removeprefix("_").removesuffix(":")
        start = wanted[: len(prefix)]
        differences = sum(a != b for a, b in zip(start.lower(), prefix, strict=False))
        if _SHORTEST_PREFIX <= len(prefix) < len(wanted) and differences == 1 and not start.startswith("en"):
            wanted = prefix + wanted[len(prefix) :]
        if prefix and wanted.startswith(prefix):
            wanted = wanted.replace(".", "_")
        if "<" in label or ">" in label:
            yield whole(target, Text("write :ref:`caption <label>`", "应写作 :ref:`链接文字 <标签>`"))
        elif "://" in label:
            yield whole(target, _NOT_A_LABEL)
        elif wanted != label:
            yield whole(target, Text(f"the label is {wanted}", f"标签应写作 {wanted}"), wanted, safe=False)


@rule("markup/link-text", "warning")
def link_text(context: Context) -> Iterator[Fault]:
    """A link shows the name of one API and leads to another, or to a label that is not that API's.

    链接文字是一个 API，指向的却是另一个，或者标签与这个 API 不符。

    Wrong::

        参见 :ref:`lib.cosh <cn_api_lib_copysign>`。

    Right::

        参见 :ref:`lib.copysign <cn_api_lib_copysign>`。
    """
    prefix = context.style.label_prefix
    if not prefix:
        return
    for caption, target in _references(context):
        name = caption.text.replace("\\", "") if caption else ""
        label = target.text.lower().removesuffix(UPPER)
        if not caption or not label.startswith(prefix) or not re.fullmatch(r"\w+(?:\.\w+)+", name, re.ASCII):
            continue
        *owners, short = name.lower().split(".")
        is_member = label.endswith(f"_{owners[-1]}")  # it leads to the page of its class
        if not label.endswith(f"_{short}") and not is_member:
            message = Text(
                f"the link says {name} but leads to {target.text}; make the two agree",
                f"链接文字是 {name}，指向的却是 {target.text}，二者应一致",
            )
            yield whole(caption, message)
