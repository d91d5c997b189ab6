"""The copy-from directive: part of a docstring, shown in a page."""

from collections.abc import Collection
from functools import partial
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.statemachine import StringList
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from twindoc.api.examples import pick_example
from twindoc.api.reference.english import page_rows, text_rows
from twindoc.api.reference.examples import steps
from twindoc.api.reference.members import members_of
from twindoc.api.reference.rows import Row
from twindoc.document.document import split_target
from twindoc.library.details import Details
from twindoc.project.messages import Text, TwindocError, did_you_mean
from twindoc.site.build.sphinx.internals import parse_into, python_scope
from twindoc.site.extension.listings import listing
from twindoc.site.extension.notes import consult, fail
from twindoc.site.extension.workspaces import page_language
from twindoc.text.spelling import nearest
from twindoc.workspace.reference import details_if_any, member_names, required_details
from twindoc.workspace.workspace import Workspace

DOCSTRING_OF = "docstring of "  # the source of copied text, as autodoc names it

_OPENINGS = "twindoc_first_sections"
_PARTS = ("example", "text", "all")
_NO_NAME = Text("there is no name to copy from", "缺少要复制的 API 名称")
_NO_EXAMPLE = Text("This example is not available.", "此示例暂缺。")
_NO_TEXT = Text("This description is not available.", "此说明暂缺。")


def _docstring(workspace: Workspace, name: str) -> str:
    if not name:
        raise TwindocError(_NO_NAME)
    return required_details(workspace, name).docstring


def copy_example(env: BuildEnvironment, target: str, place: str, step: str = "") -> nodes.Element:
    name, block = split_target(target)
    try:
        docstring = consult(env, _docstring, name)
        example = pick_example(name, docstring, block)
        if step:
            return listing(_step(steps(docstring, example).values(), step, target))
        code = listing(example.code)
        if not code.astext().strip():
            raise TwindocError(Text(f"the example of {target} is empty", f"{target} 的示例为空"))
    except TwindocError as error:
        return fail(env, "copy-from", error.text, place, _NO_EXAMPLE)
    return code


def _step(pieces: Collection[str], number: str, target: str) -> str:
    for index, code in enumerate(pieces, 1):
        if str(index) == number:
            return code
    raise TwindocError(
        Text(
            f"the example of {target} has no step {number} (it has {len(pieces)})",
            f"{target} 的示例没有第 {number} 步（共 {len(pieces)} 步）",
        )
    )


class CopyFrom(SphinxDirective):
    optional_arguments = 1  # checked here, for docutils would complain only when the page is read
    final_argument_whitespace = True
    option_spec: ClassVar[OptionSpec] = dict.fromkeys(("part", "step", "members"), directives.unchanged)

    def run(self) -> list[nodes.Node]:
        target = "".join(self.arguments)
        part = self.options.get("part", "example")
        if part == "example":
            example = copy_example(self.env, target, self.get_location(), self.options.get("step", ""))
            self.set_source_info(example)
            return [example]
        try:
            details = self._details(part, *split_target(target))
            return self._text(details) if part == "text" else self._all(details)
        except TwindocError as error:
            return [fail(self.env, "copy-from", error.text, self.get_location(), _NO_TEXT)]

    def _details(self, part: str, name: str, block: str) -> Details:
        if part not in _PARTS:
            wrong = Text(
                f":part: is example, text or all, not {part!r}",
                f":part: 应为 example、text 或 all，而不是 {part!r}",
            )
            raise TwindocError(wrong.then(did_you_mean(nearest(part, _PARTS))))
        if block:
            raise TwindocError(
                Text(
                    f":part: {part} takes no block, but {block} is named",
                    f":part: {part} 不能指定示例 {block}",
                )
            )
        if not name:
            raise TwindocError(_NO_NAME)
        if name in self._copying:
            raise TwindocError(
                Text(f"the docstring of {name} copies itself", f"{name} 的文档字符串复制了自身")
            )
        return consult(self.env, required_details, name)

    def _text(self, details: Details) -> list[nodes.Node]:
        name, rows = details.name, text_rows(details, page_language(self.config))
        if not rows:
            raise TwindocError(
                Text(f"the docstring of {name} has no text", f"{name} 的文档字符串中没有说明文字")
            )
        return self._parse(name, rows)

    def _all(self, details: Details) -> list[nodes.Node]:
        names = self.options.get("members", "").replace(",", " ").split()
        for name in names:
            consult(self.env, required_details, f"{details.name}.{name}")  # says why, if there is none
        if "members" not in self.options and details.kind in ("class", "module"):
            names = consult(self.env, member_names, details.name)
        members = members_of(details, names, partial(consult, self.env, details_if_any))
        with python_scope(self.env, details.name if members else None):
            return self._parse(details.name, page_rows(details, members, page_language(self.config)))

    @property
    def _copying(self) -> tuple[str, ...]:
        return self.env.temp_data.get("twindoc_copying") or ()

    def _parse(self, name: str, rows: list[Row]) -> list[nodes.Node]:
        page = self.get_source_info()[0]
        places = [(f"{page}:{DOCSTRING_OF}{row.owner or name}", row.line) for row in rows]
        outer = self._copying
        self.env.temp_data["twindoc_copying"] = (*outer, name)
        content = StringList([row.text for row in rows], items=places)
        try:
            parsed = parse_into(self.state.document, content)  # MyST's own state would read it as Markdown
        finally:
            self.env.temp_data["twindoc_copying"] = outer
        if first := next((node for node in parsed if isinstance(node, nodes.section)), None):
            self.env.temp_data[_OPENINGS] = [*(self.env.temp_data.get(_OPENINGS) or ()), first]
        return parsed


class TextBeforeSections(SphinxTransform):
    """What a page adds after a copy, such as a figure, goes with the description and not under Examples."""

    default_priority = 300  # labels have found what they name

    def apply(self, **_: Any) -> None:
        for first in self.env.temp_data.get(_OPENINGS) or ():
            start = first.parent.index(first)
            following = first.parent.children[start:]
            first.parent[start:] = sorted(following, key=lambda node: isinstance(node, nodes.section))
