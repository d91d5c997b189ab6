"""`twindoc translate`."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from twindoc.commands.asking import add_model_options, answers_from, export, model_options
from twindoc.commands.guard import LintGuard, ProjectMemory
from twindoc.commands.options import add_jobs_option, complain, settings_from
from twindoc.findings import remarks_on
from twindoc.findings.excerpt import printable
from twindoc.model.batch_files import read_answers
from twindoc.model.chat import Request
from twindoc.project.files import shown
from twindoc.project.messages import Language, Text, TwindocError, count
from twindoc.text.source import Source, unified_diff
from twindoc.translate.fill.session import FileProgress, Filler
from twindoc.translate.fill.translator import Translator
from twindoc.translate.translations import Translation, Translations
from twindoc.workspace.workspace import Workspace

_FAILED = Text("passed over, for the error below", "因下面的错误而跳过")
_NEXT = Text(" Read what was written, then run `twindoc accept`.", "请审阅译文，然后运行 `twindoc accept`。")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: every page")
    parser.add_argument("--diff", action="store_true", help="show the changes and write nothing")
    add_model_options(parser)
    add_jobs_option(parser)


def run(args: argparse.Namespace) -> int:
    settings, problems = settings_from(args), list[TwindocError]()
    options = model_options(args, settings)
    with Workspace(settings) as workspace:
        translations, guard = Translations(workspace), LintGuard(workspace, args.lang)
        memory = ProjectMemory(translations, guard, args.jobs)
        # A model's examples come from the whole project, and each pass must recall the same.
        has_model = options.model or args.export or args.replies
        translator = Translator(workspace, lambda text: memory.about("" if has_model else text), guard)
        filler, chosen = Filler(translations, translator), translations.under(args.paths)

        def unanswered(errors: list[TwindocError]) -> dict[str, Request]:
            with translator.collecting() as requests:
                list(_translated(filler, chosen, False, errors))
            return requests

        if args.export:
            requests = unanswered(problems)
            asked = Text(f"{count(len(requests), 'request')}.", f"共 {len(requests)} 个请求。")
            print(asked.then(export(args.export, requests, options)).say(args.lang))
            return complain([error.text for error in problems], args.lang)
        if args.replies:
            translator.answers.update(read_answers(args.replies, problems))
        try:
            # An answer may make room for a block, whose prose is then asked for.
            while options.model and not (args.replies or problems) and (requests := unanswered([])):
                translator.answers.update(answers_from(requests, options, problems))
        finally:  # what has come is written, even after an interruption
            results = list(_translated(filler, chosen, not args.diff, problems))
            is_open = _report(results, args.diff, args.lang)
    return complain([*dict.fromkeys(error.text for error in problems)], args.lang) or int(is_open)


def _translated(
    filler: Filler, translations: list[Translation], writes: bool, problems: list[TwindocError]
) -> Iterator[FileProgress]:
    """A file that cannot be read or written is left, and does not stop the others."""
    for translation in translations:
        try:
            yield filler.translate(translation, writes)
        except TwindocError as error:
            problems.append(error)
            yield FileProgress.left(Source(translation.pair.zh.file or translation.file("en"), ""), _FAILED)


def _report(results: list[FileProgress], as_diff: bool, language: Language) -> bool:
    """Tells whether anything is left."""
    out = sys.stderr if as_diff else sys.stdout  # so that the diff can be piped
    ways = Counter[str]()
    for result in results:
        path = shown(result.before.path)
        if as_diff:
            sys.stdout.write(unified_diff(path, result.before, result.after))
        elif result.after != result.before:
            print(Text(f"wrote {path}", f"已写入 {path}").say(language))
        for way, original, near in result.outcomes:
            ways["left" if isinstance(way, Text) else way] += 1
            if isinstance(way, Text):
                line = result.after.line_number(max(0, result.after.text.find(near)))
                excerpt = f"\n    {printable(original)[:100]}" if original else ""
                print(f"{path}:{line}: {way.say(language)}{excerpt}", file=out)
    recalled, answered, left = ways["recalled"], ways["answered"], ways["left"]
    summary = Text(
        f"{recalled} from the memory, {answered} from the model, {left} left.",
        f"翻译记忆译出 {recalled} 处，模型译出 {answered} 处，还剩 {left} 处。",
    )
    done = [
        (ways["carried"], " Carried over {}.", "直接同步了 {} 处。"),
        (ways["moved"], " Moved {}.", "移动了 {} 段。"),
    ]
    summary = summary.then(remarks_on(done))
    print((summary.then(_NEXT) if recalled + answered and not as_diff else summary).say(language), file=out)
    return bool(left) or (as_diff and any(each.after != each.before for each in results))
