"""Tries what pages say of dtypes, by repeating an example's call with each."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from twindoc.api.locate import locate_docstring
from twindoc.api.record import Api, docstring_api, read_apis
from twindoc.document import Document, Owner
from twindoc.examples.claims.dtypes import claimed_dtypes
from twindoc.examples.collect.docstrings import described_examples
from twindoc.examples.collect.pages import written_examples
from twindoc.examples.model import Example, Result, Verdict
from twindoc.examples.options import Options
from twindoc.examples.run.pool import Pool
from twindoc.examples.run.requests import Job
from twindoc.examples.run.schedule import skipped_by_settings
from twindoc.examples.run.verdicts import skipped_whole
from twindoc.library import Description, Library, NotFound
from twindoc.project.files import shown
from twindoc.project.messages import Text
from twindoc.readers.python.container import read_docstring

_HALF = ("float16", "bfloat16")
# Errors name types as C++ does, so this is wider than what pages write.
_BLAMES_DTYPE = re.compile(
    r"type|kernel|implemented|supported|\b(?:u?int|b?float|complex|bool|double|half|long)|类型", re.IGNORECASE
)
_BLAMES_VALUES = re.compile(r"out of (?:range|bound)|overflow|broadcast|\b(?:shapes?|dims?)\b", re.IGNORECASE)
_NO_CALL = Text("unverified: no example gives a call to repeat", "未能验证：示例中没有可供重放的调用")


class Claim(NamedTuple):
    parameter: str
    dtype: str
    path: str
    line: int


class Claims:
    """Gathers claims while the library is open; `results` then tries them."""

    def __init__(self, library: Library, options: Options) -> None:
        self._library, self._options = library, options
        self._claims: dict[str, dict[Claim, None]] = {}  # by API; the inner dict is an ordered set
        self._parameters: dict[str, list[str]] = {}
        self._examples: dict[str, dict[object, Example]] = {}

    def add_page(self, page: Document) -> None:
        copied = {copy.name for copy in page.copies if copy.part == "text"}
        apis = read_apis(page)
        written = written_examples(page, shown(page.source.path)) if apis else []
        for api in apis:
            try:
                description = self._library.describe(api.name)
            except NotFound:  # lint reports a declaration that leads nowhere
                continue
            self._add(description, api, page, written)
            if api.name in copied and (located := locate_docstring(description)):
                docstring = read_docstring(*located, Owner(api.kind))
                self._add(description, docstring_api(docstring, api.signature, api.kind), docstring, written)

    def _add(self, description: Description, api: Api, page: Document, written: Iterable[Example]) -> None:
        name, source = description.name, page.source
        for entry in api.parameters:
            for dtype, place in claimed_dtypes(entry.text.text):
                line = source.line_number(entry.text.offsets[place])
                self._claims.setdefault(name, {})[Claim(entry.name, dtype, shown(source.path), line)] = None
        if name in self._claims:
            self._parameters.setdefault(name, [entry.name for entry in api.parameters])
            for example in (*described_examples(description), *written):
                if not (skipped_by_settings(example, self._options) or skipped_whole(example)):
                    self._examples.setdefault(name, {})[example.identity] = example

    def __len__(self) -> int:
        return sum(map(len, self._claims.values()))

    def results(self, pool: Pool, at_once: int) -> Iterator[Result]:
        trials: dict[tuple[str, str, str], list[dict[str, Any]]] = {}
        jobs = [
            Job([example], self._options, self._request(name))
            for name, examples in self._examples.items()
            for example in examples.values()
        ]
        for job, record in pool.run(jobs, at_once):
            assert job.claims
            done = [event["trial"] for event in record.events if "trial" in event]
            for pair, trial in zip(job.claims["dtypes"], done, strict=False):
                trials.setdefault((job.claims["name"], *pair), []).append(trial)
        for name, claims in self._claims.items():
            for claim in claims:
                verdict, reason = self._judge(claim, trials.get((name, claim.parameter, claim.dtype), []))
                block = f"{claim.parameter}={claim.dtype}"
                yield Result(name, block, claim.path, claim.line, verdict, reason, kind="claim")

    def _request(self, name: str) -> dict[str, Any]:
        pairs = dict.fromkeys((claim.parameter, claim.dtype) for claim in self._claims[name])
        return {"name": name, "parameters": self._parameters[name], "dtypes": [*pairs]}

    def _judge(self, claim: Claim, trials: list[dict[str, Any]]) -> tuple[Verdict, Text]:
        """False only if every repeat raised, and each time over the dtype rather than the values."""
        if any(trial["ran"] for trial in trials):
            return "pass", Text("", "")
        errors = [error for trial in trials for error in trial["errors"]]
        if not errors:
            return "skip", _NO_CALL
        parameter, dtype, error = claim.parameter, claim.dtype, _gist(errors[0])
        if dtype in _HALF and self._options.device == "cpu":
            return "skip", Text(f"unverified: {dtype} may need a GPU", f"未能验证：{dtype} 可能需要 GPU")
        if doubtful := [each for each in errors if not _blames_dtype(_gist(each))]:
            return "skip", Text(f"unverified: {_gist(doubtful[0])}", f"未能验证：{_gist(doubtful[0])}")
        return "fail", Text(
            f"{parameter} is said to take {dtype}, but the call raised {error}",
            f"文档称 {parameter} 支持 {dtype}，但调用时抛出 {error}",
        )


def _blames_dtype(error: str) -> bool:
    return bool(_BLAMES_DTYPE.search(error)) and not _BLAMES_VALUES.search(error)


def _gist(error: str) -> str:
    return " ".join(error.split())[:300]
