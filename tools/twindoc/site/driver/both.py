"""The two languages, built side by side."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Self

from twindoc.project.language import LANGUAGES, Language
from twindoc.site.driver.entrance import write_entrance
from twindoc.site.driver.job import Job, Outcome, Problem
from twindoc.site.driver.process import SiteProcess
from twindoc.site.driver.report import ProgressLine


class BothSites:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.processes = {language: SiteProcess(job, language) for language in LANGUAGES}
        self._threads = ThreadPoolExecutor(len(LANGUAGES))

    def update(self) -> dict[Language, Outcome]:
        line = ProgressLine(self.job.messages)
        running = {
            language: self._threads.submit(process.update, partial(line.show, language))
            for language, process in self.processes.items()
        }
        try:
            outcomes = {language: future.result() for language, future in running.items()}
        finally:
            line.clear()
        write_entrance(self.job.out, {each: f"{each}/{outcome.home}" for each, outcome in outcomes.items()})
        return outcomes

    def preview(self, files: set[Path]) -> set[Path]:
        """Rebuild those of the files that are pages, and nothing else; returns them."""
        return {page for process in self.processes.values() for page in process.preview(files)}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes.values():
            process.close()
        self._threads.shutdown()


def problems_of(outcomes: dict[Language, Outcome]) -> list[Problem]:
    """A fault in a docstring or in conf.py is met by both languages, and told once."""
    return sorted({problem for outcome in outcomes.values() for problem in outcome.problems})
