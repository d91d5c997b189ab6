"""That an axis may be at either end of a stated range, such as `[-R, R)`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from twindoc.examples.claims.claim import Claim, broken, refused, refused_alike
from twindoc.examples.claims.maths.parser import whole_value
from twindoc.examples.claims.probing.calls import Arguments, ExampleCall, Probe, Trial
from twindoc.examples.claims.reading.conditions import ALWAYS
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.examples.claims.verdicts import TRUE, Judgement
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

    stated: re.Match[str]  # of one of the forms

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
                if name in axes and len(found) == 1 and None not in _ends(found[0], rank=1):
                    yield cls(page, sentence.offsets[found[0].start()], ALWAYS, name, found[0])

    @property
    def name(self) -> str:
        return f"range({self.parameter})={self.stated[0].replace(' ', '')}"

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        whose_rank = "".join(_RANK.findall(self.stated["high"])[0])
        name = self.page.argument(whose_rank, call) or call.main_input
        if not name or self.parameter not in (*call.arguments, *call.defaults):
            return
        low, high = (end or 0 for end in _ends(self.stated, len(call.tensors[name].shape)))
        first = low + 1 if self.stated["open"] in ("(", "<") else low
        last = high - 1 if self.stated["close"] in (")", "<") else high
        for end, far in ((first, first - _FAR), (last, last + _FAR)):
            yield Probe(call, [self._with_axis(call, end)], control=Probe(call, [self._with_axis(call, far)]))

    def _with_axis(self, call: ExampleCall, axis: int) -> Arguments:
        is_list = isinstance(call.value(self.parameter), list | tuple)
        return call.arguments | {self.parameter: [axis] if is_list else axis}

    def judge(self, trials: list[Trial]) -> Judgement:
        said = Text(f"lie in {self.stated[0]}", f"的取值范围为 {self.stated[0]}")
        for trial in trials:
            if refused_alike(trial) and _BLAMES_AXIS.search(trial.errors[0]):
                return refused(self.parameter, said, trial)
        refusing = {trial.call for trial in trials if not trial.ran}
        return TRUE if any(trial.call not in refusing for trial in trials) else broken(trials)


def _ends(stated: re.Match[str], rank: int) -> list[int | None]:
    return [whole_value(_RANK.sub("R", stated[end]), {"R": rank}) for end in ("low", "high")]
