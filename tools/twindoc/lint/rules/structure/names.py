"""The label, title, file name, declaration and copy-from target of an API page name the same thing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from twindoc.api.examples import find_examples
from twindoc.api.record import Api
from twindoc.api.style import UPPER
from twindoc.document import Kind
from twindoc.library import Description
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule, whole
from twindoc.project.messages import Text
from twindoc.text.lines import Line


class _Names(NamedTuple):
    api: Api
    labels: list[Line]
    title: Line | None
    file: str

    @property
    def titled(self) -> str:
        return self.title.text.replace("\\", "").strip("`") if self.title else ""

    @property
    def declaration_is_wrong(self) -> bool:
        """The title and the file agree with each other, and not with it."""
        return self.titled == self.file != self.api.short and self.file.lower() != self.api.name.lower()


def _names(context: Context) -> _Names | None:
    """Of the page's one API, if it has one."""
    api, document = context.api, context.document
    if not api or "." not in api.name:
        return None
    titles = [block.run for block in document.above(api.block, Kind.TITLE) if block.run]
    if len(titles) > 1 or (titles and not re.fullmatch(r"[\w.\\`]+", titles[0].text, re.ASCII)):
        return None  # a guide that declares something on its way
    labels = [block.argument[0] for block in document.above(api.block, Kind.LABEL)]
    file = context.workspace.settings.marks.bare(document.source.path.stem).removesuffix(UPPER)
    return _Names(api, labels, titles[0] if titles else None, file)


@rule("structure/label", language="zh", fixes=True, pages_only=True)
def label(context: Context) -> Iterator[Fault]:
    """An API page begins with the label that its name gives, for other pages to link to.

    API 页面以标签开头，标签由 API 的全名得出，供其他页面引用。

    Wrong::

        .. _cn_api_nn_relu:

        .. py:function:: lib.relu(x)

        逐元素计算 ReLU。

    Right::

        .. _cn_api_lib_relu:

        .. py:function:: lib.relu(x)

        逐元素计算 ReLU。
    """
    if not context.style.label or not (names := _names(context)):
        return
    wanted = context.style.label_of(names.api.name)
    if names.declaration_is_wrong or any(label.text in (wanted, wanted + UPPER) for label in names.labels):
        return
    if names.labels:
        message = Text(f"the label should be {wanted}", f"标签应为 {wanted}")
        yield whole(names.labels[0], message, wanted, safe=False)
    elif names.title:
        message = Text(f'begin the page with ".. _{wanted}:"', f"页面开头缺少标签“.. _{wanted}:”")
        yield whole(names.title, message)


@rule("structure/title", language="zh", fixes=True, pages_only=True)
def title(context: Context) -> Iterator[Fault]:
    """The title of an API page is the name that it declares.

    API 页面的标题应是所声明的名称。

    Wrong::

        relu6
        -----

        .. py:function:: lib.relu(x)

        逐元素计算 ReLU。

    Right::

        relu
        ----

        .. py:function:: lib.relu(x)

        逐元素计算 ReLU。
    """
    if not context.style.title or not (names := _names(context)):
        return
    wanted = context.style.title_of(names.api.name)
    if names.declaration_is_wrong:
        message = Text(
            f"this declares {names.api.short}, but the title and the file say {names.file}",
            f"这里声明的是 {names.api.short}，而标题和文件名都是 {names.file}",
        )
        yield whole(names.api.signature.line, message)
    elif names.title and names.titled != wanted:
        message = Text(f"the title should be {wanted}", f"标题应为 {wanted}")
        yield whole(names.title, message, re.sub("_$", r"\\_", wanted), safe=False)


@rule("structure/file-name", "warning", language="zh", pages_only=True)
def file_name(context: Context) -> Iterator[Fault]:
    """The file of an API page is named after the API. These examples are saved as `relu_cn.rst`.

    API 页面的文件以这个 API 命名。以下示例的文件名是 `relu_cn.rst`。

    Wrong::

        tanh
        ----

        .. py:function:: lib.tanh(x)

        逐元素计算双曲正切。

    Right::

        relu
        ----

        .. py:function:: lib.relu(x)

        逐元素计算 ReLU。
    """
    if not (names := _names(context)):
        return
    is_name = re.fullmatch(r"[A-Za-z_][\w.]*", names.file, re.ASCII) and names.file != "index"
    stems = (stem.lower().replace(".", "_") for stem in (names.file, context.document.source.path.stem))
    fits = names.api.name.lower().replace(".", "_").endswith(tuple(stems))
    if names.title and is_name and not fits and not names.declaration_is_wrong:
        message = Text(
            f"the file is named {names.file}, but the page is about {names.api.short}; rename it",
            f"文件名是 {names.file}，页面介绍的却是 {names.api.short}，请重命名",
        )
        yield whole(names.title, message)


def _may_lend(context: Context, name: str, other: str) -> bool:
    """Is `name` an alias of `other`, or does it speak of `other`, which has no example of its own?"""
    lender, borrower = context.workspace.describe(name), context.workspace.describe(other)
    if not isinstance(lender, Description) or not isinstance(borrower, Description):
        return False
    is_named = other.rpartition(".")[2] in re.findall(r"\w+", lender.docstring)
    return lender.docstring == borrower.docstring or (is_named and not find_examples(borrower.docstring))


@rule("structure/copy-from-target", "warning", fixes=True, pages_only=True)
def copy_from_target(context: Context) -> Iterator[Fault]:
    """A page copies from the API, or the member, that it is describing at that point.

    copy-from 的对象应是此处正在介绍的 API 或成员。

    Wrong::

        .. py:function:: lib.relu(x)

        COPY-FROM: lib.tanh

    Right::

        .. py:function:: lib.relu(x)

        COPY-FROM: lib.relu
    """
    main = context.api
    if not main or "." not in main.name:
        return
    for copy in context.document.copies:
        here = [api for api in context.apis if api.signature.line.start < copy.target.start][-1:]
        if not here or copy.name in (here[0].name, main.name):
            continue
        is_other_member = here[0].owner and here[0].signature.parameters is not None
        if copy.name.startswith(f"{main.name}.") and not is_other_member:
            continue
        if _may_lend(context, copy.name, here[0].name):
            continue
        wanted = here[0].name
        message = Text(
            f"this copies from {copy.name} under {wanted}", f"此处介绍的是 {wanted}，复制的却是 {copy.name}"
        )
        yield whole(copy.target.cut(0, len(copy.name)), message, wanted, safe=False)
