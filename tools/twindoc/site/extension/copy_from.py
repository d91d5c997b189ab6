"""The copy-from directive: part of a docstring, shown in a page."""

from __future__ import annotations

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains.python import PyFunction
from sphinx.environment import BuildEnvironment
from sphinx.util.docfields import DocFieldTransformer
from sphinx.util.docutils import SphinxDirective, switch_source_input
from sphinx.util.parsing import nested_parse_to_nodes
from sphinx.util.typing import OptionSpec

from twindoc.api.examples import pick_example
from twindoc.api.render import docstring_text
from twindoc.document.document import split_target
from twindoc.project.messages import Text, TwindocError, did_you_mean
from twindoc.site.extension.listings import listing
from twindoc.site.extension.notes import Fault, consult, fail
from twindoc.text.spelling import nearest
from twindoc.workspace.workspace import Workspace

DOCSTRING_OF = "docstring of "  # the source of copied text, as autodoc names it

_PARTS = ("example", "text")
_NO_EXAMPLE = Text("This example is not available.", "此示例暂缺。")
_NO_TEXT = Text("This description is not available.", "此说明暂缺。")


def _docstring(workspace: Workspace, name: str) -> str:
    if not name:
        raise TwindocError(Text("there is no name to copy from", "缺少要复制的 API 名称"))
    return workspace.library.describe(name).docstring


def copy_example(env: BuildEnvironment, target: str, place: str) -> nodes.Element:
    name, block = split_target(target)
    try:
        code = listing(pick_example(name, consult(env, _docstring, name), block).code)
        if not code.astext().strip():
            raise TwindocError(Text(f"the example of {target} is empty", f"{target} 的示例为空"))
    except TwindocError as error:
        return fail(env, Fault(place, "copy-from", error.text), _NO_EXAMPLE)
    return code


class CopyFrom(SphinxDirective):
    optional_arguments = 1  # required, but docutils' complaint would not outlast one build
    final_argument_whitespace = True
    option_spec: ClassVar[OptionSpec] = {"part": directives.unchanged}

    def run(self) -> list[nodes.Node]:
        target = "".join(self.arguments)
        part = self.options.get("part", "example")
        if part == "example":
            example = copy_example(self.env, target, self.get_location())
            self.set_source_info(example)
            return [example]
        try:
            if part not in _PARTS:
                wrong = Text(
                    f":part: is example or text, not {part!r}",
                    f":part: 应为 example 或 text，而不是 {part!r}",
                )
                raise TwindocError(wrong.then(did_you_mean(nearest(part, _PARTS))))
            return self._text(*split_target(target))
        except TwindocError as error:
            return [fail(self.env, Fault(self.get_location(), "copy-from", error.text), _NO_TEXT)]

    def _text(self, name: str, block: str) -> list[nodes.Node]:
        if block:
            raise TwindocError(
                Text(f":part: text takes no block, but {block} is named", f":part: text 不能指定示例 {block}")
            )
        lines = docstring_text(name, consult(self.env, _docstring, name))
        if not any(line for _, line in lines):
            raise TwindocError(
                Text(f"the docstring of {name} has no text", f"{name} 的文档字符串中没有说明文字")
            )
        copying = self.env.current_document.get("twindoc_copying") or ()
        if name in copying:
            raise TwindocError(
                Text(f"the docstring of {name} copies itself", f"{name} 的文档字符串复制了自身")
            )

        source = f"{self.get_source_info()[0]}:{DOCSTRING_OF}{name}"
        content = StringList([line for _, line in lines], items=[(source, index) for index, _ in lines])
        self.env.current_document["twindoc_copying"] = (*copying, name)
        with switch_source_input(self.state, content):
            text = addnodes.desc_content("", *nested_parse_to_nodes(self.state, content))
        self.env.current_document["twindoc_copying"] = copying
        self._group_fields(text)
        return list(text.children)

    def _group_fields(self, text: addnodes.desc_content) -> None:
        """Sphinx does this for `:param x:` inside a declaration; copied text may stand anywhere."""
        function = PyFunction(
            "py:function", [], {}, self.content, self.lineno, 0, "", self.state, self.state_machine
        )
        function.domain = "py"
        DocFieldTransformer(function).transform_all(text)
        for reference in text.findall(addnodes.pending_xref):
            if "refwarn" not in reference:  # made from a type, not written as a role
                reference.attributes.pop("refspecific", None)  # or a type is sought in every module
        for separator in [each for each in text.findall(nodes.Text) if each == " -- "]:
            separator.parent.replace(separator, nodes.Text(" – "))  # a dash only with smartquotes


def register(app: Sphinx) -> None:
    app.add_directive("copy-from", CopyFrom)
