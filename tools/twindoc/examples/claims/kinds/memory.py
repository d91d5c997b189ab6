"""That the result shares memory with an input, or does not."""

from collections.abc import Iterator
from dataclasses import dataclass

from twindoc.examples.claims.claim import Claim, ResultClaim
from twindoc.examples.claims.inputs import Inputs, recast
from twindoc.examples.claims.probing.calls import ExampleCall, Probe, Trial
from twindoc.examples.claims.reading.page import SPEAKS_OF_RESULT, Page
from twindoc.examples.claims.reading.plain import clause_before, pattern
from twindoc.language.cues import DENIAL
from twindoc.library.worker.adapters import ADAPTERS
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_MEMORY = r"(?:同一[块份段片]|相同的?)?(?:底层的?)?(?:内存|存储|显存|数据)"
_SHARES = pattern(
    rf"(?:[与和同跟](?:原始?|输入的?)*(?:tensor ?|张量)?(?P<zh>[a-z_]\w*)?"
    rf"(?:之间)?(?:不会?|不再)?)?(?:共[享用]{_MEMORY}|指向同一.?内存|(?:内存|存储)共享)"
    r"|\bshar(?:es?|ing) (?:(?:no|the|its|any|same|underlying) )*(?:memory|storage|data)\b"
    r"(?: with (?:the )?(?P<en>[a-z_]\w*))?"
    r"|(?:是|返回)[^,不]{0,12}视图|\b(?:is|returns?) (?:always |not |never )?a view\b|^a view\b|\baliases\b"
)
_COPIES = pattern(
    r"(?:是|返回)[^,不]{0,12}(?:副本|拷贝(?<!浅拷贝)(?=$|,))|而(?:不是|非)视图"
    r"|独立的?(?:内存|存储)|(?:内存|存储)(?:相互|彼此)?独立"
    r"|\bits own (?:memory|storage)\b"
    r"|\b(?:is|returns?) (?:always |not |never )?a (?:deep )?copy\b|^a copy\b"
)
_IMPLIES_RESULT = pattern(rf"{SPEAKS_OF_RESULT.pattern}|^不?[与和]|^(?:it )?shares\b")
_EITHER = pattern(r"(?:视图|副本|拷贝)或|\b(?:view|copy) (?:of \w+ )?or\b")
_DENIED = pattern(DENIAL)
_DENIAL_REACH = 12  # characters
_GENERAL = pattern(r"tensor|this|it|original|self")


@dataclass(eq=False)
class SharedMemory(ResultClaim):
    is_shared: bool

    topic = "memory"
    words = r"视图|副本|拷贝|复制|共享|\b(?:view|cop(?:y|ie)|shar)"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for excerpt, (line, condition) in page.on_results(_IMPLIES_RESULT):
            found = _SHARES.search(line.text) or _COPIES.search(line.text)
            if not found or _EITHER.search(line.text):
                continue
            source = found.groupdict().get("zh") or found.groupdict().get("en") or ""
            source = "" if _GENERAL.fullmatch(source) else source
            lead = clause_before(line.text, found.start())[-_DENIAL_REACH:]
            is_denied = bool(_DENIED.search(lead + found[0]))
            is_shared = not is_denied if found.re is _SHARES else is_denied and found[0][0] != "而"
            if page.may_be_input(source):
                yield cls(page, line.offsets[found.start()], condition, source, excerpt, is_shared)

    @property
    def name(self) -> str:
        return f"{'shares' if self.is_shared else 'copies'}({self.label})"

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        if name := self.argument(call):
            yield from Inputs(self.page, call).resized()
            yield from recast(call, name, self.page.dtypes_of(name, call))

    def holds(self, trial: Trial, result: Tensor) -> bool | None:
        answers = [trial.shared[name] for name in self.sources(trial.call) if name in trial.shared]
        return any(answers) == self.is_shared if answers else None

    def _argument(self, trial: Trial) -> str:
        return next(filter(trial.shared.get, self.sources(trial.call)), self.argument(trial.call))

    def printed(self, trial: Trial, code: str) -> str:
        name = self._argument(trial)
        return ADAPTERS[trial.tensors[name].library].sharing_code.format(code, name)

    def complaint(self, trial: Trial, result: Tensor) -> Text:
        name = self._argument(trial)
        if self.is_shared:
            return Text(
                f"the result is said to share memory with {name}, but it is a copy",
                f"文档称结果与 {name} 共享内存，实际是一份副本",
            )
        return Text(
            f"the result is said to be a copy, but it shares memory with {name}",
            f"文档称结果是一份副本，实际与 {name} 共享内存",
        )
