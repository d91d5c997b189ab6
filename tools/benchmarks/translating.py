"""How often the guard of `translate` refuses what people wrote, and what `translate` costs with no model.

    python tools/benchmarks/translating.py guard PROJECT...
    python tools/benchmarks/translating.py speed PROJECT
    python tools/benchmarks/translating.py carried PROJECT FORMER_ENGLISH

A project is a folder with its settings, and is not changed. For `speed` and `carried`, its English has
moved on since it was accepted; for `carried`, its pages are Markdown, in `en` and `zh`.
"""

from __future__ import annotations

import argparse
import os
import random
import re
import resource
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from twindoc.commands.guard import LintGuard, ProjectMemory
from twindoc.project.messages import Text
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import unwrapped
from twindoc.translate.fill.guard import Wanted
from twindoc.translate.fill.prose import is_to_translate, prose_of
from twindoc.translate.fill.translator import Translator
from twindoc.translate.translations import Translations
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

_ADDRESS = re.compile(r"\]\([^()]*\)")
_MACHINE = re.compile(r"`[^`]+`|(?<=\]\()[^)]+|https?://[^\s)\"]+|<[^>]+>|\{[ #.][^}]*\}|\b\d[\d.]*\b")
_WORD = re.compile("[A-Za-z]+")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|<!--|/?\*).*")
_OPENING = re.compile(r"^ *[/:]{3,} *[a-z]", re.MULTILINE)
_CLOSING = re.compile(r"^ *[/:]{3,} *$", re.MULTILINE)
_SURELY_PAIRED = 0.5  # the likeness of a passage's two sides


def _pairs(translations: Translations) -> Iterator[tuple[Wanted, str]]:
    for translation in translations.all:
        if not ((page := translation.chinese) and (twin := translation.twin)):
            continue
        prose = {run.block: run for each in (page, twin) for run in prose_of(each)}
        for chinese, english, likeness, *_ in translations.workspace.passages(page):
            if not len(chinese) == len(english) == 1 or likeness < _SURELY_PAIRED:
                continue
            zh, en = prose.get(chinese[0].block), prose.get(english[0].block)
            if zh and en and is_to_translate(zh.masked, "en") and is_to_translate(en.masked, "zh"):
                yield Wanted(unwrapped(en.text), page.markup, "zh"), unwrapped(zh.text)


def _with_addresses_of(original: str, chinese: str) -> str:
    """People link to Chinese pages. A model sees only tags, and so gives the original's addresses."""
    addresses = _ADDRESS.findall(original)
    if len(addresses) != len(_ADDRESS.findall(chinese)):
        return chinese
    return _ADDRESS.sub(lambda _: addresses.pop(0), chinese)


def guard(projects: list[Path], size: int) -> None:
    """Prints each refusal, to be read: the people's translation may really lack a link or a number."""
    refused = 0
    for project in projects:
        os.chdir(project)
        with Workspace(Settings.find()) as workspace:
            translations, linter = Translations(workspace), LintGuard(workspace, "en")
            translator = Translator(workspace, ProjectMemory(translations, linter, 1).about, linter)
            pairs = list(dict.fromkeys(_pairs(translations)))
            for wanted, chinese in random.Random(0).sample(pairs, size // len(projects)):
                chinese = _with_addresses_of(wanted.original, chinese)
                if isinstance(reason := translator.checked(chinese, wanted), Text):
                    refused += 1
                    print(f"{project.name}: {reason.en}\n  {wanted.original}\n  {chinese}")
    print(f"{refused} of {size // len(projects) * len(projects)} refused")


def _seconds(project: Path, *arguments: str) -> float:
    """Of the CPU, in a copy with no cache."""
    with TemporaryDirectory() as folder:
        copy = shutil.copytree(project, Path(folder, "copy"), ignore=shutil.ignore_patterns(".twindoc_cache"))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(
            [sys.executable, "-m", "twindoc", *arguments], cwd=copy, capture_output=True, check=False
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _stale_page(folder: Path, passages: int) -> Path:
    """A third of its passages has another address, a third other words, and a third a new one after it."""
    english = [f"Step {n} reads [file {n}](https://example.org/{n}) from the disk." for n in range(passages)]
    chinese = [f"第 {n} 步从磁盘读取[文件 {n}](https://example.org/{n})。" for n in range(passages)]
    changes = ("org", "com"), ("reads", "loads"), ("disk.", "disk.\n\nThen it rests.")
    for name, paragraphs in (("en", english), ("zh", chinese)):
        (folder / name).mkdir(parents=True)
        (folder / name / "a.md").write_text("\n\n".join(paragraphs), "utf-8")
    (folder / "twindoc.toml").touch()
    subprocess.run([sys.executable, "-m", "twindoc", "accept"], cwd=folder, capture_output=True, check=True)
    changed = (text.replace(*changes[n % len(changes)]) for n, text in enumerate(english))
    (folder / "en" / "a.md").write_text("\n\n".join(changed), "utf-8")
    return folder


def speed(project: Path) -> None:
    print(f"translate takes {_seconds(project, 'translate') / _seconds(project, 'lint'):.2f} of a cold lint")
    with TemporaryDirectory() as folder:
        few, many = (_seconds(_stale_page(Path(folder, str(n)), n), "translate") for n in (200, 2000))
    print(f"ten times the stale passages of one page take {many / few:.1f} times as long")


def _lines(file: Path) -> Iterator[tuple[bool, str]]:
    """Each with whether it is code."""
    is_fenced = False
    for line in filter(None, map(str.strip, file.read_text("utf-8").splitlines())):
        is_fence = line.startswith("```")
        yield is_fenced or is_fence or line.startswith("{*"), line
        is_fenced ^= is_fence


def _without_language(former: Path, today: Path) -> Iterator[list[str]]:
    """What each such change brings: a line of code, or the machine text of a line with the same words."""
    old, new = list(_lines(former)), list(_lines(today))
    by_words = {tuple(_WORD.findall(_MACHINE.sub(" ", line))): line for _, line in set(old) - set(new)}
    for is_code, line in (Counter(new) - Counter(old)).elements():
        if is_code and (code := _COMMENT.sub("", line).strip()):
            yield [code]
        elif not is_code and (was := by_words.get(tuple(_WORD.findall(_MACHINE.sub(" ", line))))):
            yield from filter(None, [list(set(_MACHINE.findall(line)) - set(_MACHINE.findall(was)))])


def carried(project: Path, former: Path) -> None:
    """Judged by patterns of its own, not by twindoc's readers."""
    changes = done = 0
    with TemporaryDirectory() as folder:
        copy = shutil.copytree(project, Path(folder, "copy"))
        subprocess.run(
            [sys.executable, "-m", "twindoc", "translate"], cwd=copy, capture_output=True, check=False
        )
        for name in (page.relative_to(project / "zh") for page in sorted(project.glob("zh/**/*.md"))):
            before, after = ((each / "zh" / name).read_text("utf-8") for each in (project, copy))
            if lost := Counter(HAS_HAN.findall(before)) - Counter(HAS_HAN.findall(after)):
                print(f"{name}: lost {' '.join(lost)}")
            if (
                len({len(_OPENING.findall(each)) - len(_CLOSING.findall(each)) for each in (before, after)})
                > 1
            ):
                print(f"{name}: a box has lost an end")
            for brought in (
                _without_language(former / name, project / "en" / name) if (former / name).exists() else ()
            ):
                changes += 1
                done += (is_there := all(each in after for each in brought))
                print(end="" if is_there else f"{name}: not carried: {brought}\n")
    print(f"{done} of {changes} carried over")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=("guard", "speed", "carried"))
    parser.add_argument("projects", nargs="+", type=lambda path: Path(path).resolve())
    parser.add_argument("--size", type=int, default=500, help="of the guard's sample")
    args = parser.parse_args()
    if args.measure == "guard":
        guard(args.projects, args.size)
    elif args.measure == "carried":
        carried(*args.projects)
    else:
        speed(args.projects[0])


if __name__ == "__main__":
    main()
