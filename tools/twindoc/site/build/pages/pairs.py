"""The site's pages in pairs, settled once for both languages."""

import posixpath
from collections.abc import Iterator
from pathlib import Path

from twindoc.project.evidence import EvidenceMemo
from twindoc.project.files import shown
from twindoc.project.messages import LANGUAGES, OTHER, Language, Text, TwindocError
from twindoc.site.build.job import BuildJob, BuildProblem
from twindoc.workspace.including import only_includes_chinese
from twindoc.workspace.pairing import ENDINGS, Pair, Side, front_page
from twindoc.workspace.workspace import Workspace


def pair_pages(job: BuildJob) -> tuple[list[Pair], list[BuildProblem]]:
    """With a front page for each folder that has none. The problems are of files that get no page."""
    pairs = _paired(job, sorted({file for found in job.found.values() for file in found.files}))
    if not pairs:
        where = shown(job.layout.root)
        raise TwindocError(Text(f"{where}: no pages found", f"{where}：没有找到任何页面"))
    for language in LANGUAGES:
        pairs = _with_originals(job, pairs, language)
    pairs, problems = _without_namesakes(pairs, job.messages)
    return [*pairs, *_front_pages(pairs, {found.root for found in job.found.values()})], problems


def _paired(job: BuildJob, files: list[Path]) -> list[Pair]:
    """Telling a page's language takes parsing it, so the answers are kept."""
    workspace, memo = Workspace(job.settings), EvidenceMemo(f"{job.home.name}.languages")
    pairs = job.layout.pair_up(
        files,
        lambda file: memo.of_file(file, workspace.is_chinese) or only_includes_chinese(workspace, file),
        job.found["zh"].catalogues,
    )
    memo.store()
    return pairs


def _with_originals(job: BuildJob, pairs: list[Pair], language: Language) -> list[Pair]:
    """A language that gettext translates into is built from the other's files."""
    if job.folder(language) != job.folder(OTHER[language]):
        return pairs
    originals = {pair: pair.side(OTHER[language]) for pair in pairs if not pair.side(language).file}
    sites = job.found[language], job.found["en"]  # Chinese originals may have English pages among them
    if not any(site.catalogues_of(original.name) for site in sites for original in originals.values()):
        return pairs
    return [Pair(originals[pair], originals[pair]) if pair in originals else pair for pair in pairs]


def _without_namesakes(pairs: list[Pair], messages: Language) -> tuple[list[Pair], list[BuildProblem]]:
    """`a.md` and `a.rst` would be written to one file."""
    kept, problems = [], []
    owners: dict[tuple[Language, str], Path | None] = {}
    for pair in sorted(pairs, key=lambda pair: not (pair.zh.file and pair.en.file)):
        names = [(each, pair.side(each).name) for each in LANGUAGES]
        file = pair.zh.file or pair.en.file
        if owner := next(filter(None, map(owners.get, names)), None):
            text = Text(
                f"not built, for its page would have the same name as that of {shown(owner)}; rename one",
                f"未能构建：生成的页面与 {shown(owner)} 的同名，请重命名其中一个",
            )
            problems.append(BuildProblem(str(file), 0, "error", "twindoc.page", text.say(messages)))
        else:
            owners |= dict.fromkeys(names, file)
            kept.append(pair)
    return kept, problems


def _front_pages(pairs: list[Pair], roots: set[str]) -> Iterator[Pair]:
    names = {pair.zh.name for pair in pairs}
    has_root = any(side.name in roots for pair in pairs for side in pair)
    has_endings = any(pair.zh.name != pair.en.name for pair in pairs)
    folders = {"/".join(above.parts) for name in names for above in Path(name).parents}
    for folder in sorted(folders):
        if front_page(folder, names) is None and (folder or not has_root):
            index = posixpath.join(folder, "index")
            yield Pair(*(Side(index + ENDINGS[each] if has_endings else index, None) for each in LANGUAGES))
