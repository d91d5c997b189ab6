"""`twindoc learn`."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

from twindoc import readers
from twindoc.alignment.learning import learn
from twindoc.commands.options import add_library_options, complain, settings_from
from twindoc.glossary.vocabulary import Vocabulary
from twindoc.language.lexicon import Lexicon
from twindoc.lint.engine.context import Context
from twindoc.project.discovery import discover
from twindoc.project.files import shown
from twindoc.project.messages import Text, TwindocError, count
from twindoc.workspace.learnt import write_learnt
from twindoc.workspace.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: the project's pages")
    add_library_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    files = discover(
        args.paths or [settings.source, *settings.catalogue_folders], readers.SUFFIXES, settings.exclude
    )
    texts: set[tuple[str, str]] = set()
    unreadable = []
    with Workspace(settings) as workspace:
        workspace.check_package()
        workspace.lexicon = Lexicon.of(
            workspace.glossary.word_pairs()
        )  # so that the last run has no bearing on this
        for file in files:
            try:
                texts.update(_paired_texts(workspace, file))
            except TwindocError as error:
                unreadable.append(error.text)
    if not texts:
        complain(unreadable, args.lang)
        raise TwindocError(Text("found no Chinese with its English", "没有找到中英对照的文本"))
    pairs = learn(texts, workspace.lexicon)
    write_learnt(workspace.words_file, pairs)
    where = shown(workspace.words_file)
    done = Text(
        f"Wrote {count(len(pairs), 'word')} to {where}, from {count(len(texts), 'paired text')}.",
        f"从 {len(texts)} 段对照文本中学到 {len(pairs)} 个词，已写入 {where}。",
    )
    print(done.say(args.lang))
    return complain(unreadable, args.lang)


def _paired_texts(workspace: Workspace, file: Path) -> Iterator[tuple[str, str]]:
    for document in readers.read(workspace.source(file), workspace.settings.boxes):
        for passage in Context(document, workspace, Vocabulary(workspace.glossary), ()).comparisons:
            if passage.chinese.text and passage.english.text:
                yield passage.chinese.text, passage.english.text
