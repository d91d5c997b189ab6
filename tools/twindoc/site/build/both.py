"""The two languages, built side by side."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

from twindoc.project.messages import LANGUAGES, Language, Text
from twindoc.project.progress import ProgressLine
from twindoc.site.build.entrance import write_entrance
from twindoc.site.build.job import Job, Outcome, Progress
from twindoc.site.build.output import exclusive
from twindoc.site.build.process import SiteProcess
from twindoc.site.build.report import BuildReport

_STAGES = {"reading": Text("reading", "读取"), "writing": Text("writing", "生成")}


class BothSites:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.processes = {language: SiteProcess(job, language) for language in LANGUAGES}
        self._threads = ThreadPoolExecutor(len(LANGUAGES))

    def update(self) -> dict[Language, Outcome]:
        with exclusive(self.job.out, self.job.messages), ProgressLine() as line:
            running = {
                language: self._threads.submit(process.update, partial(self._show, line, language))
                for language, process in self.processes.items()
            }
            wait(running.values())  # if one fails, the other must not write on after the lock is gone
            outcomes = {language: future.result() for language, future in running.items()}
            homes = {each: f"{each}/{outcome.home}" for each, outcome in outcomes.items()}
            write_entrance(self.job.out, homes)
        return outcomes

    def _show(self, line: ProgressLine, language: Language, progress: Progress) -> None:
        line.show(progress.done, progress.total, _STAGES[progress.stage].say(self.job.messages), language)

    def preview(self, files: set[Path]) -> set[Path]:
        """Rebuild those of the files that are pages, and nothing else; returns them."""
        with exclusive(self.job.out, self.job.messages):
            return {page for process in self.processes.values() for page in process.preview(files)}

    def __enter__(self) -> BothSites:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes.values():
            process.close()
        self._threads.shutdown()


def report_on(outcomes: dict[Language, Outcome], messages: Language) -> BuildReport:
    """A fault in a docstring or in conf.py is met by both languages, and told once."""
    problems = {problem for outcome in outcomes.values() for problem in outcome.problems}
    return BuildReport(messages, problems=sorted(problems))
