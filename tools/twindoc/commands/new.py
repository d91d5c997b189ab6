"""`twindoc new`."""

import argparse
import json
from dataclasses import replace

from twindoc.api.draft import Drafter
from twindoc.commands.guard import LintGuard, ProjectMemory
from twindoc.commands.options import add_jobs_option, settings_from
from twindoc.project.messages import Text
from twindoc.translate.draft.creating import create, wanted
from twindoc.translate.translations import Translations
from twindoc.workspace.workspace import Workspace

_ACTIONS = {
    "wrote": Text("wrote", "已生成"),
    "kept": Text("kept, as it exists:", "已存在，未改动："),
    "listed in": Text("  listed in", "  已加入目录"),
}
_NEXT = Text(
    "Translate what is marked 【待翻译】, by hand or with `twindoc translate`. "
    "Then run `twindoc lint` and `twindoc accept`.",
    "请翻译标有【待翻译】的内容（也可以用 `twindoc translate`），"
    "然后运行 `twindoc lint` 和 `twindoc accept`。",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="+", metavar="NAME", help="a function, a class, or a module for all it lacks"
    )
    add_jobs_option(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    settings = replace(settings, package=settings.package or args.names[0].partition(".")[0])
    with Workspace(settings) as workspace:
        translations = Translations(workspace)
        apis = wanted(translations, args.names)
        drafter = Drafter(workspace.style, workspace.glossary)
        if apis:
            memory = ProjectMemory(translations, LintGuard(workspace, args.lang), args.jobs)
            drafter.recall = memory.about().recall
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
