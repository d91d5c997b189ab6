"""One language's pages, for Sphinx: the files that people wrote and those generated into the cache."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from sphinx.config import Config
from sphinx.project import Project
from sphinx.util._pathlib import _StrPath
from sphinx.util.matching import Matcher

from twindoc.project.discovery import discover
from twindoc.project.files import shown
from twindoc.project.messages import LANGUAGES, OTHER, Language, Text, TwindocError
from twindoc.site.build.generated import Generated, folder_page, twin_page
from twindoc.site.build.job import Job
from twindoc.site.build.outline import outline
from twindoc.site.theme.configuration import is_set
from twindoc.workspace.pairing import ENDINGS, Pair, Side, front_page
from twindoc.workspace.workspace import Workspace


def find_pairs(job: Job, config: Config) -> list[Pair]:
    """The pages, less what conf.py excludes, and a front page for each folder that has none."""
    layout = job.layout
    excluded = Matcher([*config.exclude_patterns, *config.templates_path, *config.html_static_path])
    included = Matcher(config.include_patterns)
    files = []
    for folder in layout.folders():
        for file in discover([folder], config.source_suffix, job.settings.exclude):
            parts = file.parts[len(folder.parts) :]
            above = ("/".join(parts[: depth + 1]) for depth in range(len(parts)))
            if included("/".join(parts)) and not any(map(excluded, above)):
                files.append(file)
    pairs = layout.pair_up(files, Workspace(job.settings).is_chinese)
    if not pairs:
        where = shown(layout.root)
        raise TwindocError(Text(f"{where}: no pages found", f"{where}：没有找到任何页面"))
    return [*pairs, *_front_pages(pairs, config)]


def _front_pages(pairs: list[Pair], config: Config) -> Iterator[Pair]:
    names = {pair.zh.name for pair in pairs}
    has_endings = any(pair.zh.name != pair.en.name for pair in pairs)
    folders = {"/".join(above.parts) for name in names for above in Path(name).parents}
    for folder in sorted(folders):
        if front_page(folder, names) is None and (folder or config.root_doc not in names):
            index = posixpath.join(folder, "index")
            yield Pair(*(Side(index + ENDINGS[each] * has_endings, None) for each in LANGUAGES))


def _folder_title(workspace: Workspace, folder: str, pairs: list[Pair]) -> str:
    """A folder that mirrors a module has the module's full name."""
    module = folder.replace("/", ".")
    files = (pair.zh.file for pair in pairs if pair.zh.file and pair.zh.name.startswith(f"{folder}/"))
    names = (api.name for file in islice(files, 5) for api in outline(workspace, file).apis)
    return module if any(name.startswith(f"{module}.") for name in names) else posixpath.basename(folder)


def root_page(pairs: list[Pair], language: Language, config: Config) -> str:
    if is_set(config, "root_doc") or is_set(config, "master_doc"):
        for pair in pairs:
            if config.root_doc in (pair.zh.name, pair.en.name):
                return pair.side(language).name
    return front_page("", {pair.side(language).name for pair in pairs}) or str(config.root_doc)


class Sources(Project):
    """A generated page seems to Sphinx to be in the source folder, so its relative paths work."""

    def __init__(self, srcdir: Path, source_suffix: Iterable[str], store: Path) -> None:
        super().__init__(srcdir, source_suffix)
        self.store = store
        self.files: dict[str, Path] = {}
        self.twins: dict[str, str] = {}
        self.generated: dict[str, Generated] = {}

    def gather(self, pairs: list[Pair], language: Language, workspace: Workspace, title: str) -> None:
        self.twins = {pair.side(language).name: pair.side(OTHER[language]).name for pair in pairs}
        self.files, self.generated = {}, {}
        for pair in pairs:
            (name, file), twin = pair.side(language), pair.side(OTHER[language])
            if file is None:
                folder = posixpath.dirname(name)
                is_front = not twin.file or front_page(folder, self.twins) == name
                short = posixpath.basename(name).removesuffix(ENDINGS[language])
                heading = (_folder_title(workspace, folder, pairs) or title) if is_front else short
                link = f"{quote(twin.name)}.html"
                page = (
                    twin_page(workspace, twin.file, language, heading, link)
                    if twin.file
                    else folder_page(workspace, language, heading)
                )
                self.generated[name] = page
                file = self.keep(name, page.text)
            self.files[name] = file
        self.docnames = set(self.files)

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
