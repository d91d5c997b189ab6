"""Reads shapes in named axes, such as `[N, C, *]`, and ranks."""

import re
from collections.abc import Iterator, Sequence

from twindoc.examples.claims.reading.plain import clause_before, pattern
from twindoc.language.numerals import NUMERAL, whole_number
from twindoc.language.sentences import spans_between

Lengths = dict[str, "int | tuple[int, ...]"]  # by the name of an axis, or of a run of axes

_BRACKETED = r"\[(?:[^][]|\[[^][]*\])*\]|\((?:[^()]|\([^()]*\))*\)"
_TIMES = r" ?(?:\\times|×) ?"
_PRODUCT = rf"\w{{1,2}}(?:{_TIMES}\w{{1,2}})+\b"  # as in "an M × N matrix"
_NOUN = r"(?:\w*tensor|张量|矩阵|数组|matrix|array)"
_VECTOR = pattern(
    rf"(?:^|tensor,|输入,|[为是]|一个)长度为(?P<zh>[a-z])的(?:向量|(?:1-?D ?|[一1]维){_NOUN})"
    rf"|(?:vector|1-?D {_NOUN}) of length (?P<en>[a-z])(?=$|,)"
)
_SHAPE = pattern(
    r"(?P<cue>^(?:\w*tensor[,:] ?|则?[为是])?(?=[\[('])"
    rf"|(?:^|\ban? )(?=(?:{_BRACKETED}|{_PRODUCT})的? ?{_NOUN})"
    r"|(?:形状|维度|尺寸|(?<![核口批块])大小|形如?|(?<![\w.])(?:shaped?|size))(?:大小)?(?:应该?|必须|则|均|都|将|变)?"
    r"(?:[为是]| is| of| (?:will|should|must) be| ?=)?:? ?"
    r"|(?P<joint>,?或者?是?|,? or |(?<=[])])(?:, ?|、))(?:形状为|维度为)?)"
    rf"'?(?:(?P<shape>{_BRACKETED})|(?P<product>{_PRODUCT}))(?! ?[+*])"
)
_ELLIPSIS = re.compile(r"\*\w*|\.{2,}|…+|\\[lc]?dots")

_NUMBER = rf"(?:(?<![\w.+*-])\d|{NUMERAL})"
_UNIT = r"(?:[ -]?D\b|维(?!度)|-dimensional| dimensions| dims| axes)"
_THING = (
    r"(?:的?(?:输入|稠密|稀疏|整数)?的?| (?:\w+ )?)(?:\w*tensor|张量|矩阵|数组|向量|输入$|array|matrix|input)"
)
_RANK = pattern(
    r"(?:(?:维数|秩|维度(?:个数|数量?)?|\brank|\bndim)(?:必须|应该?|只能)?(?:[为是]|等于| is | must be |[ -])"
    r"(?P<said>\d)\b(?![*x×])"
    rf"|(?P<number>{_NUMBER})(?:{_UNIT}|(?=(?:[、或到至]| or | to |, ?){_NUMBER}(?:{_UNIT}|[、或,]| or ))))"
)
_NAMES_A_THING = pattern(rf"{_THING}|的?(?:$|[,)])| ?with\b| ?of\b")
_NOT_A_RANK = pattern(
    r"(?:第|最后|[前后每这同某任另]|其中|增加|减少|插入|展开为|平铺为|视为|\b(?:first|last|each|as|into) )$"
    r"|(?:一[组批]|看作|每一?[行列][^,]*|比[^,]*[少多]|\b(?:batch|set|stack) of )$"
)
AT_LEAST = pattern(r"至少|不[少小低]于|大于等于|>=|≥|及?以上|或更[高多]|at least|or (?:more|higher|greater)")
_OTHER_BOUND = pattern(r"[大小多少高低]于|超过|最多|至多|[<>≤]|at most|than|up to|不|\bnot\b")
_SPAN = pattern(r"到|至(?![少多])|~| to ")


class Axes(tuple[str, ...]):
    """Their names. At most one starts with a star, and stands for any number of axes."""

    def __str__(self) -> str:
        return f"[{', '.join(name[1:] or name if name[0] == '*' else name for name in self)}]"

    def has_rank(self, rank: int) -> bool:
        return self.laid_over([1] * rank) is not None

    def laid_over(self, shape: Sequence[int]) -> list[tuple[str, int | tuple[int, ...]]] | None:
        """Each name with what it stands for; None if the rank does not fit."""
        star = next((index for index, name in enumerate(self) if name[0] == "*"), None)
        spare = len(shape) - len(self)
        if star is None:
            return None if spare else list(zip(self, shape, strict=True))
        if spare < -1:
            return None
        end = star + spare + 1
        lengths: list[int | tuple[int, ...]] = [*shape[:star], tuple(shape[star:end]), *shape[end:]]
        return list(zip(self, lengths, strict=True))


def shapes(text: str) -> Iterator[tuple[Axes, int]]:
    """Each with the place of its cue."""
    for found in _VECTOR.finditer(text):
        yield Axes((found["zh"] or found["en"],)), found.start()
    has_found = False
    for found in _SHAPE.finditer(text):
        if found["joint"] and not has_found:
            continue
        shape = found["shape"] or f"[{re.sub(_TIMES, ',', found['product'])}]"
        inner = re.sub(r"\\text|\\mathrm", "", shape[1:-1])
        names = _collapsed([inner[start:end].strip() for start, end in spans_between(",", inner)])
        is_aside = shape[0] == "(" and len(names) == 1 and not re.fullmatch(r"\W*\w{1,2}\W*|\*", names[0])
        if sum(name[0] == "*" for name in names) < 2 and not (is_aside and "," not in shape):
            has_found = True
            yield Axes(names), found.start()


def shapes_of(text: str, owner: str) -> Iterator[tuple[Axes, int]]:
    """In a sentence that may speak of several tensors, those that stand right beside the owner's name."""
    before = pattern(rf"(?:^|[,则其]|\b(?:the|an?|its) )(?:{owner}) ?{_NOUN}? ?(?:的|of |with |has )?$")
    after = pattern(rf"[^][(),]*(?:{_BRACKETED})的(?:{owner})")
    for axes, place in shapes(text):
        if before.search(text[:place]) or after.match(text, place):
            yield axes, place


def _collapsed(written: list[str]) -> list[str]:
    """`d_1, d_2, ..., d_k` is one run of axes."""
    names = [re.sub(r"_\{(\w+)\}", r"_\1", name).replace("\\ast", "*") for name in written if name]
    dots = next((index for index, name in enumerate(names) if _ELLIPSIS.fullmatch(name)), None)
    if dots is None or names[dots][0] == "*":
        return names
    first, last = dots, dots + 1
    while first and re.search(r"[A-Za-z]_?\d", names[first - 1]):
        first -= 1
    while first < dots and last < len(names) and names[last][0] == names[first][0]:
        last += 1
    return [*names[:first], "*" + ", ".join(names[first:last]), *names[last:]]


def ranks(text: str) -> dict[int, int]:
    """The ranks that a statement allows, each with its place. Of "at least 2-D", two and three."""
    found = [each for each in _RANK.finditer(text) if not _NOT_A_RANK.search(text[: each.start()])]
    if not found or not (found[-1]["said"] or _NAMES_A_THING.match(text, found[-1].end())):
        return {}
    places = {whole_number(each["said"] or each["number"]): each.start() for each in found}
    clauses = clause_before(text, found[0].start()) + text[found[0].start() :].split(",")[0]
    if AT_LEAST.search(clauses):
        return places | {max(places) + 1: found[0].start()}
    if _OTHER_BOUND.search(clauses):
        return {}
    if len(found) == 2 and _SPAN.fullmatch(text[found[0].end() : found[1].start()]):
        return dict.fromkeys(range(min(places), max(places) + 1), found[0].start())
    return places
