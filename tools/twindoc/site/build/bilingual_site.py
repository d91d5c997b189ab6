"""The two languages, built side by side."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import TypeVar

from twindoc.project.messages import LANGUAGES, Language, Text
from twindoc.project.progress import ProgressLine
from twindoc.site.build.entrance import write_entrance
from twindoc.site.build.job import BuildJob, Outcome, Progress
from twindoc.site.build.output import exclusive, keep_only, write_if_changed
from twindoc.site.build.pages.pairs import pair_pages
from twindoc.site.build.process import SiteProcess
from twindoc.site.build.publishing import publish
from twindoc.site.build.report import BuildReport
from twindoc.site.build.sitemap import sitemap
from twindoc.site.build.twins.parts import twin_script
from twindoc.site.build.twins.scripts import Written, write_search_twins, write_twin_scripts
from twindoc.workspace.pairing import Pair
from twindoc.workspace.workspace import Workspace

Answer = TypeVar("Answer")

_STAGES = {"reading": Text("reading", "读取"), "writing": Text("writing", "生成")}


class BilingualSite:
    def __init__(self, job: BuildJob) -> None:
        self.job = job
        self._lexicon = Workspace(job.settings).lexicon
        self.processes = {language: SiteProcess(job, language) for language in LANGUAGES}
        self._threads = ThreadPoolExecutor(len(LANGUAGES))
        self._pairs: list[Pair] = []
        self._written: Written = {}

    def update(self, job: BuildJob) -> dict[Language, Outcome]:
        """The job may differ from the first in its stale pages."""
        with exclusive(job.out, job.messages):
            outcomes = self._build(job)
            self._written = {language: outcome.sections for language, outcome in outcomes.items()}
            write_twin_scripts(job.stage, self._pairs, self._written, self._lexicon)
            write_search_twins(job.stage, self._pairs, self._written, self._lexicon)
            write_entrance(job.stage, {each: f"{each}/{outcome.home}" for each, outcome in outcomes.items()})
            self._write_sitemap()
            publish(job.stage, job.out)
        return outcomes

    def _build(self, job: BuildJob) -> dict[Language, Outcome]:
        """Both must have started before either's pages are paired, for extensions write pages then."""
        pairs, problems = pair_pages(job, self._both(lambda each: self.processes[each].find()).values())
        self._pairs = pairs
        with ProgressLine() as line:
            outcomes = self._both(
                lambda each: self.processes[each].update(job, pairs, partial(self._show, line, each))
            )
        outcomes["zh"].problems.extend(problems)
        return outcomes

    def _both(self, ask: Callable[[Language], Answer]) -> dict[Language, Answer]:
        running = {language: self._threads.submit(ask, language) for language in LANGUAGES}
        wait(running.values())  # if one fails, the other must not write on after the lock is gone
        return {language: future.result() for language, future in running.items()}

    def _show(self, line: ProgressLine, language: Language, progress: Progress) -> None:
        line.show(progress.done, progress.total, _STAGES[progress.stage].say(self.job.messages), language)

    def _write_sitemap(self) -> None:
        """Its addresses must be whole ones, so there is none until the settings say where the site is."""
        url = self.job.site.url
        keep_only(self.job.stage, {"sitemap.xml"} if url else set())
        if url:
            write_if_changed(self.job.stage / "sitemap.xml", sitemap(url, self._pairs))

    def preview(self, files: set[Path]) -> set[Path]:
        """Rebuild those of the files that are pages, and nothing else; returns them."""
        rebuilt = set()
        with exclusive(self.job.out, self.job.messages):
            for language, process in self.processes.items():
                for file, (page, sections) in process.preview(files).items():
                    self._written[language][page] = sections
                    pairs = [pair for pair in self._pairs if pair.side(language).name == page]
                    write_twin_scripts(self.job.stage, pairs, self._written, self._lexicon)
                    names = f"{page}.html", twin_script(page), "_images/"
                    publish(self.job.stage, self.job.out, tuple(f"{language}/{name}" for name in names))
                    rebuilt.add(file)
        return rebuilt

    def __enter__(self) -> BilingualSite:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes.values():
            process.close()
        self._threads.shutdown()


def report_on(outcomes: dict[Language, Outcome], messages: Language) -> BuildReport:
    """A fault in a docstring or in conf.py is met by both languages, and told once."""
    problems = {problem for outcome in outcomes.values() for problem in outcome.problems}
    return BuildReport(messages, problems=sorted(problems))
