"""Gathers the claims of pages and docstrings, and tries each on the examples' calls."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from twindoc import readers
from twindoc.api.record import Api, docstring_api, read_apis
from twindoc.api.signature import Signature
from twindoc.document import Document, Owner
from twindoc.examples.claims.claim import Claim
from twindoc.examples.claims.kinds import KINDS
from twindoc.examples.claims.probing.runner import ProbeRunner, Subject
from twindoc.examples.claims.reading.conditions import UNREADABLE
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.verdicts import Cause, ClaimResult, Judgement, unverified
from twindoc.examples.collect.docstrings import described_examples, docstring_lines, file_examples, module_of
from twindoc.examples.collect.pages import written_examples
from twindoc.examples.collect.targets import Collector
from twindoc.examples.model import Example, Failure, Result
from twindoc.examples.options import Options
from twindoc.examples.run.pool import Pool
from twindoc.examples.run.schedule import under_settings
from twindoc.examples.run.verdicts import skipped_whole
from twindoc.library import Description, NotFound
from twindoc.project.files import shown
from twindoc.readers.python.container import read_docstring
from twindoc.text.lines import Line
from twindoc.text.source import Source

Place = tuple[str, str, int]  # a claim's name, its file and its line
_CALLED = ("function", "class", "method")


class Claims:
    """Gathers claims while the library is open; `results` then tries them."""

    def __init__(self, collector: Collector, options: Options) -> None:
        self._workspace, self._library, self._options = collector.workspace, collector.library, options
        self._claims: dict[str, dict[Place, Claim]] = defaultdict(dict)  # by API
        self._subjects: dict[str, dict[object, Subject]] = defaultdict(dict)
        self._docstrings: set[tuple[str, str, str]] = set()
        for page in collector.pages:  # first: a docstring goes by the name and signature that a page gives it
            with collector.reading(page.source.path):
                self._add_page(page)
        for api in collector.apis:
            with collector.reading(api.file or api.name):
                self._add_docstring(api)
        for source in collector.code:
            with collector.reading(source.path):
                self._add_code(source)

    def _add_page(self, page: Document) -> None:
        copied = {copy.name for copy in page.copies if copy.part == "text"}
        apis = read_apis(page)
        written = written_examples(page, shown(page.source.path), self._workspace) if apis else []
        for api in apis:
            try:
                description = self._library.describe(api.name)
            except NotFound:  # lint reports a declaration that leads nowhere
                continue
            self._add(description.name, api, page, [*described_examples(description), *written])
            if api.name in copied:
                self._add_docstring(description, api.signature, written)

    def _add_docstring(
        self, description: Description, declared: Signature | None = None, written: Sequence[Example] = ()
    ) -> None:
        identity = description.module, description.qualname, description.docstring
        if description.kind not in _CALLED or (identity in self._docstrings and not declared):
            return
        self._docstrings.add(identity)
        signature = declared or Signature(Line.at("", 0), description.name, description.parameters)
        docstring = read_docstring(*docstring_lines(description), Owner(description.kind))
        api = docstring_api(docstring, signature, description.kind)
        self._add(description.name, api, docstring, [*described_examples(description), *written])

    def _add_code(self, source: Source) -> None:
        """A Python file's docstrings, as they are written."""
        module, examples = module_of(source.path)[0], list(file_examples(source))
        for docstring in readers.read(source):
            for api in read_apis(docstring):
                name = f"{module}.{api.name}"
                self._add(name, api, docstring, [each for each in examples if each.name == name])

    def _add(self, name: str, api: Api, document: Document, examples: list[Example]) -> None:
        source, page = document.source, Page(api)
        claims = [claim for kind in KINDS for claim in kind.read(page)]
        if not claims:
            return
        for claim in claims:
            place = f"{claim.name}{claim.condition}", shown(source.path), source.line_number(claim.offset)
            self._claims[name].setdefault(place, claim)
        for example in examples:
            if not skipped_whole(under_settings(example, self._options)):
                self._subjects[name].setdefault(example.identity, Subject(name, page.names, example))

    def __len__(self) -> int:
        return sum(map(len, self._claims.values()))

    def results(self, pool: Pool) -> Iterator[Result]:
        runner = ProbeRunner(self._library, pool)
        subjects = [subject for found in self._subjects.values() for subject in found.values()]
        runner.survey(subjects)
        for subject in subjects:
            for claim in self._claims[subject.name].values():
                subject.probes[claim] = [probe for call in subject.calls for probe in claim.all_probes(call)]
        waiting = Counter(subject.name for subject in subjects)
        for name in (name for name in self._claims if name not in waiting):
            yield from self._results(name)
        for subject in runner.probe(subjects):
            waiting[subject.name] -= 1
            if not waiting[subject.name]:
                yield from self._results(subject.name)
        runner.save()

    def _results(self, name: str) -> Iterator[Result]:
        for place, claim in self._claims[name].items():
            verdict, why, cause, code = _judge(claim, list(self._subjects[name].values()))
            failures = (Failure(place[-1], why, trace=tuple(code)),) if verdict == "fail" else ()
            yield ClaimResult(name, *place, verdict, why, failures=failures, topic=claim.topic, cause=cause)


def _judge(claim: Claim, subjects: list[Subject]) -> Judgement:
    if claim.condition == UNREADABLE:
        return unverified(Cause.CONDITION)
    trials, has_lost = [], any(subject.has_crashed for subject in subjects)
    for subject in subjects:
        for trial in map(subject.trial, subject.probes[claim]):
            trials += [trial] if trial else []
            if not trial or (trial.probe.control and not trial.control):
                has_lost = True
                break
    calls = [call for subject in subjects for call in subject.calls]
    judgement = claim.judge(trials) if trials else claim.without_trials(calls)
    return unverified(Cause.CRASH) if has_lost and judgement.verdict != claim.conclusive else judgement
