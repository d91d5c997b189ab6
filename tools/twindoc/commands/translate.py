"""`twindoc translate`."""

from __future__ import annotations

import argparse
import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from twindoc.commands.guard import LintGuard, memory_of
from twindoc.commands.options import add_jobs_option, complain, settings_from
from twindoc.findings import remarks_on
from twindoc.findings.excerpt import printable
from twindoc.lint.batch.one_file import unified_diff
from twindoc.model.client import Model
from twindoc.project.files import shown
from twindoc.project.messages import Language, Text, TwindocError
from twindoc.project.progress import ProgressLine
from twindoc.translate.fill.session import FileProgress, Filler
from twindoc.translate.fill.translator import Translator
from twindoc.translate.translations import Translations
from twindoc.workspace.workspace import Workspace

_NEXT = Text(" Read what was written, then run `twindoc accept`.", "请审阅译文，然后运行 `twindoc accept`。")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: every page")
    parser.add_argument("--diff", action="store_true", help="show the changes and write nothing")
    add_jobs_option(parser)


def run(args: argparse.Namespace) -> int:
    with Workspace(settings_from(args)) as workspace, ExitStack() as stack:
        translations = Translations(workspace)
        options = translations.options
        options.check(workspace.settings.table.table("translations"))
        model = stack.enter_context(closing(Model(options))) if options.model else None
        guard = LintGuard(workspace, args.lang)
        memory = partial(memory_of, translations, guard, args.jobs)
        translator = Translator(workspace, memory, guard, model)
        session = Filler(translations, translator, writes=not args.diff)
        try:
            problems = _translate(session, args.paths)
        except KeyboardInterrupt:
            _report(session.results, args.diff, args.lang)
            raise
    _report(session.results, args.diff, args.lang)
    is_open = any(each.left or (args.diff and each.after != each.before) for each in session.results)
    if model and model.trouble:
        problems.append(model.trouble)
    return complain(problems, args.lang) or int(is_open)


def _translate(session: Filler, paths: list[Path]) -> list[Text]:
    """A file that cannot be read or written does not stop the others."""
    files = [(each, each.pair.zh.file) for each in session.translations.under(paths) if each.pair.zh.file]
    problems = []
    with ProgressLine() as progress:
        for done, (translation, file) in enumerate(files):
            try:
                for line in session.translate(translation, file):
                    progress.show(done, len(files), f"{file.name}:{line}")
            except TwindocError as error:
                problems.append(error.text)
    return problems


def _report(results: list[FileProgress], as_diff: bool, language: Language) -> None:
    out = sys.stderr if as_diff else sys.stdout  # so that the diff can be piped
    for result in results:
        path = shown(result.before.path)
        if as_diff:
            sys.stdout.write(unified_diff(path, result.before, result.after))
        elif result.after != result.before:
            print(Text(f"wrote {path}", f"已写入 {path}").say(language))
        for left in result.left:
            print(f"{path}:{left.line}: {left.reason.say(language)}", file=out)
            if left.english:
                print(f"    {printable(left.english)[:100]}", file=out)
    recalled, answered = sum(each.recalled for each in results), sum(each.answered for each in results)
    waiting = sum(len(each.left) for each in results)
    moved = sum(each.moved for each in results)
    summary = Text(
        f"{recalled} from the memory, {answered} from the model, {waiting} left.",
        f"翻译记忆译出 {recalled} 处，模型译出 {answered} 处，还剩 {waiting} 处。",
    ).then(remarks_on([(moved, " Moved {}.", "移动了 {} 段。")]))
    has_written = recalled + answered + moved and not as_diff
    print((summary.then(_NEXT) if has_written else summary).say(language), file=out)
