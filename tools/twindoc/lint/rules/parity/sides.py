"""The two languages of an API or of a guide, each as a whole, for what only one of them has."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from twindoc.api.english import English
from twindoc.document import Block, Document, Kind
from twindoc.lint.engine.context import Context
from twindoc.text.lines import Line

_ASIDES = (Kind.IMAGE, Kind.MATH, Kind.NOTE)


@dataclass
class Half:
    top: Line  # where something that is lacking is reported
    blocks: list[Block]
    described: set[Block]  # those before any section
    partners: Mapping[Block, list[Block]]  # in the other language, by the page's passages

    def all(self, *kinds: Kind) -> list[Block]:
        return [block for block in self.within if block.kind in kinds]

    def alone(self, *kinds: Kind) -> list[Block]:
        return [block for block in self.all(*kinds) if not any(map(self.partners.get, block.walk()))]

    @cached_property
    def within(self) -> list[Block]:
        return [inner for block in self.blocks for inner in block.walk()]

    @cached_property
    def lines(self) -> list[Line]:
        return [line for block in self.within for line in (block.run, *block.lines) if line]


def sides(context: Context) -> Iterator[tuple[Half, Half, English]]:
    """The Chinese, then the English. A page that only points to another has nothing to compare."""
    for api, english in context.english:
        if not api.only_points:
            blocks = english.api.blocks + (english.around.api.blocks if english.around else [])
            headings = [section.block for section in api.sections if section.role == "other"]
            # A docstring is read without its examples, and so without the figures and notes between them.
            examples = api.section("examples") if english.description else None
            asides = [each for each in examples.blocks if each.kind in _ASIDES] if examples else []
            own = [each for each in api.blocks if each not in asides] + headings
            ours = Half(api.signature.line, own, {*api.description}, context.partners)
            yield ours, Half(_top(english.page), blocks, {*blocks}, context.partners), english
    if context.twin and not context.apis:
        pages = context.document, context.twin
        ours, theirs = (Half(_top(page), [page.root], {page.root}, context.partners) for page in pages)
        yield ours, theirs, English.of_page(context.twin)


def _top(page: Document) -> Line:
    is_text = (
        run for run in page.runs if run.block.parent and run.block.parent.kind in (Kind.ROOT, Kind.SECTION)
    )
    return next(is_text, page.lines[0])


def formulas(blocks: Iterable[Block]) -> list[Line]:
    texts = ([line for line in (*block.argument, *block.body) if line.text] for block in blocks)
    return [Line.join(lines).strip() for lines in texts if lines]
