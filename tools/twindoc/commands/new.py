"""`twindoc new`."""

from __future__ import annotations

import argparse
import json
from collections import defaultdict
from dataclasses import replace

from twindoc.api.draft import Drafter
from twindoc.commands.options import add_jobs_option, add_library_options, settings_from
from twindoc.lint.batch.many_files import lint_files
from twindoc.lint.options import Choice
from twindoc.project.messages import Text
from twindoc.translate.creating import create, wanted
from twindoc.translate.memory import Memory
from twindoc.translate.translations import Translations
from twindoc.workspace.workspace import Workspace

_ACTIONS = {
    "wrote": Text("wrote", "已生成"),
    "kept": Text("kept, as it exists:", "已存在，未改动："),
    "listed in": Text("  listed in", "  已加入目录"),
}
_NEXT = Text(
    "Translate what is marked 【待翻译】, then run `twindoc lint` and `twindoc accept`.",
    "请翻译标有【待翻译】的内容，然后运行 `twindoc lint` 和 `twindoc accept`。",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="+", metavar="NAME", help="a function, a class, or a module for all it lacks"
    )
    add_library_options(parser)
    add_jobs_option(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    settings = replace(settings, package=settings.package or args.names[0].partition(".")[0])
    with Workspace(settings) as workspace:
        translations = Translations(workspace)
        apis = wanted(translations, args.names)
        pages = [file for each in translations.all if (file := each.pair.zh.file)] if apis else []
        faulty: dict[str, set[int]] = defaultdict(set)
        for result in lint_files(workspace, Choice(args.lang), pages, args.jobs):
            for finding in result.findings:
                faulty[finding.path].update(range(finding.line, finding.end_line + 1))
        drafter = Drafter(workspace.style, workspace.glossary, Memory(translations, faulty).recall)
        steps = []
        for step in create(translations, apis, drafter):
            steps.append(step)
            if args.format == "text":
                print(_ACTIONS[step.action].say(args.lang), step.path)
    if args.format == "json":
        print(json.dumps({"version": 1, "files": [step._asdict() for step in steps]}, ensure_ascii=False))
    elif any(step.action == "wrote" for step in steps):
        print(_NEXT.say(args.lang))
    elif not steps:
        print(Text("No page is missing.", "没有缺失的页面。").say(args.lang))
    return 0
