"""twindoc serve"""

import argparse
import os
import signal
import sys
import threading
from contextlib import closing
from pathlib import Path

from twindoc.commands.build import add_site_options, job_from
from twindoc.project.messages import LANGUAGES, Text, TwindocError
from twindoc.site.build.bilingual_site import BilingualSite
from twindoc.site.build.footprint import uninstalled
from twindoc.site.build.job import BuildJob, BuildProblem
from twindoc.site.build.report import problem_line, report_on
from twindoc.site.serve.server import Server
from twindoc.site.serve.watcher import Watcher

_QUIET = 1.0  # seconds after a saved page is shown, before the rest of the site catches up
_ASSETS = (".css", ".gif", ".jpeg", ".jpg", ".js", ".png", ".svg", ".webp")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_site_options(parser)
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")


def run(args: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    job = job_from(args)
    with Server(job.out, args.port) as server, closing(Watcher(job.out)) as watcher:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        serving = _Serving(server, watcher)
        try:
            while True:  # once for each configuration
                try:
                    serving.follow(job_from(args))
                except TwindocError as error:
                    if serving.known is None:
                        raise
                    print(f"twindoc: {error.text.say(args.lang)}", file=sys.stderr)
                    watcher.saved(None)  # the last site stays up until the fault is mended
        except KeyboardInterrupt:
            return 0
        finally:
            server.shutdown()


class _Serving:
    def __init__(self, server: Server, watcher: Watcher) -> None:
        self.server, self.watcher = server, watcher
        self.known: set[BuildProblem] | None = None  # until the first build is done

    def follow(self, job: BuildJob) -> None:
        """Keep the site up to date, until conf.py or the settings change."""
        conf_folders = filter(None, map(job.conf_folder, LANGUAGES))
        conf_files = (folder / "conf.py" for folder in conf_folders)
        configuration = {job.settings.table.path, *job.settings.glossaries, *conf_files}
        self.watcher.add({job.layout.root}, recursive=True)
        self.watcher.add({file.parent for file in configuration})
        self.server.stage = job.stage
        with closing(BilingualSite(job)) as sites:
            self._update(sites, set())
            while not configuration & (saved := self._next_change(job)):
                others: set[Path] = set()
                while saved and not configuration & saved:
                    others |= saved - sites.preview(saved)
                    self.server.announce()
                    saved = self.watcher.saved(0 if any(file.exists() for file in others) else _QUIET)
                if saved:
                    return
                self._update(sites, others)

    def _next_change(self, job: BuildJob) -> set[Path]:
        """The files that were saved; none when it is the site that has been deleted."""
        entrances = [job.out / folder / "index.html" for folder in ("", *LANGUAGES)]
        while True:
            saved = self.watcher.saved(_QUIET)
            if saved or not all(map(Path.exists, entrances)):
                return saved

    def _update(self, sites: BilingualSite, saved: set[Path]) -> None:
        outcomes, messages = sites.update(), sites.job.messages
        self.server.announce(assets=any(file.suffix in _ASSETS for file in saved))
        seen = [path for outcome in outcomes.values() for path, stamp in outcome.stamps.items() if stamp]
        of_package = [path for path in seen if f"{os.sep}{sites.job.settings.package}{os.sep}" in path]
        folders = {Path(os.path.dirname(path)) for path in uninstalled(seen) + of_package}
        self.watcher.add({folder for folder in folders if not folder.is_relative_to(sites.job.layout.root)})
        report = report_on(outcomes, messages)
        problems = report.problems
        written = sum(len(outcome.written) for outcome in outcomes.values())
        if self.known is None:
            address = self.server.address
            ready = Text(f"Serving {address} (Ctrl-C stops)", f"正在预览 {address} （按 Ctrl-C 退出）")
            print(report.as_text(), ready.say(messages), sep="\n", flush=True)
        elif written or self.known != set(problems):
            new = [problem_line(each, messages) for each in problems if each not in self.known]
            done = Text(f"Pages rebuilt: {written}; ", f"已重新生成 {written} 页；")
            print(*new, done.then(report.summary()).say(messages), sep="\n", flush=True)
        self.known = set(problems)
