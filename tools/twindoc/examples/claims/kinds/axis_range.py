"""That an axis may be at either end of a stated range, such as `[-R, R)`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from twindoc.examples.claims.claim import Claim, broken, refused, refused_alike, with_controls
from twindoc.examples.claims.maths.parser import Scope, Term, Unreadable, parse
from twindoc.examples.claims.maths.points import evaluate
from twindoc.examples.claims.probing.calls import Arguments, ExampleCall, Probe, Trial
from twindoc.examples.claims.reading.conditions import ALWAYS
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.examples.claims.verdicts import TRUE, Judgement
from twindoc.language.tex import tokenize
from twindoc.project.messages import Text

_AXIS = pattern(r"(?:\w+_)?(?:ax[ie]s|dims?)\d?")
_RANK = pattern(
    r"(?:rank|ndims?|dims?)\((\w+)\)|len\((\w+)\.shape\)|(\w+)\.(?:ndim|rank|dim)\b(?:\(\))?"
    r"|\b(?:rank|ndims?|dims?|[a-z])\b"
)
_END = r"(?:[^][(),]|\([^(),]*\)|\((?:[^(),]|\([^(),]*\))*\))+"
_BARE_END = r"-?[\w.()]+(?: ?[+-] ?1)?"
_FORMS = [
    pattern(
        rf"(?:在|从|\bbetween |\bfrom )(?P<open>)(?P<low>{_BARE_END})(?:到|至| and | to )"
        rf"(?P<high>{_BARE_END}(?<=1))(?P<close>)"  # only "R - 1" says for sure that the end is included
    ),
    pattern(rf"(?P<open>[\[(])(?P<low>{_END}),(?P<high>{_END})(?P<close>[])])"),
    pattern(
        r"(?P<low>-[\w.()+ -]+?) ?(?P<open><=?|≤|\\leq?) ?[a-z_]+"
        r" ?(?P<close><=?|≤|\\leq?) ?(?P<high>[\w.()]+(?: ?[+-] ?1)?)"
    ),
]
_LOW = pattern(r" ?[-\d]")  # unlike the start of a shape, such as [M, N]
_BLAMES_AXIS = pattern("range|bound|ax[ie]s|dim|rank|index|范围|轴")
_FAR = 50  # beyond the rank of any tensor


@dataclass(eq=False)
class AxisRange(Claim):
    """False only if the op refuses an end just as it refuses an axis far beyond it."""

    written: str
    source: str  # whose rank it is
    ends: list[tuple[Term, int]]  # each with the step from it into the range

    topic = "range"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        axes = [name for name in page.names if _AXIS.fullmatch(name)]
        for excerpt in page.excerpts:
            for sentence in excerpt.sentences:
                named = [name for name in axes if name in re.findall(r"\w+", sentence.text, re.ASCII)]
                name = named[0] if excerpt.role == "description" and len(named) == 1 else excerpt.name
                found = [each for form in _FORMS for each in form.finditer(sentence.text)]
                found = [each for each in found if _RANK.search(each["high"]) and _LOW.match(each["low"])]
                if name in axes and len(found) == 1 and (ends := _ends(found[0])):
                    source = "".join(next(iter(_RANK.findall(found[0]["high"]))))
                    offset = sentence.offsets[found[0].start()]
                    yield cls(page, offset, ALWAYS, name, found[0][0], source, ends)

    @property
    def name(self) -> str:
        return f"range({self.parameter})={self.written.replace(' ', '')}"

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        name = self.page.argument(self.source, call) or call.main_input
        if not name or self.parameter not in (*call.arguments, *call.defaults):
            return
        for (term, step), outward in zip(self.ends, (-_FAR, _FAR), strict=True):
            end = int(evaluate(term, {"R": len(call.tensors[name].shape)}) or 0) + step
            probe = Probe(call, [self._with_axis(call, end)])
            yield probe
            yield Probe(call, [self._with_axis(call, end + outward)], control_of=probe)

    def _with_axis(self, call: ExampleCall, axis: int) -> Arguments:
        is_list = isinstance(call.value(self.parameter), list | tuple)
        return call.arguments | {self.parameter: [axis] if is_list else axis}

    def judge(self, trials: list[Trial]) -> Judgement:
        pairs = with_controls(trials)
        for end, control in pairs:
            if refused_alike(end, control) and _BLAMES_AXIS.search(end.errors[0]):
                return refused(
                    self.parameter, Text(f"lie in {self.written}", f"的取值范围为 {self.written}"), end
                )
        ends = [end for end, _ in pairs]
        refusing = {end.call for end in ends if not end.ran}
        return TRUE if any(end.call not in refusing for end in ends) else broken(ends)


def _ends(found: re.Match[str]) -> list[tuple[Term, int]]:
    scope = Scope({"R": "R"}.get)
    try:
        low, high = (parse(tokenize(_RANK.sub("R", found[end])), scope) for end in ("low", "high"))
    except Unreadable:
        return []
    return [(low, int(found["open"] in ("(", "<"))), (high, -int(found["close"] in (")", "<")))]
