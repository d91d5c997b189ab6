"""Builds both languages at once, writes the files that need both, and publishes the site."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from twindoc.project.messages import LANGUAGES, Language
from twindoc.site.build.entrance import write_entrance, write_sitemap
from twindoc.site.build.forks import spread
from twindoc.site.build.job import BuildJob, Outcome
from twindoc.site.build.output import exclusive, write_if_changed
from twindoc.site.build.pages.pairs import pair_pages
from twindoc.site.build.process import SiteProcess, ask_all
from twindoc.site.build.publishing import publish
from twindoc.site.build.twins.scripts import Written, write_search_twins, write_twin_scripts
from twindoc.workspace.pairing import Pair
from twindoc.workspace.workspace import Workspace


class BilingualSite:
    def __init__(self, job: BuildJob) -> None:
        self.job = job
        self._lexicon = Workspace(job.settings).lexicon
        self._processes = [SiteProcess(job, language) for language in LANGUAGES]
        self._pairs: list[Pair] = []
        self._written: Written = {}

    def update(self) -> dict[Language, Outcome]:
        job = self.job
        with exclusive(job.out, job.messages), exclusive(job.home, job.messages):
            # Both must have started before either's pages are paired, for extensions write pages then.
            job = replace(job, found=self._ask("find"))
            self._pairs, problems = pair_pages(job)
            unfinished = job.home / "unfinished"  # pages may have been written, and their scripts not
            was_cut_short = unfinished.exists()
            write_if_changed(unfinished, "")
            outcomes: dict[Language, Outcome] = self._ask("update", job, self._pairs)
            outcomes["zh"].problems.extend(problems)
            self._written = {language: outcome.parts for language, outcome in outcomes.items()}
            zh, en = outcomes["zh"], outcomes["en"]
            new = [pair for pair in self._pairs if pair.zh.name in zh.written or pair.en.name in en.written]
            list(spread(self._pairs if was_cut_short else new, job.jobs, self._write_twins))
            unfinished.unlink(missing_ok=True)
            self._write_root(job, outcomes)
            publish(job.stage, job.out)
        return outcomes

    def _write_twins(self, pair: Pair) -> None:
        write_twin_scripts(self.job.stage, pair, self._written, self._lexicon)

    def _write_root(self, job: BuildJob, outcomes: dict[Language, Outcome]) -> None:
        for file in filter(Path.is_file, list(job.stage.iterdir())):
            file.unlink()
        write_sitemap(job.stage, job.found, self._pairs)  # first, for a project may have its own
        for file in (file for language in LANGUAGES for file in outcomes[language].root_files):
            shutil.copy(file, job.stage)
        write_search_twins(job, self._pairs, self._written, self._lexicon)
        write_entrance(job.stage, {each: f"{each}/{outcome.home}" for each, outcome in outcomes.items()})

    def _ask(self, *request: object) -> dict[Language, Any]:
        return ask_all(self._processes, self.job.messages, *request)

    def preview(self, files: set[Path]) -> set[Path]:
        """Rebuild those of the files that are pages, in the stage alone; returns them."""
        rebuilt = set()
        with exclusive(self.job.home, self.job.messages):
            for language, pages in self._ask("preview", files).items():
                for file, (page, parts) in pages.items():
                    self._written[language][page] = parts
                    for pair in self._pairs:
                        if pair.side(language).name == page:
                            self._write_twins(pair)
                    rebuilt.add(file)
        return rebuilt

    def close(self) -> None:
        for process in self._processes:
            process.close()
