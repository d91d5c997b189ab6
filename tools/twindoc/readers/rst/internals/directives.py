"""The directives that the parser understands. None opens a file or an address, or needs Sphinx."""

import pkgutil
from collections import defaultdict
from functools import cache
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import Directive, directives
from docutils.parsers.rst.directives import unchanged

from twindoc.document import Kind
from twindoc.readers.directives import BARE_BOXES, DIRECTIVES, NOTES

_ANY_OPTION: Any = defaultdict(lambda: unchanged, name=unchanged)  # if empty, docutils would read none


def _options(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), unchanged)


class Opaque(Directive):
    has_content = True

    def run(self) -> list[nodes.Node]:
        return []


class Code(Opaque):
    optional_arguments = 1
    option_spec: ClassVar = _options(
        "caption class dedent emphasize-lines force lineno-start linenos name number-lines"
    )


class _OptionalArgument(Opaque):
    optional_arguments = 1
    final_argument_whitespace = True


class Test(_OptionalArgument):
    option_spec: ClassVar = _options("hide no-trim-doctest-flags options pyversion skipif trim-doctest-flags")


class Math(_OptionalArgument):
    option_spec: ClassVar = _options("class label name no-wrap nowrap")


class CopyDirective(Opaque):
    has_content = False
    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = _options("members part step")


class Nested(Opaque):
    def run(self) -> list[nodes.Node]:
        holder = nodes.container()
        self.state.nested_parse(self.content, self.content_offset, holder)
        return list(holder.children)


class NestedWithArgument(Nested):
    required_arguments = 1
    final_argument_whitespace = True


class BareBox(Nested):
    option_spec: ClassVar = _ANY_OPTION


class Include(_OptionalArgument):
    option_spec: ClassVar = _ANY_OPTION


class Box(BareBox, _OptionalArgument):
    pass


class Declaration(NestedWithArgument):
    option_spec: ClassVar = _options(
        """abstract abstractmethod annotation async canonical classmethod final module no-contents-entry
        no-index no-index-entry no-typesetting nocontentsentry noindex noindexentry property
        single-line-parameter-list single-line-type-parameter-list staticmethod type value"""
    )

    def run(self) -> list[nodes.Node]:
        # Sphinx allows headings inside a declaration, with underlines of their own.
        holder, memo = nodes.container(), self.state.memo
        outer, memo.title_styles = memo.title_styles, []
        self.state.nested_parse(self.content, self.content_offset, holder, match_titles=True)
        memo.title_styles = outer
        return list(holder.children)


_BY_KIND: dict[Kind, type[Directive]] = {
    Kind.CODE: Code,
    Kind.TEST: Test,
    Kind.BOX: Box,
    Kind.DECLARATION: Declaration,
    Kind.COPY: CopyDirective,
    Kind.MATH: Math,
}
_VERSIONED = ("deprecated", "only", "versionadded", "versionchanged", "versionremoved")
_BY_NAME: dict[str, type[Directive]] = {
    "include": Include,
    "literalinclude": Include,
    "seealso": Nested,
    **dict.fromkeys(_VERSIONED, NestedWithArgument),
    **dict.fromkeys(BARE_BOXES.split(), BareBox),
}
# docutils' own serve for these. Sphinx replaces some in docutils' public registry, so that is not asked.
_DOCUTILS = """
    admonition compound container epigraph figure highlights image list-table pull-quote replace rubric
    sidebar table topic unicode
""".split()  # noqa: SIM905


@cache
def directive_class(name: str) -> Any:
    if name == "csv-table":
        from twindoc.readers.rst.internals.csv_table import CsvTable

        return CsvTable
    if name in _DOCUTILS or name in NOTES:  # imported on first use, for some bring in urllib
        module, kind = vars(directives)["_directive_registry"][name]
        return pkgutil.resolve_name(f"{directives.__name__}.{module}:{kind}")
    return _BY_NAME.get(name) or _BY_KIND.get(DIRECTIVES.get(name, Kind.FOREIGN), Opaque)
