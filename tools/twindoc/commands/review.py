"""`twindoc review`."""

import argparse
import sys
from pathlib import Path

from twindoc.commands.asking import add_model_options, answers_from, export, model_options
from twindoc.commands.options import add_check_options, changes_from, complain, conclude, settings_for
from twindoc.findings import Finding, remarks_on
from twindoc.findings.formats import FORMATS
from twindoc.lint.batch.many_files import lint_files
from twindoc.lint.engine.selection import Selection
from twindoc.lint.linting import against, files_to_lint, open_baseline
from twindoc.lint.options import Choice
from twindoc.lint.passed_over import passed_over
from twindoc.lint.report import LintReport
from twindoc.lint.rules.review.verdicts import DOUBT
from twindoc.model.batch_files import read_answers
from twindoc.model.chat import Request
from twindoc.model.options import ModelOptions
from twindoc.project.discovery import Reason
from twindoc.project.messages import Language, Text, TwindocError, count
from twindoc.review.collecting import FileItems, collect
from twindoc.review.requests import cost_of
from twindoc.review.review import Review
from twindoc.workspace.workspace import Workspace

_FIXING = "twindoc lint --select review --fix --unsafe-fixes"
_NO_MODEL = Text(
    "nothing was sent: name an endpoint and a model under [translations], or use --export",
    "没有发送任何内容：请在 [translations] 中设置 endpoint 和 model，或者使用 --export",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: what lint reads")
    add_check_options(parser, baseline=False)
    add_model_options(parser)
    parser.add_argument("--format", choices=FORMATS, default="text")


def run(args: argparse.Namespace) -> int:
    settings = settings_for(args, args.paths[0] if args.paths else Path())
    options = model_options(args, settings)
    baseline, left = open_baseline(settings), list[tuple[str, Reason]]()
    choice = Choice(args.lang, select=("review",), doubts=True)
    with Workspace(settings) as workspace:
        workspace.check_package()
        every, chosen = _files(workspace, args, choice, left)
        review = Review(workspace, chosen, options.model, args.lang)
        if args.export:
            return _export(args.export, review, review.requests(every), options)
        try:
            if args.replies:
                for name, answer in read_answers(args.replies, review.unreadable):
                    review.take(name, answer)
            elif requests := review.requests(every):
                _ask(review, requests, options)
        except KeyboardInterrupt:
            _say(review.summary(), args.lang)
            raise
        workspace.forget_files()
        found = against(baseline, lint_files(workspace, choice, review.faulted_files(), args.jobs), args.lang)
    faults = _Faults(args.lang, found.unreadable, reported=found.reported, accepted=found.accepted)
    faults.passed_over = passed_over(left)
    baseline.excuse_unreadable(review)
    sys.stdout.write(FORMATS[args.format]([faults, review]))
    return conclude([faults, review], args.strict, args.lang)


class _Faults(LintReport):
    """Lint shows and fixes only the sure ones, so doubts are counted apart."""

    @property
    def _sure(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.rule != DOUBT]

    def fails(self, strict: bool) -> bool:
        return strict and bool(self._sure)

    def summary(self) -> Text:
        sure, doubts = len(self._sure), len(self.findings) - len(self._sure)
        counts = Text(
            f"{count(sure, 'sure fault')} and {count(doubts, 'doubt')}.",
            f"{sure} 处确定的问题，{doubts} 处存疑。",
        )
        fixable = sum(bool(finding.edits) for finding in self._sure)
        advice = remarks_on([(fixable, f" `{_FIXING}` mends {{}}.", f"`{_FIXING}` 可修复 {{}} 处。")])
        return counts.then(advice).then(self.what_was_left())


def _files(
    workspace: Workspace, args: argparse.Namespace, choice: Choice, left: list[tuple[str, Reason]]
) -> tuple[list[FileItems], list[FileItems]]:
    """The project's, which show its usual terms, and those to be reviewed."""
    settings, changes = workspace.settings, changes_from(args, workspace.settings)
    named = {path.resolve(): path for path in files_to_lint(settings, args.paths, left)}
    others = files_to_lint(settings, (), []) if args.paths and settings.table.path.exists() else []
    selection = Selection(settings, choice)
    paths = {path.resolve(): path for path in others} | named
    left += [(str(real), "excluded") for real in named if not selection.rules_for(real)]
    every = collect(workspace, [path for path in paths.values() if selection.rules_for(path)])
    chosen = [file for file in every if any(page.resolve() in named for page in file.pages)]
    return every, [file for file in chosen if not changes or changes.touch(file.evidence, workspace.library)]


def _export(file: Path, review: Review, requests: dict[str, Request], options: ModelOptions) -> int:
    print(cost_of(requests).then(export(file, requests, options)).say(review.language))
    for line in review.refusals():
        print(line)
    return complain([error.text for error in review.unreadable], review.language)


def _ask(review: Review, requests: dict[str, Request], options: ModelOptions) -> None:
    _say(cost_of(requests), review.language)
    if not options.model:
        review.unreadable.append(TwindocError(_NO_MODEL))
        return
    for name, answer in answers_from(requests, options, review.unreadable):
        review.take(name, answer)


def _say(text: Text, language: Language) -> None:
    print(text.say(language), file=sys.stderr, flush=True)
