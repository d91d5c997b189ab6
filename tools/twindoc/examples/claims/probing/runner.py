"""Has the worker survey examples and run probes, and remembers the answers."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from twindoc.examples.claims.probing.calls import ExampleCall, Probe, Trial
from twindoc.examples.model import Example
from twindoc.examples.run.pool import Pool
from twindoc.examples.run.requests import Job
from twindoc.library import Library
from twindoc.library.catalogue import Known
from twindoc.library.worker.values import decode
from twindoc.project import cache


@dataclass(eq=False)
class Subject:
    """One example of one API."""

    name: str
    parameters: list[str]  # as the page lists them
    example: Example
    calls: list[ExampleCall] = field(default_factory=list)
    probes: dict[object, list[Probe]] = field(default_factory=dict)  # by claim
    answers: dict[str, Any] = field(default_factory=dict)  # the survey's "calls", and each probe's by its key
    fatal: set[str] = field(default_factory=set)  # the keys of the probes that crashed or hung
    has_crashed: bool = False  # before its calls were known

    def trial(self, probe: Probe | None) -> Trial | None:
        if probe and (answer := self.answers.get(probe.key)):
            seen = decode(answer.get("seen")) or {}
            return Trial(probe, answer["errors"], "seen" in answer, **seen, control=self.trial(probe.control))
        return None

    def unanswered(self) -> list[Probe]:
        """A crash loses the later probes of its own claim only."""
        alive: dict[str, Probe] = {}
        for probes in self.probes.values():
            every = (each for probe in probes for each in (probe, probe.control) if each)
            alive |= {each.key: each for each in takewhile(lambda each: each.key not in self.fatal, every)}
        return [probe for key, probe in alive.items() if key not in self.answers]


class ProbeRunner:
    """Answers hold until the environment, or a file or a folder that the worker read, changes."""

    def __init__(self, library: Library, pool: Pool) -> None:
        self._pool = pool
        python = os.path.abspath(library.python)
        self._cache_name = "claims-" + cache.digest(python, library.path, os.getcwd())
        self._known = Known.load(self._cache_name)
        self._has_learnt = False

    def survey(self, subjects: Sequence[Subject]) -> None:
        """Find the calls that each example makes."""
        for subject in subjects:
            subject.answers = self._known.answers.setdefault(cache.digest(self._job(subject).request()), {})
        unknown = {self._job(subject): subject for subject in subjects if "calls" not in subject.answers}
        for subject, answers, has_raised in self._run(unknown):
            # What keeps an example from its call may be a module that is yet to be installed.
            if answers and (answers[0]["calls"] or not has_raised):
                subject.answers.update(answers[0])
            subject.has_crashed = not answers
        is_on_gpu = self._pool.options.device == "cuda"
        for subject in subjects:
            found = decode(subject.answers.get("calls", []))
            subject.calls = [ExampleCall(**each, name=subject.name, is_on_gpu=is_on_gpu) for each in found]

    def probe(self, subjects: list[Subject]) -> Iterator[Subject]:
        """Gives each subject once it is done."""
        while subjects:
            pending = {subject: subject.unanswered() for subject in subjects}
            yield from (subject for subject, probes in pending.items() if not probes)
            jobs = {self._job(subject, probes): subject for subject, probes in pending.items() if probes}
            subjects = []
            for subject, answers, _ in self._run(jobs):
                keys = [probe.key for probe in pending[subject]]
                subject.answers.update(zip(keys, answers, strict=False))
                if len(answers) < len(keys):
                    subject.fatal.add(keys[len(answers)])
                    subjects.append(subject)
                else:
                    yield subject

    def save(self) -> None:
        if self._has_learnt:
            self._known.add_stamps(self._pool.worker.call("evidence:taken"))
            cache.store(self._cache_name, vars(self._known))

    def _job(self, subject: Subject, probes: Sequence[Probe] = ()) -> Job:
        requests = [probe.request for probe in probes]
        claims = {"name": subject.name, "parameters": subject.parameters, "probes": requests}
        return Job([subject.example], self._pool.options, claims)

    def _run(self, jobs: dict[Job, Subject]) -> Iterator[tuple[Subject, list[dict[str, Any]], bool]]:
        """With each subject come the worker's answers, and whether the example itself raised."""
        if not jobs:
            return
        self._has_learnt = True
        for job, record in self._pool.run(list(jobs)):
            answers = [event["trial"] for event in record.events if "trial" in event]
            if answers and "stamps" in answers[-1]:
                self._known.add_stamps(answers.pop()["stamps"])
            has_raised = any(event.get("error") or event.get("unmet") for event in record.events)
            yield jobs[job], answers, has_raised
