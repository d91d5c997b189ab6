"""What one page, or one docstring, says of an API, sorted by what it speaks of."""

import ast
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal

from twindoc.api.entries import Entry
from twindoc.api.record import Api
from twindoc.document import Block, Kind
from twindoc.examples.claims.probing.calls import ExampleCall
from twindoc.examples.claims.reading.choices import claimed_dtypes, listed_values
from twindoc.examples.claims.reading.conditions import ALWAYS, HEDGE, Assertion, assertions
from twindoc.examples.claims.reading.plain import clause_before, pattern, plain, sentences, without
from twindoc.language.cues import DENIAL
from twindoc.text.lines import Line

Role = Literal["description", "parameter", "input", "result"]

_PARTS = {
    "result": pattern(r"(?:返回值?|输出|returns?|outputs?):?"),
    "input": pattern(r"(?:输入|调用参数|inputs?):?"),
    "shape": pattern(r"(?:形状|shapes?):?"),
}
_HEAD = pattern(
    r"(?!an? \([^()]*\) (?:tensor|array|matrix))"
    r"(?P<name>[a-z_]\w*|输入|输出) ?(?:(?P<type>\([^()]*\))[ :-]*|[:-]+[ :-]*)"
)
_TYPE = pattern(r"\w*tensor|variable|ndarray|tuple|list|dict|bool|int|float|shape")
OUTPUT = pattern(r"out(?:put)?s?(?:\d|_\w+)?|results?|输出")
INPUT = pattern(r"x|inputs?|输入")
SPEAKS_OF_RESULT = pattern(r"返回|输出|结果|\b(?:returns?|returned|outputs?|results?|resulting)\b")
FLATTENS = "展[平开]|平铺|flatten"
_ILLUSTRATES = pattern(r"例如|比如|示例|举例|图[中示片]|[下如]图|步骤|\b(?:example|instance|figure|e\.g)\b")
_DENIED = pattern(rf"(?:{DENIAL})(?:.{{0,6}}$|(?<=[a-z]))")  # in Chinese, it must be near
_ADVISES = pattern(r"如需|若要|要想|想要|为了|请|参[见考]|\b(?:to (?:get|keep|obtain)|see|use|want|need)\b")
# A part of the result, or another thing than the result, stands before the topic.
_ANOTHER = pattern(
    r"(?:第.{1,4}[维轴个]|最后|[前后].{1,3}[维轴个]|其[他它]|每[一个]|该[维轴]|[轴维]上?的|索引|下标|梯度|权重|批次?|通道)[^,]{0,6}$"
    r"|^(?:其中)?输入(?:tensor|张量|数据| ?[a-z]\b)*的?$"
    r"|\b(?:first|last|other|remaining|leading|trailing|batch|spatial|indices|index|gradient)\b(?! as $)"
    r"|\b(?:from|into) $|\beach\b|由[^,]{0,6}$"
)
_OWNER = pattern(r"(?:其中|参数|输入)*([a-z_]\w*)(?:的| has | must | is )")
OTHER_TIMES = pattern(
    r"以前|此前|原先|曾经|过去|旧版|早期|之前的?版本|未来|将来|今后|后续版本|[\d本] ?之前"
    r"|\d(?:\.x)? ?版(?!本?(?:起|开始|及?[之以]?后))"
    r"|\b(?:formerly|previously|originally|historically)\b"
    r"|(?<!is )(?<!are )(?<!be )\bused to (?:be|have|return|take)\b"
    r"|\b(?:earlier|older|old|previous|future|later) (?:versions?|releases?)\b|\bin the (?:past|future)\b"
    r"|\b(?:before|prior to|until|up to|in) (?:\w+ )?(?:version |release |v)\d"
    r"|\b(?:before|prior to|until) (?:\w+ )?\d+\.\d"
)
_NOT_PRESENT = pattern(r"\b(?:had|was|were|would)\b")
# That the result is no view is a claim of its own.
_CONTRAST = pattern(r"而(?:不是|非)(?!视图)|\b(?:rather than|instead of|as opposed to|in contrast to)\b")
_COMMA = pattern(",")


@dataclass(eq=False)
class Excerpt:
    """What a page says of one parameter, input or result, or a paragraph of its description."""

    role: Role  # an input is what a layer is called with
    name: str  # empty where the page gives none
    written: Line
    type: str = ""
    assertions: list[Assertion] = field(default_factory=list)

    @cached_property
    def sentences(self) -> list[Line]:
        return list(_present_sentences(self.written))

    @cached_property
    def text(self) -> str:
        return "。".join(each.text for each in self.sentences)


class Page:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.parameters = [_parameter(entry) for entry in api.parameters]
        self.names = list(dict.fromkeys([*api.signature.names, *(each.name for each in self.parameters)]))
        self.with_formulas = [block for part, block in _parts(api) if part in ("description", "result")]
        self.excerpts = list(self.parameters)
        for part, block in _parts(api):
            if part == "description":
                self.excerpts += [Excerpt("description", "", plain([run])) for run in block.runs()]
            else:
                self._add(part, block)
        self.inputs = [each for each in self.excerpts if each.role in ("parameter", "input")]
        self.named_results = [each for each in self.excerpts if each.role == "result" and each.name]
        # By parameter, each value that it is said to take, with its place.
        self.choices: dict[str, dict[Any, int]] = {name: {} for name in self.names}
        for each in self.parameters:
            self.choices[each.name] = listed_values(each.sentences, each.type, {*self.names} - {each.name})
        for each in self.excerpts:
            each.assertions = assertions(each.sentences, self.choices)

    def _add(self, part: str, block: Block) -> None:
        for item in block.children if block.kind is Kind.BULLET_LIST else [block]:
            text = plain(item.runs())
            head = _HEAD.match(text.text)
            name = head["name"] if head and not _TYPE.fullmatch(head["name"]) else ""
            is_result = part == "result" or (part == "shape" and bool(OUTPUT.fullmatch(name)))
            last = self.excerpts[-1] if self.excerpts else None
            if head and name:
                self.excerpts.append(Excerpt("result" if is_result else "input", name, text.cut(head.end())))
            elif last and last.role == "result" and (part == "shape" or not last.name):
                last.written = Line.join([last.written, text], "")
            elif part == "result":
                self.excerpts.append(Excerpt("result", "", text))
            elif part == "input" and item is block and not (last and last.role == "input"):
                self.excerpts.append(Excerpt("input", "", text))  # the next may be of weights, or a mask

    @cached_property
    def defaults(self) -> dict[str, Any]:
        """For compiled code, whose signature only the page knows."""
        found = {}
        for name, default in self.api.signature.parameters or ():
            with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
                found[name] = ast.literal_eval(default or "")
        return {name: value for name, value in found.items() if isinstance(value, int | float | str | None)}

    @cached_property
    def described(self) -> list[str]:
        """What the description says under no condition."""
        paragraphs = [each for each in self.excerpts if each.role == "description"]
        said = (each for paragraph in paragraphs for each in _general(paragraph))
        return [line.text for line, condition in said if condition == ALWAYS]

    def on_results(self, naming: re.Pattern[str] = SPEAKS_OF_RESULT) -> Iterator[tuple[Excerpt, Assertion]]:
        """The assertions under the result's heading, and those of the description that name the result."""
        for excerpt in self.excerpts:
            for each in _general(excerpt):
                names_result = excerpt.role == "description" and naming.search(each.text.text)
                if excerpt.role == "result" or names_result:
                    yield excerpt, each

    def is_of_result(self, text: str, position: int) -> bool:
        """Do the words that lead up to this place leave the whole result as the subject?"""
        before = clause_before(text, position)
        owner = _OWNER.match(before)
        if owner and owner[1] in self.names and not OUTPUT.fullmatch(owner[1]):
            return False
        return not (_ANOTHER.search(before) or _DENIED.search(before) or _ADVISES.search(before))

    def may_be_input(self, name: str) -> bool:
        documented = [each.name for each in self.inputs]
        return not name or name in (*self.names, *documented) or bool(INPUT.fullmatch(name))

    def argument(self, name: str, call: ExampleCall) -> str:
        """The tensor that the page means by a name; empty if the call has none. Layers go by position too."""
        if name in call.tensors:
            return name
        if name in self.names or name in call.arguments:
            return ""
        documented = [each.name for each in self.inputs if each.role == "input"]
        if name in documented and call.fed and len(call.fed) == len(documented):
            fed = call.fed[documented.index(name)]
            return fed if fed in call.tensors else ""
        return call.main_input if not name or INPUT.fullmatch(name) else ""

    def about(self, argument: str, call: ExampleCall) -> list[Excerpt]:
        return [each for each in self.inputs if self.argument(each.name, call) == argument]

    def dtypes_of(self, argument: str, call: ExampleCall) -> list[str]:
        """Those that it is said to take. Empty if the page does not say."""
        return [dtype for each in self.about(argument, call) for dtype in claimed_dtypes(each.sentences)]


def _present_sentences(text: Line) -> Iterator[Line]:
    """Without what is not said of today's op: its history, and what it is contrasted with.

    A condition always stays, for it may narrow what is claimed beside it.
    """
    for sentence in sentences(text):
        words = sentence.text
        if OTHER_TIMES.search(words) or (_NOT_PRESENT.search(words) and not HEDGE.search(words)):
            continue
        if contrast := _CONTRAST.search(words):
            stop = (HEDGE if contrast.start() else _COMMA).search(words, contrast.end())
            sentence = without(sentence, [(contrast.start(), stop.start() if stop else len(words))])
        yield sentence.strip()


def _general(excerpt: Excerpt) -> Iterator[Assertion]:
    """Up to the first example, after which all is about that one input."""
    return takewhile(lambda each: not _ILLUSTRATES.search(each.text.text), excerpt.assertions)


def _parameter(entry: Entry) -> Excerpt:
    text = plain(entry.block.runs())
    start = min(bisect_left(text.offsets, entry.text.start), len(text.text))  # after its name and type
    return Excerpt("parameter", entry.name, text.cut(start), entry.type)


def _parts(api: Api) -> Iterator[tuple[str, Block]]:
    """Each block, with the part of the page that it is in. A docstring has fields and terms for headings."""
    part, term = "description", None
    for block in api.description:
        if term and term.parent not in list(block.ancestors()):
            part, term = "description", None
        if block.kind is Kind.FIELD_LIST:
            for each in block.children:
                heading, *body = each.children or [each]
                if heading.run and _part(heading.run) == "result":
                    yield from (("result", inner) for outer in body for inner in outer.children)
        elif block.kind is Kind.TERM and block.run and _part(block.run):
            part, term = _part(block.run), block
        else:
            yield part, block
    for section in api.sections:
        if part := _part(section.word) or {"returns": "result", "shape": "shape"}.get(section.role, ""):
            yield from ((part, block) for block in section.blocks)


def _part(heading: Line) -> str:
    return next((part for part, words in _PARTS.items() if words.fullmatch(heading.text)), "")
