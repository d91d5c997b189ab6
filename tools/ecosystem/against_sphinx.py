"""Builds Sphinx projects with sphinx-build and with twindoc, and compares every page.

    python -m tools.ecosystem.against_sphinx CHECKOUT[:FOLDER]... [--keep DIR]

FOLDER holds conf.py and the pages, and is docs unless it is named. Each checkout is copied first.
Its conf.py is run, so cut the network off with `unshare --net --map-root-user`. What that imports
must be on PYTHONPATH.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tools.ecosystem.__main__ import copy_of
from tools.ecosystem.built_pages import differences, read_page

_LOCALES = {"zh": "zh_CN", "en": "en"}
_HAN = re.compile("[\u4e00-\u9fff]")
_OUR_DEFAULTS = {"smartquotes": 0, "html_scaled_image_link": 0, "toc_object_entries_show_parents": "hide"}
# Our search, an index of fuller names, and viewcode's list, which Sphinx prunes as it clears each page.
_NOT_COMPARED = ("search.html", "genindex.html", "_modules/index.html")


def _failure(folder: Path, *command: object) -> str:
    """Both end with status 1 after errors in pages, and with more if they could not build."""
    arguments = [sys.executable, "-m", *map(str, command)]
    done = subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    return f"{command[0]} failed: {done.stderr.strip()[-600:]}" if done.returncode > 1 else ""


def _languages(docs: Path) -> list[str]:
    """Both if there are catalogues, or else that of most pages."""
    if any(docs.glob("*/*/LC_MESSAGES")):
        return list(_LOCALES)
    pages = [file for file in docs.rglob("*") if file.suffix in (".rst", ".md", ".ipynb")]
    chinese = sum(bool(_HAN.search(file.read_text("utf-8", "replace"))) for file in pages)
    return ["zh" if 2 * chinese > len(pages) else "en"]


def _page_faults(page: Path, candidates: list[Path], names: set[str]) -> list[str]:
    theirs = read_page(page)
    built = [read_page(file) for file in candidates if file.is_file()]
    ours = min(built, key=lambda each: len(set(each.words) ^ set(theirs.words)), default=None)
    return list(differences(theirs, ours, names)) if ours else ["the page is lost"]


def compare(project: Path, docs: Path, out: Path) -> Iterator[list[str]]:
    """The faults of each page that Sphinx builds."""
    (project / "twindoc.toml").write_text('[site]\nremote-images = "embed"\n', "utf-8")
    if failure := _failure(project, "twindoc", "build", docs, "--out", out / "twindoc", "--lang", "en"):
        yield [failure]
        return
    languages, conf = _languages(docs), (docs / "conf.py").read_text("utf-8")
    defaults = [f"-D{name}={value}" for name, value in _OUR_DEFAULTS.items() if name not in conf]
    for language in languages:
        site = out / f"sphinx-{language}"
        if failure := _failure(
            docs, "sphinx", "-q", *defaults, f"-Dlanguage={_LOCALES[language]}", ".", site
        ):
            yield [failure]
            return
        # Without catalogues, twindoc puts each page with the language that it is written in.
        folders = [out / "twindoc" / each for each in (_LOCALES if len(languages) == 1 else [language])]
        pages = sorted(site.rglob("*.html"))
        for page in pages:
            name = page.relative_to(site).as_posix()
            if name not in _NOT_COMPARED and not name.startswith("_static/"):
                faults = _page_faults(
                    page, [folder / name for folder in folders], {each.stem for each in pages}
                )
                yield [f"{language}/{name}: {fault}" for fault in faults]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", nargs="+", metavar="CHECKOUT[:FOLDER]")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the copies and both sites there")
    args = parser.parse_args()
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        for each in args.projects:
            checkout, _, docs = each.partition(":")
            out = Path(args.keep or scratch).resolve() / Path(checkout).name
            project = copy_of(Path(checkout), out / "project")
            pages = list(compare(project, project / (docs or "docs"), out))
            print(f"{out.name}: {pages.count([])} of {len(pages)} pages are as Sphinx builds them")
            print(*(f"  {fault}\n" for faults in pages for fault in faults), sep="", end="", flush=True)
            failed |= any(pages)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
