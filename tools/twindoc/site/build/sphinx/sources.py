"""One language's pages, for Sphinx: the files that people wrote and those generated into the cache."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from sphinx.config import Config
from sphinx.project import Project
from sphinx.util._pathlib import _StrPath
from sphinx.util.matching import Matcher

from twindoc.project.discovery import Reason, discover
from twindoc.project.messages import OTHER, Language
from twindoc.site.build.job import BuildJob
from twindoc.site.build.pages.generated import Generated, folder_page, twin_page
from twindoc.site.build.pages.outline import Outlines
from twindoc.workspace.catalogues import catalogue_files, domain_of
from twindoc.workspace.pairing import ENDINGS, Pair, front_page
from twindoc.workspace.workspace import Workspace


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
        is_other_s = folder in other.parents and other in file.parents
        return included("/".join(parts)) and not any(map(excluded, above)) and not is_other_s

    return list(filter(is_page, files))


def _folder_title(outlines: Outlines, folder: str, pairs: list[Pair]) -> str:
    """A folder that mirrors a module has the module's full name."""
    module = folder.replace("/", ".")
    files = (pair.zh.file for pair in pairs if pair.zh.file and pair.zh.name.startswith(f"{folder}/"))
    names = (api.name for file in islice(files, 5) for api in outlines.of(file).apis)
    return module if any(name.startswith(f"{module}.") for name in names) else posixpath.basename(folder)


def root_page(pairs: list[Pair], language: Language, wanted: str) -> str:
    """conf.py may name it in either language."""
    named = (pair.side(language).name for pair in pairs if wanted in (pair.zh.name, pair.en.name))
    return next(named, None) or front_page("", {pair.side(language).name for pair in pairs}) or wanted


class Sources(Project):
    """A generated page seems to Sphinx to be in the source folder, so its relative paths work."""

    def __init__(self, srcdir: Path, source_suffix: Iterable[str], store: Path) -> None:
        super().__init__(srcdir, source_suffix)
        self.store = store
        self.files: dict[str, Path] = {}
        self.twins: dict[str, str] = {}
        self.twin_files: dict[Path, str] = {}  # the other language's pages, by their files less the suffix
        self.generated: dict[str, Generated] = {}
        self.catalogues: dict[str, Path] = {}  # of the pages that have one
        self.shared: set[str] = set()  # the pages that both languages build from one file

    def begin_with(self, files: list[Path]) -> None:
        """Until both languages' pages are paired."""
        self.files = {file.relative_to(self.srcdir).with_suffix("").as_posix(): file for file in files}
        self.docnames = set(self.files)

    def gather(self, pairs: list[Pair], language: Language, workspace: Workspace, title: str) -> None:
        self.twins = {pair.side(language).name: pair.side(OTHER[language]).name for pair in pairs}
        theirs = (pair.side(OTHER[language]) for pair in pairs)
        self.twin_files = {file.with_suffix(""): name for name, file in theirs if file}
        self.shared = {pair.zh.name for pair in pairs if pair.zh.file and pair.zh == pair.en}
        self.files, self.generated, self.catalogues = {}, {}, {}
        domains = catalogue_files(workspace.settings, language)
        outlines = Outlines(workspace, language)
        for pair in pairs:
            (name, file), twin = pair.side(language), pair.side(OTHER[language])
            if file is None:
                folder = posixpath.dirname(name)
                is_front = not twin.file or front_page(folder, self.twins) == name
                short = posixpath.basename(name).removesuffix(ENDINGS[language])
                heading = (_folder_title(outlines, folder, pairs) or title) if is_front else short
                link = f"{quote(twin.name)}.html"
                page = (
                    twin_page(workspace, twin.file, outlines.of(twin.file), language, heading, link)
                    if twin.file
                    else folder_page(workspace, language, heading)
                )
                self.generated[name] = page
                file = self.keep(name, page.text)
            elif domain := domain_of(name, domains):
                self.catalogues[name] = domains[domain]
            self.files[name] = file
        outlines.store()
        self.docnames = set(self.files)

    def inputs(self, page: str) -> list[str]:
        return [str(file) for file in (self.files[page], self.catalogues.get(page)) if file]

    def keep(self, name: str, text: str) -> Path:
        """A file that has not changed keeps its time, and is not read again."""
        file, data = self.store / f"{name}.rst", text.encode(errors="replace")
        if not file.is_file() or file.read_bytes() != data:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        return file

    def discover(self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)) -> set[str]:
        return self.docnames

    def doc2path(self, docname: str, absolute: bool) -> _StrPath:
        if docname not in self.files:
            return super().doc2path(docname, absolute)
        file = self.files[docname]
        return _StrPath(file if absolute else docname + file.suffix)
