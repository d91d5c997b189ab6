"""`twindoc learn`."""

import argparse
from pathlib import Path

from twindoc import readers
from twindoc.alignment.learning import learn
from twindoc.commands.options import complain, settings_from
from twindoc.language.lexicon import Lexicon
from twindoc.lint.engine.context import Context
from twindoc.project.discovery import discover
from twindoc.project.files import shown
from twindoc.project.messages import Text, TwindocError, count
from twindoc.workspace.learnt import write_learnt
from twindoc.workspace.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: the project's pages")


def run(args: argparse.Namespace) -> int:
    with Workspace(settings_from(args)) as workspace:
        texts, unreadable = paired_texts(workspace, args.paths)
    status = complain(unreadable, args.lang)
    if not texts:
        raise TwindocError(Text("found no Chinese with its English", "没有找到中英对照的文本"))
    pairs = learn(texts, workspace.lexicon)
    write_learnt(workspace.words_file, pairs)
    where = shown(workspace.words_file)
    done = Text(
        f"Wrote {count(len(pairs), 'word')} to {where}, from {count(len(texts), 'paired text')}.",
        f"从 {len(texts)} 段对照文本中学到 {len(pairs)} 个词，已写入 {where}。",
    )
    print(done.say(args.lang))
    return status


def paired_texts(workspace: Workspace, paths: list[Path]) -> tuple[set[tuple[str, str]], list[Text]]:
    """Each Chinese text with its English, and why any file could not be read."""
    settings = workspace.settings
    workspace.check_package()
    workspace.lexicon = Lexicon(workspace.glossary.word_pairs())  # without what the last run learnt
    texts, unreadable = set[tuple[str, str]](), []
    for file in discover(paths or settings.own_folders, readers.SUFFIXES, settings.exclude):
        try:
            for document in readers.read(workspace.source(file), settings.boxes):
                compared = Context(document, workspace, ()).comparisons
                texts.update((each.chinese.text, each.english.text) for each in compared)
        except TwindocError as error:
            unreadable.append(error.text)
    return set(filter(all, texts)), unreadable
