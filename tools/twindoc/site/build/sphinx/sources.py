"""One language's pages, for Sphinx: the files that people wrote and those generated into the cache."""

from collections.abc import Iterable
from pathlib import Path

from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.project import Project
from sphinx.util._pathlib import _StrPath
from sphinx.util.matching import Matcher

from twindoc.project.discovery import Reason, discover
from twindoc.project.messages import OTHER, Language
from twindoc.site.build.job import BuildJob
from twindoc.site.build.output import write_if_changed
from twindoc.site.build.pages.generated import Generated, generate_pages
from twindoc.workspace.pairing import Pair, front_page


def find_files(job: BuildJob, language: Language, config: Config) -> list[Path]:
    """The pages in a language's folder, less what its conf.py excludes."""
    folder, other = job.layout.folder(language), job.layout.folder(OTHER[language])
    if not folder.is_dir():
        return []
    passed_over: list[tuple[str, Reason]] = []
    files = discover([folder], config.source_suffix, job.settings.exclude, passed_over)
    if job.conf_folder(language) == folder:  # then what git ignores counts: autosummary's pages, say
        ignored = (Path(path) for path, reason in passed_over if reason == "ignored")
        named = [path for path in ignored if path.is_dir() or path.suffix in config.source_suffix]
        generated = [path for path in named if not job.out.is_relative_to(path)]
        files += discover(generated, config.source_suffix, job.settings.exclude)
    patterns = [*config.exclude_patterns, *config.templates_path, *config.html_static_path, "**/_templates"]
    excluded, included = Matcher(patterns), Matcher(config.include_patterns)

    def is_page(file: Path) -> bool:
        parts = file.parts[len(folder.parts) :]
        above = ("/".join(parts[: depth + 1]) for depth in range(len(parts)))
        is_in_other = folder in other.parents and other in file.parents
        return included("/".join(parts)) and not any(map(excluded, above)) and not is_in_other

    return list(filter(is_page, files))


def root_page(pairs: list[Pair], language: Language, wanted: str) -> str:
    """conf.py may name it in either language."""
    named = (pair.side(language).name for pair in pairs if wanted in (pair.zh.name, pair.en.name))
    return next(named, None) or front_page("", {pair.side(language).name for pair in pairs}) or wanted


class Sources(Project):
    """A generated page seems to Sphinx to be in the source folder, so its relative paths work."""

    def __init__(self, srcdir: Path, source_suffix: Iterable[str], store: Path, files: list[Path]) -> None:
        """The files are its pages until both languages' are paired."""
        super().__init__(srcdir, source_suffix)
        self.store = Path(store)
        self.files = {file.relative_to(srcdir).with_suffix("").as_posix(): file for file in files}
        self.docnames = set(self.files)
        self.twins: dict[str, str] = {}
        self.other_pages: dict[Path, str] = {}  # the other language's addresses, by file less its suffix
        self.generated: dict[str, Generated] = {}
        self.catalogues: dict[str, list[Path]] = {}  # of each page
        self._own_words: list[Path] = []  # the catalogues of Sphinx's messages, which any page may show
        self.shared: set[str] = set()  # the pages that both languages build from one file

    def gather(self, job: BuildJob, pairs: list[Pair], language: Language, env: BuildEnvironment) -> None:
        other = OTHER[language]
        self.twins = {pair.side(language).name: pair.side(other).name for pair in pairs}
        theirs = (pair.side(other) for pair in pairs)
        self.other_pages = {file.with_suffix(""): job.link("", other, name) for name, file in theirs if file}
        self.shared = {pair.zh.name for pair in pairs if pair.zh.file and pair.zh == pair.en}
        self._own_words = job.found[language].catalogues.get("sphinx", [])
        self.generated = generate_pages(job, pairs, language, env)
        self.files, self.catalogues = {}, {}
        for name, file in (pair.side(language) for pair in pairs):
            self.files[name] = file or self.keep(name, self.generated[name].text)
            self.catalogues[name] = job.found[language].catalogues_of(name) if file else []
        self.docnames = set(self.files)

    def inputs(self, page: str) -> list[str]:
        return [str(file) for file in (self.files[page], *self.catalogues[page], *self._own_words)]

    def keep(self, name: str, text: str) -> Path:
        """A file that has not changed keeps its time, and is not read again."""
        file = self.store / f"{name}.rst"
        write_if_changed(file, text)
        return file

    def discover(self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)) -> set[str]:
        return self.docnames

    def doc2path(self, docname: str, absolute: bool) -> _StrPath:
        if docname not in self.files:
            return super().doc2path(docname, absolute)
        file = self.files[docname]
        return _StrPath(file if absolute else docname + file.suffix)
