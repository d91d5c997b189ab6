"""What `twindoc init` finds in a project: its pages, how they pair, and their house style."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from twindoc import readers
from twindoc.document import Document
from twindoc.examples.assumptions import Assumptions
from twindoc.lint.passed_over import passed_over
from twindoc.lint.style_survey import StyleSurvey
from twindoc.project.discovery import Reason, discover
from twindoc.project.files import read_source
from twindoc.project.messages import LANGUAGES, Language, Text, TwindocError
from twindoc.workspace.dialects import docusaurus_roots
from twindoc.workspace.marks import USUAL, Marks, names_along
from twindoc.workspace.twins import Twins

_ABOUT_THE_REPOSITORY = ("README", "CHANGE", "CONTRIBUTING", "CODE_OF_CONDUCT", "HISTORY", "SECURITY")
_AUTODOC = re.compile(r"^ *(?:\.\. auto[a-z]+::|:::) +(\w+)\.", re.MULTILINE)  # Sphinx's, and mkdocstrings'
_MOST = 0.9  # of the pages, in the folder that is taken for the source


@dataclass
class Survey:
    """Paths count from the project's root."""

    root: Path
    source: Path = Path("docs")
    pages: list[Path] = field(default_factory=list)  # in either language
    chinese: list[Path] = field(default_factory=list)  # files of any kind
    catalogues: list[Path] = field(default_factory=list)  # their top folders
    documented: Counter[str] = field(default_factory=Counter)  # the first part of each name that is pulled in
    house: StyleSurvey = field(default_factory=StyleSurvey)
    with_examples: dict[Path, list[Document]] = field(default_factory=dict)
    passed_over: dict[Text, int] = field(default_factory=dict)

    @property
    def own_pages(self) -> list[Path]:
        return [page for page in self.pages if page.is_relative_to(self.source)]

    @property
    def marks(self) -> Marks:
        """The words that its paths use, the commonest first."""
        names = [name for page in self.own_pages for name in names_along(str(page))]
        for top in self.catalogues:
            names += [each.parent.name for each in (self.root / top).glob("*/LC_MESSAGES")]
        seen: dict[Language | None, Counter[str]] = {language: Counter() for language in (*LANGUAGES, None)}
        for name in names:
            seen[USUAL.language_of(name)][USUAL.word_in(name)] += 1
        zh, en = (tuple(word for word, _ in seen[language].most_common()) for language in LANGUAGES)
        return Marks(zh or USUAL.zh, en or USUAL.en, tuple(top.as_posix() for top in self.catalogues))

    @cached_property
    def has_twin(self) -> dict[Path, bool]:
        """For each Chinese page."""
        twins = Twins(self.marks, str(self.root), str(self.root), docusaurus_roots(self.root))
        chinese = {*self.own_pages} & {*self.chinese}
        return {page: bool(twins.english_for(str(self.root / page))) for page in chinese}

    @property
    def original(self) -> str:
        """An original bears no mark. Where guides often lack their English, either may be written first."""
        paired = [page for page, has_twin in self.has_twin.items() if has_twin]
        if self.catalogues and not paired:
            return "zh" if 2 * len(self.has_twin) > len(self.own_pages) else "en"
        if 2 * sum(not USUAL.language_along(str(page)) for page in paired) > len(paired):
            return "zh"
        marked = sum(USUAL.language_along(str(page)) == "zh" for page in self.has_twin)  # not `zh-hant`
        return "both" if 0 < len(paired) < _MOST * marked and not self.house.package else "en"

    def assumptions(self, package: str | None) -> Assumptions:
        """Of the examples in the pages and in the package."""
        found, pages = Assumptions(package), set(self.own_pages)
        for path, documents in self.with_examples.items():
            is_in_package = not readers.is_page(path) and package in names_along(str(path))
            if documents and (is_in_package or path in pages):
                found.note(documents)
        return found

    @property
    def own_folders(self) -> list[Path]:
        chinese = (folder.relative_to(self.root) for folder, _ in docusaurus_roots(self.root))
        return [self.source, *self.catalogues, *chinese]

    @property
    def elsewhere(self) -> list[str]:
        """The top files and folders that hold Chinese outside what lint reads anyway."""
        known = self.own_folders
        return sorted({file.parts[0] for file in self.chinese if not any(map(file.is_relative_to, known))})


def survey(root: Path) -> Survey:
    found = Survey(root)
    if not root.exists():
        return found
    left: list[tuple[str, Reason]] = []
    for file in discover([root], readers.SUFFIXES, (), left):
        _note(found, file.relative_to(root))
    found.passed_over = passed_over(left)
    manual = [page for page in found.pages if not _is_about_the_repository(page)]
    if manual:
        found.source = _source_of(root, sorted({*manual} & {*found.chinese}) or manual)
    elif found.catalogues or any(map(readers.is_catalogue, found.chinese)):
        found.source = Path()
    return found


def _note(found: Survey, path: Path) -> None:
    if readers.is_catalogue(path) and "LC_MESSAGES" in path.parts[1:]:
        top = Path(*path.parts[: path.parts.index("LC_MESSAGES") - 1])
        found.catalogues = sorted({*found.catalogues, top})
    if readers.is_page(path):
        found.pages.append(path)
    try:
        source = read_source(found.root / path)
        documents = readers.read(source) if ">>>" in source.text or not source.text.isascii() else []
    except TwindocError:  # lint will say why
        return
    found.documented.update(_AUTODOC.findall(source.text))
    if ">>>" in source.text:
        found.with_examples[path] = documents
    if chinese := [document for document in documents if document.is_chinese]:
        found.chinese.append(path)
        for document in chinese:
            found.house.note(document)


def _is_about_the_repository(page: Path) -> bool:
    in_docs = any(name.startswith("doc") for name in page.parts[:-1])
    return not in_docs and page.name.upper().startswith(_ABOUT_THE_REPOSITORY)


def _source_of(root: Path, pages: list[Path]) -> Path:
    """The deepest folder with most of the pages, but none below a front page or a language's folder."""
    source = Path()
    while True:
        depth = len(source.parts)
        below = Counter(page.parts[depth] for page in pages if source in page.parent.parents)
        name, count = next(iter(below.most_common(1)), ("", 0))
        folders = (each.name for each in (root / source).iterdir() if each.is_dir())
        marked = {USUAL.bare(folder) for folder in folders if USUAL.word_in(folder)}
        has_front = any(page.parent == source and USUAL.bare(page.stem) == "index" for page in pages)
        if count < _MOST * len(pages) or has_front or {USUAL.bare(name), ""} & marked:
            return source
        source /= name
