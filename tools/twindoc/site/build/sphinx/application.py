"""One language of the site: a Sphinx application that can build again and again."""

import logging
import os
import pickle
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.config import Config
from sphinx.util.logging import NAMESPACE

from twindoc.project import cache
from twindoc.project.messages import Language
from twindoc.site import theme
from twindoc.site.build import footprint
from twindoc.site.build.advice import advice_on_problems
from twindoc.site.build.entrance import write_entrance
from twindoc.site.build.job import BuildJob, BuildProblem, Found, Outcome, Progress
from twindoc.site.build.output import files_under
from twindoc.site.build.sphinx.builder import SiteBuilder
from twindoc.site.build.sphinx.freshness import digest_of_inputs
from twindoc.site.build.sphinx.internals import is_set, set_default
from twindoc.site.build.sphinx.moving import can_move, moved
from twindoc.site.build.sphinx.shortcuts import take_shortcuts
from twindoc.site.build.sphinx.sources import Sources, find_files, root_page
from twindoc.site.build.sphinx.translating import find_catalogues, translating
from twindoc.site.build.sphinx.warning_log import WarningLog
from twindoc.site.extension.workspaces import workspace_of
from twindoc.workspace.pairing import Pair

_LOCALES: dict[Language, str] = {"zh": "zh_CN", "en": "en"}


def _renew_link_captions(_app: Sphinx, config: Config) -> None:
    """Before Sphinx 6 the caption of an `extlinks` role could be a prefix. Now each use of one crashes."""
    for role, (address, caption) in getattr(config, "extlinks", {}).items():
        if caption is not None and "%s" not in caption:
            config.extlinks[role] = address, caption.replace("%", "%%") + "%s"


class _LastBuild(NamedTuple):
    """Pages that are not built again still have problems to report, and parts to pair."""

    root: str
    problems: dict[tuple[str, str], list[BuildProblem]]
    parts: dict[str, bytes]
    files: set[str]


class LanguageSite(Sphinx):
    builder: SiteBuilder

    def __init__(self, job: BuildJob, language: Language, tell: Callable[[Progress], None]) -> None:
        self.job, self.language = job, language
        self._record_name = f"{job.home.name}-{language}.last"
        self.warning_log = WarningLog(self)
        overrides = {
            "language": _LOCALES[language],
            "gettext_auto_build": False,  # it would write beside the catalogues
            "twindoc_messages": job.messages,
            "twindoc_settings": job.settings,
        }
        if job.settings.python:
            overrides["twindoc_python"] = job.settings.python
        with self.warning_log.step("starting"):
            super().__init__(
                job.folder(language),
                job.conf_folder(language),
                job.stage / language,
                job.home / language,
                "html",
                overrides,
                status=None,
                warning=None,
            )
        self.warning_log.steps = self._last.problems | self.warning_log.steps
        builder = self.builder
        builder.warning_log, builder.sources, builder.tell = self.warning_log, self.sources, tell
        builder.parts, builder.last_published, builder.job = self._last.parts, self._last.files, job

    def _recall(self) -> None:
        """Sphinx notices a changed value in conf.py, but no change to its code or to what that uses."""
        job, pickled_env = self.job, self.doctreedir / ENV_PICKLE_FILENAME
        self._configuration = cache.digest(job.settings.table.values, digest_of_inputs())
        top, record = cache.load(self._record_name).get(self._configuration, ("", b""))
        if record and can_move(Path(self.outdir), top, job.top):
            with suppress(Exception):  # any pickle may be damaged
                if top != job.top:
                    pickled_env.write_bytes(moved(pickled_env.read_bytes(), top, job.top))
                self._last = pickle.loads(moved(record, top, job.top))
                return
        self._last = _LastBuild("index", {}, {}, set())
        pickled_env.unlink(missing_ok=True)
        shutil.rmtree(self.outdir, ignore_errors=True)  # nobody knows which of its files are still wanted

    def _init_i18n(self) -> None:
        """Sphinx's first step after it has set up its log."""
        log = logging.getLogger(NAMESPACE)
        log.addHandler(self.warning_log)
        log.setLevel(logging.WARNING)  # nobody sees the rest, and it takes time to write
        own_words = find_catalogues(self.job, self.language, self.config).get("sphinx", [])
        with translating(own_words, self.config, Path(self.doctreedir), "sphinx"):
            super()._init_i18n()

    def _post_init_env(self) -> None:
        """Sphinx would look for the pages itself. Extensions such as autosummary read them as they start."""
        store = self.doctreedir / "_sources"  # which sphinx-build passes over, if the cache lies among pages
        files = find_files(self.job, self.language, self.config)
        self.sources = Sources(Path(self.srcdir), self.config.source_suffix, store, files)
        self.project = self.env.project = self.sources
        super()._post_init_env()

    def _init_builder(self) -> None:
        """conf.py's hooks for this step expect to run in its folder, as under make and Read the Docs."""
        here = Path.cwd()
        os.chdir(self.confdir)
        try:
            super()._init_builder()
        finally:
            os.chdir(here)

    def preload_builder(self, name: str) -> None:
        """Sphinx's step between loading the project's extensions and settling the configuration."""
        settings, site, config = self.job.settings, self.job.site, self.config
        self._recall()
        self.setup_extension("twindoc")
        self.setup_extension(theme.__name__)
        self.setup_extension("twindoc.site.build.sphinx.hooks")
        self.add_builder(SiteBuilder, override=True)
        self.connect("config-inited", self._recall_root, priority=900)
        self.connect("config-inited", _renew_link_captions)
        set_default(config, "html_theme", theme.THEME)
        set_default(config, "project", site.title or settings.package or settings.root.name)
        is_shared = self.job.conf_folder("zh") == self.job.conf_folder("en")  # so it speaks of the whole site
        if url := site.url or (is_shared and config.html_baseurl):
            config.html_baseurl = f"{url.rstrip('/')}/{self.language}/"
        config.html_context = {**config.html_context, "twindoc_site": True}
        super().preload_builder(name)

    def _recall_root(self, _app: Sphinx, config: Config) -> None:
        """Start with the last build's first page, or Sphinx would see a change and read every page."""
        self._wanted_root, config.root_doc = config.root_doc, self._last.root
        self.add_config_value("twindoc_setup_digest", digest_of_inputs(), "env")  # conf.py's setup has run

    def find(self) -> Found:
        job, language, config = self.job, self.language, self.config
        return Found(
            find_files(job, language, config),
            self._wanted_root,
            config.html_baseurl and f"{config.html_baseurl.rstrip('/')}/",
            self.builder.link_suffix,
            find_catalogues(job, language, config),
            config.gettext_compact if is_set(config, "gettext_compact") else None,
        )

    def update(self, job: BuildJob, pairs: list[Pair]) -> Outcome:
        """Build whatever has changed."""
        self.job = job
        self.builder.done.clear()
        take_shortcuts(self.builder)
        workspace = workspace_of(self.env)
        workspace.library.refresh()
        try:
            workspace.check_package()
            self._distrust_cache()
            Path(self.outdir).mkdir(parents=True, exist_ok=True)
            self.stale = job.find_stale(workspace, job.layout.root) if self.language == "zh" else frozenset()
            with self.warning_log.step("building"):
                self.config.root_doc = root_page(pairs, self.language, self._wanted_root)
                self.sources.gather(job, pairs, self.language, self.env)
                self.build()
                self.env.check_consistency()  # Sphinx skips it when nothing was read
            footprint.note_library(workspace.library)
            if self.env.reread_always:
                footprint.stamps.update(footprint.UNKNOWABLE)
        finally:
            workspace.library.close()
        home = self.builder.get_target_uri(self.config.root_doc)
        parts, files = self.builder.parts, self.builder.last_published
        if "index.html" not in files:
            write_entrance(Path(self.outdir), {self.language: home})
        record = pickle.dumps(_LastBuild(self.config.root_doc, self.warning_log.steps, parts, files))
        cache.store(self._record_name, {self._configuration: (job.top, record)})
        read, written = (self.builder.done.get(stage, set()) for stage in ("reading", "writing"))
        problems = self.warning_log.problems()
        if advice := advice_on_problems(problems):
            problems.append(BuildProblem("", 0, "warning", "twindoc.import", advice.say(job.messages)))
        root_files, stamps = self._root_files(), footprint.inputs()
        return Outcome(len(parts), len(read), written, problems, home, stamps, parts, root_files)

    def _distrust_cache(self) -> None:
        """A build cut short must leave nothing to trust. Deleting works on a full disk too."""
        (cache.FOLDER / self._record_name).unlink(missing_ok=True)

    def _root_files(self) -> list[Path]:
        names = (".nojekyll", "CNAME", *files_under(Path(self.confdir), self.config.html_extra_path))
        return [file for name in names if "/" not in name and (file := Path(self.outdir, name)).is_file()]

    def preview(self, files: set[Path]) -> dict[Path, tuple[str, bytes]]:
        """Write just these pages, at once. The next `update` sees to all that depends on them."""
        pages = {page: file for page, file in self.sources.files.items() if file in files and file.is_file()}
        for page in pages:
            self._distrust_cache()
            self.builder.preview(page)
        return {file: (page, self.builder.parts[page]) for page, file in pages.items()}
