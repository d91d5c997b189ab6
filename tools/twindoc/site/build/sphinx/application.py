"""One language of the site: a Sphinx application that can build again and again."""

import logging
import os
import pickle
import re
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import NAMESPACE

from twindoc.project import cache
from twindoc.project.messages import Language, TwindocError
from twindoc.site import theme
from twindoc.site.build.advice import advice_on_problems
from twindoc.site.build.entrance import write_entrance
from twindoc.site.build.job import BuildJob, BuildProblem, Found, Outcome, Progress
from twindoc.site.build.output import files_under
from twindoc.site.build.sphinx.builder import SiteBuilder
from twindoc.site.build.sphinx.internals import is_set, set_default
from twindoc.site.build.sphinx.sources import Sources, find_files, root_page
from twindoc.site.build.sphinx.translating import find_catalogues, translating
from twindoc.site.build.sphinx.warning_log import WarningLog
from twindoc.site.extension.notes import all_notes
from twindoc.site.extension.workspaces import workspace_of
from twindoc.workspace.pairing import Pair

_LOCALES: dict[Language, str] = {"zh": "zh_CN", "en": "en"}
# What a page asks the library about is a dotted name or a legend's code.
_PACKAGE = re.compile(r"^(\w+)(?:\.[\w.]+)?$|^(?:import|from) (\w+)", re.MULTILINE)


def _renew_link_captions(_app: Sphinx, config: Config) -> None:
    """Before Sphinx 6 the caption of an `extlinks` role could be a prefix. Now each use of one crashes."""
    for role, (address, caption) in getattr(config, "extlinks", {}).items():
        if caption is not None and "%s" not in caption:
            config.extlinks[role] = address, caption.replace("%", "%%") + "%s"


def _packages_consulted(env: BuildEnvironment) -> set[str]:
    subjects = (subject for notes in all_notes(env).values() for _, subject in notes.evidence)
    packages = {named or imported for named, imported in _PACKAGE.findall("\n".join(subjects))}
    return {workspace_of(env).settings.package or "", *packages} - {""}


class LanguageSite(Sphinx):
    builder: SiteBuilder
    _last_root: str

    def __init__(self, job: BuildJob, language: Language, tell: Callable[[Progress], None]) -> None:
        self.job, self.language = job, language
        cache_name = f"{job.stage.name}-{language}"
        # Pages that are not built again still have problems to report, and parts to pair.
        self._record_name, self._configuration = f"{cache_name}.last", self._settings_digest()
        record, code = cache.load(self._record_name).get(self._configuration, (None, {}))  # if we sealed it
        if any(cache.stamp(file) != stamp for file, stamp in code.items()):
            record = None
        if record is None:  # then nobody knows which of its files are still wanted
            shutil.rmtree(job.stage / language, ignore_errors=True)
        self._last_root, problems, parts, files = pickle.loads(record) if record else ("index", {}, {}, set())
        self.warning_log = WarningLog(self, problems)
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
                cache.FOLDER / cache_name,
                "html",
                overrides,
                status=None,
                warning=None,
                freshenv=record is None,
            )
        self.builder.warning_log, self.builder.parts = self.warning_log, parts
        self.builder.sources, self.builder.tell, self.builder.last_published = self.sources, tell, files

    def _settings_digest(self) -> str:
        """Sphinx notices a changed value in conf.py, but not changed code."""
        folder = self.job.conf_folder(self.language)
        conf = folder and cache.content_digest(folder / "conf.py")
        return cache.digest(self.job.settings.table.values, self.job.messages, conf)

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
        store, files = self.doctreedir / "generated", find_files(self.job, self.language, self.config)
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
        files = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
        self._code = {file: cache.stamp(file) for file in files if type(file) is str}  # what conf.py loaded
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
        self._wanted_root, config.root_doc = config.root_doc, self._last_root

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
        workspace = workspace_of(self.env)
        workspace.library.refresh()
        try:
            workspace.check_package()
            # A build cut short must leave nothing to trust. Deleting works on a full disk too.
            (cache.FOLDER / self._record_name).unlink(missing_ok=True)
            Path(self.outdir).mkdir(parents=True, exist_ok=True)
            with self.warning_log.step("building"):
                self.config.root_doc = root_page(pairs, self.language, self._wanted_root)
                self.sources.gather(job, pairs, self.language, self.env)
                self.build()
                self.env.check_consistency()  # Sphinx skips it when nothing was read
            folders = self._dependencies()
        finally:
            workspace.library.close()
        home = self.builder.get_target_uri(self.config.root_doc)
        parts, files = self.builder.parts, self.builder.last_published
        if "index.html" not in files:
            write_entrance(Path(self.outdir), {self.language: home})
        record = pickle.dumps((self.config.root_doc, self.warning_log.steps, parts, files))
        cache.store(self._record_name, {self._configuration: (record, self._code)})
        read, written = (self.builder.done.get(stage, set()) for stage in ("reading", "writing"))
        problems = self.warning_log.problems()
        if advice := advice_on_problems(problems):
            problems.append(BuildProblem("", 0, "warning", "twindoc.import", advice.say(job.messages)))
        return Outcome(len(read), written, problems, home, folders, parts, self._root_files())

    def _root_files(self) -> list[Path]:
        names = (".nojekyll", "CNAME", *files_under(Path(self.confdir), self.config.html_extra_path))
        return [file for name in names if "/" not in name and (file := Path(self.outdir, name)).is_file()]

    def preview(self, files: set[Path]) -> dict[Path, tuple[str, bytes]]:
        """Write just these pages, at once. The next `update` sees to all that depends on them."""
        pages = {page: file for page, file in self.sources.files.items() if file in files and file.is_file()}
        for page in pages:
            self.builder.preview(page)
        return {file: (page, self.builder.parts[page]) for page, file in pages.items()}

    def _dependencies(self) -> dict[Path, bool]:
        """The folders that `serve` must watch, each with whether its subfolders matter."""
        workspace, config = workspace_of(self.env), self.config
        files = map(Path, set().union(*self.env.dependencies.values(), *self.sources.catalogues.values()))
        folders = {file.resolve().parent: False for file in files if not file.is_relative_to(self.doctreedir)}
        look = (*config.html_static_path, *config.templates_path)
        folders |= {Path(self.confdir, each): True for each in look}
        folders |= dict.fromkeys(workspace.settings.catalogue_folders, True)
        for package in _packages_consulted(self.env):
            with suppress(TwindocError):
                if file := workspace.library.describe(package).file:
                    folders[Path(file).parent] = Path(file).name == "__init__.py"
        return folders
