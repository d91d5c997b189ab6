"""What hovering shows: the reason for a finding, and the English of a Chinese text."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lsprotocol import types

from twindoc.alignment.matching import align
from twindoc.api.record import Api
from twindoc.document import Block, Document, Kind, Run
from twindoc.glossary.vocabulary import Vocabulary
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Rule
from twindoc.project.messages import Language, Text
from twindoc.server.linted import Linted
from twindoc.text.source import Span
from twindoc.workspace.workspace import Workspace

_ENGLISH = Text("English", "英文")
_GUESS = Text("English, going by its place alone", "英文（仅按位置推测）")
_LEAST_LIKENESS = 0.3


def hover(linted: Linted, params: types.HoverParams) -> types.Hover | None:
    offset, language = linted.buffer.offset(params.text_document.uri, params.position), linted.language
    rules = dict.fromkeys(each.rule for each in linted.violations_in(Span(offset, offset)))
    pieces = [_about(rule, language) for rule in rules]
    for document in linted.documents:
        run = next((each for each in document.runs if each.start <= offset <= each.offsets[-1]), None)
        if run and linted.project and (found := _english(linted.project.workspace, document, run)):
            title, texts = found
            pieces.append(f"**{title.say(language)}**\n\n{_quoted(_joined(texts))}")
    content = types.MarkupContent(types.MarkupKind.Markdown, "\n\n---\n\n".join(pieces))
    return types.Hover(content) if pieces else None


def _about(rule: Rule, language: Language) -> str:
    wrong, right = Text("Wrong:", "错误示例：").say(language), Text("Right:", "正确示例：").say(language)
    heading = f"**{rule.name}**\n\n{rule.summary.say(language)}"
    return "\n\n".join([heading, wrong, _quoted(rule.wrong), right, _quoted(rule.right)])


def _joined(runs: Sequence[Run]) -> str:
    return "\n\n".join(run.text for run in runs)


def _quoted(text: str) -> str:
    """In a fence, so that nothing in it is taken for Markdown."""
    fence = "`" * max([2, *map(len, re.findall("`+", text))]) + "`"
    return f"{fence}text\n{text.rstrip()}\n{fence}"


def _english(workspace: Workspace, document: Document, run: Run) -> tuple[Text, list[Run]] | None:
    if (entry := document.fragment_at(run.start)) and entry.other_side:
        return _ENGLISH, entry.other_side.runs()
    if not document.is_chinese:
        return None
    context = Context(document, workspace, Vocabulary(workspace.glossary), ())
    for api, english in context.english:
        if run in api.runs:
            apis = [each.api for each in (english, english.around) if each]
            own = {entry.name for entry in api.parameters if run in entry.block.runs()}
            if not own:
                return _aligned(workspace, run, _prose(api), [each for api in apis for each in _prose(api)])
            entries = (entry for each in apis for entry in each.parameters if entry.name in own)
            runs = list(dict.fromkeys(each for entry in entries for each in _said(entry.block)))
            return (_ENGLISH, runs) if runs else None
    return _aligned(workspace, run, document.runs, context.twin.runs) if context.twin else None


def _said(block: Block) -> list[Run]:
    """Without a field's name, such as "param x"."""
    is_field = block.parent is not None and block.parent.kind is Kind.FIELD_LIST
    return block.runs()[1:] if is_field else block.runs()


def _prose(api: Api) -> list[Run]:
    """Without the parameters, which pair by name."""
    listed = {run for entry in api.parameters for run in entry.block.runs()}
    return [run for run in api.runs if run not in listed]


def _aligned(
    workspace: Workspace, run: Run, ours: list[Run], theirs: list[Run]
) -> tuple[Text, list[Run]] | None:
    index = ours.index(run)
    for link in align([each.text for each in ours], [each.text for each in theirs], workspace.lexicon):
        if index in link.chinese:
            return _ENGLISH if link.likeness >= _LEAST_LIKENESS else _GUESS, [theirs[n] for n in link.english]
    return None
