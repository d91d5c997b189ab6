"""How `review` and `translate` reach a model: through its endpoint, or through files."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from twindoc.model.batch_files import write_requests
from twindoc.model.chat import Request
from twindoc.model.client import Model
from twindoc.model.options import ModelOptions
from twindoc.project.files import shown
from twindoc.project.messages import Text, TwindocError
from twindoc.project.progress import ProgressLine
from twindoc.translate.translations import TranslationOptions
from twindoc.workspace.settings import Settings

_NO_MODEL_NAME = Text(
    " The requests name no model: if your service needs that, export them with --model.",
    "请求中没有模型名称。如果所用的服务需要，请在导出时加上 --model。",
)


def add_model_options(parser: argparse.ArgumentParser) -> None:
    files = parser.add_mutually_exclusive_group()
    files.add_argument("--export", type=Path, metavar="FILE", help="write the requests, and send nothing")
    files.add_argument("--import", dest="replies", type=Path, metavar="FILE", help="take the replies")
    parser.add_argument("--model", metavar="NAME", help="in place of the one in the settings")


def model_options(args: argparse.Namespace, settings: Settings) -> ModelOptions:
    options = settings.section("translations", TranslationOptions)
    options = replace(options, model=args.model or options.model)
    if not (args.export or args.replies):
        options.check(settings.table.table("translations"))
    return options


def export(file: Path, requests: dict[str, Request], options: ModelOptions) -> Text:
    write_requests(file, requests, options)
    done = Text(f" Wrote {shown(file)}.", f"已写入 {shown(file)}。")
    return done.then(_NO_MODEL_NAME) if requests and not options.model else done


def answers_from(
    requests: dict[str, Request], options: ModelOptions, problems: list[TwindocError]
) -> Iterator[tuple[str, str | Text]]:
    model = Model(options)
    with ProgressLine() as progress:
        progress.show(0, len(requests))
        for done, answered in enumerate(model.ask_all(requests), 1):
            yield answered
            progress.show(done, len(requests))
    if model.trouble:
        problems.append(TwindocError(model.trouble))
